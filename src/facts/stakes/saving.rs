//! What `git add`, `git commit` and `git stash` give git to keep, for the later steps of their call.

use std::ops::Range;

use super::git::Git;
use crate::world::World;
use crate::world::git::{Pathspec, Repository, Status};

pub struct Saving {
    /// The steps that can count on it.
    pub during: Range<usize>,
    /// Whether all that is staged goes into a commit or a stash.
    pub takes_index: bool,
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
        _ => return None,
    };
    let is_here = git.repository(world).is_ok_and(|own| own.root == repository.root);
    let work_tree = is_here.then(|| repository.work_tree(world)).flatten()?;
    let has_head = || repository.history(world).is_some_and(|it| it.revision("HEAD").is_some());
    // A hook may refuse a commit, and one path that isn't there fails any of them.
    let must_succeed = git.order.is_certain
        && words.iter().all(|word| word == ".")
        && match git.subcommand.as_str() {
            "commit" => false,
            "stash" => work_tree.can_be_stashed() && has_head(),
            _ => true,
        };
    (!work_tree.overlooks_files()).then_some(Saving {
        during: at + 1..if must_succeed { usize::MAX } else { git.order.guards_until },
        takes_index: matches!(&*git.subcommand, "commit" | "stash")
            && !git.has("--only")
            && words.is_empty(),
        paths: match words {
            [] => Pathspec::everything(),
            _ => git.pathspec(words, repository).ok()?,
        },
        farthest,
    })
}
