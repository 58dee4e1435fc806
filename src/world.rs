//! The one door to files, git and the environment.

mod aliases;
mod archive;
mod dotfiles;
pub mod git;
mod hosts;
mod listing;
pub mod search;
mod stamp;

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::rc::Rc;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

pub use self::archive::Member;
pub use self::git::Repository;
pub use self::stamp::{Stamp, create_private_folder};
use crate::path;

/// Stands in when `HOME` is unset: `~` still has a meaning, and nothing can be created there.
const NO_HOME: &str = if cfg!(windows) { "/?/~" } else { "/dev/null/~" };
/// On Windows only Git Bash sets `HOME`, and the hosts keep their settings in the profile.
const HOME_VARIABLES: &[&str] = if cfg!(windows) { &["USERPROFILE", "HOME"] } else { &["HOME"] };
const TEMP_VARIABLES: &[&str] =
    if cfg!(windows) { &["TMPDIR", "TMP", "TEMP"] } else { &["TMPDIR"] };
pub const MAX_SYMLINKS: usize = 40;
const MAX_PATH: usize = 4096;
/// Keeps a long replay's memory flat.
const MAX_REMEMBERED: usize = 50_000;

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

/// The machine that a call is judged on: its files, git repositories and environment.
///
/// It remembers what it has seen on disk, so make a new one when files may have changed.
pub struct World {
    home: String,
    overrides: Vec<(String, String)>,
    is_isolated: bool,
    entries: RefCell<HashMap<String, Entry>>,
    /// The paths that could not be looked at. They count as missing.
    unreachable: RefCell<HashSet<String>>,
    repositories: RefCell<HashMap<String, Option<Rc<Repository>>>>,
    configs: RefCell<HashMap<String, Option<Rc<git::Config>>>>,
    listings: RefCell<listing::Listings>,
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// This process's view of the machine.
    pub fn new() -> Self {
        let home = HOME_VARIABLES.iter().find_map(|name| std::env::var(name).ok());
        Self {
            home: absolute_folder(home).unwrap_or_else(|| NO_HOME.to_owned()),
            overrides: Vec::new(),
            is_isolated: false,
            entries: RefCell::default(),
            unreachable: RefCell::default(),
            repositories: RefCell::default(),
            configs: RefCell::default(),
            listings: RefCell::default(),
        }
    }

    /// The same machine with one environment variable set.
    #[must_use]
    pub fn with_var(mut self, name: &str, value: &str) -> Self {
        if name == "HOME" {
            self.home = path::normalize(&path::portable(value));
        }
        self.overrides.push((name.to_owned(), value.to_owned()));
        self
    }

    /// The same machine with no variables but those that [`Self::with_var`] sets.
    #[must_use]
    pub fn isolated(self) -> Self {
        Self { is_isolated: true, ..self }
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
    fn reach<'p>(&self, path: &'p str) -> io::Result<&'p str> {
        match self.is_on_foreign_share(path) {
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

    /// The root of the repository that holds `folder`, else `folder` itself.
    pub(crate) fn project_root(&self, folder: &str) -> String {
        self.repository(folder).map_or_else(|| folder.to_owned(), |found| found.root.clone())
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
            let entry = match planned(real).or_else(|| self.mounted_from(real)) {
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

/// Opens a regular file. A FIFO or device is an error, never a wait.
fn open(path: &str) -> io::Result<(File, u64)> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        libc::O_NONBLOCK | libc::O_NOCTTY,
    );
    let file = options.read(true).open(path)?;
    let found = file.metadata()?;
    if !found.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    Ok((file, found.len()))
}

/// A regular file's bytes, if there are at most `limit`.
fn read(path: &str, limit: usize) -> io::Result<Vec<u8>> {
    let (file, size) = open(path)?;
    if size > limit as u64 {
        let cause = format!("it is larger than {limit} bytes");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Text as editors save it: UTF-8, or what its byte-order mark says.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    // encoding_rs asks the processor for its features, which in a virtual machine takes 25 µs.
    match str::from_utf8(bytes) {
        Ok(text) => text.strip_prefix('\u{feff}').unwrap_or(text).into(),
        Err(_) => encoding_rs::UTF_8.decode(bytes).0,
    }
}

fn absolute_folder(value: Option<String>) -> Option<String> {
    let value = value?;
    let value = path::portable(&value);
    path::is_absolute(&value).then(|| path::normalize(&value))
}

fn remembered<T: Clone>(
    memory: &RefCell<HashMap<String, T>>,
    key: &str,
    find: impl FnOnce() -> T,
) -> T {
    if let Some(known) = memory.borrow().get(key) {
        return known.clone();
    }
    let found = find();
    let mut memory = memory.borrow_mut();
    if memory.len() >= MAX_REMEMBERED {
        memory.clear();
    }
    memory.insert(key.to_owned(), found.clone());
    found
}
