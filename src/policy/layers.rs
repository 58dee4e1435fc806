//! Finds the policies that judge every call of a session.

use sha2::{Digest, Sha256};

use super::layer::{Layer, LayerKind};
use super::load::{Loaded, PolicyFault, load};
use super::locations::{is_project_file, managed_file, project_files, user_files};
use super::nested::{Nested, NestedPolicy};
use super::reader::Reader;
use crate::path;
use crate::world::World;

const DEFAULT: &str = "builtin:default";
const SELF_PROTECTION: &str = "builtin:self-protection";

/// Where to look for policies.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The folder that the agent was started in.
    pub project_dir: &'a str,
    /// An absolute path or `builtin:NAME` that stands in for the user and project layers.
    pub policy: Option<&'a str>,
    pub reader: Reader,
}

/// The policies in force.
#[derive(Debug, Default)]
pub struct Layers {
    /// The layers that loaded. They judge every action.
    pub layers: Vec<Layer>,
    /// What is wrong with those that didn't.
    pub faults: Vec<PolicyFault>,
    /// The files of those layers.
    pub broken_paths: Vec<String>,
    /// Every file that is part of a layer, or would be if it were there.
    pub paths: Vec<String>,
    /// The folder that the agent was started in.
    pub start: String,
    /// The root of the working tree around that folder, else the folder.
    pub root: String,
    /// The policies of other folders. `--policy` leaves none.
    pub nested: Option<Nested>,
}

impl Search<'_> {
    /// The root file of each layer, less the built-in ones, and whether it replaces the default.
    pub fn files(&self, world: &World) -> Vec<(LayerKind, String, bool)> {
        let exists = |file: &String| self.reader.may_have(file, world);
        let managed = Some(managed_file()).filter(exists);
        let mut files = Vec::from_iter(managed.map(|file| (LayerKind::Managed, file, true)));
        if let Some(policy) = self.policy {
            files.push((LayerKind::Given, policy.to_owned(), true));
            return files;
        }
        files.extend(user_files(world).filter(exists).map(|file| (LayerKind::User, file, true)));
        let at_or_above = |start| {
            let folders: Vec<_> = path::ancestors(start).collect();
            folders.into_iter().rev().flat_map(project_files).filter(exists).collect::<Vec<_>>()
        };
        let own = at_or_above(self.project_dir);
        // A linked worktree may be on a branch from before the policy, or lack an untracked one.
        let repository = world.repository(self.project_dir).filter(|_| own.is_empty());
        let inherited = repository.as_ref().and_then(|found| found.main_root()).map(at_or_above);
        files.extend(own.into_iter().map(|file| (LayerKind::Project, file, true)));
        files.extend(inherited.into_iter().flatten().map(|file| (LayerKind::Project, file, false)));
        files
    }
}

/// Where the managed policy and the user's may be.
pub fn shared_files(world: &World) -> impl Iterator<Item = (LayerKind, String)> {
    let user = user_files(world).map(|file| (LayerKind::User, file));
    [(LayerKind::Managed, managed_file())].into_iter().chain(user)
}

impl Layers {
    pub fn discover(search: Search<'_>, world: &World) -> Self {
        let root = world.project_root(search.project_dir);
        let files = search.files(world);
        let nested = search.policy.is_none().then(|| {
            let own = files.iter().filter(|(kind, ..)| *kind == LayerKind::Project);
            let taken = own.map(|(_, file, _)| file.clone()).collect();
            Nested::new(search.reader, search.project_dir, &root, taken)
        });
        let mut layers = Self {
            nested,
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
        let root =
            path::parent(name).filter(|_| is_project_file(name)).unwrap_or(&self.root).to_owned();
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

    /// Every nested policy in the project, for the commands that list or check them.
    pub fn all_nested(&self, world: &World) -> Vec<&NestedPolicy> {
        self.nested.as_ref().map(|nested| nested.all(world)).unwrap_or_default()
    }

    /// Hex SHA-256 over the text of every layer's files, in order. Nested policies are left out,
    /// so that it is the same for each call.
    pub fn digest(&self) -> String {
        let mut hasher = Sha256::new();
        for layer in &self.layers {
            hasher.update(layer.kind.as_str());
            layer.source.files().iter().for_each(|source| hasher.update(source.header().digest));
        }
        hex::encode(hasher.finalize())
    }
}
