//! The files that a unified diff changes.

use super::Run;
use crate::action::analyzer::Analyzer;
use crate::action::files::{Reach, is_standard_input};
use crate::action::limit::Limited;

const NO_FILE: &str = "/dev/null";

/// The path in a `---` or `+++` line, without git's `a/` or `b/` and without a date.
fn named(header: &str) -> &str {
    let path = header.split('\t').next().unwrap_or_default().trim().trim_matches('"');
    path.strip_prefix("a/").or(path.strip_prefix("b/")).unwrap_or(path)
}

impl<'a> Analyzer<'a> {
    pub(super) fn patch(&mut self, run: &Run<'a>, file: &str) -> Limited<()> {
        let (place, stdin) = (&run.origin.place, run.context.stdin.as_deref());
        let texts = match stdin.filter(|_| is_standard_input(file)) {
            Some(input) => {
                let mut texts = self.texts_behind(std::slice::from_ref(&input.text), place);
                texts.push(input.text.clone());
                texts
            }
            None => self.texts_in(file, place),
        };
        for text in texts {
            self.spend(text.len())?;
            for (line, next) in text.lines().zip(text.lines().skip(1)) {
                let changed = line.strip_prefix("--- ").zip(next.strip_prefix("+++ "));
                let renamed =
                    line.strip_prefix("rename from ").zip(next.strip_prefix("rename to "));
                match (changed.map(|(old, new)| (named(old), named(new))), renamed) {
                    (Some((old, NO_FILE)), _) => self.delete(old, Reach::Itself, &run.origin)?,
                    (Some((_, new)), _) => self.write(new, Reach::Itself, &run.origin)?,
                    (_, Some((old, new))) => {
                        self.delete(old, Reach::Itself, &run.origin)?;
                        self.write(new, Reach::Itself, &run.origin)?;
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
