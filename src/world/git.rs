//! What git would say, read from its files, since starting git costs more than a decision.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Entry, World, remembered};
use crate::path;

pub(super) const MAX_GIT_FILE: usize = 1 << 20;
const MAX_WORKTREES: usize = 1000;
const MAX_INCLUDE_DEPTH: usize = 3;

/// One working tree of a git repository.
#[derive(Debug)]
pub struct Repository {
    pub root: String,
    git_dir: String,
    /// The folder that all of the repository's working trees share.
    pub(super) common_dir: String,
    worktrees: OnceCell<Vec<String>>,
    settings: OnceCell<Vec<(String, String)>>,
}

impl World {
    /// The working tree that holds `folder`.
    pub(crate) fn repository(&self, folder: &str) -> Option<Rc<Repository>> {
        remembered(&self.repositories, folder, || {
            path::ancestors(folder).find_map(|root| Repository::at(root, self)).map(Rc::new)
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
        let (worktrees, settings) = Default::default();
        Some(Self { root: root.to_owned(), git_dir, common_dir, worktrees, settings })
    }

    /// The checked-out branch: empty when `HEAD` is detached, `None` when it can't be read.
    pub fn branch(&self, world: &World) -> Option<String> {
        let head = world.read_text(&path::join(&self.git_dir, "HEAD"), MAX_GIT_FILE).ok()?;
        let branch = head.trim().strip_prefix("ref: refs/heads/").unwrap_or_default();
        // The reftable format keeps this placeholder in HEAD, and the branch in binary tables.
        (branch != ".invalid").then(|| branch.to_owned())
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

impl World {
    /// A setting such as `alias.co`, from the repository at `folder` or else the user's files.
    pub(crate) fn git_setting(&self, folder: &str, key: &str) -> Option<String> {
        let load = |local: Option<String>| {
            let config = self.config_home();
            let user = [path::join(&config, "git/config"), path::join(self.home(), ".gitconfig")];
            let mut settings = Vec::new();
            for file in user.into_iter().chain(local) {
                read_settings(self, &file, 0, &mut settings);
            }
            settings
        };
        let last = |settings: &[(String, String)]| {
            let found = settings.iter().rev().find(|(name, _)| name.eq_ignore_ascii_case(key));
            found.map(|(_, value)| value.clone())
        };
        match self.repository(folder) {
            Some(found) => last(
                found.settings.get_or_init(|| load(Some(path::join(&found.common_dir, "config")))),
            ),
            None => last(&load(None)),
        }
    }
}

/// The path that a one-line file such as `.git` or `commondir` holds.
fn pointer(world: &World, file: &str, base: &str) -> Option<String> {
    let text = world.read_text(file, MAX_GIT_FILE).ok()?;
    let target = text.strip_prefix("gitdir:").unwrap_or(&text).trim();
    Some(path::absolute(base, &path::portable(target)))
}

fn read_settings(world: &World, file: &str, depth: usize, settings: &mut Vec<(String, String)>) {
    let Ok(text) = world.read_text(file, MAX_GIT_FILE) else { return };
    let mut section = String::new();
    let mut includes_left = 8;
    for mut line in text.replace("\\\r\n", "").replace("\\\n", "").lines().map(str::trim) {
        if let Some((header, rest)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) {
            section = header.replacen(" \"", ".", 1).replace('"', "");
            line = rest;
        }
        let Some((name, value)) = line.split_once('=') else { continue };
        let (name, value) = (name.trim(), unquote(value));
        let is_include = section.to_ascii_lowercase().starts_with("include") && name == "path";
        if is_include && depth < MAX_INCLUDE_DEPTH && includes_left > 0 {
            includes_left -= 1;
            let target = path::expand_home(&value, world.home());
            let target = path::join(path::parent(file).unwrap_or("/"), &target);
            read_settings(world, &target, depth + 1, settings);
        } else if section.len() < 256 {
            settings.push((format!("{section}.{name}"), value));
        }
    }
}

fn unquote(value: &str) -> String {
    let (mut text, mut quoted, mut chars) = (String::new(), false, value.chars());
    while let Some(c) = chars.next() {
        match c {
            '"' => quoted = !quoted,
            '#' | ';' if !quoted => break,
            '\\' => text.extend(chars.next().map(|c| match c {
                'n' => '\n',
                't' => '\t',
                other => other,
            })),
            _ => text.push(c),
        }
    }
    text.trim().to_owned()
}
