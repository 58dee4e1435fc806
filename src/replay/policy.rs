//! The policy under test, applied to calls from this project or from any other.

use std::io;
use std::rc::Rc;

use foldhash::HashMap;

use super::commit::Commit;
use super::outcome::Outcome;
use crate::call::Call;
use crate::host::judge::{Fault, judge};
use crate::path;
use crate::policy::load::{MAX_BYTES, Reader, load};
use crate::policy::pattern::project_at;
use crate::policy::{LayerKind, Layers, Search};
use crate::world::World;

/// How many folders' policies a thread remembers.
const MAX_REMEMBERED: usize = 256;

/// Where a policy's files are read from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Disk,
    Commit(&'a Commit),
}

/// The policies in force in a project.
#[derive(Clone, Copy)]
pub struct Policy<'a> {
    /// The folder whose policies these are.
    pub here: &'a str,
    /// An absolute path or `builtin:NAME` that stands in for the project's.
    pub given: Option<&'a str>,
    /// Whether the user's own policy applies beside the given one.
    pub keeps_user_layer: bool,
    pub origin: Origin<'a>,
}

/// One thread's copy of a [`Policy`], loaded as calls need it.
pub struct Judge<'a> {
    pub policy: &'a Policy<'a>,
    world: &'a World,
    /// This project's root in each of its working trees.
    roots: Vec<String>,
    /// By launch folder and working folder.
    by_place: HashMap<String, Rc<Layers>>,
    /// By root and policy files, since most places share them.
    by_files: HashMap<Vec<String>, Rc<Layers>>,
}

impl Policy<'_> {
    pub fn read(&self, file: &str, world: &World) -> io::Result<Vec<u8>> {
        match self.origin {
            Origin::Commit(commit) => {
                commit.read(file).unwrap_or_else(|| world.read(file, MAX_BYTES))
            }
            Origin::Disk => world.read(file, MAX_BYTES),
        }
    }

    /// The project's root in each of its working trees, this one first.
    pub fn roots(&self, world: &World) -> Vec<String> {
        let mut roots = vec![world.project_root(self.here)];
        roots.extend(
            world.repository(self.here).iter().flat_map(|it| it.other_roots(world).to_vec()),
        );
        roots
    }
}

impl<'a> Judge<'a> {
    pub fn new(policy: &'a Policy<'a>, world: &'a World) -> Self {
        let (by_place, by_files) = Default::default();
        Self { policy, world, roots: policy.roots(world), by_place, by_files }
    }

    /// `None` for a call so malformed that the client would not have passed it on.
    pub fn outcome(
        &mut self,
        call: &Call,
        project: &str,
        world: &World,
    ) -> anyhow::Result<Option<Outcome>> {
        let layers = self.layers(project, &call.cwd)?;
        Ok(match judge(call, &layers, world) {
            Ok(decision) => Some(Outcome::of(&decision)),
            Err(Fault::Event(_)) => None,
            Err(Fault::Engine(_)) => Some(Outcome::past_limit()),
        })
    }

    pub fn layers_here(&mut self) -> anyhow::Result<Rc<Layers>> {
        self.layers(self.policy.here, self.policy.here)
    }

    pub fn layers(&mut self, project: &str, cwd: &str) -> anyhow::Result<Rc<Layers>> {
        let place = [project, "\0", cwd].concat();
        if let Some(known) = self.by_place.get(&place) {
            return Ok(known.clone());
        }
        if self.by_place.len() >= MAX_REMEMBERED {
            self.by_place.clear();
        }
        let layers = self.find(project, cwd)?;
        self.by_place.insert(place, layers.clone());
        Ok(layers)
    }

    /// A call from elsewhere is judged as if its project had this one's policy.
    fn find(&mut self, project: &str, cwd: &str) -> anyhow::Result<Rc<Layers>> {
        let (policy, world) = (self.policy, self.world);
        // Another working tree may be on a branch with another policy, so it is mapped onto this one.
        let in_this_tree = |folder: &str| {
            let rests = self.roots.iter().filter_map(|root| path::below(root, folder));
            rests.min_by_key(|rest| rest.len()).map(|rest| path::absolute(&self.roots[0], rest))
        };
        let launched = in_this_tree(project);
        let moved_to = launched
            .is_none()
            .then(|| project_at(project, world).unwrap_or_else(|| project.to_owned()));
        let read = |file: &str| policy.read(file, world);
        let search = Search {
            project_dir: launched.as_deref().unwrap_or(policy.here),
            cwd: &in_this_tree(cwd).unwrap_or_else(|| policy.here.to_owned()),
            policy: policy.given,
            reader: match policy.origin {
                Origin::Commit(_) => Reader::Custom(&read),
                Origin::Disk => Reader::Disk,
            },
        };
        let files =
            search.files(world).into_iter().map(|(_, file, is_home)| format!("{is_home} {file}"));
        let root = moved_to.clone().unwrap_or_else(|| world.project_root(search.project_dir));
        let key: Vec<_> = files.chain([root]).collect();
        if let Some(known) = self.by_files.get(&key) {
            return Ok(known.clone());
        }
        let layers = Rc::new(self.load(search, moved_to)?);
        if self.by_files.len() >= MAX_REMEMBERED {
            self.by_files.clear();
        }
        self.by_files.insert(key, layers.clone());
        Ok(layers)
    }

    fn load(&self, search: Search<'_>, moved_to: Option<String>) -> anyhow::Result<Layers> {
        let (policy, world) = (self.policy, self.world);
        let mut layers = Layers::discover(search, world);
        if policy.keeps_user_layer {
            let usual = Search { policy: None, ..search }.files(world);
            for (kind, file, _) in usual.iter().filter(|(kind, ..)| *kind == LayerKind::User) {
                layers.add(*kind, file, load(file, search.reader, world));
            }
        }
        if let Some(fault) = layers.faults.first() {
            match policy.origin {
                Origin::Commit(commit) => {
                    anyhow::bail!("the policy at {} is broken. {fault}", commit.name)
                }
                Origin::Disk => anyhow::bail!("the policy is broken. {fault}"),
            }
        }
        for layer in &mut layers.layers {
            // A copy of `.demur.yaml` in some other folder still speaks of this project.
            if layer.kind == LayerKind::Given && path::below(&layer.root, policy.here).is_none() {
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
        Ok(layers)
    }
}
