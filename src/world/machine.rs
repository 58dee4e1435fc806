//! The files and the environment, before anything is known of git.

use std::cell::{Ref, RefCell};
use std::fs::{self, File, FileType};
use std::io;
use std::rc::Rc;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::aliases;
use super::file::{decode, open, read};
use super::listing::{Listing, Listings, name_of};
use super::memory::remembered;
use crate::path;

/// Stands in when `HOME` is unset: `~` still has a meaning, and nothing can be created there.
const NO_HOME: &str = if cfg!(windows) { "/?/~" } else { "/dev/null/~" };
/// On Windows only Git Bash sets `HOME`, and the hosts keep their settings in the profile.
const HOME_VARIABLES: &[&str] = if cfg!(windows) { &["USERPROFILE", "HOME"] } else { &["HOME"] };
const TEMP_VARIABLES: &[&str] =
    if cfg!(windows) { &["TMPDIR", "TMP", "TEMP"] } else { &["TMPDIR"] };
pub const MAX_SYMLINKS: usize = 40;
pub(super) const MAX_PATH: usize = 4096;

/// What is at a path, without following a final symlink.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Entry {
    Missing,
    Folder,
    File,
    Link(Rc<str>),
    /// A device, socket or FIFO.
    Special,
}

pub struct Machine {
    home: String,
    overrides: Vec<(String, String)>,
    is_isolated: bool,
    entries: RefCell<HashMap<String, Entry>>,
    /// The paths that could not be looked at. They count as missing.
    unreachable: RefCell<HashSet<String>>,
    listings: RefCell<Listings>,
}

impl Default for Machine {
    fn default() -> Self {
        let home = HOME_VARIABLES.iter().find_map(|name| std::env::var(name).ok());
        Self {
            home: absolute_folder(home).unwrap_or_else(|| NO_HOME.to_owned()),
            overrides: Vec::new(),
            is_isolated: false,
            entries: RefCell::default(),
            unreachable: RefCell::default(),
            listings: RefCell::default(),
        }
    }
}

impl Machine {
    pub(super) fn set_var(&mut self, name: &str, value: &str) {
        if name == "HOME" {
            self.home = path::normalize(&path::portable(value));
        }
        self.overrides.push((name.to_owned(), value.to_owned()));
    }

    /// Forgets the variables that the process inherited.
    pub(super) fn isolate(&mut self) {
        self.is_isolated = true;
    }

    pub(crate) fn var(&self, name: &str) -> Option<String> {
        let is_named = |key: &str| key == name || (cfg!(windows) && key.eq_ignore_ascii_case(name));
        let set = self.overrides.iter().rev().find(|(key, _)| is_named(key));
        set.map(|(_, value)| value.clone())
            .or_else(|| std::env::var(name).ok().filter(|_| !self.is_isolated))
    }

    pub(crate) fn vars(&self) -> Vec<(String, String)> {
        let inherited = std::env::vars_os().filter(|_| !self.is_isolated);
        let lossy = |text: std::ffi::OsString| text.to_string_lossy().into_owned();
        let inherited = inherited.map(|(name, value)| (lossy(name), lossy(value)));
        inherited.chain(self.overrides.iter().cloned()).collect()
    }

    /// The size of a regular file.
    pub(crate) fn size(&self, path: &str) -> Option<u64> {
        let found = self.reach(path).and_then(fs::metadata).ok();
        found.filter(fs::Metadata::is_file).map(|found| found.len())
    }

    /// The path, if looking at it touches no network.
    pub(super) fn reach<'p>(&self, path: &'p str) -> io::Result<&'p str> {
        let in_use = || {
            let project = self.folder_var("CLAUDE_PROJECT_DIR");
            project.into_iter().chain(self.current_dir()).chain([self.home.clone()]).collect()
        };
        match aliases::is_on_foreign_share(path, in_use) {
            true => Err(io::Error::other("it is on a network share")),
            false => Ok(path),
        }
    }

    /// A variable that names a folder. Relative values are ignored, as the XDG standard says.
    pub(crate) fn folder_var(&self, name: &str) -> Option<String> {
        absolute_folder(self.var(name))
    }

    pub(crate) fn home(&self) -> &str {
        &self.home
    }

    pub(crate) fn current_dir(&self) -> io::Result<String> {
        Ok(path::portable(&std::env::current_dir()?.to_string_lossy()).into_owned())
    }

    pub(crate) fn temp_dir(&self) -> String {
        let named = TEMP_VARIABLES.iter().find_map(|name| self.folder_var(name));
        named.unwrap_or_else(|| match cfg!(windows) {
            true => path::join(&self.home, "AppData/Local/Temp"),
            false => "/tmp".to_owned(),
        })
    }

    pub(crate) fn config_home(&self) -> String {
        self.folder_var("XDG_CONFIG_HOME").unwrap_or_else(|| path::join(&self.home, ".config"))
    }

    /// Where the decision records live.
    pub(crate) fn state_dir(&self) -> String {
        self.own_dir("XDG_STATE_HOME", ".local/state")
    }

    pub(crate) fn cache_dir(&self) -> String {
        self.own_dir("XDG_CACHE_HOME", ".cache")
    }

    fn own_dir(&self, variable: &str, default: &str) -> String {
        let base = self.folder_var(variable).unwrap_or_else(|| path::join(&self.home, default));
        path::join(&base, "demur")
    }

    pub(crate) fn own_binary(&self) -> Option<String> {
        static PATH: LazyLock<Option<String>> = LazyLock::new(|| {
            Some(path::portable(std::env::current_exe().ok()?.to_str()?).into_owned())
        });
        PATH.clone()
    }

    pub(crate) fn entry(&self, path: &str) -> Entry {
        // The system would refuse it, and remembering each of its ancestors would fill the memory.
        if path.len() > MAX_PATH {
            return Entry::Missing;
        }
        remembered(&self.entries, path, || match self.reach(path).and_then(fs::symlink_metadata) {
            Err(error) => {
                use io::ErrorKind::{InvalidFilename, InvalidInput, NotADirectory, NotFound};
                if ![NotFound, NotADirectory, InvalidFilename, InvalidInput].contains(&error.kind())
                {
                    self.unreachable.borrow_mut().insert(path.to_owned());
                }
                Entry::Missing
            }
            Ok(found) if found.is_dir() => Entry::Folder,
            Ok(found) if found.is_file() => Entry::File,
            Ok(_) => fs::read_link(path).map_or(Entry::Special, |target| {
                Entry::Link(path::portable(&target.to_string_lossy()).into())
            }),
        })
    }

    /// Whether nothing is at a path, as opposed to its being out of this user's reach.
    pub(crate) fn is_absent(&self, path: &str) -> bool {
        self.entry(path) == Entry::Missing && !self.unreachable.borrow().contains(path)
    }

    /// What is at a path once every symlink is followed.
    pub(crate) fn target(&self, path: &str) -> Entry {
        self.entry(&self.resolve(path))
    }

    /// An absolute path with its symlinks followed, as far as it exists.
    pub(crate) fn resolve(&self, path: &str) -> String {
        self.resolve_with(path, &|_| None)
    }

    /// Like [`Self::resolve`], where `planned` knows of links that are not on disk yet.
    pub(crate) fn resolve_with(
        &self,
        path: &str,
        planned: &dyn Fn(&str) -> Option<Rc<str>>,
    ) -> String {
        let mut real = String::with_capacity(path.len());
        self.follow(&mut real, path, planned, &mut { MAX_SYMLINKS });
        path::finish(real)
    }

    fn follow(
        &self,
        real: &mut String,
        path: &str,
        planned: &dyn Fn(&str) -> Option<Rc<str>>,
        links_left: &mut usize,
    ) {
        let mut on_disk = true;
        let root = path::root(path);
        real.push_str(root);
        for part in path::components(&path[root.len()..]) {
            path::step(real, part);
            on_disk |= part == "..";
            // Links under these name the hook's own process, not the command's.
            let is_own = real.starts_with("/proc/")
                || real.starts_with("/dev/fd")
                || real.starts_with("/dev/std");
            if is_own || real.len() > MAX_PATH {
                continue;
            }
            let entry =
                match planned(real).or_else(|| aliases::mounted_from(real, || self.temp_dir())) {
                    Some(target) => Entry::Link(target),
                    None if on_disk => self.entry(real),
                    None => Entry::Missing,
                };
            on_disk = entry != Entry::Missing;
            if matches!(entry, Entry::File | Entry::Folder)
                && let Some(name) = aliases::long_name(real)
            {
                path::step(real, "..");
                path::step(real, &name);
            }
            if let (Entry::Link(target), 1..) = (entry, *links_left) {
                *links_left -= 1;
                if path::is_absolute(&target) {
                    real.clear()
                } else {
                    path::step(real, "..")
                }
                self.follow(real, &target, planned, links_left);
            }
        }
    }

    /// Whether the file system at `path` takes `README` and `readme` for one name.
    pub(crate) fn folds_case(&self, path: &str) -> bool {
        if cfg!(windows) {
            return true;
        }
        let has_letters =
            |path: &&str| path::file_name(path).contains(|c: char| c.is_ascii_alphabetic());
        let exists = |path: &&str| self.entry(path) != Entry::Missing;
        let Some(probe) = path::ancestors(path).filter(has_letters).find(exists) else {
            return false;
        };
        let (folder, name) = (path::parent(probe).unwrap_or("/"), path::file_name(probe));
        let upper = name.to_ascii_uppercase();
        let other = if upper == name { name.to_ascii_lowercase() } else { upper };
        exists(&path::join(folder, &other).as_str())
            && self.list(folder).filter(|listed| listed == name || *listed == other).count() < 2
    }

    /// The names in a folder, read as they are asked for. A folder that can't be read is empty.
    pub(crate) fn list(&self, folder: &str) -> impl Iterator<Item = String> + use<> {
        let entries = self.reach(folder).and_then(fs::read_dir).into_iter().flatten().flatten();
        entries.map(|entry| name_of(&entry))
    }

    /// All of them, with what each is.
    pub(crate) fn listing(&self, folder: &str) -> Listing {
        self.reach(folder).ok().and_then(|it| self.list_all(&[it]).pop()).unwrap_or_default()
    }

    /// The same, one by one.
    pub(crate) fn list_kinds(
        &self,
        folder: &str,
    ) -> impl Iterator<Item = (String, FileType)> + use<> {
        let names = self.listing(folder);
        (0..names.len()).map(move |at| names[at].clone())
    }

    /// The same for many folders at once.
    pub(super) fn list_all(&self, folders: &[&str]) -> Vec<Listing> {
        self.listings.borrow_mut().of_all(folders)
    }

    /// The folders that have been listed so far.
    pub(crate) fn listed(&self) -> Ref<'_, Listings> {
        self.listings.borrow()
    }

    /// See [`open`].
    pub(crate) fn open(&self, path: &str) -> io::Result<(File, u64)> {
        open(self.reach(path)?)
    }

    /// See [`read`].
    pub(crate) fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        read(self.reach(path)?, limit)
    }

    /// A regular file's text, by [`decode`].
    pub(crate) fn read_text(&self, path: &str, limit: usize) -> io::Result<String> {
        Ok(decode(&self.read(path, limit)?).into_owned())
    }
}

fn absolute_folder(value: Option<String>) -> Option<String> {
    let value = value?;
    let value = path::portable(&value);
    path::is_absolute(&value).then(|| path::normalize(&value))
}
