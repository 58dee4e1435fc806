//! The files that a search, an upload or an archive of a folder gives away, though the call never names them.
//!
//! Only files whose names a rule objects to are opened, and small ones that git doesn't track.

use std::rc::Rc;

use crate::call::Lines;
use crate::catalog::kind::Sink;
use crate::catalog::spec::ArchivedVerb;
use crate::trace::{
    Action, Cap, Command, Effect, Gap, Limit, Limited, Origin, Place, Reach, Trace,
};
use crate::value::Text;
use crate::words::listed;
use crate::words::stakes::ARCHIVERS;
use crate::words::uploads::{EXCLUDES, PICKS};
use crate::world::search::{MAX_OPENED, Picker, Search, Visited};
use crate::{brace, path};

const OPENED: Cap = Cap { limit: MAX_OPENED, counts: "untracked files to look for a token in" };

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

/// Adds a read for each suspect file beneath `folder` that has a line to show.
pub(super) fn read_shown<'a>(
    trace: &mut Trace<'a>,
    folder: &Text,
    search: &Search,
    origin: &Origin<'a>,
) -> Limited<()> {
    if search.lines.patterns.is_empty() {
        return Ok(());
    }
    for file in &visited(trace, folder, &search.files, &origin.place).suspects {
        if trace.world().shows_a_line(file, &search.lines) {
            trace.read(&Text::new(&file.path), Reach::Itself, origin)?;
        }
    }
    Ok(())
}

/// Adds a read for each suspect file in a folder that is sent to a host, packed, or copied out of its
/// project. Flows must be settled.
pub fn note_uploads(trace: &mut Trace<'_>) -> Limited<()> {
    for at in 0..trace.actions().len() {
        let action = &trace.actions()[at];
        let (Effect::Read(folder), Some(command), Some(node)) =
            (&action.effect, &action.command, action.node)
        else {
            continue;
        };
        if !folder.is_deep || action.place.is_remote || !sends_all(command) {
            continue;
        }
        let is_sent = trace.flows().reaches(node, Sink::Network);
        let is_carried_out = || trace.flows().reaches(node, Sink::File) && carries_out(trace, at);
        if !is_sent && !is_carried_out() {
            continue;
        }
        let excluded = EXCLUDES.iter().flat_map(|flag| command.values_of(flag));
        // zip takes all the words after its flag.
        let more =
            command.flags_named("-x").next().map_or(&[][..], |flag| &command.argv[flag.at..]);
        let more = more.iter().map(|word| &**word).filter(|_| command.program == "zip");
        let picker = Picker::without(excluded.chain(more).map(Text::marked));
        let (top, origin) = (folder.written.clone(), Origin::of(action));
        let found = visited(trace, &top, &picker, &origin.place);
        for file in found.suspects.iter().filter(|file| is_sent || !file.is_tracked) {
            trace.read(&Text::new(&file.path), Reach::Itself, &origin)?;
        }
    }
    Ok(())
}

/// Whether the folder that is read at this place goes where its files are no longer known by name.
/// They still are in a copy, which matters only once it leaves the project for good.
fn carries_out(trace: &Trace<'_>, at: usize) -> bool {
    let (read, world) = (&trace.actions()[at], trace.world());
    let Some(command) = &read.command else { return false };
    let mut effects = command.specs.iter().flat_map(|spec| spec.effects.iter());
    if !effects.any(|effect| matches!(effect.verb, ArchivedVerb::Transfer { .. })) {
        return listed(ARCHIVERS, command.program.marked());
    }
    let real = |action: &Action<'_>| Some(action.effect.target()?.real().known()?.into_owned());
    let Some((from, to)) = real(read).zip(trace.actions().get(at + 1).and_then(real)) else {
        return false;
    };
    let project = world.repository(&from).map(|repository| repository.root.clone());
    let near = project.or_else(|| Some(world.resolve(&read.place.cwd.known()?)));
    let is_in = |folder: &str| path::below(folder, &to).is_some();
    // Either of home and a temporary folder may be inside the other, and the inner one counts.
    let depth =
        |folder: &str| Some(world.resolve(folder)).filter(|it| is_in(it)).map(|it| it.len());
    let is_scratch = depth(&world.temp_dir()).max(depth("/tmp")) > depth(world.home());
    !near.is_some_and(|it| is_in(&it)) && !is_scratch
}

/// Whether a command that reads a folder passes on every file that it doesn't exclude by name.
fn sends_all(command: &Command<'_>) -> bool {
    command.grammar().is_none() && !PICKS.iter().any(|flag| command.has_flag(flag))
}

/// A call that searches a folder again, as a loop does, walks it once.
fn visited(trace: &mut Trace<'_>, folder: &Text, picker: &Picker, place: &Place) -> Rc<Visited> {
    let top = place.cwd.absolute(folder);
    let Some(top) = top.known().filter(|_| trace.files().is_folder(folder, place)) else {
        return Rc::default();
    };
    let cwd = place.cwd.known().unwrap_or(top.clone());
    let (world, watched) = (trace.world(), trace.watched().clone());
    let walk = || world.files_visited(&top, &cwd, picker, &*watched).into();
    let key = (top.to_string(), cwd.to_string(), picker.clone());
    let found = trace.files_mut().searched.entry(key).or_insert_with(walk).clone();
    if found.is_cut_short {
        trace.note(Gap::Capped(OPENED));
    }
    found
}
