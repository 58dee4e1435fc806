//! The policies of folders other than those that the session started in or under.
//!
//! One is loaded when a call first reaches its folder, so a call pays for no other.

use std::collections::VecDeque;
use std::fmt;
use std::sync::OnceLock;

use elsa::sync::FrozenMap;
use ignore::WalkBuilder;

use super::layer::{Layer, LayerKind};
use super::load::{PolicyFault, load};
use super::locations::{PROJECT_NAMES, project_files};
use super::pattern::project_at;
use super::reader::Reader;
use crate::path;
use crate::world::{Entry, World};

/// A search beneath a folder never enters these.
const SKIPPED_FOLDERS: [&str; 2] = [".git", "node_modules"];
/// Any user could leave a policy in these, and have its reasons shown to the agent.
const SHARED_FOLDERS: [&str; 4] = ["/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp"];

#[derive(Debug)]
pub struct NestedPolicy {
    /// It judges the actions in this folder, and the recursive ones above it.
    pub folder: String,
    pub file: String,
    /// Or the first thing that is wrong with it.
    pub layer: Result<Layer, PolicyFault>,
    /// Its file and those that it includes.
    pub paths: Vec<String>,
}

pub struct Nested {
    reader: Reader,
    start: String,
    root: String,
    /// The files that are layers already.
    taken: Vec<String>,
    /// Each policy's folder and file, where the disk is not to be searched for them.
    listed: Option<Vec<(String, String)>>,
    loaded: OnceLock<FrozenMap<(String, String), Box<NestedPolicy>>>,
}

impl fmt::Debug for Nested {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nested").field("root", &self.root).finish_non_exhaustive()
    }
}

impl Nested {
    pub(super) fn new(reader: Reader, start: &str, root: &str, taken: Vec<String>) -> Self {
        let (start, root) = (start.to_owned(), root.to_owned());
        Self { reader, start, root, taken, listed: None, loaded: OnceLock::new() }
    }

    /// Takes these policies, each a folder and the file that judges it, for all that there are.
    pub fn limit_to(&mut self, mut policies: Vec<(String, String)>, world: &World) {
        policies.retain(|(_, file)| !self.is_taken(file, world));
        self.listed = Some(policies);
    }

    /// The policies of a path's folders, and of the path itself.
    pub fn at_or_above(&self, place: &str, world: &World) -> Vec<&NestedPolicy> {
        if self.listed.is_some() {
            return self.listed_where(|folder| path::below(folder, place).is_some(), world);
        }
        let is_unsearched = |folder: &&str| {
            path::below(folder, &self.start).is_none()
                && !SHARED_FOLDERS.contains(folder)
                && !["/dev", "/proc"].iter().any(|top| path::below(top, folder).is_some())
        };
        let folders = path::ancestors(place).filter(is_unsearched);
        let mut found = Vec::new();
        for folder in folders.filter(|folder| world.entry(folder) == Entry::Folder) {
            // Other users' folders are closed as a rule. In the project, one may hide a policy.
            let may_hide = folder != place && path::below(&self.root, folder).is_some();
            let is_there = |file: &String| match may_hide {
                true => self.reader.may_have(file, world),
                false => world.entry(file) != Entry::Missing,
            };
            let files = project_files(folder).into_iter().filter(is_there);
            found.extend(files.filter_map(|file| self.policy(folder, file, world)));
        }
        found
    }

    /// The policies in a tree. At most `budget` folders are listed, the shallowest first, and then
    /// git's index is asked.
    pub fn beneath(&self, top: &str, budget: &mut usize, world: &World) -> Vec<&NestedPolicy> {
        if self.listed.is_some() {
            return self.listed_where(|folder| path::below(top, folder).is_some(), world);
        }
        if world.entry(top) != Entry::Folder {
            return Vec::new();
        }
        let (mut waiting, mut files) = (VecDeque::from([top.to_owned()]), Vec::new());
        while let Some(folder) = waiting.pop_front_if(|_| *budget > 0) {
            *budget -= 1;
            for (name, kind) in world.listing(&folder).iter() {
                if PROJECT_NAMES.contains(&name.as_str()) {
                    files.push(path::join(&folder, name));
                } else if kind.is_dir() && !SKIPPED_FOLDERS.contains(&name.as_str()) {
                    waiting.push_back(path::join(&folder, name));
                }
            }
        }
        if !waiting.is_empty() {
            files.extend(tracked_files(top, world).unwrap_or_default());
        }
        self.in_their_folders(files, world)
    }

    pub(super) fn all(&self, world: &World) -> Vec<&NestedPolicy> {
        match &self.listed {
            Some(listed) => {
                // Each file is listed for every working tree, and is wanted once.
                let own = listed.iter().filter(|(folder, file)| path::parent(file) == Some(folder));
                own.filter_map(|(folder, file)| self.policy(folder, file.clone(), world)).collect()
            }
            None => self.in_their_folders(files_in_project(&self.start, world), world),
        }
    }

    fn in_their_folders(&self, mut files: Vec<String>, world: &World) -> Vec<&NestedPolicy> {
        files.sort();
        files.dedup();
        let policy = |file: &String| self.policy(path::parent(file)?, file.clone(), world);
        files.iter().filter_map(policy).collect()
    }

    fn listed_where(&self, is_wanted: impl Fn(&str) -> bool, world: &World) -> Vec<&NestedPolicy> {
        let wanted = self.listed.iter().flatten().filter(|(folder, _)| is_wanted(folder));
        wanted.filter_map(|(folder, file)| self.policy(folder, file.clone(), world)).collect()
    }

    /// A link may lead to a folder whose policy is a layer.
    fn is_taken(&self, file: &str, world: &World) -> bool {
        let real = |file: &str| path::parent(file).map(|folder| world.resolve(folder));
        self.taken.iter().any(|taken| real(taken) == real(file))
    }

    fn policy(&self, folder: &str, file: String, world: &World) -> Option<&NestedPolicy> {
        let (loaded, key) = (self.loaded.get_or_init(FrozenMap::new), (folder.to_owned(), file));
        if let Some(known) = loaded.get(&key) {
            return Some(known);
        }
        let (folder, file) = key.clone();
        if self.is_taken(&file, world) {
            return None;
        }
        let found = load(&file, self.reader, world);
        let layer = match found.faults.into_iter().next() {
            Some(fault) => Err(fault),
            None => {
                Ok(Layer { kind: LayerKind::Project, root: folder.clone(), source: found.source? })
            }
        };
        Some(loaded.insert(key, Box::new(NestedPolicy { folder, file, layer, paths: found.paths })))
    }
}

/// The policy files beneath a folder that git tracks.
fn tracked_files(top: &str, world: &World) -> Option<Vec<String>> {
    let repository = world.repository(top)?;
    let tracked = repository.work_tree(world)?.tracked_named(&PROJECT_NAMES);
    let files = tracked.map(|file| path::join(&repository.root, &file));
    Some(files.filter(|file| path::below(top, file).is_some() && !world.is_absent(file)).collect())
}

/// Every policy file in the project around a folder, less the folders that git ignores and other
/// working trees.
pub fn files_in_project(start: &str, world: &World) -> Vec<String> {
    let Some(project) = project_at(start, world) else { return Vec::new() };
    let repository = world.repository(&project);
    let other_trees = repository.map(|found| found.other_roots(world).to_vec()).unwrap_or_default();
    let mut walk = WalkBuilder::new(&project);
    walk.hidden(false).ignore(false).filter_entry(move |entry| {
        entry.file_type().is_some_and(|kind| kind.is_dir())
            && !SKIPPED_FOLDERS.iter().any(|name| entry.file_name() == *name)
            && !other_trees.iter().any(|root| entry.path() == root)
    });
    let folders = walk.build().flatten();
    let files =
        folders.flat_map(|entry| project_files(&path::portable(&entry.path().to_string_lossy())));
    files.filter(|file| world.entry(file) != Entry::Missing).collect()
}
