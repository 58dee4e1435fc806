//! The paths that a git command's arguments pick.

use gix_glob::wildmatch::Mode;

use crate::path;

const WILDCARDS: [char; 4] = ['*', '?', '[', '\\'];

/// Patterns from the repository's root.
#[derive(Clone, Default)]
pub struct Pathspec {
    included: Vec<String>,
    excluded: Vec<String>,
}

impl Pathspec {
    pub fn everything() -> Self {
        Self { included: vec![String::new()], excluded: Vec::new() }
    }

    /// With no word that includes a path, it picks all of `cwd`. `None` for a path outside the
    /// repository, and for magic other than `top` and `exclude`.
    pub fn new(words: &[&str], cwd: &str, root: &str) -> Option<Self> {
        let mut spec = Self::default();
        for word in words {
            let (magic, pattern) = match (word.strip_prefix(":("), word.strip_prefix(':')) {
                (Some(rest), _) => rest.split_once(')')?,
                (_, Some(rest)) => {
                    rest.split_at(rest.len() - rest.trim_start_matches(['/', '!', '^']).len())
                }
                _ => ("", *word),
            };
            let magic = magic.replace("top", "/").replace("exclude", "!");
            if !magic.chars().all(|c| "/!^,".contains(c)) || pattern.starts_with(':') {
                return None;
            }
            let full = path::absolute(if magic.contains('/') { root } else { cwd }, pattern);
            let list =
                if magic.contains(['!', '^']) { &mut spec.excluded } else { &mut spec.included };
            list.push(path::below(root, &full)?.to_owned());
        }
        if spec.included.is_empty() {
            // Some commands take exclusions from the whole tree.
            let start = if spec.excluded.is_empty() { path::below(root, cwd)? } else { "" };
            spec.included.push(start.to_owned());
        }
        Some(spec)
    }

    pub fn matches(&self, file: &str) -> bool {
        self.included.iter().any(|pattern| picks(pattern, file))
            && !self.excluded.iter().any(|pattern| picks(pattern, file))
    }

    /// Whether it may pick something in a folder.
    pub fn may_enter(&self, folder: &str) -> bool {
        let overlaps = |start| is_within(start, folder) || is_within(folder, start);
        self.included.iter().map(|pattern| start(pattern)).any(overlaps)
    }

    /// The deepest path that holds all that it picks.
    pub fn start(&self) -> &str {
        let starts = self.included.iter().map(|pattern| start(pattern));
        let common = |one, other| {
            path::ancestors(one).find(|folder| is_within(folder, other)).unwrap_or_default()
        };
        starts.reduce(common).unwrap_or_default()
    }

    /// Each word that includes paths, alone.
    pub fn each(&self) -> impl Iterator<Item = Self> {
        self.included.iter().map(|one| Self { included: vec![one.clone()], excluded: Vec::new() })
    }
}

fn is_within(folder: &str, file: &str) -> bool {
    folder.is_empty() || path::below(folder, file).is_some()
}

fn picks(pattern: &str, file: &str) -> bool {
    is_within(pattern, file)
        || (pattern.contains(WILDCARDS)
            && gix_glob::wildmatch(pattern.into(), file.into(), Mode::empty()))
}

/// The components before the first wildcard.
fn start(pattern: &str) -> &str {
    match pattern.find(WILDCARDS) {
        Some(at) => path::parent(&pattern[..at]).unwrap_or_default(),
        None => pattern,
    }
}
