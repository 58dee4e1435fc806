//! The things that a call does, which rules are about.

use std::borrow::Cow;
use std::rc::Rc;

use super::address::Address;
use super::command::Command;
use super::context::{Certainty, Source};
use super::environment::Variables;
use super::flow::Flows;
use super::gap::Gap;
use crate::catalog::kind::OpaqueKind;
use crate::glob;
use crate::value::{Kind, Node, Piece, Text, TextBuf, Unknowns};
use crate::world::World;

/// Everything that one call does.
#[derive(Debug)]
pub struct Actions<'a> {
    pub list: Vec<Action<'a>>,
    pub flows: Flows<'a>,
    /// Each gap, and how many actions came before it.
    pub gaps: Vec<(usize, Gap)>,
    /// Each value that the call gives a variable, with its name.
    pub assignments: Vec<(Rc<str>, TextBuf)>,
    /// The files that its makefiles can make again.
    pub products: foldhash::HashSet<String>,
}

#[derive(Debug)]
pub struct Action<'a> {
    pub effect: Effect<'a>,
    /// The command that it came from.
    pub command: Option<Rc<Command<'a>>>,
    pub place: Place,
    /// Text being added to a file or fed to a command.
    pub content: Option<Content<'a>>,
    pub change: Change<'a>,
    /// Where it stands in the call's flow of data.
    pub node: Option<Node>,
    pub order: Order,
}

/// How an action stands to the others in the list, by their places.
#[derive(Debug, Clone, Copy)]
pub struct Order {
    /// How many constructs around it may or may not reach it.
    pub branches: usize,
    /// It begins before the actions from the one place up to the other are over, as a redirect does
    /// before its command.
    pub overlaps: (usize, usize),
    /// The later actions before this place happen only if its command succeeds.
    pub guards_until: usize,
}

pub type Content<'a> = Rc<Cow<'a, Text>>;

/// What a write or a delete does with the content that is there.
#[derive(Debug, Clone, Default)]
pub enum Change<'a> {
    /// The description doesn't say, or it is no write.
    #[default]
    Unspecified,
    /// All of it gives way to the action's content.
    Replace,
    Append,
    /// This part of it gives way.
    Edit(Content<'a>),
    /// All of it gives way to a copy of what is at this path.
    CopyOf(Rc<TextBuf>),
    /// It lives on at another path.
    MoveTo(Rc<TextBuf>),
}

#[derive(Debug)]
pub enum Effect<'a> {
    Tool(&'a str),
    Run(Rc<Command<'a>>),
    Read(Target),
    Write(Target),
    Delete(Target),
    Fetch(Address),
    Opaque(OpaqueKind, TextBuf),
}

/// A path that is read, written or deleted.
#[derive(Debug, Clone)]
pub struct Target {
    /// Absolute, unless it starts with an unknown part.
    pub written: TextBuf,
    /// With symlinks resolved, if that differs.
    pub resolved: Option<TextBuf>,
    /// If its name is partly unknown, the path without those parts, which may be empty.
    pub shortest: Option<TextBuf>,
    /// Whether the command asks for everything beneath it.
    pub recursive: bool,
    /// Whether paths beneath it may be affected.
    pub is_deep: bool,
    pub exists: Option<bool>,
}

/// The circumstances of an action.
#[derive(Debug, Clone)]
pub struct Place {
    pub cwd: Rc<TextBuf>,
    pub variables: Variables,
    /// Set after a switch and for a push. Otherwise the repository at `cwd` says.
    pub branches: Option<Rc<[TextBuf]>>,
    pub is_remote: bool,
    pub source: Source,
    pub certainty: Certainty,
    pub unknowns: Rc<Unknowns>,
}

/// What actions from one command have in common.
#[derive(Clone)]
pub struct Origin<'a> {
    pub command: Option<Rc<Command<'a>>>,
    pub place: Place,
    pub content: Option<Content<'a>>,
    pub change: Change<'a>,
    pub node: Option<Node>,
}

impl Action<'_> {
    /// What it is done to. This is the user's text, still to be redacted.
    pub fn object(&self) -> Cow<'_, str> {
        self.show(match &self.effect {
            Effect::Tool(name) => return Cow::Borrowed(name),
            Effect::Run(command) => return command.shown().into(),
            Effect::Read(target) | Effect::Write(target) | Effect::Delete(target) => {
                &target.written
            }
            Effect::Fetch(address) => &address.text,
            Effect::Opaque(_, text) => text,
        })
    }

    /// Any text of the call, with its unknown parts by name.
    pub fn show<'t>(&self, text: &'t Text) -> Cow<'t, str> {
        self.place.unknowns.show(text)
    }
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
}

impl Target {
    pub fn forms(&self) -> impl Iterator<Item = &Text> {
        [&*self.written].into_iter().chain(self.resolved.as_deref())
    }

    pub fn real(&self) -> &Text {
        self.resolved.as_deref().unwrap_or(&self.written)
    }
}

impl Place {
    /// Whether a match that is only possible counts here. Scripts compute their paths and commands
    /// all the time, and doubt about code that may never run is doubt twice over.
    pub fn counts_doubt(&self) -> bool {
        self.source == Source::Call && self.certainty == Certainty::Runs
    }

    /// A variable as a program here gets it, from the call or inherited.
    pub fn var(&self, name: &str, world: &World) -> Option<TextBuf> {
        match self.variables.get(name) {
            Some(_) => self.variables.exported_value(name).map(Text::to_owned),
            None if self.variables.is_cleared || self.is_remote => None,
            None => world.var(name).map(TextBuf::from),
        }
    }

    /// The folder and the glob that a path stands for, if its only unknown parts are wildcards.
    pub fn as_glob(&self, path: &Text) -> Option<(String, String)> {
        let (top, _) = path.known_start().rsplit_once('/').filter(|_| !path.is_known())?;
        let mut glob = String::new();
        for piece in path.split_at(top.len() + 1).1.pieces() {
            match piece {
                Piece::Known(text) => glob += &glob::escape(&text),
                Piece::Unknown(unknown) => {
                    let label = self.unknowns.label(unknown);
                    let is_wildcard =
                        label.starts_with(['*', '?', '[']) && unknown.kind != Kind::Settings;
                    glob += is_wildcard.then_some(&*label)?;
                }
            }
        }
        Some((top.known().filter(|top| !top.is_empty())?.into_owned(), glob))
    }

    /// The branches that `branch` conditions see: none outside a repository or on a detached head.
    pub fn current_branches(&self, world: &World) -> Rc<[TextBuf]> {
        self.branches.clone().unwrap_or_else(|| {
            let unknown = || self.unknowns.labelled(Kind::Any, "HEAD");
            if self.is_remote || self.cwd.is_wild() {
                return [unknown()].into();
            }
            let cwd = self.unknowns.show(&self.cwd);
            let branch = world
                .repository(&cwd)
                .map(|found| found.branch(world).map_or_else(unknown, TextBuf::from));
            branch.into_iter().filter(|branch| !branch.is_empty()).collect()
        })
    }
}

impl<'a> Origin<'a> {
    /// For another action from the same command.
    pub fn of(action: &Action<'a>) -> Self {
        let (command, place) = (action.command.clone(), action.place.clone());
        Self { command, place, content: None, change: Change::Unspecified, node: action.node }
    }

    pub fn with_content(&self, text: impl Into<Cow<'a, Text>>) -> Self {
        Self { content: Some(Rc::new(text.into())), ..self.clone() }
    }

    pub fn with_change(&self, change: Change<'a>) -> Self {
        Self { change, ..self.clone() }
    }

    pub fn at_node(&self, node: Node) -> Self {
        Self { node: Some(node), ..self.clone() }
    }
}
