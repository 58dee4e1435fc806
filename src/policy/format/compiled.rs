//! A compiled policy file. It is stored as bytes and read in place, with no parsing.

use rkyv::rancor::{Panic, ResultExt, Strategy};
use rkyv::ser::allocator::Arena;
use rkyv::ser::{Positional, Serializer, WriterExt};
use rkyv::util::AlignedVec;
use rkyv::{Archive, Portable, Serialize};

use super::problem::Span;
use super::sieve::Sieve;
use crate::action::kind::{OpaqueKind, Sink, SqlKind};
use crate::action::program::spec::Catalog;
use crate::verdict::Verdict;

#[derive(Debug, Archive, Serialize)]
pub struct File {
    pub rules: Vec<Rule>,
    pub catalog: Option<Catalog>,
    /// One for each rule. They are kept together so that a search touches little memory.
    pub sieves: Vec<Sieve>,
    /// See `sieve::programs`.
    pub programs: Vec<u32>,
    pub includes: Vec<Include>,
    pub warnings: Warnings,
    /// Whether a person may waive its rules, if it says.
    pub waivers: Option<bool>,
    /// SHA-256 of the text, with LF for each CRLF.
    pub digest: [u8; 32],
}

impl File {
    /// The files as one run of bytes, and where each ends. What every call reads of them comes
    /// last and together, since the hook pays for each stretch of memory that it touches.
    pub fn archive(files: &[File]) -> (AlignedVec, Vec<usize>) {
        let mut arena = Arena::new();
        let mut serializer = Serializer::new(AlignedVec::new(), arena.acquire(), ());
        let out = Strategy::<_, Panic>::wrap(&mut serializer);
        let bodies: Vec<_> = files
            .iter()
            .map(|file| {
                (file.rules.serialize(out).always_ok(), file.catalog.serialize(out).always_ok())
            })
            .collect();
        let mut ends = Vec::new();
        for (file, (rules, catalog)) in files.iter().zip(bodies) {
            let resolver = FileResolver {
                rules,
                catalog,
                sieves: file.sieves.serialize(out).always_ok(),
                programs: file.programs.serialize(out).always_ok(),
                includes: file.includes.serialize(out).always_ok(),
                warnings: file.warnings.serialize(out).always_ok(),
                waivers: file.waivers.serialize(out).always_ok(),
                digest: file.digest.serialize(out).always_ok(),
            };
            out.align_for::<ArchivedFile>().always_ok();
            // SAFETY: the resolver was just made from this file, and the position is aligned.
            unsafe { out.resolve_aligned(file, resolver) }.always_ok();
            ends.push(out.pos());
        }
        (serializer.into_writer(), ends)
    }
}

impl ArchivedFile {
    pub fn names_any(&self, programs: &[u32]) -> bool {
        programs.iter().any(|key| self.programs.binary_search(&(*key).into()).is_ok())
    }

    /// The rules that may match an action with this sieve, each with its place in the file.
    pub fn rules_for(&self, action: Sieve) -> impl Iterator<Item = (usize, &ArchivedRule)> {
        let places = self.sieves.iter().enumerate().filter(move |(_, rule)| rule.meets(action));
        places.map(|(at, _)| (at, &self.rules[at]))
    }
}

/// How a layer's warnings reach the user.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    serde::Deserialize,
    schemars::JsonSchema,
    Archive,
    Serialize,
    Portable,
)]
#[serde(rename_all = "lowercase")]
#[rkyv(as = Self)]
#[repr(u8)]
pub enum Warnings {
    /// As a prompt.
    #[default]
    Ask,
    /// As a message, with no prompt.
    Note,
}

#[derive(Debug, Archive, Serialize)]
pub struct Include {
    /// How many of the file's rules stand above it.
    pub position: u32,
    pub target: String,
    pub span: Span,
    pub disable: Vec<(String, Span)>,
    pub deny: Vec<(String, Span)>,
    pub ask: Vec<(String, Span)>,
    pub trial: bool,
}

#[derive(Debug, Archive, Serialize)]
pub struct Rule {
    pub id: String,
    pub line: u32,
    pub verdict: Verdict,
    pub trial: bool,
    /// The Unix time from which the rule no longer applies.
    pub expires: Option<i64>,
    pub subjects: Vec<Subject>,
    /// Any one set must hold in full.
    pub when: Vec<Vec<Condition>>,
    pub unless: Vec<Vec<Condition>>,
    pub class: Option<String>,
    pub reason: Option<String>,
    pub instead: Option<String>,
    pub owner: Option<String>,
    pub url: Option<String>,
}

#[derive(Debug, Archive, Serialize)]
pub enum Subject {
    Tool(Choice<Text>),
    Run(Choice<Command>),
    Read(Choice<Path>),
    Write(Choice<Path>),
    Delete(Choice<Path>),
    Fetch(Choice<Url>),
    Opaque(Vec<OpaqueKind>),
}

#[derive(Debug, Archive, Serialize)]
pub struct Choice<P> {
    pub any: Vec<P>,
    pub except: Vec<P>,
}

#[derive(Debug, Archive, Serialize)]
pub enum Condition {
    Tool(Vec<Text>),
    Mode(Vec<Text>),
    Agent(Vec<Text>),
    Host(Vec<Text>),
    Recursive(bool),
    Remote(bool),
    Run(Vec<Command>),
    Input(String, Vec<Text>),
    Env(String, Vec<Text>),
    Assigned(String, Vec<Text>),
    To(Vec<Sink>),
    From(Vec<Command>),
    Into(Vec<Command>),
    Variable(Vec<Text>),
    Cwd(Vec<Path>),
    Program(Vec<Path>),
    Exists(bool),
    Changes(bool),
    Removes(u32),
    Branch(Vec<Text>),
    Sql(Vec<SqlKind>),
    Content(Vec<Text>),
    Holds(Vec<Text>),
    Rewrites(u32),
    Tracked(bool),
    Unsaved(bool),
    Fresh(bool),
}

#[derive(Debug, Clone, Archive, Serialize)]
pub enum Text {
    Exact(String),
    Substring(String),
    Glob(String),
    /// Every match holds one of `needs`, in some letter case, unless there are none.
    Regex {
        source: String,
        needs: Vec<String>,
    },
}

#[derive(Debug, Archive, Serialize)]
pub enum Command {
    /// `keys` has the `name_bit` of each program that it can match.
    Words { program: Vec<Text>, keys: u64, tokens: Vec<Token> },
    /// A test of the whole normalised command.
    Whole(Text),
}

#[derive(Debug, Archive, Serialize)]
pub enum Token {
    Word(Vec<Text>),
    AnyWords,
    /// `value` is empty when any will do.
    Flag {
        names: Vec<Text>,
        value: Vec<Text>,
    },
}

#[derive(Debug, Archive, Serialize)]
pub enum Path {
    /// `key` is the [`Sieve::bit`] of a component that every match has. A bare glob has the
    /// `edge` bit of its literal start or end in its place.
    Segments {
        anchor: Anchor,
        segments: Vec<Segment>,
        exact: bool,
        key: Option<u8>,
        edge: Option<u8>,
    },
    Whole(Text),
}

#[derive(Debug, Clone, Archive, Serialize)]
pub enum Segment {
    Name(Text),
    AnyDepth,
}

/// Where a path pattern starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Archive, Serialize, Portable)]
#[rkyv(as = Self)]
#[repr(u8)]
pub enum Anchor {
    Anywhere,
    Root,
    Home,
    /// `./`, which is the folder of the layer's `.demur.yaml`.
    PolicyFolder,
    Project,
    GitFolder,
    Temp,
    DefaultHostConfig,
    HostConfig,
    Policies,
    State,
    Cache,
    Binary,
}

#[derive(Debug, Archive, Serialize)]
pub enum Url {
    Host { name: Text, port: Option<u16> },
    Prefix { scheme: String, host: Text, port: Option<u16>, path: Text },
    Whole(Text),
}
