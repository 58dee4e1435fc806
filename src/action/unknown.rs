//! Parts of a value that can't be known beforehand.
//!
//! Such a *hole* is a run of private-use characters inside an ordinary string. It therefore
//! survives whatever the shell does with text (joining, splitting, storing, parsing it again for
//! `sh -c`) with no code of its own. A hole holds its kind, a label to show, and maybe the
//! [`Node`] whose output it is.

use std::borrow::Cow;

use super::flow::Node;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hole {
    /// Anything: several words, a flag, `..`.
    Any,
    /// Like `Any`, and the value of an inherited variable.
    Variable,
    /// Part of one harmless name, such as a date or a process id.
    Name,
    /// As a path's last component: everything beneath the folder.
    Beneath,
    /// Shell code that only sets up the environment.
    Settings,
    /// Follows a hole that was not quoted, where the word may break in two.
    Break,
}

/// All of these are in Unicode's plane 16, whose characters alone start with this byte.
const LEAD_BYTE: u8 = 0xF4;
const NODE_HIGH: u32 = 0x10_0000;
const NODE_LOW: u32 = 0x10_1000;
/// The shell's expander borrows from here up to `LABEL` for its own placeholders.
pub const SPARE: u32 = 0x10_2000;
pub const LABEL: u32 = 0x10_F000;
const KIND: u32 = 0x10_F100;
/// Comes before each element where an array is written as one word.
pub const ELEMENT: char = '\u{10F200}';

impl Hole {
    pub fn labelled(self, label: &str) -> String {
        let label = label.bytes().take(60).filter(u8::is_ascii).map(|byte| LABEL + u32::from(byte));
        [KIND + self as u32].into_iter().chain(label).filter_map(char::from_u32).collect()
    }

    pub fn output_of(self, node: Node, label: &str) -> String {
        let mut hole = self.labelled(label);
        hole.extend(
            [NODE_HIGH + (node.0 >> 12), NODE_LOW + (node.0 & 0xfff)]
                .map(char::from_u32)
                .iter()
                .flatten(),
        );
        hole
    }

    pub fn variable(name: &str) -> String {
        Self::Variable.labelled(&format!("${name}"))
    }

    pub fn is_in(self, text: &str) -> bool {
        !is_known(text) && text.chars().any(|c| c as u32 == KIND + self as u32)
    }
}

pub fn is_hole(c: char) -> bool {
    c as u32 >= NODE_HIGH
}

pub fn is_known(text: &str) -> bool {
    !text.as_bytes().contains(&LEAD_BYTE)
}

/// Whether a hole in the text could be anything.
pub fn is_wild(text: &str) -> bool {
    Hole::Any.is_in(text) || Hole::Variable.is_in(text)
}

pub fn is_wholly_unknown(text: &str) -> bool {
    !is_known(text) && text.chars().all(|c| is_hole(c) || c.is_whitespace())
}

/// The known text before the first hole, and after the last.
pub fn known_ends(text: &str) -> (&str, &str) {
    (
        text.split(is_hole).next().unwrap_or_default(),
        text.rsplit(is_hole).next().unwrap_or_default(),
    )
}

/// The text as it would be if every hole were empty.
pub fn without_holes(text: &str) -> String {
    text.replace(is_hole, "")
}

/// Something unknown made from `text`, which carries the same data onward.
pub fn derived(text: &str) -> String {
    let holes: String = text.chars().filter(|c| is_hole(*c) && *c != ELEMENT).collect();
    if is_wild(&holes) { holes } else { Hole::Any.labelled("$…") + &holes }
}

/// An unknown text that carries on the data in `texts`.
pub fn blend<'t>(texts: impl IntoIterator<Item = &'t str>) -> String {
    const MAX_SOURCES: usize = 8;
    let mut holes = vec![Hole::Any.labelled("<computed>")];
    for text in texts.into_iter().filter(|text| !is_known(text)) {
        let outputs = nodes(text).map(|node| Hole::Any.output_of(node, ""));
        let inherited = variables(text).map(|name| Hole::variable(&name));
        for hole in outputs.chain(inherited) {
            if holes.len() <= MAX_SOURCES && !holes.contains(&hole) {
                holes.push(hole);
            }
        }
    }
    holes.concat()
}

/// Text from outside, which must not be able to forge a hole.
pub fn sanitize(text: &str) -> Cow<'_, str> {
    if is_known(text) { text.into() } else { text.replace(is_hole, "\u{FFFD}").into() }
}

/// The text with each hole as its label.
pub fn show(text: &str) -> Cow<'_, str> {
    if is_known(text) {
        return text.into();
    }
    let shown = text.chars().filter_map(|c| match c as u32 {
        _ if c == ELEMENT => Some(' '),
        code @ LABEL..KIND => char::from_u32(code - LABEL),
        NODE_HIGH.. => None,
        _ => Some(c),
    });
    shown.collect()
}

/// The nodes whose output is in the text.
pub fn nodes(text: &str) -> impl Iterator<Item = Node> {
    let codes = if is_known(text) { "" } else { text }.chars().map(u32::from);
    codes.clone().zip(codes.skip(1)).filter_map(|pair| match pair {
        (high @ NODE_HIGH..NODE_LOW, low @ NODE_LOW..SPARE) => {
            Some(Node((high - NODE_HIGH) << 12 | (low - NODE_LOW)))
        }
        _ => None,
    })
}

/// The names of the inherited variables whose values are in the text.
pub fn variables(text: &str) -> impl Iterator<Item = String> {
    let starts_variable = |c: char| c as u32 == KIND + Hole::Variable as u32;
    if is_known(text) { "" } else { text }.split(starts_variable).skip(1).map(|rest| {
        let end = rest.find(|c: char| !(LABEL..KIND).contains(&(c as u32))).unwrap_or(rest.len());
        show(&rest[..end]).trim_start_matches('$').to_owned()
    })
}
