//! How the hook gets into a host's settings, and whether the host would then run it.

pub(super) mod child;
pub(super) mod command;
pub(super) mod file;
mod finding;
pub(super) mod hooks;
mod inspect;
pub(super) mod json;
pub(super) mod launch;
mod probe;
mod source;

use serde_json::Value;

pub use self::command::{IF_MISSING, INSTALL_HINT};
pub use self::file::{SettingsFile, Unusable};
pub use self::finding::{Finding, Status};
pub use self::inspect::{command_line, inspect};
pub use self::launch::{Gap, Handler};
pub use self::probe::Session;
pub use self::source::{Scope, Source};
use super::Host;
use crate::path;
use crate::world::{Entry, World};

/// Where a host takes its hooks from, and what keeps it from running them.
pub trait Wiring {
    /// The form of the files that `init` writes.
    fn format(&self) -> &'static dyn Format;

    /// The file for the hook of all of a user's sessions.
    fn user_file(&self, world: &World) -> String;

    /// The file for the hook of the project at `root`.
    fn project_file(&self, root: &str) -> String {
        path::join(root, self.committed()[0])
    }

    /// The files that `uninstall` takes the hook out of. `init` puts it in the first.
    fn files(&self, is_user: bool, root: &str, world: &World) -> Vec<String> {
        vec![if is_user { self.user_file(world) } else { self.project_file(root) }]
    }

    /// The files that a session loads if it starts in `folder`, weakest first.
    fn sources(&self, folder: &str, world: &World) -> Vec<Source>;

    /// The names in a project that show the host to be in use there.
    fn signs(&self) -> &'static [&'static str];

    /// The files that a project commits, from its root. The first holds the hook.
    fn committed(&self) -> &'static [&'static str];

    /// Whether a file turns off the hook, wherever that is.
    fn turns_off(&self, _source: &Source) -> bool {
        false
    }

    /// What each person must still do before the host runs a new hook.
    fn trust_step(&self, _is_user: bool) -> Option<&'static str> {
        None
    }

    /// What keeps a session from running the handlers in a valid file.
    fn obstacle(&self, _source: &Source, _session: &Session) -> Option<Finding> {
        None
    }

    /// Why the installed client would drop a file that demur finds valid.
    fn objection(&self, _source: &Source) -> std::io::Result<Option<String>> {
        Ok(None)
    }

    /// What else there is to know, given the handlers that work.
    fn remarks(&self, guards: &[(Scope, Handler)]) -> Vec<Finding>;

    /// The `PATH` that settings give to hooks.
    fn search_path(&self, _sources: &[Source]) -> Option<String> {
        None
    }

    /// The event for a call from `cwd` that writes to `file`.
    fn write_event(&self, cwd: &str, file: &str) -> Value;
}

/// A kind of file that can hold the hook.
pub trait Format: Sync {
    /// The handlers that run `demur hook`, whether or not the host accepts the file.
    fn handlers(&self, file: &SettingsFile) -> Vec<Handler>;

    /// The first mistake for which the host drops the file.
    fn validate(&self, file: &SettingsFile) -> Result<(), String>;

    /// The text with a handler that sees every call, or `None` if it has one already.
    fn wired(&self, file: &SettingsFile, plan: &Plan) -> Result<Option<String>, Unusable>;

    /// The text without demur's handlers, or `None` if it has none. It is empty if the file should go.
    fn unwired(&self, file: &SettingsFile) -> Result<Option<String>, Unusable>;
}

/// What `init` is to write.
pub struct Plan<'a> {
    pub host: &'static dyn Host,
    pub is_user: bool,
    /// How to install demur, if that is to be said anew.
    pub install_hint: Option<&'a str>,
}

/// The project that `folder` is in. A home folder kept in git is not a project.
pub fn project_root(world: &World, folder: &str) -> String {
    let root = world.project_root(folder);
    if root == world.resolve(world.home()) { folder.to_owned() } else { root }
}

/// Whether a project's own files guard every call in a host. `read` gives one by its path from the
/// root, so that they can be those of a commit.
pub fn is_guarded(host: &dyn Host, read: impl Fn(&str) -> Option<Vec<u8>>) -> bool {
    let wiring = host.wiring();
    let source = |name: &&str| Some(Source::of(wiring.format(), name, &read(name)?));
    let sources: Vec<_> = wiring.committed().iter().filter_map(source).collect();
    let guards = |source: &Source| {
        source.valid().is_ok() && source.handlers().iter().any(|handler| handler.gaps.is_empty())
    };
    sources.iter().any(guards) && !sources.iter().any(|source| wiring.turns_off(source))
}

/// The other hosts that a project shows signs of, and whether a session there would run the hook.
pub fn others_in_use(host: &dyn Host, root: &str, world: &World) -> Vec<(&'static dyn Host, bool)> {
    let is_there = |sign: &&str| world.entry(&path::join(root, sign)) != Entry::Missing;
    let in_use = |other: &&dyn Host| {
        other.name() != host.name() && other.wiring().signs().iter().any(is_there)
    };
    let is_wired = |other: &dyn Host| {
        other.wiring().sources(root, world).iter().any(|source| !source.handlers().is_empty())
    };
    super::ALL.into_iter().filter(in_use).map(|other| (other, is_wired(other))).collect()
}
