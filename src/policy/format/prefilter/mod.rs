//! An inverted index of a file's rules, so that an action is tested against few of them.
//!
//! Each pattern is listed under a term that every matching action has. So a look-up may give rules
//! that don't match, and never leaves out one that does.

mod builder;

use std::collections::BTreeSet;

use rkyv::{Archive, Serialize};

pub use self::builder::build;
use super::compiled::Anchor;
use crate::catalog::spec::name_key;

const GRAM_BYTES: usize = 4;
/// About how many grams can be looked up in the time that it takes to test a rule.
const GRAMS_PER_RULE: usize = 64;

#[derive(Debug, Archive, Serialize)]
pub struct Prefilter {
    /// Sorted by key.
    postings: Vec<Posting>,
    /// Where the postings of each equal share of the keys start, and then where the last ends.
    buckets: Vec<u32>,
    /// The kinds of all postings.
    kinds: u8,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Archive, Serialize)]
struct Posting {
    key: u32,
    /// Its place in the file.
    rule: u16,
    /// The [`Kind`]s of action that it is listed for.
    kinds: u8,
}

/// A kind of action, as a bit.
#[derive(Debug, Clone, Copy)]
pub enum Kind {
    Tool = 1,
    Run = 2,
    Read = 4,
    Write = 8,
    Delete = 16,
    Fetch = 32,
    Opaque = 64,
}

/// A text of an action in which globs and regexes look for their literals.
#[derive(Debug, Clone, Copy)]
pub enum Field {
    /// The tool's or program's name, the path or the URL.
    Object,
    CommandLine,
    Content,
    /// The strings in the tool's input.
    Input,
}

/// Something that an action has. Letter case doesn't count.
#[derive(Debug, Clone, Copy)]
pub enum Term<'a> {
    Always,
    /// A tool, a program or a component of a path.
    Name(&'a str),
    /// A program, and one of its operands.
    Operand(&'a str, &'a str),
    /// A program with an operand that is unknown.
    AnyOperand(&'a str),
    Gram(Field, [u8; GRAM_BYTES]),
    /// A text that is unknown, or too long to look up.
    AnyText(Field),
    /// A path that is partly unknown.
    AnyPath,
    /// A recursive action on any folder, on one of this name, or at or above an anchor.
    Tree,
    TreeNamed(&'a str),
    TreeAround(Anchor),
}

impl Term<'_> {
    #[inline]
    fn key(self) -> u32 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let (tag, value): (u64, u64) = match self {
            Self::Always => (1, 0),
            Self::Name(name) => (2, name_key(name)),
            Self::Operand(program, word) => (3, name_key(program).rotate_left(1) ^ name_key(word)),
            Self::AnyOperand(program) => (4, name_key(program)),
            Self::Gram(field, gram) => {
                let gram = u32::from_le_bytes(gram.map(|byte| byte.to_ascii_lowercase()));
                (5, (field as u64) << 32 | u64::from(gram))
            }
            Self::AnyText(field) => (6, field as u64),
            Self::AnyPath => (7, 0),
            Self::Tree => (8, 0),
            Self::TreeNamed(name) => (9, name_key(name)),
            Self::TreeAround(anchor) => (10, anchor as u64),
        };
        ((value ^ tag << 40).wrapping_mul(GOLDEN_RATIO) >> 32) as u32
    }
}

fn grams(field: Field, text: &str) -> impl DoubleEndedIterator<Item = Term<'static>> {
    text.as_bytes().array_windows().map(move |gram| Term::Gram(field, *gram))
}

fn bucket(key: u32, count: usize) -> usize {
    ((u64::from(key) * count as u64) >> 32) as usize
}

/// Gathers the rules that are listed under an action's terms.
pub struct Lookup<'a> {
    prefilter: &'a ArchivedPrefilter,
    kind: Kind,
    rules: Vec<u16>,
}

impl ArchivedPrefilter {
    /// `None` if no rule is about this kind of action.
    pub fn lookup(&self, kind: Kind) -> Option<Lookup<'_>> {
        (self.kinds & kind as u8 != 0).then(|| Lookup { prefilter: self, kind, rules: Vec::new() })
    }

    /// The places of all rules about a kind of action.
    pub fn rules_about(&self, kind: Kind) -> impl Iterator<Item = usize> {
        let all = if self.kinds & kind as u8 == 0 { &[] } else { &self.postings[..] };
        let about = all.iter().filter(|posting| posting.kinds & kind as u8 != 0);
        BTreeSet::from_iter(about.map(|posting| posting.rule.to_native().into())).into_iter()
    }

    #[inline]
    fn postings(&self, term: Term<'_>) -> &[ArchivedPosting] {
        let key = term.key();
        let at = bucket(key, self.buckets.len() - 1);
        let [start, end] = [at, at + 1].map(|at| self.buckets[at].to_native() as usize);
        let near = &self.postings[start..end];
        let from = &near[near.partition_point(|posting| posting.key < key)..];
        &from[..from.partition_point(|posting| posting.key == key)]
    }
}

impl Lookup<'_> {
    /// Whether it is worth finding out if the action has a term.
    #[inline]
    pub fn wants(&self, term: Term<'_>) -> bool {
        self.prefilter.postings(term).iter().any(|posting| posting.kinds & self.kind as u8 != 0)
    }

    #[inline]
    pub fn add(&mut self, term: Term<'_>) {
        for posting in self.prefilter.postings(term) {
            if posting.kinds & self.kind as u8 != 0 {
                self.rules.push(posting.rule.to_native());
            }
        }
    }

    pub fn add_text(&mut self, field: Field, text: &str) {
        let all = Term::AnyText(field);
        if text.len() > self.prefilter.postings(all).len() * GRAMS_PER_RULE {
            self.add(all);
        } else if self.wants(all) {
            grams(field, text).for_each(|gram| self.add(gram));
        }
    }

    /// The rules' places in the file, in order.
    pub fn finish(mut self) -> Vec<u16> {
        self.add(Term::Always);
        self.rules.sort_unstable();
        self.rules.dedup();
        self.rules
    }
}
