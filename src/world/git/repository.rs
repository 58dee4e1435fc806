//! A working tree, whose parts are each opened when first needed.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;

use super::config::{Config, Configs, Variables};
use super::layout::{Layout, MAX_GIT_FILE, pointer};
use super::{History, WorkTree, refs};
use crate::path;
use crate::world::Machine;
use crate::world::machine::MAX_PATH;
use crate::world::memory::remembered;

const MAX_WORKTREES: usize = 1000;

/// Those that have been found so far.
#[derive(Default)]
pub struct Repositories {
    by_folder: RefCell<HashMap<String, Option<Rc<Repository>>>>,
    by_root: RefCell<HashMap<String, Rc<Repository>>>,
    configs: Rc<Configs>,
}

impl Repositories {
    pub fn around(&self, folder: &str, machine: &Machine) -> Option<Rc<Repository>> {
        remembered(&self.by_folder, folder, || {
            let mut roots = path::ancestors(folder).filter(|root| root.len() <= MAX_PATH);
            let (root, layout) = roots.find_map(|root| Some((root, Layout::at(root, machine)?)))?;
            let open = || Rc::new(Repository::new(root, layout, self.configs.clone()));
            Some(remembered(&self.by_root, root, open))
        })
    }

    pub fn config(
        &self,
        folder: &str,
        var: Variables<'_>,
        given: &[(String, String)],
        machine: &Machine,
    ) -> Option<Rc<Config>> {
        let repository = self.around(folder, machine);
        self.configs.get(folder, repository.as_ref().map(|it| &it.layout), var, given, machine)
    }
}

/// One working tree of a git repository.
pub struct Repository {
    pub root: String,
    layout: Layout,
    configs: Rc<Configs>,
    worktrees: OnceCell<Vec<String>>,
    work_tree: OnceCell<Option<WorkTree>>,
    history: OnceCell<Option<History>>,
}

impl Repository {
    fn new(root: &str, layout: Layout, configs: Rc<Configs>) -> Self {
        let (worktrees, work_tree, history) = Default::default();
        Self { root: root.to_owned(), layout, configs, worktrees, work_tree, history }
    }

    /// The checked-out branch: empty when `HEAD` is detached, `None` when it can't be read.
    pub fn branch(&self, machine: &Machine) -> Option<String> {
        refs::branch(&self.layout, machine)
    }

    /// The URL of `origin`, as `git clone` and `git remote` write it. Every record names it, so this
    /// reads one line and not the whole configuration.
    pub fn origin(&self, machine: &Machine) -> Option<String> {
        let text =
            machine.read_text(&path::join(&self.layout.common_dir, "config"), MAX_GIT_FILE).ok()?;
        let lines = text.lines().map(str::trim).skip_while(|line| *line != r#"[remote "origin"]"#);
        let mut settings = lines.skip(1).take_while(|line| !line.starts_with('['));
        let url =
            settings.find_map(|line| line.strip_prefix("url")?.trim_start().strip_prefix('='))?;
        Some(url.trim().trim_matches('"').to_owned())
    }

    /// Whether its history is kept inside its own `.git`, unlike a submodule's or a linked tree's.
    pub fn holds_history(&self) -> bool {
        path::below(&self.root, &self.layout.common_dir).is_some()
    }

    /// The index and the ignore rules.
    pub fn work_tree(&self, machine: &Machine) -> Option<&WorkTree> {
        let open = || {
            let excludes = self.exclude_files(machine)?;
            WorkTree::open(&self.root, &self.layout, &*self.config(machine)?, &excludes, machine)
        };
        self.work_tree.get_or_init(open).as_ref()
    }

    /// The refs and objects.
    pub fn history(&self, machine: &Machine) -> Option<&History> {
        self.history
            .get_or_init(|| History::open(&self.layout, self.config(machine)?, machine))
            .as_ref()
    }

    pub fn config(&self, machine: &Machine) -> Option<Rc<Config>> {
        self.configs.get(&self.root, Some(&self.layout), &|name| machine.var(name), &[], machine)
    }

    /// The user's list of files to ignore, and then the repository's own.
    pub fn exclude_files(&self, machine: &Machine) -> Option<[String; 2]> {
        let users = self.config(machine)?.users_file(
            "core.excludesFile",
            "git/ignore",
            &self.root,
            machine,
        );
        Some([users, path::join(&self.layout.common_dir, "info/exclude")])
    }

    /// The root of the main working tree, if this is a linked one.
    pub fn main_root(&self) -> Option<&str> {
        self.layout
            .common_dir
            .strip_suffix("/.git")
            .filter(|_| self.layout.git_dir != self.layout.common_dir)
    }

    /// The roots of the repository's other working trees.
    pub fn other_roots(&self, machine: &Machine) -> &[String] {
        self.worktrees.get_or_init(|| {
            let registry = path::join(&self.layout.common_dir, "worktrees");
            let linked = machine.list(&registry).take(MAX_WORKTREES).filter_map(|name| {
                let folder = path::join(&registry, &name);
                let dot_git = pointer(machine, &path::join(&folder, "gitdir"), &folder)?;
                Some(dot_git.strip_suffix("/.git")?.to_owned())
            });
            let all = linked.chain(self.main_root().map(str::to_owned));
            all.filter(|root| *root != self.root).collect()
        })
    }
}
