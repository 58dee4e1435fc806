//! The builtins that change the working folder.

use super::builtin::Invocation;
use super::state::State;
use super::statement::Shell;
use super::states::Outcome;
use crate::trace::Limited;
use crate::value::{Kind, Text, TextBuf, text};

pub fn cd<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    mut state: State,
) -> Limited<Outcome> {
    let folder = match call.options.operands.first() {
        None => shell.expander(&mut state, call.context).scalar("HOME"),
        Some(folder) if folder == "-" => shell.expander(&mut state, call.context).scalar("OLDPWD"),
        Some(folder) => folder.clone(),
    };
    let outcome = enter(shell, &folder, call, state)?;
    // With more than one operand, bash stays where it is and zsh does not.
    Ok(if call.options.operands.len() > 1 { Outcome::either(outcome.all()) } else { outcome })
}

pub fn pushd<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    state: State,
) -> Limited<Outcome> {
    let left = state.environment.cwd.clone();
    let (folder, swaps) =
        match (call.options.flags, call.options.operands, state.extras.folder_stack.last()) {
            ([], [folder, ..], _) => (folder.clone(), false),
            ([], [], Some(top)) => ((**top).clone(), true),
            ([], [], None) => return Ok(Outcome::either(state)),
            _ => (any_folder(shell), false),
        };
    let mut outcome = enter(shell, &folder, call, state)?;
    for state in &mut outcome.ok.0 {
        let stack = &mut state.extras_mut().folder_stack;
        stack.pop_if(|_| swaps);
        stack.push(left.clone());
    }
    Ok(outcome)
}

pub fn popd<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    mut state: State,
) -> Limited<Outcome> {
    match state.extras_mut().folder_stack.pop() {
        None => Ok(Outcome::either(state)),
        Some(_) if !call.options.flags.is_empty() => enter(shell, &any_folder(shell), call, state),
        Some(folder) => Ok(Outcome::ok(enter(shell, &folder, call, state)?.ok)),
    }
}

fn any_folder(shell: &Shell<'_, '_>) -> TextBuf {
    shell.trace.unknowns().labelled(Kind::Any, "$PWD")
}

/// A folder that isn't there yet may be by then, so both success and failure count.
fn enter(
    shell: &mut Shell<'_, '_>,
    folder: &Text,
    call: &Invocation<'_, '_>,
    before: State,
) -> Limited<Outcome> {
    let (left, place) = (&before.environment.cwd, &call.origin.place);
    let ups = folder.split("/..").count();
    shell.trace.spend((left.len() + folder.len()) * 4 * ups)?;
    let files = shell.trace.files();
    let has_search_path = before
        .variable("CDPATH")
        .is_some_and(|path| path.values.iter().any(|value| !value.is_empty()));
    let cwd = if has_search_path && !folder.starts_with(['/', '.']) {
        text![shell.trace.unknowns().labelled(Kind::Any, "$CDPATH"), "/", folder]
    } else if call.options.has("P") {
        files.real_path(folder, place)
    } else {
        left.absolute(folder)
    };
    // `cd missing/..` fails, though it names a folder that is there.
    let mut passed = folder.marked().match_indices("/..").map(|(at, _)| &folder[..at]);
    let is_sure = place.source.is_file()
        || place.is_remote
        || (files.is_folder(&cwd, place) && passed.all(|passed| files.is_folder(passed, place)));
    let mut after = State { environment: before.environment.in_folder(cwd), ..before.clone() };
    after.environment.variables.set("OLDPWD", [(**left).clone()], true);
    after.environment.variables.restore("PWD", None);
    let mut outcome = Outcome::ok(after);
    if !is_sure {
        outcome.failed = before.into();
    }
    Ok(outcome)
}
