//! What git's ignore files leave out.

use std::sync::Arc;

use gix_glob::Pattern;
use gix_glob::pattern::Case;
use gix_glob::wildmatch::Mode;

use super::read_small;

/// Each path is tested against all of them.
const MAX_PATTERNS: usize = 5000;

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
    pub fn new(folds_case: bool) -> Self {
        Self { lists: Vec::new(), folds_case }
    }

    /// With the lines of a list for `folder`, which is named as the paths to test are.
    #[must_use]
    pub fn with_lines(mut self, folder: &str, lines: &[u8]) -> Self {
        let patterns: Vec<_> =
            gix_ignore::parse(lines, false).map(|(pattern, ..)| pattern).collect();
        if self.lists.iter().map(|list| list.patterns.len()).sum::<usize>() + patterns.len()
            > MAX_PATTERNS
        {
            // Then its files are not taken for ignored, whatever the weaker lists say.
            return Self::new(self.folds_case);
        }
        let base = folder.len() + usize::from(!folder.is_empty() && !folder.ends_with('/'));
        self.lists.push(Arc::new(List { base, patterns }));
        self
    }

    pub(super) fn with_file(self, folder: &str, file: &str) -> Self {
        match read_small(file) {
            Some(lines) => self.with_lines(folder, &lines),
            _ => self,
        }
    }

    /// Whether they ignore this very path, whatever they say of its folders.
    pub fn has(&self, file: &str, is_folder: bool) -> bool {
        self.verdict(file, is_folder) == Some(true)
    }

    /// The same, or `None` if no line speaks of it.
    pub fn verdict(&self, file: &str, is_folder: bool) -> Option<bool> {
        let case = if self.folds_case { Case::Fold } else { Case::Sensitive };
        let verdict = self.lists.iter().rev().find_map(|list| {
            let file = file.get(list.base..)?;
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
        verdict.map(|pattern| !pattern.is_negative())
    }
}
