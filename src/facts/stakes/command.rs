//! A git command, with the repository that it runs in.

use std::rc::Rc;

use super::earlier::Earlier;
use super::git::Git;
use super::loss::Doubt;
use super::tally::Tally;
use crate::path;
use crate::world::git::{ObjectId, Pathspec, Repository};

/// One git command in its repository.
pub struct Command<'a> {
    pub git: &'a Git,
    pub repository: Rc<Repository>,
    pub earlier: Earlier,
}

impl Command<'_> {
    pub fn revision(&self, name: &str, tally: &Tally<'_>) -> Result<ObjectId, Doubt> {
        tally.history(&self.repository)?.revision(name).ok_or(Doubt::NotFound)
    }

    pub fn paths(&self, words: &[String]) -> Result<Pathspec, Doubt> {
        self.git.pathspec(words, &self.repository)
    }

    pub fn full(&self, name: &str) -> String {
        path::join(&self.repository.root, name)
    }
}
