//! Programs that run another command.

use super::run::Run;
use super::select::Chosen;
use crate::syntax::shell::is_name;
use crate::trace::{Context, Environment, Limited, Tracing};
use crate::value::{Kind, Text, TextBuf, text};

pub(super) fn exec<'a>(run: &mut Run<'a, '_>, chosen: &Chosen<'a>, remote: bool) -> Limited<()> {
    let (mut environment, context) = inside(run, remote);
    let mut words = &chosen.values[..];
    while let [word, rest @ ..] = words {
        match word.split_once('=').filter(|(name, _)| is_name(name.marked())) {
            Some((name, value)) => {
                run.trace.note_assignment(name.marked(), value);
                environment.variables.set(name.marked(), [value.to_owned()], true);
            }
            None if word == "-" || word == "--" => {}
            None => break,
        }
        words = rest;
    }
    run.found.delegates |= !words.is_empty();
    // A command's output is opaque, and may be assignments, so what follows it may be the command.
    let is_output =
        |word: &&TextBuf| word.is_wholly_unknown() && !run.trace.unknowns().nodes(word).is_empty();
    let outputs = words.iter().take_while(is_output).count();
    if outputs > 0 {
        run.branch(|run| run.start(words[outputs..].to_vec(), &environment, &context))?;
    }
    let mut argv = words.to_vec();
    if let Some(name) = argv.first_mut() {
        *name = program_of_package(name).to_owned();
    }
    run.start(argv, &environment, &context)
}

/// What a wrapped command starts with. On another machine, that is some folder under its home.
pub(super) fn inside<'a>(run: &Run<'a, '_>, remote: bool) -> (Environment, Context<'a>) {
    if !remote {
        return (run.environment.clone(), run.context.clone());
    }
    let cwd = text![run.trace.world().home(), "/", run.trace.unknowns().labelled(Kind::Name, "…")];
    (Environment::new(cwd), Context { is_remote: true, ..run.context.clone() })
}

/// A package runner takes `name@version`, and `@maker/cli` is nearly always the program `maker`.
fn program_of_package(word: &Text) -> &Text {
    let versioned =
        word.rsplit_once('@').filter(|(name, version)| !name.is_empty() && !version.contains('/'));
    let name = versioned.map_or(word, |(name, _)| name);
    name.strip_prefix('@').and_then(|name| name.strip_suffix("/cli")).unwrap_or(name)
}
