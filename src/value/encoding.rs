//! How unknown parts are kept in a string.
//!
//! An unknown is a *mark*: two characters of Unicode's last private-use plane. It therefore survives
//! whatever a shell does with text (joining, splitting, parsing it again for `sh -c`) with no code
//! of its own. Characters of that plane which come from outside are escaped.

use std::borrow::Cow;

/// Only characters of the plane start with this byte.
const LEAD_BYTE: u8 = 0xF4;
const PLANE: u32 = 0x10_0000;
/// A mark's first character holds its kind and the high bits of its index.
const HEAD: u32 = PLANE;
const HEAD_BITS: u32 = 11;
const TAIL: u32 = 0x10_4000;
const TAIL_BITS: u32 = 12;
const ESCAPE_HIGH: u32 = 0x10_5000;
const ESCAPE_LOW: u32 = 0x10_5100;

/// What an unknown part may turn out to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Anything: several words, a flag, `..`. Text that has one is *wild*.
    Any,
    /// Part of one harmless name, such as a date or a process id.
    Name,
    /// As a path's last component: everything beneath the folder.
    Beneath,
    /// Shell code that only sets up the environment.
    Settings,
    /// Follows an unknown that was not quoted, where the word may break in two.
    Break,
}

const KINDS: [Kind; 5] = [Kind::Any, Kind::Name, Kind::Beneath, Kind::Settings, Kind::Break];

/// A part that can't be known beforehand. The call's table has its name and sources.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unknown {
    pub kind: Kind,
    pub(super) index: u32,
}

impl Unknown {
    /// Anything, with no name and no source. It needs no table.
    pub const ANY: Self = Self { kind: Kind::Any, index: 0 };
    /// Part of a harmless name, with no name and no source.
    pub const NAME: Self = Self { kind: Kind::Name, index: 0 };
    /// It shows as nothing.
    pub const BREAK: Self = Self { kind: Kind::Break, index: 0 };

    pub(super) fn mark(self) -> impl Iterator<Item = char> {
        let head = HEAD + ((self.kind as u32) << HEAD_BITS) + (self.index >> TAIL_BITS);
        let tail = TAIL + self.index % (1 << TAIL_BITS);
        [head, tail].into_iter().filter_map(char::from_u32)
    }

    /// Half a mark, as a careless cut leaves one, is still unknown.
    fn read(marked: &str) -> (Self, &str) {
        let mut chars = marked.chars();
        let head = chars.next().map_or(0, u32::from);
        let after_head = chars.as_str();
        match (head, chars.next().map(u32::from)) {
            (HEAD..TAIL, Some(tail @ TAIL..ESCAPE_HIGH)) => {
                let kind = KINDS.get(((head - HEAD) >> HEAD_BITS) as usize).unwrap_or(&Kind::Any);
                let index = (((head - HEAD) % (1 << HEAD_BITS)) << TAIL_BITS) + (tail - TAIL);
                (Self { kind: *kind, index }, chars.as_str())
            }
            _ => (Self::ANY, after_head),
        }
    }
}

/// One stretch of a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Piece<'t> {
    Known(Cow<'t, str>),
    Unknown(Unknown),
}

/// Whether there is neither a mark nor an escape, as is nearly always so.
pub fn is_plain(marked: &str) -> bool {
    !marked.as_bytes().contains(&LEAD_BYTE)
}

pub fn is_mark(c: char) -> bool {
    (HEAD..ESCAPE_HIGH).contains(&u32::from(c))
}

/// Where the first mark is, else the text's length.
pub fn first_mark(marked: &str) -> usize {
    let lead = marked.bytes().position(|byte| byte == LEAD_BYTE).unwrap_or(marked.len());
    marked[lead..].find(is_mark).map_or(marked.len(), |at| lead + at)
}

pub fn pieces(mut marked: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (known, rest) = marked.split_at(first_mark(marked));
        if !known.is_empty() {
            marked = rest;
            return Some(Piece::Known(unescape(known)));
        }
        let (unknown, rest) = (!rest.is_empty()).then(|| Unknown::read(rest))?;
        marked = rest;
        Some(Piece::Unknown(unknown))
    })
}

pub fn escape(outside: &str) -> Cow<'_, str> {
    if is_plain(outside) {
        return outside.into();
    }
    let mut escaped = String::new();
    for c in outside.chars() {
        match u32::from(c).checked_sub(PLANE) {
            Some(offset) => {
                let pair = [ESCAPE_HIGH + offset / 256, ESCAPE_LOW + offset % 256];
                escaped.extend(pair.into_iter().filter_map(char::from_u32));
            }
            None => escaped.push(c),
        }
    }
    escaped.into()
}

/// `escaped` has no marks.
pub fn unescape(escaped: &str) -> Cow<'_, str> {
    if is_plain(escaped) {
        return escaped.into();
    }
    let mut high = 0;
    let outside = escaped.chars().filter_map(|c| match u32::from(c) {
        code @ ESCAPE_HIGH..ESCAPE_LOW => {
            high = code - ESCAPE_HIGH;
            None
        }
        code @ ESCAPE_LOW.. => char::from_u32(PLANE + high * 256 + (code - ESCAPE_LOW)),
        _ => Some(c),
    });
    outside.collect()
}
