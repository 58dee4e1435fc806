//! Turns each described effect into actions.

use super::run::Run;
use super::select::{self, Chosen};
use super::{code, git, grep, patch, task, transfer, unpack, wrap};
use crate::catalog::spec::{ArchivedVerb, Grammar};
use crate::path;
use crate::trace::{Limited, Planned, Reach, is_standard_input, split_host};
use crate::value::{Kind, Text, TextBuf};

/// The effects that set the scene for the others.
pub(super) fn prepare<'a>(run: &mut Run<'a, '_>, effects: &[Chosen<'a>]) -> Limited<()> {
    let mut content: Vec<_> = run.context.stdin.iter().map(|stdin| stdin.text.clone()).collect();
    for Chosen { effect, values, .. } in effects {
        let environment = &mut run.environment;
        for value in values {
            match effect.verb {
                ArchivedVerb::Chdir => environment.cwd = environment.cwd.absolute(value).into(),
                ArchivedVerb::Unset if value == "*" => environment.variables.clear(),
                ArchivedVerb::Unset => environment.variables.set(value.marked(), [], false),
                ArchivedVerb::Login => run.found.logins.push(value.clone()),
                ArchivedVerb::Feed => content.push(value.clone()),
                _ => {}
            }
        }
    }
    if !effects.is_empty() {
        run.origin.place = run.trace.origin(&run.environment, &run.context).place;
    }
    for Chosen { effect, values, .. } in effects {
        match effect.verb {
            ArchivedVerb::Prints(output) => run.found.output = run.found.output.or(Some(output)),
            ArchivedVerb::Push => run.origin.place.branches = Some(git::destinations(run, values)),
            ArchivedVerb::FeedFile => {
                for file in values {
                    content.extend(run.trace.texts_in(file, &run.origin.place)?);
                }
            }
            _ => {}
        }
    }
    if effects
        .iter()
        .any(|chosen| matches!(chosen.effect.verb, ArchivedVerb::Feed | ArchivedVerb::FeedFile))
    {
        let behind = run.trace.texts_behind(&TextBuf::concat(&content), &run.origin.place)?;
        content.extend(behind);
    }
    if !content.is_empty() {
        // A semicolon keeps apart statements that are fed separately.
        let content = TextBuf::join(content, "\n;\n");
        run.trace.spend(content.len())?;
        run.origin = run.origin.with_content(content);
    }
    Ok(())
}

pub(super) fn apply<'a>(run: &mut Run<'a, '_>, chosen: &Chosen<'a>) -> Limited<()> {
    let Chosen { effect, values, .. } = chosen;
    let is_wanted =
        |path: &&TextBuf| !effect.existing || run.trace.files().exists(path, &run.origin.place);
    let paths: Vec<_> = values.iter().filter(is_wanted).collect();
    match &effect.verb {
        ArchivedVerb::Read => paths.into_iter().try_for_each(|path| read(run, path, chosen.reach)),
        ArchivedVerb::Write => paths
            .into_iter()
            .try_for_each(|path| transfer::write(run, path, chosen.reach, chosen.change())),
        ArchivedVerb::Delete => transfer::delete(run, &paths, chosen),
        ArchivedVerb::Transfer { kind, to } => transfer::transfer(run, *kind, to, chosen),
        ArchivedVerb::Download { to } => transfer::download(run, to, chosen),
        ArchivedVerb::Unpack { to } => unpack::unpack(run, to, chosen),
        ArchivedVerb::Mkdir => paths.into_iter().try_for_each(|path| make_folder(run, path)),
        ArchivedVerb::Fetch => {
            let mut urls = values.iter().filter(|url| !effect.hosts || split_host(url).is_some());
            urls.try_for_each(|url| run.contact(url))
        }
        ArchivedVerb::Exec { .. } if run.found.runs_task => Ok(()),
        ArchivedVerb::Exec { remote } => wrap::exec(run, chosen, *remote),
        ArchivedVerb::Code { language, remote } => code::run_code(run, chosen, *language, *remote),
        ArchivedVerb::Script(language) => code::run_script(run, chosen, *language),
        ArchivedVerb::Patch => values.iter().try_for_each(|file| patch::apply(run, file)),
        ArchivedVerb::Push if run.command.grammar() == Some(Grammar::Git) => git::forced_push(run),
        ArchivedVerb::Task => task::follow(run, chosen),
        ArchivedVerb::Switch => {
            switch(run, paths.first().copied(), chosen);
            Ok(())
        }
        ArchivedVerb::Prints(_)
        | ArchivedVerb::Chdir
        | ArchivedVerb::Unset
        | ArchivedVerb::Login
        | ArchivedVerb::Feed
        | ArchivedVerb::FeedFile
        | ArchivedVerb::Push => Ok(()),
    }
}

fn read(run: &mut Run<'_, '_>, path: &Text, reach: Reach) -> Limited<()> {
    run.found.files_read.push(path.to_owned());
    if is_standard_input(path) {
        return Ok(());
    }
    run.trace.read(path, reach, &run.origin)?;
    match (path.whole_folder(), reach) {
        (Some(folder), _) => grep::search(run, folder, None),
        (None, Reach::Beneath) => grep::search(run, path, None),
        // As in `find . -name '*.json' -exec cat {} +`.
        (None, _) if path.is_known() => Ok(()),
        (None, _) => match run.origin.place.as_glob(&run.environment.cwd.absolute(path)) {
            Some((top, glob)) => grep::search(run, &Text::new(&top), Some(path::file_name(&glob))),
            None => Ok(()),
        },
    }
}

fn make_folder(run: &mut Run<'_, '_>, path: &Text) -> Limited<()> {
    if run.trace.files().exists(path, &run.origin.place) {
        return Ok(());
    }
    run.trace.write(path, Reach::Itself, &run.origin)?;
    let folder = run.real_path(path);
    if run.found.fetches {
        run.trace.files_mut().fill(folder.clone(), run.node);
    }
    run.trace.files_mut().plan(folder, Planned::Folder);
    Ok(())
}

fn switch(run: &mut Run<'_, '_>, name: Option<&TextBuf>, chosen: &Chosen<'_>) {
    let may_be_path = chosen.effect.select.iter().any(select::is_positional);
    let Some(name) =
        name.filter(|name| !may_be_path || !run.trace.files().exists(name, &run.origin.place))
    else {
        return;
    };
    let branch =
        if name == "-" { run.trace.unknowns().labelled(Kind::Any, "-") } else { name.clone() };
    run.found.switches_to.get_or_insert(branch);
}
