//! What the steps of a call change in a repository, which the disk doesn't show yet.

use std::ops::Range;
use std::rc::Rc;

use super::deed::Deed;
use super::git::Git;
use super::kinds;
use super::loss::{Counted, Doubt};
use super::paths::Paths;
use super::saving::{self, Saving};
use crate::path;
use crate::words::listed;
use crate::words::stakes::{GIT_LOOKERS, LOOKERS};
use crate::world::World;
use crate::world::git::{Repository, Status};

/// The first step at which something may happen.
#[derive(Default, Clone, Copy)]
struct First(Option<usize>);

impl First {
    fn note(&mut self, at: usize, happens: bool) {
        self.0 = self.0.or(happens.then_some(at));
    }

    fn is_before(self, at: usize) -> bool {
        self.0.is_some_and(|first| first < at)
    }
}

/// A branch or tag that a step makes, for the steps that run only if it does.
struct NewRef {
    during: Range<usize>,
    name: String,
    start: String,
}

/// All of a call's steps, as one working tree sees them.
#[derive(Default)]
pub struct Timeline {
    /// There may be new work in the working tree or the index.
    files: First,
    /// There may be new work in a file that git doesn't track.
    untracked_files: First,
    /// `HEAD` may be at another commit.
    head: First,
    /// A ref may have moved or gone.
    refs: First,
    /// A stash may have come or gone.
    stashes: First,
    /// A file may have been written outside this working tree.
    files_elsewhere: First,
    /// `HEAD` may be on no branch.
    detached: First,
    /// The steps that stage files.
    adds: Vec<usize>,
    deleted_branches: Vec<(usize, String)>,
    new_refs: Vec<NewRef>,
    savings: Vec<Saving>,
    /// How many of the savings have been ended.
    ended: usize,
}

impl Timeline {
    pub fn of(deeds: &[Deed], repository: &Repository, world: &World) -> Self {
        let (mut line, root) = (Self::default(), &repository.root);
        let touches = |file: &str| match path::below(root, file) {
            Some(name) => kinds::is_tracked_work(name),
            None => path::below(file, root).is_some(),
        };
        let is_untracked = |file: &str| {
            let named = path::below(root, file).zip(repository.work_tree(world));
            named.is_some_and(|(name, work_tree)| !work_tree.tracks(name))
        };
        for (at, deed) in deeds.iter().enumerate() {
            match deed {
                Deed::Git(git) => {
                    line.add(at, git);
                    let is_kept = git.subcommand != "commit" || !line.detached.is_before(at);
                    let made = is_kept.then(|| saving::of(at, git, repository, world));
                    line.savings.extend(made.flatten());
                }
                Deed::Runs(program) if listed(LOOKERS, program) => {}
                Deed::Runs(_) | Deed::Unknown => line.add_anything(at),
                Deed::Replaces(file) if is_untracked(file) && line.adds.is_empty() => {
                    line.untracked_files.note(at, touches(file));
                    line.files_elsewhere.note(at, true);
                }
                Deed::Edits(Paths { top: file, .. })
                | Deed::Replaces(file)
                | Deed::Copies { to: file, .. }
                | Deed::Moves { to: file, .. } => {
                    line.files.note(at, touches(file));
                    line.files_elsewhere.note(at, true);
                }
                Deed::Removes(paths) => {
                    line.files.note(at, path::file_name(&paths.top).starts_with(".git"))
                }
                Deed::Nothing | Deed::PartOf(_) | Deed::Reads { .. } | Deed::Archives(_) => {}
            }
        }
        line
    }

    fn add_anything(&mut self, at: usize) {
        for first in [&mut self.files, &mut self.head, &mut self.refs] {
            first.note(at, true);
        }
    }

    /// From here on, what git was given to keep may be gone.
    fn end_savings(&mut self, at: usize) {
        for saving in &mut self.savings[self.ended..] {
            saving.during.end = saving.during.end.min(at);
        }
        self.ended = self.savings.len();
    }

    fn add(&mut self, at: usize, git: &Git) {
        match (git.subcommand.as_str(), git.word(0)) {
            (name, _) if listed(GIT_LOOKERS, name) => {}
            ("fetch" | "remote", word) => {
                let removes = word.is_some_and(|word| listed("remove rm prune rename", word));
                let names_local = git.words.iter().any(|it| it.contains(':'));
                self.refs.note(at, removes || names_local || git.has("--prune"));
            }
            ("push", _) => {
                let overwrites = git.has("--delete --force --force-with-lease --prune --mirror")
                    || git.words.iter().any(|it| it.starts_with([':', '+']));
                self.refs.note(at, overwrites);
            }
            ("stash", _) if git.stashed_paths().is_some() => self.stashes.note(at, true),
            ("stash", Some("list" | "show")) => {}
            ("branch" | "tag" | "reflog", None)
            | ("worktree", Some("list" | "prune" | "remove")) => {}
            ("branch", _)
                if git.has("-D --delete") && !git.has("--remotes") && git.doubt.is_none() =>
            {
                self.deleted_branches.extend(git.words.iter().map(|name| (at, name.clone())));
            }
            // A new branch takes nothing away.
            ("branch" | "tag", _) if !git.has("-D --delete --force --move -M -C") => {
                let is_plain = git.doubt.is_none()
                    && !git
                        .has("--list --copy --remotes --all --points-at --merged --no-merged -u");
                if is_plain && !self.head.is_before(at) && !self.refs.is_before(at) {
                    let (name, start) =
                        (git.words[0].clone(), git.word(1).unwrap_or("HEAD").to_owned());
                    self.new_refs.push(NewRef { during: at + 1..git.guards_until, name, start });
                }
            }
            ("restore", _) if !git.has("--staged") => {}
            ("checkout" | "switch", _) if !git.has("-B -C --merge --orphan") => {
                self.head.note(at, git.dashes != Some(0));
                self.detached.note(at, git.dashes != Some(0) && !git.has("-b -c"));
            }
            ("reset", None | Some("HEAD")) if git.has("--hard") => {}
            ("reset", _) if git.has("--hard") => self.refs.note(at, true),
            ("commit", _) => {
                self.refs.note(at, true);
                // The next switch may leave this commit behind.
                self.files.note(at, self.detached.is_before(at));
            }
            ("pull", _) if !git.has("--prune") => self.head.note(at, true),
            ("add" | "stage", _) => self.adds.push(at),
            ("rm" | "mv" | "restore" | "apply", _) => {
                self.files.note(at, true);
                self.end_savings(at);
            }
            _ => {
                self.add_anything(at);
                self.end_savings(at);
            }
        }
    }
}

/// The steps before one of them.
#[derive(Default)]
pub struct Earlier {
    pub timeline: Rc<Timeline>,
    pub at: usize,
}

impl Earlier {
    fn savings(&self) -> impl Iterator<Item = &Saving> {
        self.timeline.savings.iter().filter(|saving| saving.during.contains(&self.at))
    }

    /// Whether git has been given the text that a file has on disk. It is named from the root.
    pub fn saved(&self, file: &str, status: Status, is_text: impl Fn() -> bool) -> bool {
        self.savings().any(|saving| saving.takes(file, status) && (!saving.is_patch || is_text()))
    }

    /// Whether what is staged has gone into a commit or a stash since a step.
    fn committed_index(&self, since: usize) -> bool {
        self.savings().any(|saving| saving.takes_index && saving.during.start > since)
    }

    /// Whether what is staged now has.
    pub fn saved_index(&self) -> bool {
        self.committed_index(0)
    }

    pub fn deleted_branches(&self) -> impl Iterator<Item = &str> {
        let before = self.timeline.deleted_branches.iter().take_while(|(at, _)| *at < self.at);
        before.map(|(_, name)| name.as_str())
    }

    /// The revisions at which branches or tags have been made, with their names.
    pub fn new_refs(&self) -> impl Iterator<Item = (&str, &str)> {
        let made = self.timeline.new_refs.iter().filter(|it| it.during.contains(&self.at));
        made.map(|it| (&*it.name, &*it.start))
    }

    fn unless(&self, changes: &[First]) -> Counted {
        let is_changed = changes.iter().any(|first| first.is_before(self.at));
        if is_changed { Err(Doubt::ChangedEarlier) } else { Ok(()) }
    }

    pub fn kept_files(&self) -> Counted {
        let adds = &self.timeline.adds;
        let last_add = adds[..adds.partition_point(|at| *at < self.at)].last();
        let staged = last_add.filter(|at| !self.committed_index(**at));
        self.unless(&[self.timeline.files, First(staged.copied())])
    }

    pub fn kept_untracked_files(&self) -> Counted {
        self.kept_files().and(self.unless(&[self.timeline.untracked_files]))
    }

    pub fn kept_all_files(&self) -> Counted {
        self.kept_files().and(self.unless(&[self.timeline.files_elsewhere]))
    }

    pub fn kept_stashes(&self) -> Counted {
        self.unless(&[self.timeline.stashes, self.timeline.refs])
    }

    pub fn kept_head(&self) -> Counted {
        self.unless(&[self.timeline.head, self.timeline.refs])
    }

    pub fn kept_refs(&self) -> Counted {
        self.unless(&[self.timeline.refs])
    }
}
