//! Programs that write, delete, copy, move, link and download files.

use foldhash::HashSet;

use super::run::Run;
use super::select::{Chosen, View, is_positional};
use crate::catalog::kind::Sink;
use crate::catalog::spec::{ArchivedSelector, Output, Transfer};
use crate::glob;
use crate::trace::{
    Address, Cap, Change, Gap, Limited, Planned, Reach, Stream, Version, split_host,
};
use crate::value::{Kind, Text, TextBuf, text};
use crate::words::uploads::EXCLUDES;
use crate::world::Entry;

/// A folder with more is copied as a whole.
const NAMES_COPIED: Cap = Cap { limit: 1000, counts: "names in a folder that is copied" };

pub(super) fn write<'a>(
    run: &mut Run<'a, '_>,
    path: &Text,
    reach: Reach,
    change: Change<'a>,
) -> Limited<()> {
    if path == "-" {
        return Ok(());
    }
    run.found.writes = true;
    let (input, fetches) = (run.context.stdin.clone(), run.found.fetches);
    if let (Some(input), Some(Output::Input)) = (&input, run.found.output) {
        return run.trace.save(path, (**input).clone(), change, &run.origin);
    }
    let real = run.real_path(path);
    let is_planned = |path: &Text| !run.trace.files().versions(path).is_empty();
    if run.trace.files().entry(&real, &run.origin.place) == Entry::Folder {
        if fetches
            || input.is_some()
            || run.found.files_read.iter().any(|file| is_planned(&run.real_path(file)))
        {
            run.trace.files_mut().fill(real, run.node);
        }
        run.trace.flows_mut().deliver(&run.node, Sink::File);
        return run.trace.write(path, reach, &run.origin);
    }
    let changes_planned = run.origin.content.is_some() && is_planned(&real);
    if reach == Reach::Itself
        && (fetches || input.is_some() || changes_planned || real.starts_with("/dev/"))
    {
        return run.trace.save(path, run.unknown_output(Kind::Any, run.node), change, &run.origin);
    }
    run.trace.flows_mut().deliver(&run.node, Sink::File);
    run.trace.write(path, reach, &run.origin.with_change(change))?;
    if run.trace.files().planned(&real).is_none() && !run.found.files_read.is_empty() {
        run.trace.store(real.clone(), vec![made_from(real, run)])?;
    }
    Ok(())
}

pub(super) fn delete<'a>(
    run: &mut Run<'a, '_>,
    paths: &[&TextBuf],
    chosen: &Chosen<'a>,
) -> Limited<()> {
    let mut parents = HashSet::default();
    let globbed = run.context.globbed_folders.as_deref().filter(|_| chosen.reach == Reach::Beneath);
    for path in paths.iter().filter(|path| !chosen.effect.hosts || split_host(path).is_none()) {
        run.trace.delete(path, chosen.reach, &run.origin)?;
        if globbed.is_some() {
            parents.extend(run.environment.cwd.absolute(path).parent().map(Text::to_owned));
        }
    }
    // `rm -r folder/*` is as good as removing the folder.
    let mut emptied = globbed.into_iter().flatten().filter(|folder| parents.remove(*folder));
    emptied
        .try_for_each(|folder| run.trace.delete(&text![folder, "/"], Reach::Beneath, &run.origin))
}

pub(super) fn download<'a>(
    run: &mut Run<'a, '_>,
    to: &[ArchivedSelector],
    chosen: &Chosen<'a>,
) -> Limited<()> {
    let folder = destination(run, to, chosen).unwrap_or_else(|| ".".into());
    run.found.fetches = true;
    for url in &chosen.values {
        let address = Address::new(url);
        let name = address
            .text
            .before(['?', '#'])
            .split('/')
            .skip(3)
            .filter(|name| !name.is_empty())
            .last();
        let path = text![folder, "/", name.unwrap_or(Text::from_marked("index.html"))];
        write(run, &path, Reach::Itself, chosen.change())?;
    }
    Ok(())
}

pub(super) fn transfer<'a>(
    run: &mut Run<'a, '_>,
    kind: Transfer,
    to: &[ArchivedSelector],
    chosen: &Chosen<'a>,
) -> Limited<()> {
    let Some(destination) = destination(run, to, chosen) else { return Ok(()) };
    let elsewhere = |path| split_host(path).filter(|_| chosen.effect.hosts).map(|(_, path)| path);
    let is_upload = elsewhere(&destination).is_some();
    let is_into = chosen.values.len() > 1
        || destination.ends_with('/')
        || !to.iter().any(is_positional)
        || run.trace.files().is_folder(&destination, &run.origin.place);
    run.found.writes = true;
    if is_upload {
        run.contact(&destination)?;
    }
    for source in &chosen.values {
        let real = run.real_path(source);
        let entry = run.trace.files().entry(&real, &run.origin.place);
        let reach = match kind {
            Transfer::Copy if entry != Entry::File => chosen.reach,
            Transfer::Move | Transfer::Link if entry == Entry::Folder => Reach::Beneath,
            _ => Reach::Itself,
        };
        let name = elsewhere(source).unwrap_or(source).file_name();
        // `cp -r a/. b` and `rsync -r a/ b` copy what is in the folder.
        let copies_content = reach == Reach::Beneath
            && (name == "." || (chosen.effect.hosts && source.ends_with('/')));
        let target = if is_into && !copies_content {
            text![destination, "/", name]
        } else {
            destination.clone()
        };
        match kind {
            _ if elsewhere(source).is_some() => run.contact(source)?,
            Transfer::Copy => run.trace.read(source, reach, &run.origin)?,
            Transfer::Move => {
                let moved = run.origin.with_change(Change::MoveTo(run.real_path(&target).into()));
                run.trace.delete(source, Reach::Whole, &moved)?;
            }
            Transfer::Link => {}
        }
        if is_upload {
            continue;
        }
        let names = if copies_content && entry == Entry::Folder {
            names_in(run, &real)?
        } else {
            Vec::new()
        };
        if names.is_empty() {
            put(run, kind, (source, &target), reach, chosen)?;
        }
        let command = run.command.clone();
        let is_excluded = |name: &TextBuf| {
            let mut globs = EXCLUDES.iter().flat_map(|flag| command.values_of(flag));
            globs.any(|glob| glob::matches(glob.marked().trim_matches('/'), name.marked()))
        };
        for name in names.into_iter().filter(|name| !is_excluded(name)) {
            put(run, kind, (&source.locate(&name), &text![destination, "/", name]), reach, chosen)?;
        }
    }
    Ok(())
}

/// None if there are too many.
fn names_in(run: &mut Run<'_, '_>, folder: &Text) -> Limited<Vec<TextBuf>> {
    let names = run.trace.listing(folder, NAMES_COPIED.limit + 1)?;
    if names.len() > NAMES_COPIED.limit {
        run.trace.note(Gap::Capped(NAMES_COPIED));
        return Ok(Vec::new());
    }
    Ok(names.to_vec())
}

fn put<'a>(
    run: &mut Run<'a, '_>,
    kind: Transfer,
    (source, target): (&Text, &Text),
    reach: Reach,
    chosen: &Chosen<'a>,
) -> Limited<()> {
    let (from, real) = (run.real_path(source), run.real_path(target));
    if reach == Reach::Itself && (run.found.fetches || real.starts_with("/dev/")) {
        return write(run, target, reach, chosen.change());
    }
    let change = match chosen.change() {
        Change::Replace if kind != Transfer::Link && !run.found.fetches => {
            Change::CopyOf(from.clone().into())
        }
        change => change,
    };
    run.trace.flows_mut().deliver(&run.node, Sink::File);
    let origin =
        run.origin.with_content(run.unknown_output(Kind::Any, run.node).text).with_change(change);
    run.trace.write(target, reach, &origin)?;
    let place = &run.origin.place;
    match (kind, run.trace.files().versions(&from).to_vec()) {
        _ if place.is_remote => {}
        (Transfer::Link, _) => {
            run.trace.files_mut().plan(place.cwd.absolute(target), Planned::Link(source.to_owned()))
        }
        _ if reach == Reach::Beneath => run.trace.files_mut().plan(real, Planned::Folder),
        (_, versions) if versions.is_empty() => {
            run.trace.store(real, vec![made_from(from, run)])?
        }
        (_, versions) => run.trace.store(real, versions)?,
    }
    Ok(())
}

pub(super) fn destination(
    run: &Run<'_, '_>,
    to: &[ArchivedSelector],
    chosen: &Chosen<'_>,
) -> Option<TextBuf> {
    View { command: &run.command, variables: &run.environment.variables, level: chosen.level }
        .select(to)
        .pop()
}

fn made_from(base: TextBuf, run: &Run<'_, '_>) -> Version {
    Version {
        base: Some(base),
        added: Stream { text: TextBuf::new(), makers: vec![run.node] }.into(),
    }
}
