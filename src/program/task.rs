//! Task runners, whose files say what they run.

use std::cell::{Cell, RefCell};

use super::interpreter::Process;
use super::plan::{Plan, Step, TaskRequest};
use super::run::Run;
use super::select::{Chosen, View};
use crate::catalog::spec::{ArchivedSelector, Language, Takes};
use crate::trace::{Command, Context, Flag, Frame, Gap, Limited, Source, Tracing};
use crate::value::{Kind, Text, TextBuf};

pub(super) fn follow<'a>(run: &mut Run<'a, '_>, chosen: &Chosen<'a>) -> Limited<()> {
    let frame = Frame::Task((*run.environment.cwd).clone(), run.command.shown());
    // A file that the call has written may have several texts, and each gets a plan.
    let (mut version, versions) = (0, Cell::new(1));
    while version < versions.get() {
        let plan = plan(run, chosen, version, &versions)?;
        run.found.runs_task |= plan.is_found;
        run.trace.note_products(&plan.products);
        let followed = run.with_share(frame.clone(), |run| {
            run.trace.spend(plan.work)?;
            plan.steps.iter().try_for_each(|step| take_step(run, step))
        });
        // Generated makefiles are huge as a matter of course, so this is no cause to object.
        if followed.is_err() {
            run.trace.note(Gap::Unread {
                what: run.command.shown().into(),
                why: "it is too much to follow",
            });
        }
        for part in plan.unread {
            run.trace.note(Gap::Unread { what: TextBuf::from_marked(part), why: "" });
        }
        version += 1;
    }
    Ok(())
}

/// Planners work on text in its marked form.
fn plan<'a>(
    run: &mut Run<'a, '_>,
    chosen: &Chosen<'a>,
    version: usize,
    versions: &Cell<usize>,
) -> Limited<Plan> {
    let (command, variables) = (&run.command, &run.environment.variables);
    let (world, is_untouched) = (run.trace.world(), !run.trace.files().has_plans());
    let (trace, passed_limit) = (RefCell::new(&mut *run.trace), Cell::new(None));
    let read = |file: &str| {
        let texts = match file {
            "-" => Ok(run.context.stdin.iter().map(|stdin| stdin.text.clone()).collect()),
            _ => trace.borrow_mut().texts_in(Text::from_marked(file), &run.origin.place),
        };
        let texts: Vec<_> = texts.inspect_err(|limit| passed_limit.set(Some(*limit))).ok()?;
        versions.set(versions.get().max(texts.len()));
        Some(texts.get(version).or(texts.last())?.marked().to_owned())
    };
    let mut packages =
        marked(&View { command, variables, level: chosen.level }.select(&chosen.effect.packages));
    let selects_all = |selector: &ArchivedSelector| match selector {
        ArchivedSelector::Flag(name) => command.flags_named(name).any(|flag| flag.value.is_none()),
        _ => false,
    };
    packages.extend(chosen.effect.packages.iter().any(selects_all).then(|| "*".to_owned()));
    let mut words = marked(&chosen.values);
    words.retain(|word| !word.is_empty());
    let request = TaskRequest {
        world,
        folder: run.environment.cwd.marked(),
        words: &words,
        arguments: &marked(&chosen.rest),
        packages: &packages,
        flag: &|name| command.flags_named(name).map(|flag| value_of(flag, command)).collect(),
        assigned: &|name| Some(variables.exported_value(name)?.marked().to_owned()),
        read: &read,
        is_untouched,
    };
    let plan = run.interpreter.plan(chosen.effect.runner, &request);
    passed_limit.get().map_or(Ok(plan), Err)
}

fn marked(texts: &[TextBuf]) -> Vec<String> {
    texts.iter().map(|text| text.marked().to_owned()).collect()
}

/// Two values are given as `first=second`.
fn value_of(flag: &Flag<'_>, command: &Command<'_>) -> String {
    match &command.argv[flag.at..] {
        [_, first, second, ..]
            if flag.known.is_some_and(|known| known.takes == Takes::TwoValues) =>
        {
            format!("{}={}", first.marked(), second.marked())
        }
        _ => flag.value.as_deref().unwrap_or_default().marked().to_owned(),
    }
}

fn take_step(run: &mut Run<'_, '_>, step: &Step) -> Limited<()> {
    let text = |marked: &String| TextBuf::from_marked(marked.clone());
    let mut environment = run.environment.child().in_folder(text(&step.folder));
    for (name, value) in &step.variables {
        let unknown = || run.trace.unknowns().labelled(Kind::Any, &format!("${name}"));
        environment.variables.set(name, [value.as_ref().map_or_else(unknown, text)], true);
    }
    let source = Source::file(text(&step.file)).at_line(step.line as u32);
    let arguments = step.arguments.iter().map(text).collect();
    let process =
        Process { environment, arguments, context: Context { source, ..run.context.clone() } };
    run.branch(|run| {
        run.interpreter.interpret(
            run.trace,
            Text::from_marked(&step.code),
            Language::Shell,
            process,
        )
    })
}
