//! Takes a call apart into the actions that rules are about. Nothing is ever run.

pub mod address;
mod analyzer;
pub mod command;
mod files;
pub mod flow;
mod inline;
pub mod kind;
mod language;
pub mod limit;
mod mcp;
mod powershell;
pub mod program;
mod search;
mod shell;
pub mod sql;
pub mod unknown;

use std::borrow::Cow;
use std::rc::Rc;

use self::address::Address;
pub use self::analyzer::analyze;
use self::command::Command;
use self::flow::{Flows, Node};
use self::kind::OpaqueKind;
pub use self::search::Watched;
pub use self::shell::scope::Variables;

/// Everything that one call does.
#[derive(Debug, Default)]
pub struct Actions<'a> {
    pub list: Vec<Action<'a>>,
    pub flows: Flows<'a>,
}

#[derive(Debug)]
pub struct Action<'a> {
    pub effect: Effect<'a>,
    /// The command that it came from.
    pub command: Option<Rc<Command<'a>>>,
    pub place: Place,
    /// Text being added to a file or fed to a command.
    pub content: Option<Content<'a>>,
    /// What `content` takes the place of.
    pub replaces: Option<Replaced<'a>>,
    /// Where it stands in the call's flow of data.
    pub node: Option<Node>,
}

#[derive(Debug, Clone)]
pub enum Replaced<'a> {
    File,
    Text(Content<'a>),
}

pub type Content<'a> = Rc<Cow<'a, str>>;

#[derive(Debug)]
pub enum Effect<'a> {
    Tool(&'a str),
    Run(Rc<Command<'a>>),
    Read(Target),
    Write(Target),
    Delete(Target),
    Fetch(Address),
    Opaque(OpaqueKind, String),
}

/// A path that is read, written or deleted.
#[derive(Debug, Clone)]
pub struct Target {
    /// Absolute, unless it starts with an unknown part.
    pub written: String,
    /// With symlinks resolved, if that differs.
    pub resolved: Option<String>,
    /// If its name is partly unknown, the path without those parts, which may be empty.
    pub shortest: Option<String>,
    /// Whether the command asks for everything beneath it.
    pub recursive: bool,
    /// Whether paths beneath it may be affected.
    pub is_deep: bool,
    pub exists: Option<bool>,
}

impl Target {
    pub fn forms(&self) -> impl Iterator<Item = &str> {
        [self.written.as_str()].into_iter().chain(self.resolved.as_deref())
    }
}

/// The circumstances of an action.
#[derive(Debug, Clone)]
pub struct Place {
    pub cwd: Rc<str>,
    pub variables: Variables,
    /// Set after a switch and for a push. Otherwise the repository at `cwd` says.
    pub branches: Option<Rc<[String]>>,
    pub is_remote: bool,
    /// Inside a script from disk, where only certain matches count.
    pub is_scripted: bool,
}

impl Effect<'_> {
    /// The word by which a policy speaks of it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Tool(_) => "tool",
            Self::Run(_) => "run",
            Self::Read(_) => "read",
            Self::Write(_) => "write",
            Self::Delete(_) => "delete",
            Self::Fetch(_) => "fetch",
            Self::Opaque(..) => "opaque",
        }
    }

    pub fn target(&self) -> Option<&Target> {
        if let Self::Read(target) | Self::Write(target) | Self::Delete(target) = self {
            Some(target)
        } else {
            None
        }
    }

    /// What it is done to. This is the user's text, still to be redacted.
    pub fn object(&self) -> Cow<'_, str> {
        unknown::show(match self {
            Self::Tool(name) => name,
            Self::Run(command) => return command.shown().into(),
            Self::Read(target) | Self::Write(target) | Self::Delete(target) => &target.written,
            Self::Fetch(address) => &address.text,
            Self::Opaque(_, text) => text,
        })
    }
}
