//! What an action does to the content on disk, in plain paths.

use std::rc::Rc;

use super::git::Git;
use super::paths::Paths;
use crate::trace::{Action, Actions};

/// Paths are absolute, with symlinks resolved.
pub enum Deed {
    Nothing,
    /// It makes the new text of other files, or of the same one, from a file's text.
    Reads {
        file: String,
        into: Vec<String>,
    },
    /// It packs or sends all of a path somewhere.
    Archives(String),
    /// It creates a file, adds to it, or changes it in place.
    Edits(Paths),
    Replaces(String),
    Copies {
        from: String,
        to: String,
    },
    Moves {
        from: String,
        to: String,
        replaces: bool,
    },
    Removes(Paths),
    Git(Git),
    /// A path that the git command at this place names, which only git's state can explain.
    PartOf(usize),
    /// Another program, by name.
    Runs(String),
    Unknown,
}

/// The last action of a command, which is its redirect if it has one.
pub fn last_of_command<'c, 'a>(at: usize, actions: &'c Actions<'a>) -> &'c Action<'a> {
    let rest = &actions.list[at..];
    &rest[rest.partition_point(|it| is_same_command(&rest[0], it)).max(1) - 1]
}

pub fn is_same_command(one: &Action<'_>, other: &Action<'_>) -> bool {
    one.command
        .as_ref()
        .zip(other.command.as_ref())
        .is_some_and(|(one, other)| Rc::ptr_eq(one, other))
}
