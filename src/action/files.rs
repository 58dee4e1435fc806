//! Actions on paths, and the files that a call makes before it uses them.

use std::rc::Rc;

use foldhash::HashMap;

use super::address::Address;
use super::analyzer::{Analyzer, Origin};
use super::flow::{Node, Stream};
use super::kind::{OpaqueKind, Sink};
use super::limit::Limited;
use super::unknown::{self, Hole};
use super::{Effect, Place, Replaced, Target};
use crate::path;
use crate::world::Entry;
use crate::world::search::Picker;

/// A file that is written more often than this has only its latest versions judged as code.
const MAX_VERSIONS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Itself,
    Beneath,
    /// Everything beneath it if it turns out to be a folder, as with a move.
    Whole,
}

/// What the call has put at each path so far.
#[derive(Debug, Default)]
pub struct Files {
    planned: HashMap<String, Planned>,
    /// Folders that a download has been unpacked or cloned into, and the node that did it.
    filled: Vec<(String, Node)>,
    /// How many names globs have looked at.
    pub names_listed: usize,
    /// The watched files that each search visits, by its folder, its working folder and its flags.
    pub searched: HashMap<(String, String, Picker), Rc<[String]>>,
}

#[derive(Debug, Clone)]
pub enum Planned {
    Folder,
    Link(Rc<str>),
    /// Its content on each path through the code.
    File(Vec<Version>),
}

#[derive(Debug, Clone)]
pub struct Version {
    /// A file on disk whose text comes first.
    pub base: Option<String>,
    pub added: Rc<Stream>,
}

impl Files {
    pub fn plan(&mut self, path: String, planned: Planned) {
        self.planned.insert(path, planned);
    }

    pub fn get(&self, path: &str) -> Option<&Planned> {
        self.planned.get(path)
    }

    pub fn versions(&self, path: &str) -> &[Version] {
        if let Some(Planned::File(versions)) = self.get(path) { versions } else { &[] }
    }

    pub fn fill(&mut self, folder: String, node: Node) {
        self.filled.push((folder, node));
    }

    /// What may have put a file at a path where there is none yet.
    pub fn filler(&self, path: &str) -> Option<Node> {
        let mut latest = self.filled.iter().rev().take(MAX_VERSIONS);
        latest.find(|(folder, _)| path::below(folder, path).is_some()).map(|(_, node)| *node)
    }

    pub fn count(&self) -> usize {
        self.planned.len()
    }
}

pub fn is_standard_input(path: &str) -> bool {
    ["-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"].contains(&path)
}

/// Whether a path is a stream and not a file.
fn is_stream(path: &str) -> bool {
    ["/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/tty"].contains(&path)
        || ["/dev/fd/", "/proc/self/fd/"].iter().any(|folder| path.starts_with(folder))
}

/// The folder, if a path stands for everything beneath one.
pub fn whole_folder(path: &str) -> Option<&str> {
    Hole::Beneath.is_in(path::file_name(path)).then(|| path::parent(path).unwrap_or("."))
}

/// A path from `cwd`, with `..` left in. One that starts with an unknown part has no known root.
pub fn locate(cwd: &str, path: &str) -> String {
    let is_rootless = path.starts_with(unknown::is_hole)
        && unknown::is_wild(path.split('/').next().unwrap_or_default());
    if is_rootless { path.to_owned() } else { path::join(cwd, path) }
}

/// Collapses `.` and `..`, except where `..` would cancel an unknown part.
pub fn tidy(path: &str) -> String {
    let Some(hole) = path.rfind(unknown::is_hole).filter(|_| unknown::is_wild(path)) else {
        return path::normalize(path);
    };
    let (doubtful, rest) =
        path.split_at(path[hole..].find('/').map_or(path.len(), |slash| hole + slash));
    let known_end =
        doubtful[..doubtful.find(unknown::is_hole).unwrap_or(0)].rfind('/').unwrap_or(0);
    let start = path::normalize(&doubtful[..known_end]);
    [
        start.trim_end_matches('/'),
        &doubtful[known_end..],
        path::normalize(rest).trim_end_matches('/'),
    ]
    .concat()
}

/// A path from `cwd`, with no `.` or `..` that can be collapsed.
pub fn full_path(cwd: &str, path: &str) -> String {
    tidy(&locate(cwd, path))
}

impl<'a> Analyzer<'a> {
    /// A path with its symlinks followed, those that the call makes included.
    pub fn real_path(&self, path: &str, place: &Place) -> String {
        let located = locate(&place.cwd, path);
        if place.is_remote || unknown::is_wild(&located) {
            return tidy(&located);
        }
        let planned = |path: &str| {
            if let Some(Planned::Link(target)) = self.files.get(path) {
                Some(target.clone())
            } else {
                None
            }
        };
        self.world.resolve_with(&located, &planned)
    }

    pub fn entry(&self, real_path: &str, place: &Place) -> Entry {
        match self.files.get(real_path) {
            _ if place.is_remote => Entry::Missing,
            Some(Planned::Folder) => Entry::Folder,
            Some(Planned::File(_)) => Entry::File,
            Some(Planned::Link(target)) => Entry::Link(target.clone()),
            None => self.world.entry(real_path),
        }
    }

    pub fn is_folder(&self, path: &str, place: &Place) -> bool {
        self.entry(&self.real_path(path, place), place) == Entry::Folder
    }

    /// Removing a link is not removing its target, so a delete doesn't follow the last component.
    fn target(
        &mut self,
        path: &str,
        reach: Reach,
        follows: bool,
        place: &Place,
    ) -> Limited<Option<Target>> {
        self.spend((place.cwd.len() + path.len()) * 4)?;
        let (is_everything, path) =
            whole_folder(path).map_or((false, path), |folder| (true, folder));
        let located = locate(&place.cwd, path);
        let written = tidy(&located);
        if path.is_empty() || is_stream(&written) {
            return Ok(None);
        }
        let real = match located.rsplit_once('/') {
            Some((folder, name)) if !follows && !["", ".", ".."].contains(&name) => {
                tidy(&format!("{}/{name}", self.real_path(&format!("{folder}/"), place)))
            }
            _ => self.real_path(&located, place),
        };
        let entry = self.entry(&real, place);
        let (folder, name) = written.rsplit_once('/').unwrap_or(("", &written));
        let is_partial = !unknown::is_known(name) && name.contains(|c: char| c.is_alphanumeric());
        Ok(Some(Target {
            shortest: is_partial.then(|| format!("{folder}/{}", unknown::without_holes(name))),
            recursive: is_everything
                || reach == Reach::Beneath
                || (reach == Reach::Whole && entry == Entry::Folder),
            is_deep: (is_everything || reach != Reach::Itself)
                && matches!(entry, Entry::Folder | Entry::Missing),
            exists: (unknown::is_known(&real) && !place.is_remote)
                .then_some(entry != Entry::Missing),
            resolved: Some(real).filter(|real| *real != written),
            written,
        }))
    }

    pub fn read(&mut self, path: &str, reach: Reach, origin: &Origin<'a>) -> Limited<()> {
        if let Some(node) = origin.node.filter(|_| self.files.count() > 0) {
            let versions = self.files.versions(&self.real_path(path, &origin.place));
            let sources: Vec<_> =
                versions.iter().flat_map(|version| version.added.sources()).collect();
            self.spend(
                versions.iter().map(|version| version.added.text.len()).sum::<usize>()
                    + sources.len() * 16,
            )?;
            self.actions.flows.relay(node, sources.into_iter());
        }
        let target = self.target(path, reach, true, &origin.place)?;
        target.map_or(Ok(()), |target| self.add(Effect::Read(target), origin))
    }

    pub fn write(&mut self, path: &str, reach: Reach, origin: &Origin<'a>) -> Limited<()> {
        let target = self.target(path, reach, true, &origin.place)?;
        target.map_or(Ok(()), |target| self.add(Effect::Write(target), origin))
    }

    pub fn delete(&mut self, path: &str, reach: Reach, origin: &Origin<'a>) -> Limited<()> {
        let Some(target) = self.target(path, reach, false, &origin.place)? else { return Ok(()) };
        let is_blind = target.recursive && unknown::is_wild(&target.written);
        let shown = is_blind.then(|| target.written.clone());
        self.add(Effect::Delete(target), origin)?;
        shown.map_or(Ok(()), |path| self.opaque(OpaqueKind::Delete, &path, origin))
    }

    pub fn fetch(&mut self, url: &str, origin: &Origin<'a>) -> Limited<()> {
        if url.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("file:")) {
            let decoded = url::Url::parse(url).ok().and_then(|url| url.to_file_path().ok());
            let decoded = decoded
                .as_deref()
                .and_then(|path| path.to_str())
                .filter(|_| unknown::is_known(url));
            return self.read(
                &decoded.map_or(url[5..].into(), unknown::sanitize),
                Reach::Itself,
                origin,
            );
        }
        self.spend(url.len())?;
        self.actions.flows.deliver(origin.node, Sink::Network);
        self.add(Effect::Fetch(Address::new(url)), origin)
    }

    /// Writes `output` to a file, and remembers it for whatever reads or runs the file later.
    pub fn save(
        &mut self,
        path: &str,
        output: Stream,
        appends: bool,
        origin: &Origin<'a>,
    ) -> Limited<()> {
        let real = self.real_path(path, &origin.place);
        if is_stream(&real) {
            if real != "/dev/null" {
                self.actions.flows.deliver(output.sources(), Sink::Screen);
            }
            return Ok(());
        }
        self.actions.flows.deliver(output.sources(), Sink::File);
        let node = self.actions.flows.add(None);
        self.actions.flows.absorb(node, output.sources(), None);
        self.spend(output.text.len())?;
        self.write(
            path,
            Reach::Itself,
            &Origin {
                node: Some(node),
                replaces: (!appends).then_some(Replaced::File),
                ..origin.with_content(output.text.clone())
            },
        )?;
        if origin.place.is_remote {
            return Ok(());
        }
        let earlier = self.files.versions(&real).to_vec();
        let versions = match (appends, earlier.is_empty()) {
            (true, false) => earlier
                .into_iter()
                .map(|version| self.extended(version, &output))
                .collect::<Limited<_>>()?,
            _ => vec![Version { base: appends.then(|| real.clone()), added: output.into() }],
        };
        self.store(real, versions);
        Ok(())
    }

    fn extended(&mut self, mut version: Version, more: &Stream) -> Limited<Version> {
        self.spend(version.added.text.len() + more.text.len())?;
        Rc::make_mut(&mut version.added).append(more);
        Ok(version)
    }

    /// Earlier versions stay, since the code that replaces them may not run.
    pub fn store(&mut self, real_path: String, mut versions: Vec<Version>) {
        if self.control.branching > 0 {
            let on_disk = Version { base: Some(real_path.clone()), added: Rc::default() };
            let earlier = self.files.versions(&real_path);
            versions.extend(if earlier.is_empty() { vec![on_disk] } else { earlier.to_vec() });
            versions.truncate(MAX_VERSIONS);
        }
        self.files.plan(real_path, Planned::File(versions));
    }
}
