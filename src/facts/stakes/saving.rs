//! What `git add`, `commit`, `stash` and `diff > FILE` put somewhere safe, for the later steps of their call.

use std::ops::Range;

use super::git::Git;
use crate::world::World;
use crate::world::git::{Pathspec, Repository, Status};

pub struct Saving {
    /// The steps that run only if it succeeds. A hook may refuse it, or the index be locked.
    pub during: Range<usize>,
    /// Whether all that is staged goes into a commit or a stash.
    pub takes_index: bool,
    /// A patch leaves binary files out.
    pub is_patch: bool,
    paths: Pathspec,
    /// The files on disk that are at most this far from being tracked.
    farthest: Option<Status>,
}

impl Saving {
    pub fn takes(&self, file: &str, status: Status) -> bool {
        Some(status) <= self.farthest && self.paths.matches(file)
    }
}

pub fn of(at: usize, git: &Git, repository: &Repository, world: &World) -> Option<Saving> {
    let stashed = || match (git.has("--all"), git.has("--include-untracked")) {
        (true, _) => Status::Ignored,
        (_, true) => Status::Untracked,
        _ => Status::Tracked,
    };
    let words = &git.words[..];
    let (words, farthest) = match git.subcommand.as_str() {
        _ if git.has("--dry-run --help --patch --intent-to-add") => return None,
        "add" | "stage" if words.is_empty() && !git.has("--all --update") => return None,
        "add" | "stage" if git.has("--update") => (words, Some(Status::Tracked)),
        "add" | "stage" if git.has("--force") => (words, Some(Status::Ignored)),
        "add" | "stage" => (words, Some(Status::Untracked)),
        "commit" => (words, (git.has("--all") || !words.is_empty()).then_some(Status::Tracked)),
        "stash" => (git.stashed_paths()?, Some(stashed())),
        "diff" if git.prints_to_file && git.flags.len() == git.times("--") => {
            (words.strip_prefix(&["HEAD".to_owned()]).unwrap_or(words), Some(Status::Tracked))
        }
        _ => return None,
    };
    let is_here = git.repository(world).is_ok_and(|own| own.root == repository.root);
    let work_tree = is_here.then(|| repository.work_tree(world)).flatten()?;
    (!work_tree.overlooks_files()).then_some(Saving {
        during: at + 1..git.guards_until,
        takes_index: matches!(&*git.subcommand, "commit" | "stash")
            && !git.has("--only")
            && words.is_empty(),
        paths: match words {
            [] => Pathspec::everything(),
            _ => git.pathspec(words, repository).ok()?,
        },
        is_patch: git.subcommand == "diff",
        farthest,
    })
}
