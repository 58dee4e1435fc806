//! The files that a search or an upload of a folder gives away, though the call never names them.
//!
//! Only files whose names a rule objects to are opened, so most searches just list folders.

use std::rc::Rc;

use crate::call::Lines;
use crate::catalog::kind::Sink;
use crate::trace::{Command, Effect, Limit, Limited, Origin, Place, Reach, Trace};
use crate::value::{Text, TextBuf};
use crate::words::uploads::{EXCLUDES, PICKS};
use crate::world::search::{Picker, Search};
use crate::{brace, path};

/// A host's own search.
pub fn by_tool<'a>(
    trace: &mut Trace<'a>,
    path: &str,
    globs: &str,
    lines: Option<Lines<'_>>,
    origin: &Origin<'a>,
) -> Limited<()> {
    let (path, origin) = (trace.files().tool_path(path), trace.toward(Sink::Screen, origin));
    trace.read(&path, Reach::Beneath, &origin)?;
    // A glob that spells out a secret file's name reads it, as a path would.
    for globs in globs.split_whitespace().filter(|glob| !glob.starts_with('!')) {
        for glob in brace::choices(globs).map_err(|_| Limit::Work)? {
            trace.read(&path.locate(&Text::new(path::file_name(&glob))), Reach::Itself, &origin)?;
        }
    }
    lines.map_or(Ok(()), |lines| read_shown(trace, &path, &Search::of_tool(&lines, globs), &origin))
}

/// Adds a read for each watched file beneath `folder` that has a line to show.
pub(super) fn read_shown<'a>(
    trace: &mut Trace<'a>,
    folder: &Text,
    search: &Search,
    origin: &Origin<'a>,
) -> Limited<()> {
    if search.lines.patterns.is_empty() {
        return Ok(());
    }
    for file in watched_files(trace, folder, &search.files, &origin.place).iter() {
        if trace.world().shows_a_line(file, &search.lines) {
            trace.read(&Text::new(file), Reach::Itself, origin)?;
        }
    }
    Ok(())
}

/// Adds a read for each watched file in a folder that is sent to a host. Flows must be settled.
pub fn note_uploads(trace: &mut Trace<'_>) -> Limited<()> {
    for at in 0..trace.actions().len() {
        let action = &trace.actions()[at];
        let (Effect::Read(folder), Some(command), Some(node)) =
            (&action.effect, &action.command, action.node)
        else {
            continue;
        };
        let is_sent =
            folder.is_deep && !action.place.is_remote && trace.flows().reaches(node, Sink::Network);
        if !is_sent || !sends_all(command) {
            continue;
        }
        let excluded = EXCLUDES.iter().flat_map(|flag| command.values_of(flag));
        let picker = Picker::without(excluded.map(Text::marked));
        let (top, origin) = (folder.written.clone(), Origin::of(action));
        for file in watched_files(trace, &top, &picker, &origin.place).iter() {
            trace.read(&TextBuf::from(file.as_str()), Reach::Itself, &origin)?;
        }
    }
    Ok(())
}

/// Whether a command that reads a folder passes on every file that it doesn't exclude by name.
fn sends_all(command: &Command<'_>) -> bool {
    command.grammar().is_none() && !PICKS.iter().any(|flag| command.has_flag(flag))
}

/// A call that searches a folder again, as a loop does, walks it once.
fn watched_files(
    trace: &mut Trace<'_>,
    folder: &Text,
    picker: &Picker,
    place: &Place,
) -> Rc<[String]> {
    let top = place.cwd.absolute(folder);
    let Some(top) = top.known().filter(|_| trace.files().is_folder(folder, place)) else {
        return [].into();
    };
    let cwd = place.cwd.known().unwrap_or(top.clone());
    let (world, watched) = (trace.world(), trace.watched().clone());
    let walk = || world.files_visited(&top, &cwd, picker, &*watched).into();
    let key = (top.to_string(), cwd.to_string(), picker.clone());
    trace.files_mut().searched.entry(key).or_insert_with(walk).clone()
}
