//! Git's aliases and branches.

use std::rc::Rc;

use super::interpreter::Process;
use super::print::shell_words;
use super::run::Run;
use crate::catalog::kind::OpaqueKind;
use crate::catalog::spec::Language;
use crate::trace::{Flag, Frame, Limited, Tracing};
use crate::value::{Text, TextBuf, text};
use crate::world::git::Config;

/// What it costs to pass one setting over, on the way to an alias.
const WORK_PER_SETTING: usize = 4;

/// The branches that a push changes.
pub(super) fn destinations(run: &Run<'_, '_>, refspecs: &[TextBuf]) -> Rc<[TextBuf]> {
    let (command, config) = (&run.command, config(run));
    let words: Vec<_> =
        command.arguments().iter().map(|operand| command.text(operand).marked()).collect();
    let current = || run.origin.place.current_branches(run.trace.world());
    let named = |refspec: &TextBuf| -> Vec<TextBuf> {
        let refspec = refspec.trim_start_matches('+');
        let name = refspec.rsplit_once(':').map_or(refspec, |(_, destination)| destination);
        let name = name.trim_start_matches("refs/").trim_start_matches("heads/");
        match (name.marked(), &config) {
            ("HEAD", Some(config)) if words.len() < 2 => {
                let pushed =
                    |branch: &TextBuf| config.plain_push(words.first().copied(), branch.marked());
                current().iter().flat_map(pushed).map(TextBuf::from_marked).collect()
            }
            ("HEAD" | "@", _) => current().to_vec(),
            ("", _) => vec!["*".into()],
            (name, Some(config)) if !refspec.contains(':') && words.len() > 1 => {
                vec![TextBuf::from_marked(config.push_of(words[0], name))]
            }
            _ => vec![name.to_owned()],
        }
    };
    refspecs.iter().flat_map(named).collect()
}

/// A push that git's settings force is also the command that says so.
pub(super) fn forced_push(run: &mut Run<'_, '_>) -> Limited<()> {
    let command = run.command.clone();
    if ["--force", "--mirror"].iter().any(|flag| command.has_flag(flag)) {
        return Ok(());
    }
    let words: Vec<_> = command.arguments().iter().map(|it| command.text(it).marked()).collect();
    let place = run.trace.origin(&run.environment, &run.context).place;
    let current = place.current_branches(run.trace.world());
    let current = current.first().map_or("", |branch| branch.marked());
    let Some(flag) = config(run).and_then(|config| config.forcing_flag(&words, current)) else {
        return Ok(());
    };
    let mut argv = command.argv.clone();
    argv.insert(command.operands.first().map_or(argv.len(), |push| push.at + 1), flag.into());
    let environment = run.environment.in_folder((*run.outer.cwd).clone());
    run.start(argv, &environment, &run.context.clone())
}

/// The settings that this git would have, those from the call in their marked form. `None` if they
/// can't be read.
fn config(run: &Run<'_, '_>) -> Option<Rc<Config>> {
    let (place, world) = (&run.origin.place, run.trace.world());
    let var = |name: &str| Some(place.var(name, world)?.marked().to_owned());
    let setting = |flag: &Flag<'_>| match (flag.name.marked(), flag.value.as_deref()?.marked()) {
        ("-c", word) => Some(Config::setting(word)),
        ("--config-env", word) => {
            word.split_once('=').and_then(|(key, name)| Some((key.to_owned(), var(name)?)))
        }
        _ => None,
    };
    let set_earlier = run.trace.files().git_settings.iter();
    let set_earlier =
        set_earlier.map(|(key, value)| (key.marked().to_owned(), value.marked().to_owned()));
    let on_command_line =
        run.command.flags.iter().filter(|flag| flag.level == 0).filter_map(setting);
    let given: Vec<_> = set_earlier.chain(on_command_line).collect();
    if place.is_remote {
        return Some(Config::only(&var, &given).into());
    }
    world.git_config(&place.cwd.known().unwrap_or(place.cwd.marked().into()), &var, &given)
}

pub(super) fn alias(run: &mut Run<'_, '_>) -> Limited<()> {
    let command = run.command.clone();
    let is_key = |pair: &&[TextBuf]| pair[0].starts_with("alias.") && !pair[0].contains('=');
    if let Some([key, value]) = command.argv.windows(2).find(is_key) {
        run.trace.files_mut().git_settings.push((key.clone(), value.clone()));
    }
    // An alias can't hide a subcommand, so a described one needs no look-up.
    let Some(operand) = command.operands.first().filter(|_| command.specs.len() == 1) else {
        return Ok(());
    };
    let key = text!["alias.", command.text(operand)];
    let frame = Frame::GitAlias(key.clone());
    run.trace.spend(
        run.trace.files().git_settings.iter().map(|(key, value)| key.len() + value.len()).sum(),
    )?;
    let Some(config) = config(run) else { return run.opaque(OpaqueKind::Code) };
    run.trace.spend(config.size * WORK_PER_SETTING)?;
    let Some(value) = config.get(key.marked()).filter(|_| !run.trace.frames().contains(&frame))
    else {
        return Ok(());
    };
    let value =
        if config.is_overridden(key.marked()) { TextBuf::from_marked(value) } else { value.into() };
    let (before, from_name) = command.argv.split_at(operand.at);
    run.found.delegates = true;
    run.within(frame, |run| match (value.strip_prefix('!'), shell_words(&value)) {
        (Some(code), _) => shell_alias(run, code, from_name),
        (None, Some(words)) if !value.is_wholly_unknown() => {
            let environment = run.environment.in_folder((*run.outer.cwd).clone());
            run.start(
                [before, &words, &from_name[1..]].concat(),
                &environment,
                &run.context.clone(),
            )
        }
        _ => run.opaque(OpaqueKind::Code),
    })
}

/// Git runs it at the top of the working tree, with the arguments after it.
fn shell_alias(run: &mut Run<'_, '_>, code: &Text, arguments: &[TextBuf]) -> Limited<()> {
    let mut environment = run.environment.child();
    if let Some(cwd) = run.environment.cwd.known() {
        environment.cwd = TextBuf::from(run.trace.world().project_root(&cwd)).into();
    }
    let process =
        Process { environment, arguments: arguments.to_vec(), context: run.context.clone() };
    let code = text![code, if arguments.len() > 1 { " \"$@\"" } else { "" }];
    run.interpreter.interpret(run.trace, &code, Language::Shell, process)
}
