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
    Target(Vec<Text>),
    Described(bool),
    Smaller(u32),
    Secret(bool),
    Tracked(bool),
    Unsaved(bool),
    Fresh(bool),
}

#[derive(Debug, Clone, PartialEq, Archive, Serialize)]
pub enum Text {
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
pub enum Command {
    Words {
        program: Vec<Text>,
        tokens: Vec<Token>,
    },
    /// A test of the whole normalised command.
    Whole(Text),
}

#[derive(Debug, PartialEq, Archive, Serialize)]
pub enum Token {
    Word(Vec<Text>),
    AnyWords,
    /// `value` is empty when any will do.
    Flag {
        names: Vec<Text>,
        value: Vec<Text>,
    },
}

#[derive(Debug, PartialEq, Archive, Serialize)]
pub enum Path {
    Segments { anchor: Anchor, segments: Vec<Segment>, exact: bool },
    Whole(Text),
}

#[derive(Debug, Clone, PartialEq, Archive, Serialize)]
pub enum Segment {
    Name(Text),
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
pub enum Url {
    Host { name: Text, port: Option<u16> },
    Prefix { scheme: String, host: Text, port: Option<u16>, path: Text },
    Whole(Text),
}
