//! Which files a search of a folder visits, and whether it would show a line of one.

mod flags;
mod lines;
mod pick;

use std::sync::mpsc;

use ignore::{DirEntry, WalkBuilder, WalkState};

pub use self::flags::Flag;
pub use self::lines::{Lines, Syntax};
pub use self::pick::{Ignoring, Picker};
use super::World;
use crate::{call, path};

/// Up to this many names, a walk is over before threads would have started.
const SMALL_TREE: usize = 2000;
/// Up to this many, listing every folder costs less than compiling the ignore files.
const TINY_TREE: usize = 300;
const MAX_FILE_BYTES: usize = 16 << 20;

/// Whether a file matters, given its folder and its name.
pub type Wanted<'a> = &'a dyn Fn(&str, &str) -> bool;

#[derive(Default)]
pub struct Search {
    pub files: Picker,
    pub lines: Lines,
    /// Whether ripgrep has had a `-u`.
    is_unrestricted: bool,
}

impl Search {
    /// One that visits every file.
    pub fn matching(pattern: &str) -> Self {
        let mut search = Self::default();
        search.lines.patterns.push(pattern.to_owned());
        search
    }

    /// A host's own search, which is ripgrep with hidden files included.
    pub fn of_tool(asked: &call::Lines<'_>, globs: &str) -> Self {
        let mut search = Self::matching(asked.pattern);
        let at_commas = |word| str::split(word, move |c| c == ',' && !word.contains('{'));
        let globs = globs.split_whitespace().flat_map(at_commas).filter(|glob| !glob.is_empty());
        search.files.globs = globs.map(|glob| (glob.to_owned(), false)).collect();
        search.files.ignoring =
            if asked.includes_ignored { Ignoring::default() } else { Ignoring::all() };
        search.files.types.extend(asked.file_type.map(|name| (name.to_owned(), true)));
        search.lines.ignores_case = asked.ignores_case;
        search.lines.is_multiline = asked.is_multiline;
        search.lines.has_context = asked.has_context;
        search
    }
}

impl World {
    /// The wanted files that a search of `top` from `cwd` visits, in order.
    pub(crate) fn files_visited(
        &self,
        top: &str,
        cwd: &str,
        picker: &Picker,
        wanted: Wanted<'_>,
    ) -> Vec<String> {
        if !picker.follows_links && self.is_tiny_and_has_none(top, wanted) {
            return Vec::new();
        }
        let Some(walk) = picker.walk(top, cwd) else { return Vec::new() };
        let has_wanted_name =
            |file: &str| wanted(path::parent(file).unwrap_or("/"), path::file_name(file));
        let wanted_file = |entry: DirEntry| {
            let file = entry.path().to_string_lossy();
            let file = path::portable(&file);
            let is_wanted = entry.file_type()?.is_file()
                && (has_wanted_name(&file)
                    || (entry.path_is_symlink() && has_wanted_name(&self.resolve(&file))));
            is_wanted.then(|| file.into_owned())
        };
        let mut entries = walk.build().flatten();
        let mut files: Vec<_> = entries.by_ref().take(SMALL_TREE).filter_map(wanted_file).collect();
        if entries.next().is_some() {
            files = in_parallel(&walk, wanted_file);
        }
        files.sort_unstable();
        files
    }

    fn is_tiny_and_has_none(&self, top: &str, wanted: Wanted<'_>) -> bool {
        let (mut folders, mut seen) = (vec![top.to_owned()], 0);
        while let Some(folder) = folders.pop() {
            for (name, kind) in self.list_kinds(&folder) {
                seen += 1;
                if seen > TINY_TREE || (kind.is_file() && wanted(&folder, &name)) {
                    return false;
                } else if kind.is_dir() && name != ".git" {
                    folders.push(path::join(&folder, &name));
                }
            }
        }
        true
    }

    /// A file that is too large to try, or that only another user can read, may have such a line.
    pub(crate) fn shows_a_line(&self, file: &str, lines: &Lines) -> bool {
        self.read_text(file, MAX_FILE_BYTES).map_or(true, |text| lines.shows_any(&text))
    }
}

/// Other threads list the folders, and this one picks.
fn in_parallel(walk: &WalkBuilder, pick: impl Fn(DirEntry) -> Option<String>) -> Vec<String> {
    let (walk, (sender, entries)) = (walk.build_parallel(), mpsc::channel());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            walk.run(|| {
                let mut batch = Batch { entries: Vec::new(), sender: sender.clone() };
                Box::new(move |entry| {
                    entry.into_iter().for_each(|entry| batch.push(entry));
                    WalkState::Continue
                })
            });
        });
        entries.into_iter().flatten().filter_map(pick).collect()
    })
}

/// Waking a thread for each entry would cost more than listing it.
struct Batch {
    entries: Vec<DirEntry>,
    sender: mpsc::Sender<Vec<DirEntry>>,
}

impl Batch {
    fn push(&mut self, entry: DirEntry) {
        self.entries.push(entry);
        if self.entries.len() == SMALL_TREE {
            self.send();
        }
    }

    fn send(&mut self) {
        // The receiver outlives the walk.
        let _ = self.sender.send(std::mem::take(&mut self.entries));
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.send();
    }
}
