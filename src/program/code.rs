//! Code that a program is given: in an argument, on its input, or in a file.

use super::interpreter::Process;
use super::run::Run;
use super::script::{self, Code};
use super::select::{Chosen, is_positional};
use super::wrap;
use crate::catalog::spec::Language;
use crate::trace::{Certainty, Context, Limited, Stream, Tracing, is_standard_input};
use crate::value::TextBuf;

pub(super) fn run_code<'a>(
    run: &mut Run<'a, '_>,
    chosen: &Chosen<'a>,
    language: Language,
    remote: bool,
) -> Limited<()> {
    let (environment, mut context) = wrap::inside(run, remote);
    // A regex may have picked out something that is no code.
    if chosen.effect.matching.is_some() {
        context.certainty = Certainty::Guessed;
    }
    let is_main_job = chosen.is_main_job();
    let is_separate =
        !is_main_job || matches!(&chosen.effect.select[..], [only] if !is_positional(only));
    let pieces =
        if is_separate { chosen.values.clone() } else { vec![TextBuf::join(&chosen.values, " ")] };
    let arguments = if is_main_job { &chosen.rest[..] } else { &[] };
    run.found.delegates |= is_main_job && language == Language::Shell;
    for piece in pieces {
        let mut context = context.clone();
        let code = match context.stdin.take_if(|_| piece == "-") {
            Some(stdin) => (*stdin).clone(),
            // Git marks a setting as shell code with `!`.
            None if !chosen.effect.keys.is_empty() => Stream::of(piece.trim_start_matches('!')),
            None => Stream::of(piece),
        };
        for Code { text, source } in script::known_code(run.trace, &code, language, &run.origin)? {
            let context = Context { source, ..context.clone() };
            let process = Process {
                environment: environment.child(),
                arguments: arguments.to_vec(),
                context,
            };
            run.branch_if(!is_main_job, |run| {
                run.interpreter.interpret(run.trace, &text, language, process)
            })?;
        }
    }
    Ok(())
}

pub(super) fn run_script<'a>(
    run: &mut Run<'a, '_>,
    chosen: &Chosen<'a>,
    language: Language,
) -> Limited<()> {
    let Some(file) = chosen.values.first() else { return Ok(()) };
    let arguments = [std::slice::from_ref(file), &chosen.rest].concat();
    run_scripts(run, &arguments, Some(language), chosen.is_main_job())
}

/// A program that is named by its path may be a script.
pub(super) fn run_file(run: &mut Run<'_, '_>) -> Limited<()> {
    let command = run.command.clone();
    let is_described = !command.specs.is_empty();
    let is_installed =
        is_described && command.argv[0].starts_with(['/', '~']) && !run.trace.files().has_plans();
    if !command.argv[0].contains('/') || is_installed {
        return Ok(());
    }
    run_scripts(run, &command.argv, None, !is_described)
}

fn run_scripts(
    run: &mut Run<'_, '_>,
    argv: &[TextBuf],
    language: Option<Language>,
    delegates: bool,
) -> Limited<()> {
    let scripts =
        script::scripts(run.trace, &argv[0], language, &run.origin, run.context.stdin.as_deref())?;
    let stdin = run.context.stdin.clone().filter(|_| !is_standard_input(&argv[0]));
    for script in &scripts {
        let Code { text, source } = &script.code;
        run.found.delegates |= delegates && script.language == Language::Shell && !source.is_file();
        let context =
            Context { source: source.clone(), stdin: stdin.clone(), ..run.context.clone() };
        let process =
            Process { environment: run.environment.child(), arguments: argv.to_vec(), context };
        run.trace.branch_if(scripts.len() > 1, |trace| {
            script.walk(trace, &run.origin, |trace| {
                run.interpreter.interpret(trace, text, script.language, process)
            })
        })?;
    }
    Ok(())
}
