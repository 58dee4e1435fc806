//! The files that differ between two commits, the index and the disk.

use gix_hash::ObjectId;
use gix_object::bstr::ByteSlice;
use gix_object::tree::Entry;

use super::{History, Pathspec, Repository};
use crate::path;
use crate::world::Machine;
use crate::world::machine::MAX_PATH;

/// A larger file is data.
const MAX_FILE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub enum Side {
    /// It is `None` before the first commit.
    Commit(Option<ObjectId>),
    Index,
    Disk,
}

/// The files that matter, by their paths from the root.
pub struct Picked<'a> {
    pub paths: &'a Pathspec,
    pub is_wanted: &'a dyn Fn(&str) -> bool,
}

impl Picked<'_> {
    fn has(&self, file: &str) -> bool {
        (self.is_wanted)(file) && self.paths.matches(file)
    }
}

impl Repository {
    /// The files that may differ. `None` if the repository can't be read.
    pub fn changes(
        &self,
        sides: [Side; 2],
        picked: &Picked<'_>,
        machine: &Machine,
    ) -> Option<Vec<String>> {
        let mut files = Vec::new();
        if let [Side::Commit(old), Side::Commit(new)] = sides {
            let history = self.history(machine)?;
            let tree = |commit: Option<ObjectId>| Some(history.commit(commit?)?.1.tree);
            history.add_changes("", [tree(old), tree(new)], picked, &mut files);
            return Some(files);
        }
        let work_tree = self.work_tree(machine)?;
        if let [Side::Commit(old), _] = sides {
            let staged = work_tree.differences(self.history(machine)?, old, picked.paths)?;
            files.extend(staged.into_iter().map(|it| it.path).filter(|file| picked.has(file)));
        }
        if let [_, Side::Disk] = sides {
            let is_changed =
                |file: &str| !work_tree.ids_of(file).any(|id| work_tree.id_at(file) == Some(id));
            let tracked = work_tree.tracked(picked.paths);
            files.extend(
                tracked.filter(|file| picked.has(file) && is_changed(file)).map(String::from),
            );
        }
        Some(files)
    }

    /// A file's bytes on one side, if it is there and isn't large.
    pub fn content(&self, side: Side, file: &str, machine: &Machine) -> Option<Vec<u8>> {
        let id = match side {
            Side::Commit(commit) => self.history(machine)?.id_at(commit?, file)?,
            Side::Index => self.work_tree(machine)?.id_at(file)?,
            Side::Disk => return machine.read(&path::join(&self.root, file), MAX_FILE_BYTES).ok(),
        };
        self.history(machine)?.blob(id).filter(|bytes| bytes.len() <= MAX_FILE_BYTES)
    }
}

impl History {
    /// `prefix` is empty or ends in a slash.
    fn add_changes(
        &self,
        prefix: &str,
        trees: [Option<ObjectId>; 2],
        picked: &Picked<'_>,
        files: &mut Vec<String>,
    ) {
        let is_too_deep = prefix.len() > MAX_PATH;
        if trees[0] == trees[1]
            || is_too_deep
            || !picked.paths.may_enter(prefix.trim_end_matches('/'))
        {
            return;
        }
        let [old, new] =
            trees.map(|tree| tree.and_then(|id| self.tree(id)).unwrap_or_default().entries);
        let id_in =
            |entries: &[Entry], like: &Entry| Some(entries[entries.binary_search(like).ok()?].oid);
        for entry in new.iter().chain(old.iter().filter(|entry| id_in(&new, entry).is_none())) {
            let ids = [id_in(&old, entry), id_in(&new, entry)];
            let file = [prefix, &entry.filename.to_str_lossy()].concat();
            if entry.mode.is_tree() {
                self.add_changes(&(file + "/"), ids, picked, files);
            } else if ids[0] != ids[1] && picked.has(&file) {
                files.push(file);
            }
        }
    }
}
