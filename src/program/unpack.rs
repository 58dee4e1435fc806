//! Archives that are unpacked over files that are there.

use super::run::Run;
use super::select::Chosen;
use super::transfer;
use crate::catalog::spec::{ArchivedSelector, ArchivedWhen};
use crate::trace::{Cap, Change, Gap, Limited, Reach};
use crate::value::{Kind, Text, TextBuf, text};
use crate::words::archives::{FLATTENERS, STRIPPERS};
use crate::world::{Entry, Member};
use crate::{glob, path};

const OVERWRITTEN: Cap = Cap { limit: 1000, counts: "files that an archive overwrites" };

pub(super) fn unpack<'a>(
    run: &mut Run<'a, '_>,
    to: &[ArchivedSelector],
    chosen: &Chosen<'a>,
) -> Limited<()> {
    let named = transfer::destination(run, to, chosen);
    let folder = run.real_path(named.as_deref().unwrap_or(Text::from_marked(".")));
    let world = run.trace.world();
    let is_there = |top: &_| !run.origin.place.is_remote && world.entry(top) == Entry::Folder;
    let Some(top) = folder.known().filter(|top| is_there(top)) else { return Ok(()) };
    if !matches!(chosen.change(), Change::Replace) {
        return Ok(());
    }
    let origin = run.origin.with_change(Change::Replace);
    for archive in &chosen.values {
        let archive = run.real_path(archive);
        let is_on_disk = run.trace.files().planned(&archive).is_none();
        let file = archive.known().filter(|it| is_on_disk && world.entry(it) == Entry::File);
        let files = match file.as_ref().and_then(|file| world.members(file)) {
            Some(members) => overwritten(run, &top, &members, chosen),
            // Without its list, only a flag that says to overwrite tells that there is a need to.
            None if matches!(chosen.effect.replaces, ArchivedWhen::Always) => continue,
            // A download that is unpacked in the working folder seldom meets a file there.
            None if file.is_none() && named.is_none() => continue,
            None => None,
        };
        let any = || vec![text![folder, "/", run.trace.unknowns().labelled(Kind::Name, "*")]];
        for file in files.unwrap_or_else(any) {
            run.trace.write(&file, Reach::Itself, &origin)?;
        }
    }
    Ok(())
}

/// The files beneath `top` that would get other content. `None` if there are too many.
fn overwritten(
    run: &mut Run<'_, '_>,
    top: &str,
    members: &[Member],
    chosen: &Chosen<'_>,
) -> Option<Vec<TextBuf>> {
    let (command, world) = (&run.command, run.trace.world());
    let stripped = STRIPPERS.iter().flat_map(|flag| command.values_of(flag)).last();
    let stripped = stripped.and_then(Text::parse).unwrap_or(0);
    let is_flat = FLATTENERS.iter().any(|flag| command.has_flag(flag));
    let picks = chosen.rest.iter().filter(|it| run.real_path(it) != *top);
    let wanted: Vec<_> = picks.map(|name| path::absolute("/", name.marked())).collect();
    let is_wanted = |name: &str| {
        let name = path::absolute("/", name);
        let picks = |it: &String| path::ancestors(&name).any(|name| glob::matches(it, name));
        wanted.is_empty() || wanted.iter().any(picks) || !chosen.rest.iter().all(|it| it.is_known())
    };
    let file_of = |member: &Member| {
        let name = member.name.trim_start_matches('/').splitn(stripped + 1, '/').nth(stripped)?;
        let file = path::absolute(top, if is_flat { path::file_name(name) } else { name });
        let differs = world.target(&file) == Entry::File && !world.is_copy_of(&file, member);
        (differs && is_wanted(&member.name)).then(|| TextBuf::from(file))
    };
    let files: Vec<_> = members.iter().filter_map(file_of).take(OVERWRITTEN.limit + 1).collect();
    if files.len() > OVERWRITTEN.limit {
        run.trace.note(Gap::Capped(OVERWRITTEN));
        return None;
    }
    Some(files)
}
