//! What git's ignore files leave out.

use std::fs;
use std::sync::Arc;

use gix_glob::Pattern;
use gix_glob::pattern::Case;
use gix_glob::wildmatch::Mode;

use super::MAX_GIT_FILE;

/// The lists that are in force in a folder, the strongest last.
#[derive(Clone, Default)]
pub struct Ignores {
    lists: Vec<Arc<List>>,
    folds_case: bool,
}

struct List {
    /// The length of its folder's path from the root, with the last slash.
    base: usize,
    patterns: Vec<Pattern>,
}

impl Ignores {
    pub(super) fn new(folds_case: bool) -> Self {
        Self { lists: Vec::new(), folds_case }
    }

    /// With the lines of a list for `folder`, which is named from the root.
    #[must_use]
    pub fn with_lines(mut self, folder: &str, lines: &[u8]) -> Self {
        let patterns = gix_ignore::parse(lines, false).map(|(pattern, ..)| pattern).collect();
        let base = if folder.is_empty() { 0 } else { folder.len() + 1 };
        self.lists.push(Arc::new(List { base, patterns }));
        self
    }

    pub(super) fn with_file(self, folder: &str, file: &str) -> Self {
        let is_readable =
            |found: fs::Metadata| found.is_file() && found.len() <= MAX_GIT_FILE as u64;
        match fs::metadata(file).is_ok_and(is_readable).then(|| fs::read(file)) {
            Some(Ok(lines)) => self.with_lines(folder, &lines),
            _ => self,
        }
    }

    /// Whether they ignore this very path, whatever they say of its folders.
    pub fn has(&self, file: &str, is_folder: bool) -> bool {
        let case = if self.folds_case { Case::Fold } else { Case::Sensitive };
        let verdict = self.lists.iter().rev().find_map(|list| {
            let file = &file[list.base..];
            let name_at = file.rfind('/').map(|slash| slash + 1);
            list.patterns.iter().rev().find(|pattern| {
                let mode = Mode::NO_MATCH_SLASH_LITERAL;
                pattern.matches_repo_relative_path(
                    file.into(),
                    name_at,
                    Some(is_folder),
                    case,
                    mode,
                )
            })
        });
        verdict.is_some_and(|pattern| !pattern.is_negative())
    }
}
