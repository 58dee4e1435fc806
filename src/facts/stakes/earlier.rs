//! What the steps before a git command may have changed, which the disk doesn't show yet.

use super::deed::{Deed, Paths};
use super::git::Git;
use super::kinds;
use super::loss::Doubt;
use super::tally::Counted;
use crate::path;
use crate::words::listed;
use crate::words::stakes::{GIT_LOOKERS, LOOKERS};

#[derive(Default)]
pub struct Earlier<'d> {
    /// There may be new work in the working tree or the index.
    files: bool,
    /// `HEAD` may be at another commit.
    head: bool,
    /// A ref may have moved or gone.
    refs: bool,
    /// A stash may have come or gone.
    stashes: bool,
    /// A file may have been written outside this working tree.
    files_elsewhere: bool,
    /// These branches are gone.
    pub deleted: Vec<&'d str>,
}

impl<'d> Earlier<'d> {
    pub fn of(deeds: &'d [Deed], root: &str) -> Self {
        let mut earlier = Self::default();
        let touches = |file: &str| match path::below(root, file) {
            Some(name) => kinds::is_tracked_work(name),
            None => path::below(file, root).is_some(),
        };
        for deed in deeds {
            match deed {
                Deed::Git(git) => earlier.add(git),
                Deed::Runs(program) if listed(LOOKERS, program) => {}
                Deed::Runs(_) | Deed::Unknown => earlier.add_anything(),
                Deed::Edits(Paths { top: file, .. })
                | Deed::Replaces { file, .. }
                | Deed::Copies { to: file, .. }
                | Deed::Moves { to: file, .. } => {
                    earlier.files |= touches(file);
                    earlier.files_elsewhere = true;
                }
                Deed::Removes(paths) => {
                    earlier.files |= path::file_name(&paths.top).starts_with(".git")
                }
                Deed::Nothing | Deed::PartOf(_) | Deed::Reads(_) | Deed::Archives(_) => {}
            }
        }
        earlier
    }

    fn add_anything(&mut self) {
        (self.files, self.head, self.refs) = (true, true, true);
    }

    fn add(&mut self, git: &'d Git) {
        match (git.subcommand.as_str(), git.word(0)) {
            (name, _) if listed(GIT_LOOKERS, name) => {}
            ("fetch" | "remote", word) => {
                self.refs |= git.has("--prune") || git.words.iter().any(|it| it.contains(':'));
                self.refs |= word.is_some_and(|word| listed("remove rm prune rename", word));
            }
            ("push", _) => {
                self.refs |= git.has("--delete --force --force-with-lease --prune --mirror")
                    || git.words.iter().any(|it| it.starts_with([':', '+']))
            }
            ("stash", None | Some("push" | "save")) => self.stashes = true,
            ("stash", Some("list" | "show")) => {}
            ("branch" | "tag" | "reflog", None)
            | ("worktree", Some("list" | "prune" | "remove")) => {}
            ("branch", _)
                if git.has("-D --delete") && !git.has("--remotes") && git.doubt.is_none() =>
            {
                self.deleted.extend(git.words.iter().map(String::as_str));
            }
            // A new branch takes nothing away.
            ("branch", _) if !git.has("-D --delete --force --move -M -C") => {}
            ("restore", _) if !git.has("--staged") => {}
            ("checkout" | "switch", _) if !git.has("-B -C --merge --orphan") => {
                self.head |= git.dashes != Some(0)
            }
            ("reset", None | Some("HEAD")) if git.has("--hard") => {}
            ("reset", _) if git.has("--hard") => (self.head, self.refs) = (true, true),
            ("pull", _) if !git.has("--prune") => self.head = true,
            ("add" | "rm" | "mv" | "restore" | "apply", _) => self.files = true,
            _ => self.add_anything(),
        }
    }

    pub fn kept_files(&self) -> Counted {
        unless(self.files)
    }

    pub fn kept_all_files(&self) -> Counted {
        unless(self.files || self.files_elsewhere)
    }

    pub fn kept_stashes(&self) -> Counted {
        unless(self.stashes || self.refs)
    }

    pub fn kept_head(&self) -> Counted {
        unless(self.head || self.refs)
    }

    pub fn kept_refs(&self) -> Counted {
        unless(self.refs)
    }
}

fn unless(is_changed: bool) -> Counted {
    if is_changed { Err(Doubt::ChangedEarlier) } else { Ok(()) }
}
