//! A git command in plain words.

use std::rc::Rc;

use super::loss::Doubt;
use crate::world::World;
use crate::world::git::{Pathspec, Repository};

pub struct Git {
    /// With symlinks resolved.
    pub cwd: String,
    pub subcommand: String,
    /// The operands after the subcommand.
    pub words: Vec<String>,
    /// How many of them come before `--`.
    pub dashes: Option<usize>,
    pub flags: Vec<Flag>,
    /// Why the words may not say all that it does.
    pub doubt: Option<Doubt>,
    /// The later steps before this one run only if it succeeds.
    pub guards_until: usize,
    pub prints_to_file: bool,
}

#[derive(Clone)]
pub struct Flag {
    pub names: Vec<String>,
    pub value: Option<String>,
}

impl Git {
    fn named(&self, name: &str) -> impl Iterator<Item = &Flag> {
        self.flags.iter().filter(move |flag| flag.names.iter().any(|own| own == name))
    }

    /// Whether it has any of these flags, with spaces between them.
    pub fn has(&self, names: &str) -> bool {
        names.split(' ').any(|name| self.times(name) > 0)
    }

    pub fn times(&self, name: &str) -> usize {
        self.named(name).count()
    }

    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.named(name).filter_map(|flag| flag.value.as_deref())
    }

    pub fn word(&self, at: usize) -> Option<&str> {
        self.words.get(at).map(String::as_str)
    }

    /// For a `git stash`, the words that pick what it puts away. `None` if it makes no stash.
    pub fn stashed_paths(&self) -> Option<&[String]> {
        match self.word(0) {
            Some(_) if self.dashes == Some(0) => Some(&self.words),
            None | Some("save") => Some(&[]),
            Some("push") => Some(&self.words[1..]),
            Some(_) => None,
        }
    }

    pub fn repository(&self, world: &World) -> Result<Rc<Repository>, Doubt> {
        match self.doubt {
            Some(doubt) => Err(doubt),
            None => world.repository(&self.cwd).ok_or(Doubt::Unreadable),
        }
    }

    pub fn pathspec(&self, words: &[String], repository: &Repository) -> Result<Pathspec, Doubt> {
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let spec = Pathspec::new(&words, &self.cwd, &repository.root);
        spec.filter(|_| !self.has("--pathspec-from-file")).ok_or(Doubt::Unusual)
    }
}
