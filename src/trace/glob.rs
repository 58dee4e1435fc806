//! Globs against the disk.

use std::rc::Rc;

use super::budget::{Limited, WORD_WORK};
use super::gap::{Cap, Gap};
use super::state::Trace;
use crate::glob;
use crate::value::{Kind, Text, TextBuf, text};
use crate::world::Entry;

/// Each glob has its own allowance, so that a large one doesn't blind the next.
const NAMES: Cap = Cap { limit: 50_000, counts: "names for one glob to look at" };
const NAMES_WHEN_SHORT: Cap = Cap { limit: 2_000, ..NAMES };
/// Opening a folder costs about as much as reading this many names.
const NAMES_PER_FOLDER: usize = 10;
const WORK_PER_NAME_READ: usize = 128;
const WORK_PER_NAME_MATCHED: usize = 16;

impl Trace<'_> {
    /// The paths that match, written as the pattern is. Both it and `cwd` are known.
    pub fn glob(
        &mut self,
        cwd: &Text,
        pattern: &Text,
        matches_dots: bool,
    ) -> Limited<Vec<TextBuf>> {
        let cap = if self.is_short_of_work() { NAMES_WHEN_SHORT } else { NAMES };
        let (mut found, mut room) = (vec![TextBuf::new()], cap.limit);
        for (at, name) in pattern.split('/').enumerate() {
            let shows_dots = matches_dots || name.starts_with('.');
            let mut next = Vec::new();
            for folder in &found {
                let folder = if at == 0 { TextBuf::new() } else { text![folder, "/"] };
                self.spend(folder.len() + WORD_WORK)?;
                if !glob::has_wildcard(name.marked()) {
                    next.push(text![folder, name]);
                } else if room > 0 {
                    let names = self.listing(&cwd.locate(&folder), room)?;
                    room = room.saturating_sub(names.len() + NAMES_PER_FOLDER);
                    let visible =
                        names.iter().filter(|entry| shows_dots || !entry.starts_with('.'));
                    let matching =
                        visible.filter(|entry| glob::matches(name.marked(), entry.marked()));
                    next.extend(matching.map(|entry| text![folder, entry]));
                }
            }
            found = next;
        }
        let last = pattern.rsplit_once('/').map_or(pattern, |(_, last)| last);
        if !glob::has_wildcard(last.marked()) {
            found.retain(|path| {
                match self.world().target(&cwd.locate(path).known().unwrap_or_default()) {
                    Entry::Missing => false,
                    entry => entry == Entry::Folder || !path.ends_with('/'),
                }
            });
        }
        found.sort();
        if room == 0 {
            self.note(Gap::Capped(cap));
            found.push(self.with_unknown_wildcards(pattern, Kind::Any));
        }
        Ok(found)
    }

    /// The names in a folder. With `most` or more, they may not be all.
    pub fn listing(&mut self, folder: &Text, most: usize) -> Limited<Rc<[TextBuf]>> {
        if let Some(names) = self.files().listings.get(folder).cloned() {
            self.spend(names.len() * WORK_PER_NAME_MATCHED)?;
            return Ok(names);
        }
        let listed = self.world().list(&folder.known().unwrap_or_default());
        let names: Rc<[_]> = listed.take(most).map(TextBuf::from).collect();
        self.spend((names.len() + NAMES_PER_FOLDER) * WORK_PER_NAME_READ)?;
        if names.len() < most {
            self.files_mut().listings.insert(folder.to_owned(), names.clone());
        }
        Ok(names)
    }

    /// What a search for `name` under `folder` can find: the matches at the top, and a stand-in for
    /// those deeper down, since walking the tree would take too long.
    pub fn files_named(&mut self, folder: &Text, name: &Text) -> Limited<Vec<TextBuf>> {
        let deeper = self.with_unknown_wildcards(&text!["*/", name], Kind::Name);
        let mut found = vec![text![folder, "/", deeper]];
        if folder.is_known() && name.is_known() {
            let pattern = text![folder.map_known(glob::escape), "/", name];
            // A name of wildcards alone is after ordinary files.
            let matches_dots = name.contains(char::is_alphanumeric);
            found.extend(self.glob(Text::from_marked("/"), &pattern, matches_dots)?);
        }
        Ok(found)
    }

    /// What such a search also finds at the top if it ignores letter case.
    pub fn files_named_in_other_case(
        &mut self,
        folder: &Text,
        name: &Text,
    ) -> Limited<Vec<TextBuf>> {
        let (glob, lower) = (name.marked(), name.marked().to_lowercase());
        let is_match = |file: &&TextBuf| {
            glob::matches(&lower, &file.marked().to_lowercase())
                && !glob::matches(glob, file.marked())
        };
        let files = self.listing(folder, NAMES.limit)?;
        Ok(files.iter().filter(is_match).map(|file| text![folder, "/", file]).collect())
    }

    /// A glob with each wildcard as an unknown part.
    pub fn with_unknown_wildcards(&self, mut pattern: &Text, kind: Kind) -> TextBuf {
        let mut text = TextBuf::new();
        let last_bracket = pattern.rsplit_once(']').map_or(usize::MAX, |(_, after)| after.len());
        while let Some(at) = pattern.find(['*', '?', '[']) {
            let (before, rest) = pattern.split_at(at);
            let length = match rest.starts_with('[') {
                true if rest.len() > last_bracket => rest.find(']').map(|end| end + 1),
                true => None,
                false => Some(1),
            };
            let (wildcard, after) = rest.split_at(length.unwrap_or(1));
            text.push(before);
            match length {
                Some(_) => {
                    text.push(&self.unknowns().labelled(kind, &self.unknowns().show(wildcard)))
                }
                None => text.push(wildcard),
            }
            pattern = after;
        }
        text![text, pattern]
    }
}
