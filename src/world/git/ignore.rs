//! What git's ignore files leave out.

use std::sync::{Arc, OnceLock};

use gix_glob::Pattern;
use gix_glob::pattern::Case;
use gix_glob::wildmatch::Mode;

use super::layout::read_small;

/// Each path is tested against all of them, so a longer list is taken to ignore nothing.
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
    /// It is read once a path is tested, which on a clean tree none is.
    file: String,
    patterns: OnceLock<Vec<Pattern>>,
}

fn parse(lines: &[u8]) -> Vec<Pattern> {
    let patterns: Vec<_> = gix_ignore::parse(lines, false).map(|(pattern, ..)| pattern).collect();
    if patterns.len() > MAX_PATTERNS { parse(b"!*") } else { patterns }
}

impl Ignores {
    pub fn new(folds_case: bool) -> Self {
        Self { lists: Vec::new(), folds_case }
    }

    /// With the lines of a list for `folder`, which is named as the paths to test are.
    #[must_use]
    pub fn with_lines(self, folder: &str, lines: &[u8]) -> Self {
        self.with(folder, String::new(), parse(lines).into())
    }

    pub(super) fn with_file(self, folder: &str, file: &str) -> Self {
        self.with(folder, file.to_owned(), OnceLock::new())
    }

    fn with(mut self, folder: &str, file: String, patterns: OnceLock<Vec<Pattern>>) -> Self {
        let base = folder.len() + usize::from(!folder.is_empty() && !folder.ends_with('/'));
        self.lists.push(Arc::new(List { base, file, patterns }));
        self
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
            let patterns =
                list.patterns.get_or_init(|| parse(&read_small(&list.file).unwrap_or_default()));
            patterns.iter().rev().find(|pattern| {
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
