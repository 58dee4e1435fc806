//! The files beneath a path whose content isn't in git's index, in a repository or outside any.

use std::fs::{self, FileType, Metadata};
use std::io::{self, ErrorKind};
use std::sync::OnceLock;
use std::time::Instant;

use gix_index::Entry;
use rayon::prelude::*;

use super::work_tree::PARALLEL_FROM;
use super::{Ignores, WorkTree};
use crate::path;
use crate::world::listing::{Listings, name_of};

const MAX_FOUND: usize = 200_000;

/// In the order of how far a path is from being tracked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// A file that has changed, or a folder with tracked files in it.
    Tracked,
    Untracked,
    Ignored,
}

/// Which paths matter. They are named from the survey's root.
pub trait Scope: Sync {
    fn enters(&self, folder: &str, status: Status) -> bool;
    fn looks_at(&self, file: &str, status: Status) -> bool;
}

#[derive(Default)]
pub struct Found {
    /// Regular files that aren't empty.
    pub files: Vec<(String, Status)>,
    /// Other repositories' working trees, which aren't entered.
    pub repositories: Vec<String>,
}

pub struct Survey<'a> {
    pub root: &'a str,
    pub work_tree: Option<&'a WorkTree>,
    pub scope: &'a dyn Scope,
    pub listed: &'a Listings,
    pub deadline: Instant,
}

struct Folder<'a> {
    name: String,
    is_ignored: OnceLock<bool>,
    ignores: Ignores,
    entries: &'a [Entry],
}

/// What one folder holds.
#[derive(Default)]
struct Listing<'a> {
    found: Found,
    folders: Vec<Folder<'a>>,
    size: usize,
}

impl<'a> Survey<'a> {
    /// `top` is a file or folder, named from the root. `None` if a folder can't be read, or there is
    /// too much to look through.
    pub fn beneath(&self, top: &str) -> Option<Found> {
        let Listing { mut found, mut folders, mut size } = self.descend(top)?;
        while !folders.is_empty() {
            let listings: Vec<_> = match size < PARALLEL_FROM {
                true => vec![self.list(folders.pop()?)?],
                false => folders.par_drain(..).map(|it| self.list(it)).collect::<Option<_>>()?,
            };
            for listing in listings {
                found.files.extend(listing.found.files);
                found.repositories.extend(listing.found.repositories);
                folders.extend(listing.folders);
                size += listing.size;
            }
            if found.files.len() > MAX_FOUND {
                return None;
            }
        }
        found.files.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        Some(found)
    }

    /// Goes from the root to `top`, as a listing of each folder on the way would.
    fn descend(&self, top: &str) -> Option<Listing<'a>> {
        let root = Folder {
            name: String::new(),
            is_ignored: false.into(),
            ignores: self.work_tree.map(|it| it.excludes.clone()).unwrap_or_default(),
            entries: self.work_tree.map_or(&[], |it| it.beneath("")),
        };
        let mut listing = Listing { folders: vec![root], ..Listing::default() };
        for name in path::components(top) {
            let Some(folder) = listing.folders.pop() else { return Some(Listing::default()) };
            let folder = self.with_own_ignores(folder);
            listing = Listing::default();
            match fs::symlink_metadata(self.full(&folder.child(name))) {
                Ok(found) if found.is_dir() => self.add_folder(&folder, name, &mut listing),
                Ok(found) if found.is_file() => {
                    self.add_file(&folder, name, || Ok(found), &mut listing)
                }
                Err(error) if error.kind() == ErrorKind::PermissionDenied => return None,
                _ => {}
            }
        }
        Some(listing)
    }

    fn full(&self, name: &str) -> String {
        path::join(self.root, name)
    }

    fn with_own_ignores(&self, folder: Folder<'a>) -> Folder<'a> {
        if self.work_tree.is_none() || folder.is_ignored.get() == Some(&true) {
            return folder;
        }
        let file = self.full(&folder.child(".gitignore"));
        Folder { ignores: folder.ignores.with_file(&folder.name, &file), ..folder }
    }

    fn list(&self, folder: Folder<'a>) -> Option<Listing<'a>> {
        let full = self.full(&folder.name);
        if let Some(names) = self.listed.get(&full) {
            let metadata = |at: usize| fs::symlink_metadata([&*full, "/", &names[at].0].concat());
            return self.sort_out(folder, names, metadata);
        }
        // An entry of an open folder is the quicker to look at.
        let entries: Vec<_> = fs::read_dir(&full).ok()?.collect::<Result<_, _>>().ok()?;
        let names = entries.iter().map(|entry| Some((name_of(entry), entry.file_type().ok()?)));
        self.sort_out(folder, &names.collect::<Option<Vec<_>>>()?, |at| entries[at].metadata())
    }

    fn sort_out(
        &self,
        mut folder: Folder<'a>,
        names: &[(String, FileType)],
        metadata: impl Fn(usize) -> io::Result<Metadata>,
    ) -> Option<Listing<'a>> {
        let has = |wanted: &str| names.iter().any(|(name, _)| name == wanted);
        let mut listing = Listing { size: names.len(), ..Listing::default() };
        if has(".git") && !folder.name.is_empty() && folder.entries.is_empty() {
            listing.found.repositories.push(folder.name);
            return Some(listing);
        }
        if has(".gitignore") {
            folder = self.with_own_ignores(folder);
        }
        for (at, (name, kind)) in names.iter().enumerate().filter(|(_, (name, _))| name != ".git") {
            if kind.is_dir() {
                self.add_folder(&folder, name, &mut listing);
            } else if kind.is_file() {
                self.add_file(&folder, name, || metadata(at), &mut listing);
            }
        }
        (Instant::now() < self.deadline).then_some(listing)
    }

    fn add_folder(&self, parent: &Folder<'a>, name: &str, listing: &mut Listing<'a>) {
        let name = parent.child(name);
        let entries = self
            .work_tree
            .map_or(&[][..], |it| it.starting(parent.entries, format!("{name}/").as_bytes()));
        let is_ignored = OnceLock::new();
        // A placeholder that keeps an empty folder in git makes it no folder of sources.
        let is_source = |entry| {
            self.work_tree.is_some_and(|it| {
                !it.name(entry)
                    .rsplit(|byte| *byte == b'/')
                    .next()
                    .is_some_and(|name| name.starts_with(b"."))
            })
        };
        let status = match entries.iter().any(is_source) {
            true => Status::Tracked,
            _ if *is_ignored.get_or_init(|| parent.ignores(&name, true)) => Status::Ignored,
            _ => Status::Untracked,
        };
        if self.scope.enters(&name, status) {
            listing.folders.push(Folder {
                name,
                is_ignored,
                ignores: parent.ignores.clone(),
                entries,
            });
        }
    }

    fn add_file(
        &self,
        parent: &Folder<'_>,
        name: &str,
        metadata: impl FnOnce() -> io::Result<Metadata>,
        listing: &mut Listing<'_>,
    ) {
        let name = parent.child(name);
        let tracked = self.work_tree.and_then(|it| Some((it, it.find(parent.entries, &name)?)));
        let status = match tracked {
            Some(_) => Status::Tracked,
            None if parent.ignores(&name, false) => Status::Ignored,
            None => Status::Untracked,
        };
        let is_saved = |found: Metadata| {
            found.len() == 0 || tracked.is_some_and(|(it, entry)| it.is_unchanged(entry, &found))
        };
        if self.scope.looks_at(&name, status) && !metadata().is_ok_and(is_saved) {
            listing.found.files.push((name, status));
        }
    }
}

impl Folder<'_> {
    /// Whether a path in it is ignored, by itself or with a folder above it.
    fn ignores(&self, path: &str, is_folder: bool) -> bool {
        let mut folders = path::ancestors(&self.name).filter(|folder| !folder.is_empty());
        *self.is_ignored.get_or_init(|| folders.any(|folder| self.ignores.has(folder, true)))
            || self.ignores.has(path, is_folder)
    }

    fn child(&self, name: &str) -> String {
        if self.name.is_empty() { name.to_owned() } else { [&self.name, "/", name].concat() }
    }
}
