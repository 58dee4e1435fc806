//! The folders that path patterns start from.

use std::cell::OnceCell;

use crate::path;
use crate::policy::format::compiled::Anchor;
use crate::words::hosts;
use crate::world::{Entry, World};

pub const ANCHOR_COUNT: usize = Anchor::Binary as usize + 1;

/// The folders that one layer's patterns start from. Each is looked up when first needed.
pub struct Roots<'a> {
    pub(super) world: &'a World,
    /// What `./` means.
    pub(super) folder: &'a str,
    /// Where the agent was started.
    start: &'a str,
    policies: Option<&'a PolicyFiles>,
    found: [OnceCell<Vec<String>>; ANCHOR_COUNT],
}

/// The files of the policies in force. All layers share them, and there may be thousands of each.
pub struct PolicyFiles {
    written: Vec<String>,
    forms: OnceCell<Vec<String>>,
}

impl PolicyFiles {
    pub fn new(written: Vec<String>) -> Self {
        Self { written, forms: OnceCell::new() }
    }
}

fn with_resolved(mut paths: Vec<String>, world: &World) -> Vec<String> {
    let resolved = |path: &String| Some(world.resolve(path)).filter(|real| real != path);
    paths.extend(Vec::from_iter(paths.iter().filter_map(resolved)));
    paths
}

/// The project of a session that starts in a folder: the working tree around it, else the folder.
/// Home, and what is above it, is no project.
pub fn project_at(start: &str, world: &World) -> Option<String> {
    [world.project_root(start), start.to_owned()].into_iter().find(|root| !holds_home(root, world))
}

fn holds_home(folder: &str, world: &World) -> bool {
    path::below(&world.resolve(folder), &world.resolve(world.home())).is_some()
}

/// Whether git keeps a repository in a folder, whatever its name.
pub(super) fn is_git_folder(folder: &str, world: &World) -> bool {
    let has = |name| world.entry(&path::join(folder, name)) != Entry::Missing;
    path::file_name(folder) == ".git"
        || (world.entry(folder) == Entry::Folder
            && has("HEAD")
            && (has("commondir") || (has("objects") && has("refs"))))
}

impl<'a> Roots<'a> {
    pub fn new(folder: &'a str, world: &'a World) -> Self {
        Self { world, folder, start: folder, policies: None, found: Default::default() }
    }

    #[must_use]
    pub fn started_in(self, start: &'a str) -> Self {
        Self { start, ..self }
    }

    #[must_use]
    pub fn with_policies(self, policies: &'a PolicyFiles) -> Self {
        Self { policies: Some(policies), ..self }
    }

    /// Each as written and with symlinks resolved.
    pub(super) fn of(&self, anchor: Anchor) -> &[String] {
        let world = self.world;
        if let (Anchor::Policies, Some(policies)) = (anchor, self.policies) {
            return policies.forms.get_or_init(|| with_resolved(policies.written.clone(), world));
        }
        self.found[anchor as usize].get_or_init(|| {
            let folders = match anchor {
                Anchor::Anywhere | Anchor::Root => return vec!["/".to_owned()],
                Anchor::Home => vec![world.home().to_owned()],
                Anchor::PolicyFolder => self.checkouts(self.folder),
                Anchor::Project => {
                    let Some(project) = project_at(self.start, world) else { return Vec::new() };
                    let mut all = self.checkouts(&project);
                    all.retain(|folder| *folder == project || !holds_home(folder, world));
                    all
                }
                Anchor::GitFolder => {
                    self.of(Anchor::Project).iter().map(|root| path::join(root, ".git")).collect()
                }
                Anchor::Temp => vec![world.temp_dir()],
                Anchor::DefaultHostConfig => world.host_folders(hosts::NAMES[0]).collect(),
                Anchor::HostConfig => {
                    hosts::NAMES.iter().flat_map(|host| world.host_folders(host)).collect()
                }
                Anchor::Policies => Vec::new(),
                Anchor::State => vec![world.state_dir()],
                Anchor::Cache => vec![world.cache_dir()],
                Anchor::Binary => world.own_binary().into_iter().collect(),
            };
            with_resolved(folders, world)
        })
    }

    /// A folder in each of its repository's working trees.
    fn checkouts(&self, folder: &str) -> Vec<String> {
        let mut folders = vec![folder.to_owned()];
        if let Some(repository) = self.world.repository(folder) {
            let within = path::below(&repository.root, folder).unwrap_or_default();
            folders.extend(
                repository.other_roots(self.world).iter().map(|root| path::absolute(root, within)),
            );
        }
        folders
    }

    /// A path as the user would write it: from the project or from home.
    pub fn shorten(&self, path: &str) -> String {
        match (path::below(self.folder, path), path::below(self.world.home(), path)) {
            (Some(rest), _) if !rest.is_empty() => rest.to_owned(),
            (_, Some("")) => "~".to_owned(),
            (_, Some(rest)) => format!("~/{rest}"),
            _ => path.to_owned(),
        }
    }
}
