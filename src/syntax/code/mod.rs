//! Python, JavaScript, TypeScript, Ruby, Perl and PHP, each lowered to the one [`tree`].
//!
//! Parsing never fails. What can't be read becomes a [`Node::Lost`], and the rest is still there.

mod javascript;
mod python;
mod scripting;
pub mod tree;

use self::tree::{Loss, Node, Offset};
use super::brackets;

/// How deep a tree may be, which bounds the stack of whatever walks or drops it.
const MAX_NESTING: usize = 100;
/// A bound on the stack that a borrowed parser uses for one more level of nesting.
const STACK_PER_LEVEL: usize = if cfg!(debug_assertions) { 8 << 10 } else { 2 << 10 };
const STACK_BASE: usize = 2 << 20;
/// With more brackets open than this, even in strings, code is not handed to a borrowed parser.
const MAX_OPEN_BRACKETS: usize = 10_000;
/// More than this may be refused where address space is limited.
const MAX_STACK: usize = 640 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Python,
    /// TypeScript and JSX too.
    Javascript,
    Ruby,
    Perl,
    Php,
}

impl Dialect {
    /// Whether naming a function calls it, and a call needs no brackets.
    pub fn has_bare_calls(self) -> bool {
        matches!(self, Self::Ruby | Self::Perl | Self::Php)
    }
}

pub fn parse(code: &str, dialect: Dialect) -> Node {
    match dialect {
        Dialect::Python => with_stack_for(code, python::parse),
        Dialect::Javascript => with_stack_for(code, javascript::parse),
        Dialect::Ruby | Dialect::Perl | Dialect::Php => scripting::parse(code, dialect),
    }
}

/// The borrowed parsers recurse without a limit, in parsing or in dropping what they parsed.
/// Each level takes at least one sign or one word, so their count bounds the stack. Only the part
/// of it that is used takes up memory.
fn with_stack_for(code: &str, parse: fn(&str) -> Node) -> Node {
    if let Some(at) = brackets::too_deep(code, MAX_OPEN_BRACKETS) {
        return Node::Lost(Loss::Nesting, at as Offset);
    }
    let stack = STACK_BASE + signs_and_words(code.as_bytes()) * STACK_PER_LEVEL;
    if stack > MAX_STACK {
        return Node::Lost(Loss::Length, 0);
    }
    stacker::maybe_grow(stack, stack, || parse(code))
}

/// Not counting the first. It has no branches, so that the compiler takes many bytes at once.
fn signs_and_words(code: &[u8]) -> usize {
    let starts = |(before, byte): (&u8, &u8)| {
        let continues_word = before.is_ascii_alphanumeric() & byte.is_ascii_alphanumeric();
        u32::from(byte.is_ascii_graphic() & !continues_word)
    };
    code.iter().zip(code.iter().skip(1)).map(starts).sum::<u32>() as usize
}

/// Lowers a syntax tree, no deeper than [`MAX_NESTING`].
trait Lowering: Sized {
    fn depth(&mut self) -> &mut usize;

    fn nested<T: From<Node>>(&mut self, at: Offset, lower: impl FnOnce(&mut Self) -> T) -> T {
        if *self.depth() >= MAX_NESTING {
            return Node::Lost(Loss::Nesting, at).into();
        }
        *self.depth() += 1;
        let lowered = lower(self);
        *self.depth() -= 1;
        lowered
    }
}
