//! Reads the wanted lines of a file, each call with whether it then ran.

use std::collections::{HashSet, VecDeque};
use std::io;

use super::filter::Filter;
use super::line::{CallId, Line};
use crate::record::{Lines, Link, Note};
use crate::words::counted;

/// How many lines may come between a prompt and the note that its call ran.
const REACH: usize = 10_000;

pub struct Source<'f> {
    filter: &'f Filter,
    /// Lines that could not be read, which are never skipped unseen.
    unreadable: u64,
}

/// A line that is yet to be written.
struct Queued<T> {
    kept: T,
    /// The call, if it was asked about and no note has yet said that it ran.
    awaits: Option<CallId>,
    has_run: bool,
}

impl<'f> Source<'f> {
    pub fn new(filter: &'f Filter) -> Self {
        Self { filter, unreadable: 0 }
    }

    fn parse<'a>(&mut self, text: &'a [u8]) -> Option<Line<'a>> {
        let call = || serde_json::from_slice(text).ok().map(Line::Call);
        let is_note = |note: &Note<'_>| note.ran || note.waiver.is_some();
        let note =
            || serde_json::from_slice(text).ok().filter(is_note).map(Box::new).map(Line::Note);
        let line = call().or_else(note);
        // A prune's note, or one of a kind that a later release writes.
        let is_sound =
            || serde_json::from_slice::<Link>(text).is_ok_and(|link| !link.is_decision());
        self.unreadable += u64::from(line.is_none() && !is_sound());
        line
    }

    /// Shows `visit` each wanted line, its text and whether it ran, for as long as it returns true.
    pub fn newest_first(
        &mut self,
        lines: Lines,
        mut visit: impl FnMut(&Line<'_>, &[u8], bool) -> bool,
    ) -> io::Result<()> {
        let mut ran = HashSet::new();
        lines.backwards(|text| {
            let Some(line) = self.parse(text) else { return true };
            ran.extend(line.ran());
            let has_run = line.asked().is_some_and(|id| ran.remove(&id));
            !self.filter.wants(&line) || visit(&line, text, has_run)
        })
    }

    /// Hands `write` what `keep` makes of each wanted line, and whether it ran.
    pub fn oldest_first<T>(
        &mut self,
        mut lines: Lines,
        keep: impl Fn(&Line<'_>) -> Option<T>,
        mut write: impl FnMut(T, bool) -> io::Result<()>,
    ) -> io::Result<()> {
        // A prompt holds back the lines after it until its outcome is known.
        let mut waiting: VecDeque<Queued<T>> = VecDeque::new();
        while let Some(text) = lines.next()? {
            let Some(line) = self.parse(text) else { continue };
            if let Some(id) = line.ran()
                && let Some(asked) =
                    waiting.iter_mut().rfind(|queued| queued.awaits.as_ref() == Some(&id))
            {
                (asked.awaits, asked.has_run) = (None, true);
            }
            let kept = self.filter.wants(&line).then(|| keep(&line)).flatten();
            waiting.extend(kept.map(|kept| Queued { kept, awaits: line.asked(), has_run: false }));
            let mut is_full = waiting.len() > REACH;
            while let Some(Queued { kept, has_run, .. }) =
                waiting.pop_front_if(|queued| queued.awaits.is_none() || is_full)
            {
                write(kept, has_run)?;
                is_full = false;
            }
        }
        waiting.into_iter().try_for_each(|queued| write(queued.kept, queued.has_run))
    }

    /// Shows `visit` each wanted line as it is read.
    pub fn each(
        &mut self,
        mut lines: Lines,
        mut visit: impl FnMut(&Line<'_>, &[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        while let Some(text) = lines.next()? {
            if let Some(line) = self.parse(text).filter(|line| self.filter.wants(line)) {
                visit(&line, text)?;
            }
        }
        Ok(())
    }

    pub fn report_unreadable(&self) {
        if self.unreadable > 0 {
            let lines = counted(self.unreadable, "unreadable line");
            eprintln!("Skipped {lines}. `demur log verify` says where and why.");
        }
    }
}
