//! Globs against the disk.

use super::Expander;
use super::fields::Field;
use crate::action::analyzer::Analyzer;
use crate::action::files::{full_path, locate};
use crate::action::limit::{Limited, WORD_WORK};
use crate::action::unknown::{self, Hole};
use crate::world::Entry;
use crate::{glob, path};

/// How many names one call's globs may look at. Past that, a wildcard is an unknown value.
const MAX_NAMES_LISTED: usize = 50_000;
/// Opening a folder costs about as much as reading this many names.
const NAMES_PER_FOLDER: usize = 10;

const CLASSES: [(&str, &str); 6] = [
    ("[:alpha:]", "a-zA-Z"),
    ("[:alnum:]", "a-zA-Z0-9"),
    ("[:digit:]", "0-9"),
    ("[:lower:]", "a-z"),
    ("[:upper:]", "A-Z"),
    ("[:punct:]", " -/:-@_"),
];

/// A glob with each wildcard as an unknown part.
fn with_holes(mut pattern: &str, kind: Hole) -> String {
    let mut text = String::new();
    while let Some(at) = pattern.find(['*', '?', '[']) {
        let class = pattern[at..]
            .strip_prefix('[')
            .map(|rest| rest.bytes().take(64).position(|byte| byte == b']'));
        let end = at + class.flatten().map_or(1, |length| length + 2);
        text += &pattern[..at];
        text +=
            &if class == Some(None) { "[".to_owned() } else { kind.labelled(&pattern[at..end]) };
        pattern = &pattern[end..];
    }
    text + pattern
}

impl Expander<'_, '_> {
    pub(super) fn globbed(&mut self, field: Field) -> Limited<Vec<String>> {
        if !field.is_glob() || field.text == "[" {
            return Ok(vec![field.text]);
        }
        let pattern = CLASSES
            .iter()
            .fold(field.pattern(), |pattern, (class, ranges)| pattern.replace(class, ranges));
        if let "*" | "**" = path::file_name(&pattern) {
            let folder = field.text.trim_end_matches('/').trim_end_matches('*');
            self.analyzer.control.swept.push(full_path(&self.state.cwd, folder));
        }
        if self.context.is_remote || !unknown::is_known(&locate(&self.state.cwd, &field.text)) {
            return Ok(vec![with_holes(&field.text, Hole::Name)]);
        }
        let found = self.analyzer.glob(&self.state.cwd, &pattern, self.state.extras.dotglob)?;
        Ok(if found.is_empty() && !self.state.extras.nullglob { vec![field.text] } else { found })
    }
}

impl Analyzer<'_> {
    /// The paths that match, written as the pattern is.
    pub fn glob(&mut self, cwd: &str, pattern: &str, matches_dots: bool) -> Limited<Vec<String>> {
        let (mut found, mut is_cut_short) = (vec![String::new()], false);
        for (at, name) in pattern.split('/').enumerate() {
            let mut next = Vec::new();
            for folder in &found {
                let folder = if at == 0 { String::new() } else { format!("{folder}/") };
                self.spend(folder.len() + WORD_WORK)?;
                if !glob::has_wildcard(name) {
                    next.push(folder + name);
                    continue;
                }
                self.files.names_listed += NAMES_PER_FOLDER;
                let room = MAX_NAMES_LISTED.saturating_sub(self.files.names_listed);
                let names = (room > 0).then(|| self.world.list(&path::join(cwd, &folder)));
                let names: Vec<_> = names.into_iter().flatten().take(room).collect();
                self.files.names_listed += names.len();
                is_cut_short |= names.len() == room;
                let is_visible = |entry: &&String| {
                    matches_dots || name.starts_with('.') || !entry.starts_with('.')
                };
                let matching =
                    names.iter().filter(is_visible).filter(|entry| glob::matches(name, entry));
                next.extend(matching.map(|entry| folder.clone() + &unknown::sanitize(entry)));
            }
            found = next;
        }
        if !glob::has_wildcard(pattern.rsplit('/').next().unwrap_or_default()) {
            found.retain(|path| match self.world.target(&path::join(cwd, path)) {
                Entry::Missing => false,
                entry => entry == Entry::Folder || !path.ends_with('/'),
            });
        }
        found.sort();
        if is_cut_short {
            found.push(with_holes(pattern, Hole::Any));
        }
        Ok(found)
    }

    /// What a search for `name` under `folder` can find: the matches at the top, and a stand-in for
    /// those deeper down, since walking the tree would take too long.
    pub fn files_named(&mut self, folder: &str, name: &str) -> Limited<Vec<String>> {
        let mut found = vec![format!("{folder}/{}", with_holes(&format!("*/{name}"), Hole::Name))];
        if unknown::is_known(folder) && unknown::is_known(name) {
            let pattern = format!("{}/{name}", glob::escape(folder));
            // A name of wildcards alone is after ordinary files.
            found.extend(self.glob("/", &pattern, name.contains(char::is_alphanumeric))?);
        }
        Ok(found)
    }
}
