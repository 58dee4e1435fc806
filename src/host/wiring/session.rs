//! The settings that a host loads when it starts in some folder.

use super::Source;
use crate::world::World;

pub struct Session<'a> {
    pub folder: &'a str,
    pub world: &'a World,
    pub sources: Vec<Source>,
}

impl Session<'_> {
    /// What each handler gives as `--policy`, if anything.
    pub fn named_policies(&self) -> Vec<Option<String>> {
        let handlers = self.sources.iter().flat_map(Source::handlers);
        handlers.map(|it| Some(self.expand(&it.launch.named_policy()?))).collect()
    }

    /// `text` with the one variable that a host fills in for a handler with `args`.
    pub(super) fn expand(&self, text: &str) -> String {
        text.replace("${CLAUDE_PROJECT_DIR}", self.folder)
    }
}

/// The project that `folder` is in. A home folder kept in git is not a project.
pub fn project_root(world: &World, folder: &str) -> String {
    let root = world.project_root(folder);
    if root == world.resolve(world.home()) { folder.to_owned() } else { root }
}
