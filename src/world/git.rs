//! What git would say, read from its files. Starting git would cost more than a decision, and would
//! let a repository's configuration run code.

mod attributes;
mod changes;
mod config;
mod history;
mod ignore;
mod intake;
mod pathspec;
mod push;
mod refs;
mod reftable;
mod revision;
mod survey;
mod work_tree;

use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;

pub use gix_hash::ObjectId;

pub use self::changes::{Picked, Side};
pub use self::config::Config;
pub use self::history::History;
pub use self::ignore::Ignores;
pub use self::intake::{Intake, Taken};
pub use self::pathspec::Pathspec;
use self::refs::Pointer;
pub use self::survey::{Found, Scope, Status, Survey};
pub use self::work_tree::WorkTree;
use super::{Entry, World, remembered};
use crate::path;

const MAX_GIT_FILE: usize = 1 << 20;
const MAX_WORKTREES: usize = 1000;

/// One working tree of a git repository.
pub struct Repository {
    pub root: String,
    git_dir: String,
    /// The folder that all of the repository's working trees share.
    pub(super) common_dir: String,
    worktrees: OnceCell<Vec<String>>,
    work_tree: OnceCell<Option<WorkTree>>,
    history: OnceCell<Option<History>>,
}

impl World {
    /// The working tree that holds `folder`.
    pub(crate) fn repository(&self, folder: &str) -> Option<Rc<Repository>> {
        remembered(&self.repositories, folder, || {
            let mut roots = path::ancestors(folder).filter(|root| root.len() <= super::MAX_PATH);
            roots.find_map(|root| Repository::at(root, self)).map(Rc::new)
        })
    }
}

impl Repository {
    fn at(root: &str, world: &World) -> Option<Self> {
        let dot_git = path::join(root, ".git");
        let (git_dir, common_dir) = match world.entry(&dot_git) {
            Entry::Missing | Entry::Special => return None,
            Entry::Folder => (dot_git.clone(), dot_git),
            Entry::File | Entry::Link(_) => {
                let git_dir = pointer(world, &dot_git, root).unwrap_or(dot_git);
                let common = pointer(world, &path::join(&git_dir, "commondir"), &git_dir);
                (git_dir.clone(), common.unwrap_or(git_dir))
            }
        };
        let (worktrees, work_tree, history) = Default::default();
        Some(Self { root: root.to_owned(), git_dir, common_dir, worktrees, work_tree, history })
    }

    /// The checked-out branch: empty when `HEAD` is detached, `None` when it can't be read.
    pub fn branch(&self, world: &World) -> Option<String> {
        let head = world.read_text(&path::join(&self.git_dir, "HEAD"), MAX_GIT_FILE).ok()?;
        let name = match head.trim().strip_prefix("ref: ") {
            Some(reftable::PLACEHOLDER) => {
                match reftable::read(world, &self.git_dir)?.remove("HEAD")? {
                    Pointer::Name(name) => name,
                    Pointer::Id(_) => String::new(),
                }
            }
            name => name.unwrap_or_default().to_owned(),
        };
        Some(name.strip_prefix("refs/heads/").unwrap_or_default().to_owned())
    }

    /// The URL of `origin`, as `git clone` and `git remote` write it. Every record names it, so this
    /// reads one line and not the whole configuration.
    pub fn origin(&self, world: &World) -> Option<String> {
        let text = world.read_text(&path::join(&self.common_dir, "config"), MAX_GIT_FILE).ok()?;
        let lines = text.lines().map(str::trim).skip_while(|line| *line != r#"[remote "origin"]"#);
        let mut settings = lines.skip(1).take_while(|line| !line.starts_with('['));
        let url =
            settings.find_map(|line| line.strip_prefix("url")?.trim_start().strip_prefix('='))?;
        Some(url.trim().trim_matches('"').to_owned())
    }

    /// Whether its history is kept inside its own `.git`, unlike a submodule's or a linked tree's.
    pub fn holds_history(&self) -> bool {
        path::below(&self.root, &self.common_dir).is_some()
    }

    /// The index and the ignore rules.
    pub fn work_tree(&self, world: &World) -> Option<&WorkTree> {
        self.work_tree.get_or_init(|| WorkTree::open(self, world)).as_ref()
    }

    /// The refs and objects.
    pub fn history(&self, world: &World) -> Option<&History> {
        self.history.get_or_init(|| History::open(self, world)).as_ref()
    }

    pub fn config(&self, world: &World) -> Option<Rc<Config>> {
        world.git_config(&self.root, &|name| world.var(name), &[])
    }

    /// The user's list of files to ignore, and then the repository's own.
    pub fn exclude_files(&self, world: &World) -> Option<[String; 2]> {
        let users = self.config(world)?.users_file("core.excludesFile", "git/ignore", self, world);
        Some([users, path::join(&self.common_dir, "info/exclude")])
    }

    /// The root of the main working tree, if this is a linked one.
    pub fn main_root(&self) -> Option<&str> {
        self.common_dir.strip_suffix("/.git").filter(|_| self.git_dir != self.common_dir)
    }

    /// The roots of the repository's other working trees.
    pub fn other_roots(&self, world: &World) -> &[String] {
        self.worktrees.get_or_init(|| {
            let registry = path::join(&self.common_dir, "worktrees");
            let linked = world.list(&registry).take(MAX_WORKTREES).filter_map(|name| {
                let folder = path::join(&registry, &name);
                let dot_git = pointer(world, &path::join(&folder, "gitdir"), &folder)?;
                Some(dot_git.strip_suffix("/.git")?.to_owned())
            });
            let all = linked.chain(self.main_root().map(str::to_owned));
            all.filter(|root| *root != self.root).collect()
        })
    }
}

/// Whether gitoxide, which opens its files in the usual way, would wait for ever on one.
fn is_pipe(folder: impl AsRef<Path>, name: &str) -> bool {
    folder.as_ref().join(name).metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// A list such as `.gitignore`, for the threads that can't ask the world.
fn read_small(file: &str) -> Option<Vec<u8>> {
    super::read(file, MAX_GIT_FILE).ok()
}

/// The path that a one-line file such as `.git` or `commondir` holds.
fn pointer(world: &World, file: &str, base: &str) -> Option<String> {
    let text = world.read_text(file, MAX_GIT_FILE).ok()?;
    let target = text.strip_prefix("gitdir:").unwrap_or(&text).trim();
    Some(path::absolute(base, &path::portable(target)))
}
