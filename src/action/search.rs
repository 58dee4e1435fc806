//! The files that a search or an upload of a folder gives away, though the call never names them.
//!
//! Only files whose names a rule objects to are opened, so most searches just list folders.

use std::rc::Rc;

use super::analyzer::{Analyzer, Origin};
use super::command::Command;
use super::files::{Reach, full_path};
use super::kind::Sink;
use super::limit::{Limit, Limited};
use super::{Effect, Place, unknown};
use crate::call::Lines;
use crate::words::uploads::{EXCLUDES, PICKS};
use crate::world::Entry;
use crate::world::search::{Picker, Search};
use crate::{brace, path};

/// Whether a rule may object to reading a file, given its folder and its name.
pub type Watched<'w> = Rc<dyn Fn(&str, &str) -> bool + 'w>;

/// Whether a command that reads a folder passes on every file that it doesn't exclude by name.
fn sends_all(command: &Command<'_>) -> bool {
    command.grammar().is_none() && !PICKS.iter().any(|flag| command.has_flag(flag))
}

impl<'a> Analyzer<'a> {
    /// A host's own search.
    pub(super) fn search_tool(
        &mut self,
        path: &str,
        globs: &str,
        lines: Option<Lines<'_>>,
        origin: &Origin<'a>,
    ) -> Limited<()> {
        let (origin, path) = (self.toward(Sink::Screen, origin), self.tool_path(path));
        self.read(&path, Reach::Beneath, &origin)?;
        // A glob that spells out a secret file's name reads it, as a path would.
        for globs in globs.split_whitespace().filter(|glob| !glob.starts_with('!')) {
            for glob in brace::choices(globs).map_err(|_| Limit::Work)? {
                let file = path::join(&path, &unknown::sanitize(path::file_name(&glob)));
                self.read(&file, Reach::Itself, &origin)?;
            }
        }
        lines.map_or(Ok(()), |lines| self.search(&path, &Search::of_tool(&lines, globs), &origin))
    }

    /// Adds a read for each watched file beneath `folder` that has a line to show.
    pub fn search(&mut self, folder: &str, search: &Search, origin: &Origin<'a>) -> Limited<()> {
        // A pattern that can't be known is no more a suspect than `cat "$f"`.
        let patterns = &search.lines.patterns;
        if patterns.is_empty() || !patterns.iter().all(|pattern| unknown::is_known(pattern)) {
            return Ok(());
        }
        for file in self.watched_files(folder, &search.files, &origin.place).iter() {
            if self.world.shows_a_line(file, &search.lines) {
                self.read(&unknown::sanitize(file), Reach::Itself, origin)?;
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
            let picker = Picker::without(EXCLUDES.iter().flat_map(|flag| command.values_of(flag)));
            let (top, origin) = (folder.written.clone(), Origin::of(action));
            for file in self.watched_files(&top, &picker, &origin.place).iter() {
                self.read(&unknown::sanitize(file), Reach::Itself, &origin)?;
            }
        }
        Ok(())
    }

    /// A call that searches a folder again, as a loop does, walks it once.
    fn watched_files(&mut self, folder: &str, picker: &Picker, place: &Place) -> Rc<[String]> {
        let top = full_path(&place.cwd, folder);
        if self.entry(&self.real_path(folder, place), place) != Entry::Folder {
            return [].into();
        }
        let walk = || self.world.files_visited(&top, &place.cwd, picker, &*self.watched).into();
        let key = (top.clone(), place.cwd.to_string(), picker.clone());
        self.files.searched.entry(key).or_insert_with(walk).clone()
    }
}
