//! Which files a search of a folder visits, and whether it would show a line of one.

mod flags;
mod lines;
mod pattern;
mod pick;
mod skip;
mod walk;

pub use self::flags::Flag;
pub use self::lines::Lines;
pub use self::pattern::{Syntax, translate};
pub use self::pick::Picker;
pub use self::skip::Ignoring;
pub use self::walk::{MAX_OPENED, Suspect, Visited};
use super::World;
use crate::{call, redact};

const MAX_FILE_BYTES: usize = 16 << 20;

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
    /// Whether a search would show a line of a file, and with a file of any name, its secret. One that
    /// is too large to try, or that only another user can read, may have such a line.
    pub(crate) fn shows_a_line(&self, file: &Suspect, lines: &Lines) -> bool {
        let Ok(text) = self.read_text(&file.path, MAX_FILE_BYTES) else { return true };
        if file.is_named || lines.has_context || lines.is_multiline {
            return lines.shows_any(&text);
        }
        redact::credentials(&text).into_iter().any(|secret| {
            let start = text[..secret.start].rfind('\n').map_or(0, |at| at + 1);
            let end = text[secret.end..].find('\n').map_or(text.len(), |at| secret.end + at);
            lines.shows_any(&text[start..end])
        })
    }
}
