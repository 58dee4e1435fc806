//! The terms, the postings, and looking them up.

use std::collections::BTreeSet;

use rkyv::{Archive, Serialize};
use smallvec::SmallVec;

use crate::catalog::spec::name_key;
use crate::policy::format::compiled::Anchor;

pub(super) const SORTS: usize = 23;
const GRAM_BYTES: usize = 4;
/// About how many grams can be looked up in the time that it takes to test a rule.
const GRAMS_PER_RULE: usize = 64;

#[derive(Debug, Archive, Serialize)]
pub struct Prefilter {
    /// Sorted by key.
    pub(super) postings: Vec<Posting>,
    /// Where the postings of each equal share of the keys start, and then where the last ends.
    pub(super) buckets: Vec<u32>,
    /// For each sort of term, the kinds of its postings. Most look-ups end here.
    pub(super) kinds: [u8; SORTS],
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Archive, Serialize)]
pub(super) struct Posting {
    pub(super) key: u32,
    /// Its number in the bundle.
    pub(super) rule: u16,
    /// The [`ActionKind`]s of action that it is listed for.
    pub(super) kinds: u8,
}

/// A kind of action, as a bit.
#[derive(Debug, Clone, Copy)]
pub enum ActionKind {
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
    Operand,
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
    /// How such a name ends, for a glob such as `*.db` whose literal is too short for a gram.
    Ending([u8; 3]),
    LastName(&'a str),
    /// A program, and one of its operands or flags. Every command also has the program `""`.
    Operand(&'a str, &'a str),
    Flag(&'a str, &'a str),
    /// A program with an argument that is unknown.
    AnyArgument(&'a str),
    Gram(Field, [u8; GRAM_BYTES]),
    /// A text that is unknown, or too long to look up.
    AnyText(Field),
    /// A path that is partly unknown.
    AnyPath,
    /// A recursive action on any folder, on one of this name, or at or above an anchor.
    Tree,
    TreeNamed(&'a str),
    TreeAround(Anchor),
    /// The program that does it, or a wrapper around that.
    DoneBy(&'a str),
    /// No program with a description does it.
    Undescribed,
}

impl Term<'_> {
    #[inline(always)]
    pub(super) fn sort(self) -> usize {
        match self {
            Self::Always => 0,
            Self::Name(_) => 1,
            Self::LastName(_) => 2,
            Self::Operand(..) => 3,
            Self::Flag(..) => 4,
            Self::AnyArgument(_) => 5,
            Self::AnyPath => 6,
            Self::Tree => 7,
            Self::TreeNamed(_) => 8,
            Self::TreeAround(_) => 9,
            Self::Ending(_) => 10,
            Self::DoneBy(_) => 11,
            Self::Undescribed => 12,
            Self::Gram(field, _) => 13 + 2 * field as usize,
            Self::AnyText(field) => 14 + 2 * field as usize,
        }
    }

    #[inline(always)]
    pub(super) fn key(self) -> u32 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let pair = |program, word| name_key(program).rotate_left(1) ^ name_key(word);
        let value = match self {
            Self::Always | Self::AnyText(_) | Self::AnyPath | Self::Tree | Self::Undescribed => 0,
            Self::Name(name)
            | Self::LastName(name)
            | Self::DoneBy(name)
            | Self::AnyArgument(name)
            | Self::TreeNamed(name) => name_key(name),
            Self::Operand(program, word) => pair(program, word),
            // Some programs take `-force` for `--force`.
            Self::Flag(program, name) => pair(program, name.trim_start_matches('-')),
            // Setting this bit folds letter case, and merges a few signs to no harm.
            Self::Gram(_, gram) => u64::from(u32::from_le_bytes(gram) | 0x2020_2020),
            Self::Ending([a, b, c]) => u64::from(u32::from_le_bytes([a, b, c, 0]) | 0x20_2020),
            Self::TreeAround(anchor) => anchor as u64,
        };
        ((value ^ (self.sort() as u64) << 40).wrapping_mul(GOLDEN_RATIO) >> 32) as u32
    }
}

pub(super) fn grams(field: Field, text: &str) -> impl DoubleEndedIterator<Item = Term<'static>> {
    text.as_bytes().array_windows().map(move |gram| Term::Gram(field, *gram))
}

pub(super) fn ending(name: &str) -> Option<Term<'static>> {
    name.as_bytes().last_chunk().map(|bytes| Term::Ending(*bytes))
}

pub(super) fn bucket(key: u32, count: usize) -> usize {
    ((u64::from(key) * count as u64) >> 32) as usize
}

/// The numbers of rules in their bundle.
pub type Numbers = SmallVec<[u16; 16]>;

/// Gathers the rules that are listed under an action's terms.
pub struct Lookup<'a> {
    prefilter: &'a ArchivedPrefilter,
    kind: ActionKind,
    rules: Numbers,
}

impl Prefilter {
    /// The rules that ordinary actions of some kind are offered.
    pub fn usual_rules(&self) -> BTreeSet<usize> {
        let usual = [Term::Always.key(), Term::AnyArgument("").key(), Term::Undescribed.key()];
        let postings = self.postings.iter().filter(|posting| usual.contains(&posting.key));
        postings.map(|posting| posting.rule.into()).collect()
    }
}

impl ArchivedPrefilter {
    /// `None` if no rule is about this kind of action.
    pub fn lookup(&self, kind: ActionKind) -> Option<Lookup<'_>> {
        self.has(kind).then(|| Lookup { prefilter: self, kind, rules: Numbers::new() })
    }

    fn has(&self, kind: ActionKind) -> bool {
        self.kinds.iter().any(|kinds| kinds & kind as u8 != 0)
    }

    /// Those for other kinds may be among them.
    #[inline(always)]
    fn postings(&self, term: Term<'_>, kind: ActionKind) -> &[ArchivedPosting] {
        if self.kinds[term.sort()] & kind as u8 == 0 {
            return &[];
        }
        let key = term.key();
        let at = bucket(key, self.buckets.len() - 1);
        let (start, end) = (self.buckets[at].to_native(), self.buckets[at + 1].to_native());
        if start == end {
            return &[];
        }
        with_key(&self.postings[start as usize..end as usize], key)
    }
}

fn with_key(sorted: &[ArchivedPosting], key: u32) -> &[ArchivedPosting] {
    let from = &sorted[sorted.partition_point(|posting| posting.key < key)..];
    &from[..from.partition_point(|posting| posting.key == key)]
}

impl Lookup<'_> {
    /// Whether it is worth finding out if the action has a term.
    #[inline]
    pub fn wants(&self, term: Term<'_>) -> bool {
        self.prefilter
            .postings(term, self.kind)
            .iter()
            .any(|posting| posting.kinds & self.kind as u8 != 0)
    }

    #[inline(always)]
    pub fn add(&mut self, term: Term<'_>) {
        for posting in self.prefilter.postings(term, self.kind) {
            if posting.kinds & self.kind as u8 != 0 {
                self.rules.push(posting.rule.to_native());
            }
        }
    }

    #[inline]
    pub fn add_name(&mut self, name: &str) {
        self.add(Term::Name(name));
        ending(name).into_iter().for_each(|ending| self.add(ending));
    }

    pub fn add_text(&mut self, field: Field, text: &str) {
        let all = Term::AnyText(field);
        if text.len() < GRAM_BYTES {
            return;
        }
        if text.len() > self.prefilter.postings(all, self.kind).len() * GRAMS_PER_RULE {
            self.add(all);
        } else {
            for gram in grams(field, text) {
                self.add(gram);
            }
        }
    }

    /// The rules, in order.
    pub fn finish(mut self) -> Numbers {
        self.add(Term::Always);
        self.rules.sort_unstable();
        self.rules.dedup();
        self.rules
    }
}
