//! The disk as the call would leave it so far: the machine's files, under those that the call makes.

use std::borrow::Cow;
use std::rc::Rc;

use foldhash::HashMap;

use super::action::Place;
use super::budget::MAX_COMMAND_BYTES;
use super::flow::Stream;
use crate::path;
use crate::value::{Node, Text, TextBuf, text};
use crate::world::search::{Picker, Visited};
use crate::world::{Entry, MAX_SYMLINKS, World};

pub struct Files<'a> {
    world: &'a World,
    planned: HashMap<TextBuf, Planned>,
    /// Folders that a download has been unpacked or cloned into, and the node that did it.
    filled: HashMap<TextBuf, Node>,
    /// The names in the folders that globs have listed.
    pub(super) listings: HashMap<TextBuf, Rc<[TextBuf]>>,
    /// The suspect files that each search visits, by its folder, its working folder and its flags.
    pub searched: HashMap<(String, String, Picker), Rc<Visited>>,
    /// The keys and values that `git config` has set.
    pub git_settings: Vec<(TextBuf, TextBuf)>,
}

#[derive(Debug, Clone)]
pub enum Planned {
    Folder,
    Link(TextBuf),
    /// Its content on each path through the code.
    File(Vec<Version>),
}

#[derive(Debug, Clone)]
pub struct Version {
    /// A file on disk whose text comes first.
    pub base: Option<TextBuf>,
    pub added: Rc<Stream>,
}

impl Version {
    pub fn of(content: impl Into<Rc<Stream>>) -> Self {
        Self { base: None, added: content.into() }
    }

    pub fn on_disk(path: TextBuf) -> Self {
        Self { base: Some(path), added: Rc::default() }
    }
}

pub fn is_standard_input(path: &Text) -> bool {
    path.is_any_of(&["-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"])
}

/// A planned file's key, on the systems whose disks usually ignore letter case.
fn folded(path: &Text) -> Option<TextBuf> {
    cfg!(any(windows, target_os = "macos")).then(|| path.map_known(str::to_lowercase))
}

impl<'a> Files<'a> {
    pub(super) fn new(world: &'a World) -> Self {
        let (planned, filled, listings, searched, git_settings) = Default::default();
        Self { world, planned, filled, listings, searched, git_settings }
    }

    pub fn plan(&mut self, real_path: TextBuf, planned: Planned) {
        self.planned.insert(folded(&real_path).unwrap_or(real_path), planned);
    }

    pub fn planned(&self, real_path: &Text) -> Option<&Planned> {
        self.planned.get(folded(real_path).as_deref().unwrap_or(real_path))
    }

    pub fn has_plans(&self) -> bool {
        !self.planned.is_empty()
    }

    /// None for a file that the call hasn't written.
    pub fn versions(&self, real_path: &Text) -> &[Version] {
        if let Some(Planned::File(versions)) = self.planned(real_path) { versions } else { &[] }
    }

    /// The same, to be changed and planned again. An unwritten file is as it is on disk.
    pub(super) fn take_versions(&mut self, real_path: &Text) -> Vec<Version> {
        match self.planned.remove(folded(real_path).as_deref().unwrap_or(real_path)) {
            Some(Planned::File(versions)) => versions,
            _ => vec![Version::on_disk(real_path.to_owned())],
        }
    }

    pub fn fill(&mut self, folder: TextBuf, node: Node) {
        self.filled.insert(folder, node);
    }

    /// What may have put a file at a path where there is none yet.
    pub fn filler(&self, real_path: &Text) -> Option<Node> {
        real_path.ancestors().find_map(|folder| self.filled.get(folder).copied())
    }

    fn link(&self, path: &Text) -> Option<&Text> {
        if let Some(Planned::Link(target)) = self.planned(path) { Some(target) } else { None }
    }

    /// A path with its symlinks followed, those that the call makes included.
    pub fn real_path(&self, path: &Text, place: &Place) -> TextBuf {
        let mut located = place.cwd.locate(path);
        for _ in 0..MAX_SYMLINKS {
            if place.is_remote || located.is_wild() {
                break;
            }
            let real = self.resolve_known_start(&located);
            let link = real.ancestors().find_map(|link| Some((link, self.link(link)?)));
            let Some((link, target)) = link else { return real };
            located = link.parent().unwrap_or(link).locate(target);
            located.push(&real[link.len()..]);
        }
        located.normalized()
    }

    /// The disk knows of no path that is partly unknown, so it is asked about the folder before that.
    fn resolve_known_start(&self, path: &Text) -> TextBuf {
        let start = path.known_start();
        let folder =
            if start == path { path } else { start.rsplit_once('/').unwrap_or_default().0 };
        let planned = |path: &str| Some(self.link(&Text::new(path))?.known()?.into());
        let real =
            TextBuf::from(self.world.resolve_with(&folder.known().unwrap_or_default(), &planned));
        if folder == path {
            return real;
        }
        text![real.trim_end_matches('/'), &path[folder.len()..]].normalized()
    }

    pub fn entry(&self, real_path: &Text, place: &Place) -> Entry {
        match self.planned(real_path) {
            _ if place.is_remote => Entry::Missing,
            Some(Planned::Folder) => Entry::Folder,
            Some(Planned::File(_)) => Entry::File,
            Some(Planned::Link(target)) => Entry::Link(place.unknowns.show(target).into()),
            None => real_path.known().map_or(Entry::Missing, |path| self.world.entry(&path)),
        }
    }

    /// What is at a path once every symlink is followed.
    pub fn target(&self, path: &Text, place: &Place) -> Entry {
        self.entry(&self.real_path(path, place), place)
    }

    pub fn is_folder(&self, path: &Text, place: &Place) -> bool {
        self.target(path, place) == Entry::Folder
    }

    pub fn exists(&self, path: &Text, place: &Place) -> bool {
        self.target(path, place) != Entry::Missing
    }

    /// A path from a tool's input, where only `~` is special.
    pub fn tool_path(&self, path: &str) -> TextBuf {
        path::expand_home(&path::portable(path.trim()), self.world.home()).into_owned().into()
    }

    /// A file's text, as code is read. `Err` for one that is too large.
    pub fn text_on_disk(&self, real_path: &Text) -> Result<Option<TextBuf>, FileTooLarge> {
        let is_there = |path: &Cow<'_, str>| self.world.entry(path) != Entry::Missing;
        let Some(path) = real_path.known().filter(is_there) else { return Ok(None) };
        match self.world.read_text(&path, MAX_COMMAND_BYTES) {
            Ok(text) => Ok(Some(text.replace("\r\n", "\n").replace('\0', "").into())),
            Err(error) if error.kind() == std::io::ErrorKind::FileTooLarge => Err(FileTooLarge),
            Err(_) => Ok(None),
        }
    }
}

/// A file has more than [`MAX_COMMAND_BYTES`].
#[derive(Debug)]
pub struct FileTooLarge;
