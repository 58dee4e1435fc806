//! The compiled form of rules and includes. It is stored as bytes and read in place.

use rkyv::{Archive, Portable, Serialize};

use super::problem::Span;
use crate::catalog::kind::{OpaqueKind, Sink, SqlKind};
use crate::verdict::Verdict;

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
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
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
    /// Where `target` is, if in another repository.
    pub pin: Option<Pin>,
    pub span: Span,
    pub disable: Vec<(String, Span)>,
    pub deny: Vec<(String, Span)>,
    pub ask: Vec<(String, Span)>,
    pub trial: bool,
}

#[derive(Debug, Archive, Serialize)]
pub struct Pin {
    pub url: String,
    pub rev: String,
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
    Tool(Choice<TextPattern>),
    Run(Choice<CommandPattern>),
    Read(Choice<PathPattern>),
    Write(Choice<PathPattern>),
    Delete(Choice<PathPattern>),
    Fetch(Choice<UrlPattern>),
    Opaque(Vec<OpaqueKind>),
}

#[derive(Debug, Archive, Serialize)]
pub struct Choice<P> {
    pub any: Vec<P>,
    pub except: Vec<P>,
}

#[derive(Debug, Archive, Serialize)]
pub enum Condition {
    Tool(Vec<TextPattern>),
    Mode(Vec<TextPattern>),
    Agent(Vec<TextPattern>),
    Host(Vec<TextPattern>),
    Recursive(bool),
    Remote(bool),
    Run(Vec<CommandPattern>),
    Input(String, Vec<TextPattern>),
    Env(String, Vec<TextPattern>),
    Assigned(String, Vec<TextPattern>),
    To(Vec<Sink>),
    From(Vec<CommandPattern>),
    Into(Vec<CommandPattern>),
    Variable(Vec<TextPattern>),
    Cwd(Vec<PathPattern>),
    Program(Vec<PathPattern>),
    Exists(bool),
    Changes(bool),
    Removes(u32),
    Branch(Vec<TextPattern>),
    Sql(Vec<SqlKind>),
    Content(Vec<TextPattern>),
    Holds(Vec<TextPattern>),
    Rewrites(u32),
    Target(Vec<TextPattern>),
    Described(bool),
    Smaller(u32),
    Secret(bool),
    Tracked(bool),
    Unsaved(bool),
    Fresh(bool),
}

#[derive(Debug, Clone, PartialEq, Archive, Serialize)]
pub enum TextPattern {
    Exact(String),
    Substring(String),
    Glob(String),
    /// In some letter case, every match holds each of `all_of`, and one of `any_of` if that has any.
    Regex {
        source: String,
        all_of: Vec<String>,
        any_of: Vec<String>,
    },
}

#[derive(Debug, PartialEq, Archive, Serialize)]
pub enum CommandPattern {
    Words {
        program: Vec<TextPattern>,
        tokens: Vec<Token>,
    },
    /// A test of the whole normalised command.
    Whole(TextPattern),
}

#[derive(Debug, PartialEq, Archive, Serialize)]
pub enum Token {
    Word(Vec<TextPattern>),
    AnyWords,
    /// `value` is empty when any will do.
    Flag {
        names: Vec<TextPattern>,
        value: Vec<TextPattern>,
    },
}

#[derive(Debug, PartialEq, Archive, Serialize)]
pub enum PathPattern {
    Segments { anchor: Anchor, segments: Vec<Segment>, exact: bool },
    Whole(TextPattern),
}

#[derive(Debug, Clone, PartialEq, Archive, Serialize)]
pub enum Segment {
    Name(TextPattern),
    AnyDepth,
}

/// Where a path pattern starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Archive, Serialize, Portable)]
#[rkyv(as = Self)]
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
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

#[derive(Debug, PartialEq, Archive, Serialize)]
pub enum UrlPattern {
    Host { name: TextPattern, port: Option<u16> },
    Prefix { scheme: String, host: TextPattern, port: Option<u16>, path: TextPattern },
    Whole(TextPattern),
}
