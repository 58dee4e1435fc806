//! What git's ignore files leave out.

use ignore::gitignore::GitignoreBuilder;

use super::World;
use super::git::MAX_GIT_FILE;
use crate::path;

impl World {
    pub(crate) fn is_ignored(&self, file: &str) -> bool {
        let folder = path::parent(file).unwrap_or(file);
        let Some(repository) = self.repository(folder) else { return false };
        let root = repository.root.as_str();
        let nested = path::ancestors(folder).take_while(|folder| folder.len() >= root.len());
        let users = self.git_setting(folder, "core.excludesFile").map_or_else(
            || path::join(&self.config_home(), "git/ignore"),
            |file| path::expand_home(&file, self.home()).into_owned(),
        );
        let shared = [path::join(&repository.common_dir, "info/exclude"), users];
        let mut lists = nested
            .map(|folder| (folder, path::join(folder, ".gitignore")))
            .chain(shared.map(|list| (root, list)));
        lists.find_map(|(folder, list)| self.listed_in(&list, folder, file)).unwrap_or(false)
    }

    /// Whether one list ignores the file, if it speaks of it.
    fn listed_in(&self, list: &str, folder: &str, file: &str) -> Option<bool> {
        let mut builder = GitignoreBuilder::new(folder);
        for line in self.read_text(list, MAX_GIT_FILE).ok()?.lines() {
            // Git passes over a bad line too.
            let _ = builder.add_line(None, line);
        }
        let patterns = builder.build().ok()?;
        let found = patterns.matched_path_or_any_parents(path::below(folder, file)?, false);
        (!found.is_none()).then(|| found.is_ignore())
    }
}
