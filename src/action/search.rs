//! The files that a search or an upload of a folder gives away, though the call never names them.
//!
//! Only files whose names a rule objects to are opened, so most searches just list folders.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::rc::Rc;

use regex_lite::{Regex, RegexBuilder};

use super::analyzer::{Analyzer, Origin};
use super::command::Command;
use super::files::Reach;
use super::kind::Sink;
use super::limit::{Limit, Limited};
use super::{Effect, unknown};
use crate::call::Lines;
use crate::words::uploads::{EXCLUDES, PICKS};
use crate::world::Entry;
use crate::{brace, glob, path, words};

/// One call lists this many folders, the nearest first.
const MAX_FOLDERS: usize = 64;
const MAX_NAMES: usize = 500;
/// A folder with more subfolders holds dependencies or output, and would use up the listings.
const MAX_SUBFOLDERS: usize = 50;
const MAX_FILE_BYTES: usize = 64 << 10;
const MAX_REGEX_BYTES: usize = 64 << 10;

/// Whether a rule may object to reading a file, given its folder and its name.
pub type Watched<'w> = Rc<dyn Fn(&str, &str) -> bool + 'w>;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Syntax {
    Literal,
    /// POSIX's basic form, where `\|` and `\(` are the operators.
    Basic,
    #[default]
    Extended,
}

/// Which lines a search shows, and of which files.
#[derive(Debug, Default)]
pub struct Search<'s> {
    pub patterns: Vec<&'s str>,
    pub syntax: Syntax,
    pub ignores_case: bool,
    pub whole_words: bool,
    pub inverts: bool,
    /// It shows only what matched, which counts if that reaches the value at the line's end.
    pub only_matches: bool,
    pub skips_hidden: bool,
    /// It leaves out what git ignores.
    pub skips_ignored: bool,
    /// Globs for the names of files and folders that it leaves out.
    pub excluded: Vec<&'s str>,
}

impl Search<'_> {
    fn source(&self, pattern: &str) -> String {
        match self.syntax {
            Syntax::Literal => regex_lite::escape(pattern),
            Syntax::Basic => extended(pattern),
            Syntax::Extended => pattern.to_owned(),
        }
    }

    /// The patterns as one regex.
    fn alternatives(&self) -> String {
        let lines = self.patterns.iter().flat_map(|pattern| pattern.split('\n'));
        lines.map(|line| self.source(line)).collect::<Vec<_>>().join("|")
    }

    /// `None` for a pattern that can't be read, which is no more a suspect than `cat "$f"`.
    fn regex(&self, source: &str) -> Option<Regex> {
        let source = if self.whole_words { &format!(r"\b(?:{source})\b") } else { source };
        let mut builder = RegexBuilder::new(source);
        builder.case_insensitive(self.ignores_case).size_limit(MAX_REGEX_BYTES).build().ok()
    }

    fn shows(&self, regex: &Regex, line: &str) -> bool {
        match regex.find(line) {
            Some(found) if self.only_matches => found.end() >= line.trim_end().len() - 1,
            found => found.is_some() != self.inverts,
        }
    }

    fn skips(&self, name: &str) -> bool {
        name == ".git"
            || (self.skips_hidden && name.starts_with('.'))
            || self.excluded.iter().any(|excluded| glob::matches(path::file_name(excluded), name))
    }
}

/// Whether a command that reads a folder passes on every file that it doesn't exclude by name.
fn sends_all(command: &Command<'_>) -> bool {
    command.grammar().is_none() && !PICKS.iter().any(|flag| command.has_flag(flag))
}

/// Lower-case strings of which every match holds one: how each alternative starts. There are none
/// if one starts with no plain letters. A `|` in a group only adds a string to spare.
fn starts(source: &str) -> Vec<String> {
    let start = |alternative: &str| {
        let text = alternative.trim_start_matches('^').trim_start_matches(r"\b");
        let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len());
        let sure = end.saturating_sub(usize::from(text[end..].starts_with(['*', '?', '{'])));
        (sure > 0).then(|| text[..sure].to_ascii_lowercase())
    };
    source.split('|').map(start).collect::<Option<_>>().unwrap_or_default()
}

/// A basic regular expression in the extended form.
fn extended(basic: &str) -> String {
    let (mut source, mut chars) = (String::new(), basic.chars());
    let is_swapped = |c: char| "|(){}+?".contains(c);
    while let Some(c) = chars.next() {
        match (c, (c == '\\').then(|| chars.next()).flatten()) {
            (_, Some(escaped)) if is_swapped(escaped) => source.push(escaped),
            (_, None) if is_swapped(c) => source.extend(['\\', c]),
            (_, escaped) => source.extend([c].into_iter().chain(escaped)),
        }
    }
    source
}

impl<'a> Analyzer<'a> {
    /// A host's own search, which is ripgrep with hidden files included.
    pub(super) fn search_tool(
        &mut self,
        path: &str,
        globs: &str,
        lines: Option<Lines<'_>>,
        origin: &Origin<'a>,
    ) -> Limited<()> {
        let (origin, path) = (self.toward(Sink::Screen, origin), self.tool_path(path));
        self.read(&path, Reach::Beneath, &origin)?;
        let folder = path::join(&origin.place.cwd, &path);
        let (excluded, included): (Vec<_>, Vec<_>) =
            globs.split_whitespace().partition(|glob| glob.starts_with('!'));
        for globs in &included {
            for glob in brace::choices(globs).map_err(|_| Limit::Work)? {
                for file in self.files_named(&folder, &unknown::sanitize(path::file_name(&glob)))? {
                    self.read(&file, Reach::Itself, &origin)?;
                }
            }
        }
        let Some(lines) = lines.filter(|_| included.is_empty()) else { return Ok(()) };
        let search = Search {
            patterns: vec![lines.pattern],
            ignores_case: lines.ignores_case,
            skips_ignored: true,
            excluded: excluded.iter().map(|glob| &glob[1..]).collect(),
            ..Search::default()
        };
        self.search(&folder, &search, &origin)
    }

    /// Adds a read for each watched file beneath `folder` that has a line to show.
    pub fn search(&mut self, folder: &str, search: &Search, origin: &Origin<'a>) -> Limited<()> {
        let is_known = search.patterns.iter().all(|pattern| unknown::is_known(pattern));
        if !is_known || search.patterns.is_empty() {
            return Ok(());
        }
        let top = self.real_path(folder, &origin.place);
        if self.entry(&top, &origin.place) != Entry::Folder {
            return Ok(());
        }
        let (source, regex) = (search.alternatives(), OnceCell::new());
        let needs = if search.inverts { Vec::new() } else { starts(&source) };
        let shows = |line: &str| {
            words::may_hold_any(line, &needs)
                && (regex.get_or_init(|| search.regex(&source)).as_ref())
                    .is_some_and(|regex| search.shows(regex, line))
        };
        for file in self.watched_files(top, search) {
            let Ok(text) = self.world.read_text(&file, MAX_FILE_BYTES) else { continue };
            self.spend(text.len() * (1 + source.len()))?;
            if text.lines().filter(|line| !line.trim_end().is_empty()).any(shows)
                && !(search.skips_ignored && self.world.is_ignored(&file))
            {
                self.read(&unknown::sanitize(&file), Reach::Itself, origin)?;
            }
        }
        Ok(())
    }

    /// Adds a read for each watched file in a folder that is sent to a host. Flows must be settled.
    pub(super) fn note_uploads(&mut self) -> Limited<()> {
        for at in 0..self.actions.list.len() {
            let action = &self.actions.list[at];
            let is_sent =
                action.node.is_some_and(|node| self.actions.flows.reaches(node, Sink::Network));
            let (Effect::Read(folder), Some(command), true) =
                (&action.effect, action.command.clone(), is_sent)
            else {
                continue;
            };
            if !folder.is_deep || action.place.is_remote || !sends_all(&command) {
                continue;
            }
            let excluded = EXCLUDES.iter().flat_map(|flag| command.values_of(flag)).collect();
            let (top, origin) =
                (self.real_path(&folder.written, &action.place), Origin::of(action));
            for file in self.watched_files(top, &Search { excluded, ..Search::default() }) {
                self.read(&unknown::sanitize(&file), Reach::Itself, &origin)?;
            }
        }
        Ok(())
    }

    fn watched_files(&mut self, top: String, search: &Search) -> Vec<String> {
        let (mut files, mut waiting) = (Vec::new(), VecDeque::from([top]));
        while self.files.folders_searched < MAX_FOLDERS
            && let Some(folder) = waiting.pop_front()
        {
            self.files.folders_searched += 1;
            let mut subfolders = Vec::new();
            for (name, kind) in self.world.list_kinds(&folder).take(MAX_NAMES) {
                if kind.is_dir() && !search.skips(&name) {
                    subfolders.push(path::join(&folder, &name));
                } else if kind.is_file() && (self.watched)(&folder, &name) && !search.skips(&name) {
                    files.push(path::join(&folder, &name));
                }
            }
            if subfolders.len() <= MAX_SUBFOLDERS {
                subfolders.sort_unstable();
                waiting.extend(subfolders);
            }
        }
        files
    }
}
