//! The one door to files, git and the environment.

mod aliases;
mod archive;
mod dotfiles;
mod file;
pub mod git;
mod hosts;
mod listing;
mod machine;
mod memory;
pub mod search;
mod stamp;

use std::ops::Deref;
use std::rc::Rc;

pub use self::archive::Member;
pub use self::file::decode;
pub use self::git::Repository;
use self::git::{Config, Repositories, Variables};
pub use self::machine::{Entry, MAX_SYMLINKS, Machine};
pub use self::stamp::{Stamp, create_private_folder};

/// The machine that a call is judged on, with its git repositories.
///
/// It remembers what it has seen on disk, so make a new one when files may have changed.
#[derive(Default)]
pub struct World {
    machine: Machine,
    repositories: Repositories,
}

impl World {
    /// This process's view of the machine.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same machine with one environment variable set.
    #[must_use]
    pub fn with_var(mut self, name: &str, value: &str) -> Self {
        self.machine.set_var(name, value);
        self
    }

    /// The same machine with no variables but those that [`Self::with_var`] sets.
    #[must_use]
    pub fn isolated(mut self) -> Self {
        self.machine.isolate();
        self
    }

    /// The working tree that holds `folder`.
    pub(crate) fn repository(&self, folder: &str) -> Option<Rc<Repository>> {
        self.repositories.around(folder, self)
    }

    /// The root of the repository that holds `folder`, else `folder` itself.
    pub(crate) fn project_root(&self, folder: &str) -> String {
        self.repository(folder).map_or_else(|| folder.to_owned(), |found| found.root.clone())
    }

    /// The settings for a git that runs in `folder`, with `given` as its `-c` options. `None` if a
    /// file can't be understood.
    pub(crate) fn git_config(
        &self,
        folder: &str,
        var: Variables<'_>,
        given: &[(String, String)],
    ) -> Option<Rc<Config>> {
        self.repositories.config(folder, var, given, self)
    }
}

impl Deref for World {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        &self.machine
    }
}
