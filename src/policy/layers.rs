//! Finds the policies in force. Each is a layer, judged alone.

use std::fmt;

use sha2::{Digest, Sha256};

use super::builtin;
use super::load::{Fault, Loaded, Reader, load};
use super::pattern::Roots;
use super::source::Source;
use crate::path;
use crate::world::{Entry, World};

const MANAGED_FOLDER: &str = if cfg!(windows) { "C:/ProgramData/demur" } else { "/etc/demur" };
const SHARED_NAME: &str = "policy.yaml";
pub const PROJECT_NAMES: [&str; 2] = [".demur.yaml", ".demur.yml"];
const DEFAULT: &str = "builtin:default";
const SELF_PROTECTION: &str = "builtin:self-protection";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LayerKind {
    Managed,
    User,
    Project,
    /// Named by `--policy`.
    Given,
    Default,
    SelfProtection,
}

impl LayerKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Managed => "managed",
            Self::User => "user",
            Self::Project => "project",
            Self::Given => "given",
            Self::Default => "default",
            Self::SelfProtection => "self-protection",
        }
    }
}

impl fmt::Display for LayerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[derive(Debug)]
pub struct Layer {
    pub kind: LayerKind,
    /// What `./` means in its patterns.
    pub root: String,
    pub source: Source,
}

impl Layer {
    /// Whether a person may waive the rules of one of its files.
    pub fn allows_waivers_in(&self, file: &Source) -> bool {
        let by_default = match self.kind {
            LayerKind::SelfProtection => false,
            LayerKind::Managed => self.source.file().waivers == Some(true),
            _ => true,
        };
        by_default && self.source.allows_waivers_in(file) == Some(true)
    }
}

/// Where to look for policies.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The folder that the agent was started in.
    pub project_dir: &'a str,
    pub cwd: &'a str,
    /// An absolute path or `builtin:NAME` that stands in for the user and project layers.
    pub policy: Option<&'a str>,
    pub reader: Reader<'a>,
}

/// The policies in force.
#[derive(Debug, Default)]
pub struct Layers {
    /// The layers that loaded.
    pub layers: Vec<Layer>,
    /// What is wrong with those that didn't.
    pub faults: Vec<Fault>,
    /// The files of those layers.
    pub broken_paths: Vec<String>,
    /// Every file that is part of a policy, or would be if it were there.
    pub paths: Vec<String>,
    /// The folder that the agent was started in.
    pub start: String,
    /// The root of the working tree around that folder, else the folder.
    pub root: String,
}

impl Search<'_> {
    /// The root file of each layer, less the built-in ones, and whether it replaces the default.
    pub fn files(&self, world: &World) -> Vec<(LayerKind, String, bool)> {
        let exists = |path: &String| match self.reader {
            Reader::Custom(read) => {
                !read(path).is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound)
            }
            Reader::Cached | Reader::Disk => world.entry(path) != Entry::Missing,
        };
        let mut files = Vec::new();
        for (kind, file) in shared_files(world)
            .filter(|(kind, _)| *kind == LayerKind::Managed || self.policy.is_none())
        {
            files.extend(exists(&file).then_some((kind, file, true)));
        }
        if let Some(policy) = self.policy {
            files.push((LayerKind::Given, policy.to_owned(), true));
            return files;
        }
        let mut visited = Vec::new();
        let mut visit = |start: &str, is_home: bool, files: &mut Vec<_>| {
            let folders: Vec<_> = path::ancestors(start)
                .take_while(|folder| !visited.iter().any(|seen| seen == folder))
                .collect();
            for folder in folders.into_iter().rev() {
                let found =
                    PROJECT_NAMES.iter().map(|name| path::join(folder, name)).filter(exists);
                files.extend(found.map(|file| (LayerKind::Project, file, is_home)));
                visited.push(folder.to_owned());
            }
        };
        visit(self.project_dir, true, &mut files);
        // A linked worktree may be on a branch from before the policy, or lack an untracked one.
        let has_own = files.iter().any(|(kind, ..)| *kind == LayerKind::Project);
        if let Some(main) = world
            .repository(self.project_dir)
            .filter(|_| !has_own)
            .as_ref()
            .and_then(|found| found.main_root())
        {
            visit(main, false, &mut files);
        }
        visit(self.cwd, false, &mut files);
        files
    }
}

/// Where the managed policy and the user's may be.
pub fn shared_files(world: &World) -> impl Iterator<Item = (LayerKind, String)> {
    let usual = path::join(world.home(), ".config");
    let moved = world.folder_var("XDG_CONFIG_HOME").filter(|folder| *folder != usual);
    let user = [usual]
        .into_iter()
        .chain(moved)
        .map(|folder| (LayerKind::User, [&folder, "/demur/", SHARED_NAME].concat()));
    [(LayerKind::Managed, path::join(MANAGED_FOLDER, SHARED_NAME))].into_iter().chain(user)
}

impl Layers {
    pub fn discover(search: Search<'_>, world: &World) -> Self {
        let root = world.project_root(search.project_dir);
        let files = search.files(world);
        let mut layers = Self {
            start: search.project_dir.to_owned(),
            root,
            paths: shared_files(world).map(|(_, file)| file).collect(),
            ..Self::default()
        };
        for (kind, file, _) in &files {
            layers.add(*kind, file, load(file, search.reader, world));
        }
        // The default also covers the repair of a broken layer.
        if !layers.faults.is_empty()
            || !files.iter().any(|(.., replaces_default)| *replaces_default)
        {
            layers.add(LayerKind::Default, DEFAULT, load(DEFAULT, search.reader, world));
        }
        layers.add(
            LayerKind::SelfProtection,
            SELF_PROTECTION,
            load(SELF_PROTECTION, search.reader, world),
        );
        layers
    }

    pub fn add(&mut self, kind: LayerKind, name: &str, mut loaded: Loaded) {
        let is_in_project =
            !name.starts_with(builtin::PREFIX) && PROJECT_NAMES.contains(&path::file_name(name));
        let root = path::parent(name).filter(|_| is_in_project).unwrap_or(&self.root).to_owned();
        self.layers.extend(
            loaded.source.filter(|_| loaded.faults.is_empty()).map(|source| Layer {
                kind,
                root,
                source,
            }),
        );
        if !loaded.faults.is_empty() {
            self.broken_paths.extend(loaded.paths.iter().cloned());
        }
        self.faults.append(&mut loaded.faults);
        self.paths.append(&mut loaded.paths);
    }

    /// The folders that a layer's patterns start from.
    pub fn roots<'a>(&'a self, layer: &'a Layer, world: &'a World) -> Roots<'a> {
        Roots::new(&layer.root, &self.paths, world).started_in(&self.start)
    }

    /// Hex SHA-256 over the text of every file in force, in order.
    pub fn digest(&self) -> String {
        let mut hasher = Sha256::new();
        for layer in &self.layers {
            hasher.update(layer.kind.as_str());
            layer.source.files().iter().for_each(|source| hasher.update(source.file().digest));
        }
        hex::encode(hasher.finalize())
    }
}
