//! The files that a search visits. Folders are listed on all threads, and picked from on one.

use std::collections::VecDeque;
use std::fs::FileType;
use std::rc::Rc;

use foldhash::HashSet;

use super::pick::{Chooser, Picker};
use super::skip::Skips;
use crate::words::listed;
use crate::words::stakes::GENERATED_FOLDERS;
use crate::world::listing::map_all;
use crate::world::{self, Entry, Repository, World};
use crate::{path, redact};

const FOLDERS_AT_ONCE: usize = 1024;
/// The nearest of the files that git doesn't track are opened, up to this many.
pub const MAX_OPENED: usize = 2000;
const MAX_OPENED_BYTES: usize = 32 << 10;

/// Whether a file matters, given its folder and its name.
pub type Wanted<'a> = &'a dyn Fn(&str, &str) -> bool;

#[derive(Default)]
pub struct Visited {
    /// In order.
    pub suspects: Vec<Suspect>,
    /// Whether there were more files to open than [`MAX_OPENED`].
    pub is_cut_short: bool,
}

pub struct Suspect {
    pub path: String,
    pub is_tracked: bool,
    /// Whether its name is wanted. Otherwise it is a small file with a key or a token in it.
    pub is_named: bool,
}

struct Folder {
    /// As the search names it.
    path: String,
    real: String,
    depth: usize,
    skips: Rc<Skips>,
    repository: Option<Rc<Repository>>,
    /// Whether its files are built or installed, and so are no one's own.
    is_generated: bool,
}

struct Walk<'a> {
    world: &'a World,
    picker: &'a Picker,
    chooser: Chooser<'a>,
    wanted: Wanted<'a>,
    waiting: VecDeque<Folder>,
    /// The folders that links have led to.
    linked: HashSet<String>,
    untracked: Vec<String>,
    named: Vec<Suspect>,
}

impl World {
    /// The files that may hold a secret, of those that a search of `top` from `cwd` visits.
    pub(crate) fn files_visited(
        &self,
        top: &str,
        cwd: &str,
        picker: &Picker,
        wanted: Wanted<'_>,
    ) -> Visited {
        let real = self.resolve(top);
        let top = Folder {
            path: top.to_owned(),
            depth: 0,
            skips: Skips::above(&real, cwd, &picker.ignoring, self).into(),
            repository: self.repository(&real),
            is_generated: false,
            real,
        };
        let (chooser, waiting) = (Chooser::new(picker, cwd), [top].into());
        let (linked, untracked, named) = Default::default();
        let mut walk =
            Walk { world: self, picker, chooser, wanted, waiting, linked, untracked, named };
        while !walk.waiting.is_empty() {
            let count = walk.waiting.len().min(FOLDERS_AT_ONCE);
            let folders: Vec<_> = walk.waiting.drain(..count).collect();
            let paths: Vec<_> = folders.iter().map(|folder| folder.real.as_str()).collect();
            let listings = self.list_all(&paths);
            folders
                .into_iter()
                .zip(listings)
                .for_each(|(folder, names)| walk.visit(folder, &names));
        }
        walk.finish()
    }
}

impl Walk<'_> {
    fn visit(&mut self, mut folder: Folder, names: &[(String, FileType)]) {
        if self.picker.max_depth.is_some_and(|most| folder.depth >= most) {
            return;
        }
        let has = |wanted: &str| names.iter().any(|(name, _)| name == wanted);
        if has(".git") {
            folder.repository = self.world.repository(&folder.real);
        }
        if let Some(own) =
            folder.skips.within(&folder.real, &has, &self.picker.ignoring, self.world)
        {
            folder.skips = own.into();
        }
        let index = folder.repository.as_ref().and_then(|repository| {
            let name = path::below(&repository.root, &folder.real)?;
            Some(repository.work_tree(self.world)?.files_in(name))
        });
        for (name, kind) in names.iter().filter(|(name, _)| name != ".git") {
            if kind.is_dir() {
                self.add_folder(&folder, name, path::join(&folder.real, name));
            } else if kind.is_file() {
                let is_named = (self.wanted)(&folder.path, name);
                let is_tracked = || index.as_ref().is_some_and(|tracks| tracks(name));
                self.add_file(&folder, name, is_named, is_tracked);
            } else if kind.is_symlink() && self.picker.follows_links {
                self.add_link(&folder, name);
            }
        }
    }

    fn takes(&self, folder: &Folder, name: &str, is_folder: bool) -> bool {
        let is_ignored = || folder.skips.verdict(&path::join(&folder.real, name), is_folder);
        self.chooser.takes(&path::join(&folder.path, name), is_folder, is_ignored)
    }

    fn add_folder(&mut self, parent: &Folder, name: &str, real: String) {
        if self.takes(parent, name, true) {
            let is_inside = path::parent(&real) == Some(&parent.real);
            self.waiting.push_back(Folder {
                path: path::join(&parent.path, name),
                depth: parent.depth + 1,
                // The lists above a link speak of other paths.
                skips: if is_inside { parent.skips.clone() } else { Rc::default() },
                repository: if is_inside {
                    parent.repository.clone()
                } else {
                    self.world.repository(&real)
                },
                is_generated: parent.is_generated || listed(GENERATED_FOLDERS, name),
                real,
            });
        }
    }

    fn add_file(
        &mut self,
        folder: &Folder,
        name: &str,
        is_named: bool,
        is_tracked: impl Fn() -> bool,
    ) {
        let may_open =
            || !folder.is_generated && self.untracked.len() <= MAX_OPENED && !is_tracked();
        if (is_named || may_open()) && self.takes(folder, name, false) {
            let path = path::join(&folder.path, name);
            match is_named {
                true => self.named.push(Suspect { path, is_tracked: is_tracked(), is_named }),
                false => self.untracked.push(path),
            }
        }
    }

    fn add_link(&mut self, folder: &Folder, name: &str) {
        let real = self.world.resolve(&path::join(&folder.real, name));
        match self.world.entry(&real) {
            Entry::Folder if self.linked.insert(real.clone()) => {
                self.add_folder(folder, name, real)
            }
            Entry::File => {
                let is_named = (self.wanted)(&folder.path, name)
                    || (self.wanted)(path::parent(&real).unwrap_or("/"), path::file_name(&real));
                self.add_file(folder, name, is_named, || false);
            }
            _ => {}
        }
    }

    fn finish(self) -> Visited {
        let (mut suspects, mut untracked) = (self.named, self.untracked);
        let is_cut_short = untracked.len() > MAX_OPENED;
        untracked.truncate(MAX_OPENED);
        let has_secret = map_all(&untracked, |file| {
            let bytes = world::file::read(file, MAX_OPENED_BYTES).unwrap_or_default();
            let text = world::decode(&bytes);
            !text.contains('\0') && !redact::credentials(&text).is_empty()
        });
        let holders = untracked.into_iter().zip(has_secret).filter(|(_, has_secret)| *has_secret);
        suspects.extend(holders.map(|(path, _)| Suspect {
            path,
            is_tracked: false,
            is_named: false,
        }));
        suspects.sort_unstable_by(|one, other| one.path.cmp(&other.path));
        Visited { suspects, is_cut_short }
    }
}
