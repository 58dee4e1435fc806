//! Where a working tree's git files are.

use std::path::Path;

use crate::path;
use crate::world::{Entry, Machine, file};

pub(super) const MAX_GIT_FILE: usize = 1 << 20;

pub(super) struct Layout {
    pub git_dir: String,
    /// The folder that all of the repository's working trees share.
    pub common_dir: String,
}

impl Layout {
    /// `None` unless a working tree starts at `root`.
    pub fn at(root: &str, machine: &Machine) -> Option<Self> {
        let dot_git = path::join(root, ".git");
        let (git_dir, common_dir) = match machine.entry(&dot_git) {
            Entry::Missing | Entry::Special => return None,
            Entry::Folder => (dot_git.clone(), dot_git),
            Entry::File | Entry::Link(_) => {
                let git_dir = pointer(machine, &dot_git, root).unwrap_or(dot_git);
                let common = pointer(machine, &path::join(&git_dir, "commondir"), &git_dir);
                (git_dir.clone(), common.unwrap_or(git_dir))
            }
        };
        Some(Self { git_dir, common_dir })
    }
}

/// Whether gitoxide, which opens its files in the usual way, would wait for ever on one.
pub(super) fn is_pipe(folder: impl AsRef<Path>, name: &str) -> bool {
    folder.as_ref().join(name).metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// A list such as `.gitignore`, for the threads that can't ask the machine.
pub(super) fn read_small(file: &str) -> Option<Vec<u8>> {
    file::read(file, MAX_GIT_FILE).ok()
}

/// The path that a one-line file such as `.git` or `commondir` holds.
pub(super) fn pointer(machine: &Machine, file: &str, base: &str) -> Option<String> {
    let text = machine.read_text(file, MAX_GIT_FILE).ok()?;
    let target = text.strip_prefix("gitdir:").unwrap_or(&text).trim();
    Some(path::absolute(base, &path::portable(target)))
}
