//! The files that a unified diff changes.

use super::run::Run;
use crate::trace::{Change, Limited, Reach, is_standard_input};
use crate::value::Text;

const NO_FILE: &str = "/dev/null";

pub(super) fn apply(run: &mut Run<'_, '_>, file: &Text) -> Limited<()> {
    let (trace, origin) = (&mut *run.trace, &run.origin);
    let texts = match run.context.stdin.as_deref().filter(|_| is_standard_input(file)) {
        Some(input) => {
            [trace.texts_behind(&input.text, &origin.place)?, vec![input.text.clone()]].concat()
        }
        None => trace.texts_in(file, &origin.place)?,
    };
    for text in texts {
        trace.spend(text.len())?;
        for (line, next) in text.lines().zip(text.lines().skip(1)) {
            if let Some((old, new)) = line.strip_prefix("--- ").zip(next.strip_prefix("+++ ")) {
                match named(new) == NO_FILE {
                    true => trace.delete(named(old), Reach::Itself, origin)?,
                    false => trace.write(named(new), Reach::Itself, origin)?,
                }
            } else if let Some((old, new)) =
                line.strip_prefix("rename from ").zip(next.strip_prefix("rename to "))
            {
                let moved = Change::MoveTo(origin.place.cwd.absolute(new).into());
                trace.delete(old, Reach::Itself, &origin.with_change(moved))?;
                trace.write(new, Reach::Itself, origin)?;
            }
        }
    }
    Ok(())
}

/// The path in a `---` or `+++` line, without git's `a/` or `b/` and without a date.
fn named(header: &Text) -> &Text {
    let path = header.before('\t').trim().trim_start_matches('"').trim_end_matches('"');
    path.strip_prefix("a/").or(path.strip_prefix("b/")).unwrap_or(path)
}
