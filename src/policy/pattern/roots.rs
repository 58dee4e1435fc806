//! The folders that path patterns start from.

use std::cell::OnceCell;

use crate::path;
use crate::policy::format::compiled::Anchor;
use crate::world::World;

pub const ANCHOR_COUNT: usize = Anchor::Binary as usize + 1;

/// The folders that one layer's patterns start from. Each is looked up when first needed.
pub struct Roots<'a> {
    pub(super) world: &'a World,
    pub(super) project: &'a str,
    policies: &'a [String],
    found: [OnceCell<Vec<String>>; ANCHOR_COUNT],
}

impl<'a> Roots<'a> {
    pub fn new(project: &'a str, policies: &'a [String], world: &'a World) -> Self {
        Self { world, project, policies, found: Default::default() }
    }

    /// Each as written and with symlinks resolved.
    pub(super) fn of(&self, anchor: Anchor) -> &[String] {
        let world = self.world;
        self.found[anchor as usize].get_or_init(|| {
            let mut folders = match anchor {
                Anchor::Anywhere | Anchor::Root => return vec!["/".to_owned()],
                Anchor::Home => vec![world.home().to_owned()],
                Anchor::Project => self.checkouts(),
                Anchor::Temp => vec![world.temp_dir()],
                Anchor::HostConfig => [path::join(world.home(), ".claude")]
                    .into_iter()
                    .chain(world.folder_var("CLAUDE_CONFIG_DIR"))
                    .collect(),
                Anchor::Policies => self.policies.to_vec(),
                Anchor::State => vec![world.state_dir()],
                Anchor::Cache => vec![world.cache_dir()],
                Anchor::Binary => world.own_binary().into_iter().collect(),
            };
            let resolved = folders
                .iter()
                .map(|folder| world.resolve(folder))
                .filter(|real| !folders.contains(real));
            folders.extend(resolved.collect::<Vec<_>>());
            folders
        })
    }

    /// The project's folder in each of its repository's working trees.
    fn checkouts(&self) -> Vec<String> {
        let mut folders = vec![self.project.to_owned()];
        if let Some(repository) = self.world.repository(self.project) {
            let within = path::below(&repository.root, self.project).unwrap_or_default();
            folders.extend(
                repository.other_roots(self.world).iter().map(|root| path::absolute(root, within)),
            );
        }
        folders
    }

    /// A path as the user would write it: from the project or from home.
    pub fn shorten(&self, path: &str) -> String {
        match (path::below(self.project, path), path::below(self.world.home(), path)) {
            (Some(rest), _) if !rest.is_empty() => rest.to_owned(),
            (_, Some("")) => "~".to_owned(),
            (_, Some(rest)) => format!("~/{rest}"),
            _ => path.to_owned(),
        }
    }
}
