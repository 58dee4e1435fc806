//! The policy under test, applied to calls from this project or from any other.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use super::commit::Commit;
use super::outcome::Outcome;
use crate::call::Call;
use crate::path;
use crate::policy::load::{Reader, load};
use crate::policy::nested::files_in_project;
use crate::policy::pattern::project_at;
use crate::policy::{LayerKind, Layers, Search};
use crate::world::World;

/// How many folders' policies a thread remembers.
const MAX_REMEMBERED: usize = 256;

/// The policies in force in a project, now or at a commit.
#[derive(Clone)]
pub struct Policy<'a> {
    /// The folder whose policies these are.
    pub here: &'a str,
    /// An absolute path or `builtin:NAME` that stands in for the project's.
    given: Option<&'a str>,
    /// Whether the user's policy and the nested ones apply beside the given one.
    keeps_others: bool,
    pub commit: Option<&'static Commit>,
    /// Every `.demur.yaml` in the project. Knowing them spares each call a look at the disk.
    project_files: Vec<String>,
}

impl<'a> Policy<'a> {
    pub fn now(here: &'a str, given: Option<&'a str>, world: &World) -> Self {
        let project_files =
            if given.is_none() { files_in_project(here, world) } else { Vec::new() };
        Self { here, given, keeps_others: false, commit: None, project_files }
    }

    /// The same with another file in place of the project's own.
    pub fn replaced_by(&self, file: &'a str) -> Self {
        Self { given: Some(file), keeps_others: self.given.is_none(), ..self.clone() }
    }

    pub fn at(&self, commit: &'static Commit, world: &World) -> Self {
        let mut files = BTreeSet::from_iter(commit.policy_files());
        files.extend(self.project_files.iter().cloned());
        files.retain(|file| Reader::Snapshot(commit).may_have(file, world));
        Self { commit: Some(commit), project_files: files.into_iter().collect(), ..self.clone() }
    }

    pub fn reader(&self) -> Reader {
        self.commit.map_or(Reader::Disk, |commit| Reader::Snapshot(commit))
    }

    /// The project's root in each of its working trees, this one first.
    pub fn roots(&self, world: &World) -> Vec<String> {
        let mut roots = vec![world.project_root(self.here)];
        roots.extend(
            world.repository(self.here).iter().flat_map(|it| it.other_roots(world).to_vec()),
        );
        roots
    }

    /// The layers of a session that starts here.
    pub fn layers_here(&self, world: &World) -> Layers {
        self.layers(self.here, None, world)
    }

    /// The same, unless a policy is broken.
    pub fn load(&self, world: &World) -> anyhow::Result<Layers> {
        let layers = self.layers_here(world);
        let nested = layers.all_nested(world);
        let nested_fault = nested.iter().find_map(|policy| policy.layer.as_ref().err());
        match (layers.faults.first().or(nested_fault), self.commit) {
            (None, _) => Ok(layers),
            (Some(fault), None) => anyhow::bail!("the policy is broken. {fault}"),
            (Some(fault), Some(commit)) => {
                anyhow::bail!("the policy at {} is broken. {fault}", commit.name)
            }
        }
    }

    /// `moved_to` is another project that is to be judged as if it had these policies.
    fn layers(&self, start: &str, moved_to: Option<String>, world: &World) -> Layers {
        let search = Search { project_dir: start, policy: self.given, reader: self.reader() };
        let mut layers = Layers::discover(search, world);
        if self.keeps_others {
            let usual = Search { policy: None, ..search };
            let files = usual.files(world);
            for (kind, file, _) in files.iter().filter(|(kind, ..)| *kind == LayerKind::User) {
                layers.add(*kind, file, load(file, search.reader, world));
            }
            layers.nested = Layers::discover(usual, world).nested;
        }
        if let Some(nested) = &mut layers.nested {
            let own = self.roots(world);
            let roots = moved_to.as_ref().map_or(&own[..], std::slice::from_ref);
            let in_each_tree = |file: &String| {
                let rest = path::parent(file).and_then(|folder| path::below(&own[0], folder));
                let folders = roots.iter().filter_map(|root| Some(path::absolute(root, rest?)));
                folders.map(|folder| (folder, file.clone())).collect::<Vec<_>>()
            };
            nested.limit_to(self.project_files.iter().flat_map(in_each_tree).collect(), world);
        }
        for layer in &mut layers.layers {
            // A copy of `.demur.yaml` in some other folder still speaks of this project.
            if layer.kind == LayerKind::Given && path::below(&layer.root, self.here).is_none() {
                layer.root.clone_from(&layers.root);
            }
            if let Some(root) = &moved_to {
                layer.root.clone_from(root);
            }
        }
        if let Some(root) = moved_to {
            layers.start.clone_from(&root);
            layers.root = root;
        }
        layers
    }
}

/// One thread's copy of a [`Policy`], loaded as calls need it.
pub struct Judge<'a> {
    policy: &'a Policy<'a>,
    world: &'a World,
    /// This project's root in each of its working trees.
    roots: Vec<String>,
    /// By the folder that the agent was started in.
    loaded: HashMap<String, Rc<Layers>>,
}

impl<'a> Judge<'a> {
    pub fn new(policy: &'a Policy<'a>, world: &'a World) -> Self {
        Self { policy, world, roots: policy.roots(world), loaded: HashMap::default() }
    }

    /// `None` for a call so malformed that the client would not have passed it on.
    pub fn outcome(&mut self, call: &Call, start: &str) -> Option<Outcome> {
        Outcome::of_call(call, &self.layers(start), self.world)
    }

    fn layers(&mut self, start: &str) -> Rc<Layers> {
        if let Some(known) = self.loaded.get(start) {
            return known.clone();
        }
        if self.loaded.len() >= MAX_REMEMBERED {
            self.loaded.clear();
        }
        // Another working tree may be on a branch with another policy, so it is mapped onto this one.
        let rests = self.roots.iter().filter_map(|root| path::below(root, start));
        let layers = Rc::new(match rests.min_by_key(|rest| rest.len()) {
            Some(rest) => {
                self.policy.layers(&path::absolute(&self.roots[0], rest), None, self.world)
            }
            None => {
                let root = project_at(start, self.world).unwrap_or_else(|| start.to_owned());
                self.policy.layers(self.policy.here, Some(root), self.world)
            }
        });
        self.loaded.insert(start.to_owned(), layers.clone());
        layers
    }
}
