//! What can be asked of a text, and made from it.

use std::fmt;
use std::ops::Index;
use std::slice::SliceIndex;

use super::encoding::{self, Kind, Piece, Unknown};
use super::needle::Needle;
use super::string::{Append, Text, TextBuf};

/// What is unknown in it.
impl Text {
    pub fn is_known(&self) -> bool {
        encoding::is_plain(self.marked()) || !self.marked().contains(encoding::is_mark)
    }

    pub fn unknowns(&self) -> impl Iterator<Item = Unknown> {
        let marked = if encoding::is_plain(self.marked()) { "" } else { self.marked() };
        encoding::pieces(marked).filter_map(|piece| match piece {
            Piece::Unknown(unknown) => Some(unknown),
            Piece::Known(_) => None,
        })
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.unknowns().any(|unknown| unknown.kind == kind)
    }

    /// Whether some part of it could be anything.
    pub fn is_wild(&self) -> bool {
        self.has(Kind::Any)
    }

    /// Whether it has unknown parts, and nothing else but blanks.
    pub fn is_wholly_unknown(&self) -> bool {
        !self.is_known() && self.marked().chars().all(|c| encoding::is_mark(c) || c.is_whitespace())
    }

    /// Whether nothing at all can be said of it: the top of the lattice.
    pub fn is_anything(&self) -> bool {
        self.is_wholly_unknown() && self.is_wild()
    }

    /// What comes before the first unknown part.
    pub fn known_start(&self) -> &Self {
        &self[..encoding::first_mark(self.marked())]
    }

    /// What comes after the last unknown part.
    pub fn known_end(&self) -> &Self {
        self.rsplit_once(encoding::is_mark).map_or(self, |(_, end)| end)
    }

    /// The text with each known stretch changed.
    pub fn map_known(&self, mut change: impl FnMut(&str) -> String) -> TextBuf {
        let mut changed = TextBuf::new();
        for piece in self.pieces() {
            match piece {
                Piece::Known(known) => changed.push(&change(&known)),
                Piece::Unknown(unknown) => changed.push(&unknown),
            }
        }
        changed
    }

    /// The text as it would be if every unknown part were empty.
    pub fn without_unknowns(&self) -> TextBuf {
        TextBuf::from_marked(self.marked().replace(encoding::is_mark, ""))
    }

    /// Anything that is made from this text, and so carries the same data onward.
    pub fn derived(&self) -> TextBuf {
        let mut derived = TextBuf::new();
        if !self.is_wild() {
            derived.push(&Unknown::ANY);
        }
        self.unknowns().for_each(|unknown| derived.push(&unknown));
        derived
    }
}

/// As for `str`. Offsets and lengths are in bytes of the marked form.
impl Text {
    pub fn len(&self) -> usize {
        self.marked().len()
    }

    pub fn is_empty(&self) -> bool {
        self.marked().is_empty()
    }

    pub fn find(&self, needle: impl Needle) -> Option<usize> {
        Some(needle.first_in(self.marked())?.start)
    }

    pub fn contains(&self, needle: impl Needle) -> bool {
        self.find(needle).is_some()
    }

    pub fn starts_with(&self, needle: impl Needle) -> bool {
        self.strip_prefix(needle).is_some()
    }

    pub fn ends_with(&self, needle: impl Needle) -> bool {
        self.strip_suffix(needle).is_some()
    }

    pub fn strip_prefix(&self, needle: impl Needle) -> Option<&Self> {
        needle.off_start(self.marked()).map(Self::from_marked)
    }

    pub fn strip_suffix(&self, needle: impl Needle) -> Option<&Self> {
        needle.off_end(self.marked()).map(Self::from_marked)
    }

    pub fn split_at(&self, at: usize) -> (&Self, &Self) {
        (&self[..at], &self[at..])
    }

    pub fn split_once(&self, needle: impl Needle) -> Option<(&Self, &Self)> {
        let found = needle.first_in(self.marked())?;
        Some((&self[..found.start], &self[found.end..]))
    }

    pub fn rsplit_once(&self, needle: impl Needle) -> Option<(&Self, &Self)> {
        let found = needle.last_in(self.marked())?;
        Some((&self[..found.start], &self[found.end..]))
    }

    /// What comes before the needle, or all of it.
    pub fn before(&self, needle: impl Needle) -> &Self {
        self.split_once(needle).map_or(self, |(before, _)| before)
    }

    /// An empty needle splits nothing.
    pub fn split(&self, needle: impl Needle) -> impl Iterator<Item = &Self> {
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let found = needle.first_in(text.marked()).filter(|found| !found.is_empty());
            let Some(found) = found else { return Some(text) };
            rest = Some(&text[found.end..]);
            Some(&text[..found.start])
        })
    }

    pub fn lines(&self) -> impl Iterator<Item = &Self> + Clone {
        self.marked().lines().map(Self::from_marked)
    }

    pub fn split_whitespace(&self) -> impl Iterator<Item = &Self> {
        self.marked().split_whitespace().map(Self::from_marked)
    }

    pub fn trim(&self) -> &Self {
        Self::from_marked(self.marked().trim())
    }

    pub fn trim_start_matches(&self, needle: impl Needle) -> &Self {
        let mut rest = self;
        while let Some(shorter) = rest.strip_prefix(needle).filter(|shorter| *shorter != rest) {
            rest = shorter;
        }
        rest
    }

    pub fn trim_end_matches(&self, needle: impl Needle) -> &Self {
        let mut rest = self;
        while let Some(shorter) = rest.strip_suffix(needle).filter(|shorter| *shorter != rest) {
            rest = shorter;
        }
        rest
    }

    pub fn replace(&self, needle: impl Needle, replacement: &(impl Append + ?Sized)) -> TextBuf {
        let mut replaced = TextBuf::new();
        for (at, piece) in self.split(needle).enumerate() {
            if at > 0 {
                replaced.push(replacement);
            }
            replaced.push(piece);
        }
        replaced
    }

    pub fn to_lowercase(&self) -> TextBuf {
        TextBuf::from_marked(self.marked().to_lowercase())
    }

    pub fn to_uppercase(&self) -> TextBuf {
        TextBuf::from_marked(self.marked().to_uppercase())
    }

    pub fn eq_ignore_ascii_case(&self, other: &str) -> bool {
        self.marked().eq_ignore_ascii_case(other)
    }

    pub fn is_any_of(&self, words: &[&str]) -> bool {
        words.contains(&self.marked())
    }
}

impl<R: SliceIndex<str, Output = str>> Index<R> for Text {
    type Output = Self;

    fn index(&self, range: R) -> &Self {
        Self::from_marked(&self.marked()[range])
    }
}

impl Default for &Text {
    fn default() -> Self {
        Text::EMPTY
    }
}

impl PartialEq<str> for Text {
    fn eq(&self, other: &str) -> bool {
        self.marked() == other
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.pieces()).finish()
    }
}
