//! Fields that are globs.

use super::expander::Expander;
use super::fields::Field;
use super::zsh;
use crate::trace::{Limited, Tracing};
use crate::value::{Kind, TextBuf};

const CLASSES: [(&str, &str); 6] = [
    ("[:alpha:]", "a-zA-Z"),
    ("[:alnum:]", "a-zA-Z0-9"),
    ("[:digit:]", "0-9"),
    ("[:lower:]", "a-z"),
    ("[:upper:]", "A-Z"),
    ("[:punct:]", " -/:-@_"),
];

impl Expander<'_, '_, '_> {
    pub(super) fn globbed(&mut self, field: Field) -> Limited<Vec<TextBuf>> {
        let modifiers = field.qualifiers.modifiers.clone();
        let mut paths = self.matches(field)?;
        for path in paths.iter_mut().filter(|_| !modifiers.is_empty()) {
            *path = zsh::modified(path, &modifiers, &self.state.environment.cwd)
                .unwrap_or_else(|| path.derived());
        }
        Ok(paths)
    }

    fn matches(&mut self, field: Field) -> Limited<Vec<TextBuf>> {
        if !field.is_glob() || field.text == "[" {
            return Ok(vec![field.text]);
        }
        let cwd = self.state.environment.cwd.clone();
        let pattern = CLASSES
            .iter()
            .fold(field.pattern(), |pattern, (class, ranges)| pattern.replace(*class, *ranges));
        let qualifiers = &field.qualifiers;
        if pattern.file_name().is_any_of(&["*", "**"]) && qualifiers.wants_folders != Some(false) {
            let folder = field.text.trim_end_matches('/').trim_end_matches('*');
            self.seen.globbed_folders.push(cwd.absolute(folder));
        }
        if self.context.is_remote || !cwd.locate(&field.text).is_known() {
            return Ok(vec![self.trace().with_unknown_wildcards(&field.text, Kind::Name)]);
        }
        let matches_dots = self.state.extras.dotglob || qualifiers.matches_dots;
        let mut found = self.trace().glob(&cwd, &pattern, matches_dots)?;
        if let Some(wants_folders) = qualifiers.wants_folders {
            let (files, place) =
                (self.shell.trace.files(), self.shell.origin(self.state, self.context).place);
            found.retain(|path| !path.is_known() || files.is_folder(path, &place) == wants_folders);
        }
        // zsh's `**` may match deeper than is looked, and the pattern stands for those paths.
        let allows_none =
            self.state.extras.nullglob || (qualifiers.allows_none && !pattern.contains("**"));
        Ok(if found.is_empty() && !allows_none { vec![field.text] } else { found })
    }
}
