//! What demur must know about a host's settings.

use serde_json::Value;

use super::{Finding, Format, Handler, Scope, Session, Source};
use crate::path;
use crate::world::World;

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
