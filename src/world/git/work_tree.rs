//! A working tree's index, and how the files and commits differ from it.

use std::borrow::Cow;
use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::sync::OnceLock;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use foldhash::HashSet;
use gix_hash::ObjectId;
use gix_index::entry::{Flags, Mode};
use gix_index::{Entry, extension};
use gix_object::bstr::ByteSlice;
use rayon::prelude::*;

use super::attributes::Attributes;
use super::layout::{Layout, is_pipe};
use super::{Config, History, Ignores, Pathspec};
use crate::path;
use crate::world::{Machine, Stamp, file};

/// Below this many files, starting threads costs more than it saves.
pub(super) const PARALLEL_FROM: usize = 2000;
/// A larger file whose times have changed is taken to have changed.
const MAX_HASHED_BYTES: usize = 64 << 20;

pub struct WorkTree {
    pub root: String,
    index: gix_index::File,
    /// The user's and the repository's own lists, without any `.gitignore`.
    pub(super) excludes: Ignores,
    attributes: Attributes,
    blobs: OnceLock<HashSet<ObjectId>>,
}

/// A path at which the index and a commit differ.
pub struct Difference {
    pub path: String,
    pub in_index: Option<ObjectId>,
    pub in_commit: Option<ObjectId>,
}

impl WorkTree {
    pub(super) fn open(
        root: &str,
        layout: &Layout,
        config: &Config,
        exclude_files: &[String],
        machine: &Machine,
    ) -> Option<Self> {
        let elsewhere = config.get("core.worktree").map(|it| path::join(&layout.git_dir, &it));
        let file = path::join(&layout.git_dir, "index");
        if elsewhere.is_some_and(|other| machine.resolve(&other) != machine.resolve(root))
            || is_pipe(&layout.git_dir, "index")
        {
            return None;
        }
        // Checking the index's own hash would take longer than all the rest.
        let (hash, skips_hash) = (config.object_hash(), true);
        let options = gix_index::decode::Options { thread_limit: Some(1), ..Default::default() };
        let index = gix_index::File::at_or_default(file, hash, skips_hash, options).ok()?;
        let none = Ignores::new(config.is_on("core.ignoreCase"));
        let excludes = exclude_files.iter().fold(none, |lists, file| lists.with_file("", file));
        let attributes = Attributes::new(root, layout, config, machine);
        Some(Self { root: root.to_owned(), index, excludes, attributes, blobs: OnceLock::new() })
    }

    pub(super) fn name(&self, entry: &Entry) -> &[u8] {
        entry.path(&self.index)
    }

    /// Those of `entries` whose paths start so.
    pub(super) fn starting<'e>(&self, entries: &'e [Entry], start: &[u8]) -> &'e [Entry] {
        let rest = &entries[entries.partition_point(|entry| self.name(entry) < start)..];
        &rest[..rest.partition_point(|entry| self.name(entry).starts_with(start))]
    }

    /// The entries beneath a folder, which is named from the root.
    pub(super) fn beneath(&self, folder: &str) -> &[Entry] {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.starting(self.index.entries(), start.as_bytes())
    }

    pub(super) fn find<'e>(&self, entries: &'e [Entry], file: &str) -> Option<&'e Entry> {
        let at = entries.binary_search_by(|entry| self.name(entry).cmp(file.as_bytes())).ok()?;
        Some(&entries[at])
    }

    /// Whether the index has this path, or any beneath it.
    pub fn tracks(&self, file: &str) -> bool {
        self.find(self.index.entries(), file).is_some() || !self.beneath(file).is_empty()
    }

    /// Tells whether the index has a file with some name in a folder.
    pub fn files_in(&self, folder: &str) -> impl Fn(&str) -> bool + use<'_> {
        let (entries, start) =
            (self.beneath(folder), folder.len() + usize::from(!folder.is_empty()));
        move |name| {
            entries.binary_search_by(|it| self.name(it)[start..].cmp(name.as_bytes())).is_ok()
        }
    }

    fn picked<'w>(&'w self, paths: &Pathspec) -> impl Iterator<Item = &'w Entry> {
        let near = self.starting(self.index.entries(), paths.start().as_bytes());
        near.iter().filter(|entry| paths.matches(&self.name(entry).to_str_lossy()))
    }

    pub fn submodules(&self, paths: &Pathspec) -> Vec<String> {
        let submodules = self.picked(paths).filter(|entry| entry.mode.is_submodule());
        submodules.map(|entry| self.name(entry).to_str_lossy().into_owned()).collect()
    }

    /// The tracked paths that a pathspec picks.
    pub fn tracked_named(&self, names: &[&str]) -> impl Iterator<Item = Cow<'_, str>> {
        let is_named = |file: &&[u8]| {
            let mut folders = names.iter().filter_map(|name| file.strip_suffix(name.as_bytes()));
            folders.any(|folder| folder.is_empty() || folder.ends_with(b"/"))
        };
        let files = self.index.entries().iter().map(|entry| self.name(entry));
        files.filter(is_named).map(|file| file.to_str_lossy())
    }

    pub fn tracked(&self, paths: &Pathspec) -> impl Iterator<Item = Cow<'_, str>> {
        self.picked(paths).map(|entry| self.name(entry).to_str_lossy())
    }

    /// The blob that the index has for a path.
    pub fn id_at(&self, file: &str) -> Option<ObjectId> {
        self.find(self.index.entries(), file).map(|entry| entry.id)
    }

    pub fn has_blob(&self, id: ObjectId) -> bool {
        self.blobs
            .get_or_init(|| self.index.entries().iter().map(|it| it.id).collect())
            .contains(&id)
    }

    /// The ids that a file would have as a blob: as it is, and as git would take it in.
    pub fn ids_of(&self, file: &str) -> impl Iterator<Item = ObjectId> {
        let bytes = file::read(&path::join(&self.root, file), MAX_HASHED_BYTES).ok();
        let id = |bytes: &[u8]| {
            gix_object::compute_hash(self.index.object_hash(), gix_object::Kind::Blob, bytes).ok()
        };
        let plain = bytes.as_deref().and_then(id);
        let cleaned = std::iter::once_with(move || {
            let bytes = bytes?;
            id(&self.attributes.cleaned(file, &bytes).filter(|cleaned| **cleaned != bytes)?)
        });
        plain.into_iter().chain(cleaned.flatten())
    }

    /// Whether git is told not to look at some files, as in a sparse checkout.
    pub fn overlooks_files(&self) -> bool {
        let overlooked = Flags::ASSUME_VALID | Flags::SKIP_WORKTREE;
        self.index.entries().iter().any(|entry| entry.flags.intersects(overlooked))
    }

    /// Whether a file had this size and time of change when git last took it in.
    pub fn had(&self, file: &str, stamp: &Stamp) -> bool {
        let entry = self.find(self.index.entries(), file);
        entry.is_some_and(|entry| fits(entry, stamp.size, stamp.modified))
    }

    /// Whether a regular file's content is its entry's. As in git, its times usually tell.
    pub(super) fn is_unchanged(&self, entry: &Entry, found: &Metadata) -> bool {
        let written = self.index.timestamp();
        let is_racy = (i64::from(entry.stat.mtime.secs), entry.stat.mtime.nsecs)
            >= (written.unix_seconds(), written.nanoseconds());
        let is_untouched = found.modified().is_ok_and(|time| fits(entry, found.len(), time))
            && has_same_inode_time(entry, found);
        // Git records no size where it knows that it must look.
        let may_be_same = [0, found.len() as u32].contains(&entry.stat.size);
        (is_untouched && !is_racy)
            || (may_be_same
                && self.ids_of(&self.name(entry).to_str_lossy()).any(|id| id == entry.id))
    }

    /// The tracked paths at which there is something other than what the index has. `None` if time
    /// runs out.
    pub fn changed(&self, paths: &Pathspec, deadline: Instant) -> Option<Vec<String>> {
        let is_changed = |entry: &Entry| {
            let Ok(name) = self.name(entry).to_path() else { return true };
            match fs::symlink_metadata(std::path::Path::new(&self.root).join(name)) {
                Ok(found) if found.is_file() => !self.is_unchanged(entry, &found),
                Ok(found) => found.is_dir() && !entry.mode.is_submodule(),
                Err(error) => error.kind() != ErrorKind::NotFound,
            }
        };
        let check = |entries: &[&Entry]| {
            let changed = entries.iter().filter(|entry| is_changed(entry));
            let names = changed.map(|entry| self.name(entry).to_str_lossy().into_owned());
            (Instant::now() < deadline).then(|| names.collect::<Vec<_>>())
        };
        let entries: Vec<_> = self.picked(paths).filter(|entry| entry.mode != Mode::DIR).collect();
        let mut changed = match entries.len() < PARALLEL_FROM {
            true => check(&entries)?,
            false => entries.par_chunks(256).map(check).collect::<Option<Vec<_>>>()?.concat(),
        };
        // A conflict has an entry for each side.
        changed.dedup();
        // A sparse index has one entry for a folder that should not be there.
        let folders = self.index.is_sparse().then(|| self.index.entries()).into_iter().flatten();
        let folders = folders.filter(|entry| entry.mode == Mode::DIR && is_changed(entry));
        let folders =
            folders.map(|entry| self.name(entry).to_str_lossy().trim_end_matches('/').to_owned());
        changed.extend(folders.filter(|folder| paths.may_enter(folder)));
        Some(changed)
    }

    /// Where the index differs from a commit. With no commit, that is everywhere.
    pub fn differences(
        &self,
        history: &History,
        commit: Option<ObjectId>,
        paths: &Pathspec,
    ) -> Option<Vec<Difference>> {
        let tree = match commit {
            Some(commit) => Some(history.commit(commit)?.1.tree),
            None => None,
        };
        let mut comparison = Comparison { work_tree: self, history, paths, found: Vec::new() };
        comparison.folder("", tree, self.index.tree(), self.index.entries())?;
        Some(comparison.found)
    }
}

fn fits(entry: &Entry, size: u64, modified: SystemTime) -> bool {
    let time = entry.stat.mtime;
    // The index keeps the low 32 bits of a size.
    entry.stat.size == size as u32
        && UNIX_EPOCH + Duration::new(time.secs.into(), time.nsecs) == modified
}

#[cfg(unix)]
fn has_same_inode_time(entry: &Entry, found: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (entry.stat.ctime.secs, entry.stat.ctime.nsecs)
        == (found.ctime() as u32, found.ctime_nsec() as u32)
}

#[cfg(not(unix))]
fn has_same_inode_time(_: &Entry, _: &Metadata) -> bool {
    true
}

struct Comparison<'a> {
    work_tree: &'a WorkTree,
    history: &'a History,
    paths: &'a Pathspec,
    found: Vec<Difference>,
}

impl Comparison<'_> {
    /// `prefix` is empty or ends in a slash. `cached` is what the index remembers of the folder's
    /// tree, which spares reading most of them.
    fn folder(
        &mut self,
        prefix: &str,
        tree: Option<ObjectId>,
        cached: Option<&extension::Tree>,
        mut entries: &[Entry],
    ) -> Option<()> {
        let work_tree = self.work_tree;
        let is_same = cached.is_some_and(|it| it.num_entries.is_some() && Some(it.id) == tree)
            || matches!(entries, [sparse] if sparse.mode == Mode::DIR && Some(sparse.id) == tree);
        if is_same || !self.paths.may_enter(prefix.trim_end_matches('/')) {
            return Some(());
        }
        let children = match tree {
            Some(tree) => self.history.tree(tree)?.entries,
            None => Vec::new(),
        };
        // Both lists are in the same order, if a folder's name ends in a slash.
        for child in children {
            let slash = if child.mode.is_tree() { "/" } else { "" };
            let name = [prefix.as_bytes(), &child.filename, slash.as_bytes()].concat();
            let before = entries.partition_point(|entry| work_tree.name(entry) < &name[..]);
            self.add_entries(entries.split_off(..before)?, None);
            let is_own = |entry: &Entry| match child.mode.is_tree() {
                true => work_tree.name(entry).starts_with(&name),
                false => work_tree.name(entry) == name,
            };
            let own = entries.split_off(..entries.partition_point(is_own))?;
            let path = name.to_str_lossy().into_owned();
            if child.mode.is_tree() {
                let cached = cached
                    .and_then(|it| it.children.iter().find(|it| child.filename == it.name[..]));
                self.folder(&path, Some(child.oid), cached, own)?;
            } else if !own.is_empty() {
                self.add_entries(own, Some(child.oid));
            } else if self.paths.matches(&path) {
                self.found.push(Difference { path, in_index: None, in_commit: Some(child.oid) });
            }
        }
        self.add_entries(entries, None);
        Some(())
    }

    fn add_entries(&mut self, entries: &[Entry], in_commit: Option<ObjectId>) {
        for entry in entries.iter().filter(|entry| Some(entry.id) != in_commit) {
            // The sides of a conflict come from commits, and a submodule's commit is in its own history.
            let has_content = entry.stage_raw() == 0
                && !entry.flags.contains(Flags::INTENT_TO_ADD)
                && !entry.mode.is_submodule()
                && entry.mode != Mode::DIR
                && !entry.id.is_empty_blob();
            let path = self.work_tree.name(entry).to_str_lossy().into_owned();
            if has_content && self.paths.matches(&path) {
                self.found.push(Difference { path, in_index: Some(entry.id), in_commit });
            }
        }
    }
}
