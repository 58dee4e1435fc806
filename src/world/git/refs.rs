//! Branches, tags and other refs, in either of git's formats.

use gix_hash::ObjectId;
use gix_ref::{Reference, Target, file};

use super::layout::{Layout, MAX_GIT_FILE, is_pipe};
use super::reftable::{self, Pointer, Table};
use crate::path;
use crate::world::Machine;

/// As many as git follows.
const MAX_SYMBOLIC_DEPTH: usize = 5;

/// The checked-out branch: empty when `HEAD` is detached, `None` when it can't be read.
pub(super) fn branch(layout: &Layout, machine: &Machine) -> Option<String> {
    let head = machine.read_text(&path::join(&layout.git_dir, "HEAD"), MAX_GIT_FILE).ok()?;
    let name = match head.trim().strip_prefix("ref: ") {
        Some(reftable::PLACEHOLDER) => {
            match reftable::read(machine, &layout.git_dir)?.remove("HEAD")? {
                Pointer::Name(name) => name,
                Pointer::Id(_) => String::new(),
            }
        }
        name => name.unwrap_or_default().to_owned(),
    };
    Some(name.strip_prefix("refs/heads/").unwrap_or_default().to_owned())
}

pub enum Refs {
    Files(Box<file::Store>),
    Table(Table),
}

impl Refs {
    pub(super) fn open(
        layout: &Layout,
        is_table: bool,
        hash: gix_hash::Kind,
        machine: &Machine,
    ) -> Option<Self> {
        let (own, common) = (&layout.git_dir, &layout.common_dir);
        if is_table {
            let mut table = reftable::read(machine, common)?;
            if own != common {
                table.extend(reftable::read(machine, own)?);
            }
            return Some(Self::Table(table));
        }
        if is_pipe(common, "packed-refs") {
            return None;
        }
        Some(Self::Files(Box::new(match own == common {
            true => file::Store::at(own.into(), hash),
            false => file::Store::for_linked_worktree(own.into(), common.into(), hash),
        })))
    }

    fn find(&self, name: &str) -> Option<Pointer> {
        match self {
            Self::Table(table) => table.get(name).cloned(),
            Self::Files(store) if is_pipe(store.git_dir(), name) => None,
            Self::Files(store) if store.common_dir().is_some_and(|it| is_pipe(it, name)) => None,
            Self::Files(store) => {
                let (found, pointer) = entry(store.try_find(name).ok()??);
                (found == name).then_some(pointer)
            }
        }
    }

    /// Follows a full name to the ref that holds an id.
    pub fn follow(&self, name: &str) -> Option<(String, ObjectId)> {
        let mut name = name.to_owned();
        for _ in 0..MAX_SYMBOLIC_DEPTH {
            match self.find(&name)? {
                Pointer::Id(id) => return Some((name, id)),
                Pointer::Name(next) => name = next,
            }
        }
        None
    }

    /// Every ref under `refs/` that holds an id. One that is broken keeps nothing safe, and is left out.
    pub fn all(&self) -> Vec<(String, ObjectId)> {
        let pointers: Vec<_> = match self {
            Self::Table(table) => table.clone().into_iter().collect(),
            Self::Files(store) => {
                let listed = || Some(store.iter().ok()?.all().ok()?.flatten().map(entry).collect());
                listed().unwrap_or_default()
            }
        };
        let direct = |(name, pointer): (String, Pointer)| match pointer {
            Pointer::Id(id) if name.starts_with("refs/") => Some((name, id)),
            _ => None,
        };
        pointers.into_iter().filter_map(direct).collect()
    }
}

fn entry(reference: Reference) -> (String, Pointer) {
    let pointer = match reference.target {
        Target::Object(id) => Pointer::Id(id),
        Target::Symbolic(name) => Pointer::Name(name.to_string()),
    };
    (reference.name.to_string(), pointer)
}
