//! The builtins that set variables.

use super::builtin::Invocation;
use super::expand::Value;
use super::state::State;
use super::statement::Shell;
use super::states::{Outcome, States};
use crate::program;
use crate::syntax::shell::is_name;
use crate::trace::{Cap, Command, Limited, Stream, Tracing};
use crate::value::{Kind, Text, TextBuf};

pub const LINES: Cap = Cap { limit: 12, counts: "lines that one `read` may get" };

pub fn declare<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    mut state: State,
) -> Limited<Outcome> {
    let (program, options) = (&call.command.program, &call.options);
    let exports = (program == "export" && !options.has("n")) || options.has("x");
    let is_local =
        !program.is_any_of(&["export", "readonly"]) && !options.has("g") && shell.can_return;
    for word in options.operands {
        shell.trace.spend(state.weight() / 8)?;
        let (target, given) =
            word.split_once('=').map_or((&**word, None), |(name, value)| (name, Some(value)));
        let (name, appends) = (target.strip_suffix('+').unwrap_or(target), target.ends_with('+'));
        let Some(name) = plain_name(shell, name, call, &mut state)? else { continue };
        if is_local {
            let hidden = (name.into(), state.variable(name).cloned());
            state.extras_mut().hidden.push(hidden);
        }
        let mut expander = shell.expander(&mut state, call.context);
        let value = match given {
            Some(target) if options.has("n") && program != "export" => {
                state.extras_mut().references.set(name, Some(target.marked().into()));
                continue;
            }
            Some(value) if options.has("i") => Value::Scalar(expander.arithmetic(value)?),
            Some(value) if options.has("luA") => Value::Scalar(expander.trace().any_of([value])),
            Some(value) => call
                .arrays
                .get(word)
                .cloned()
                .map_or_else(|| Value::Scalar(value.to_owned()), Value::Array),
            None if is_local => Value::Array(Vec::new()),
            None => Value::Array(expander.values(name)),
        };
        expander.store(name, value, appends, exports)?;
    }
    Ok(Outcome::ok(state))
}

/// `None` for a name that is computed or has a subscript. Bash evaluates that, and its array is
/// no longer known.
fn plain_name<'a, 'n>(
    shell: &mut Shell<'a, '_>,
    name: &'n Text,
    call: &Invocation<'a, '_>,
    state: &mut State,
) -> Limited<Option<&'n str>> {
    if is_name(name.marked()) {
        return Ok(Some(name.marked()));
    }
    shell.expander(state, call.context).arithmetic(name)?;
    if let Some(array) = name.split_once('[').and_then(|(array, _)| array.known()) {
        state.set(&array, shell.trace.unknowns().labelled(Kind::Any, &format!("${array}")));
    }
    Ok(None)
}

pub fn unset<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    mut state: State,
) -> Limited<Outcome> {
    let options = &call.options;
    for name in options.operands {
        shell.trace.spend(state.weight())?;
        if options.has("f") || (!options.has("v") && state.variable(name.marked()).is_none()) {
            state.extras_mut().functions.set(name.marked(), None);
        }
        if let Some(name) = plain_name(shell, name, call, &mut state)?.filter(|_| !options.has("f"))
        {
            state.environment.variables.set(name, [], false);
        }
    }
    Ok(Outcome::ok(state))
}

/// `let`.
pub fn evaluate<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    mut state: State,
) -> Limited<Outcome> {
    for expression in &call.command.argv[1..] {
        shell.expander(&mut state, call.context).arithmetic(expression)?;
    }
    Ok(Outcome::either(state))
}

/// `printf -v`.
pub fn printf<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    mut state: State,
) -> Limited<Outcome> {
    if let [name, words @ ..] = call.options.operands
        && let Some(name) = plain_name(shell, name, call, &mut state)?
    {
        let text = program::printf(words, shell.trace.work_left());
        shell.expander(&mut state, call.context).store(name, Value::Scalar(text), false, false)?;
    }
    Ok(Outcome::either(state))
}

/// `read` may get any line of its input, so each line is a path of its own.
pub fn read<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    mut state: State,
) -> Limited<Outcome> {
    let command = call.command;
    let given = command
        .arguments()
        .iter()
        .map(|operand| command.text(operand))
        .chain(command.values_of("-a"));
    let mut names = Vec::new();
    for name in given {
        names.extend(plain_name(shell, name, call, &mut state)?);
    }
    if names.is_empty() {
        names.push(if command.program == "read" { "REPLY" } else { "MAPFILE" });
    }
    let unknowns = shell.trace.unknowns().clone();
    let mut input = call
        .context
        .stdin
        .as_deref()
        .cloned()
        .unwrap_or_else(|| Stream::of(unknowns.labelled(Kind::Any, "$REPLY")));
    shell.trace.spend(input.weight() * names.len())?;
    let is_array = command.program.is_any_of(&["mapfile", "readarray"]);
    let end =
        line_end(command).filter(|_| names.len() == 1 && (is_array || !input.text.contains('\\')));
    if end.is_none() {
        shell.trace.forget(&mut input);
    }
    let end = end.unwrap_or('\n');
    let mut lines: Vec<_> = input
        .text
        .strip_suffix(end)
        .unwrap_or(&input.text)
        .split(end)
        .map(Text::to_owned)
        .collect();
    if is_array {
        names.iter().for_each(|name| state.environment.variables.set(name, &lines[..], false));
        return Ok(Outcome::either(state));
    }
    if lines.len() > LINES.limit {
        let later = lines.split_off(LINES.limit);
        lines.push(shell.trace.give_up(LINES, later.iter().map(|line| &**line)));
    }
    let trims = state.variable("IFS").is_none();
    let with_value = |value: &Text| {
        let mut state = state.clone();
        names.iter().for_each(|name| state.set(name, value.to_owned()));
        state
    };
    let mut states = States::default();
    for line in &lines {
        let line = if trims {
            line.trim_start_matches([' ', '\t']).trim_end_matches([' ', '\t'])
        } else {
            line
        };
        names.iter().for_each(|name| shell.trace.note_assignment(name, line));
        states.merge(with_value(line).into());
    }
    let mut outcome = Outcome::either(states);
    // At the end of its input it empties the variables, which matters where that is tested for.
    if shell.is_tested && !input.text.is_wild() {
        outcome.failed = with_value(&TextBuf::new()).into();
    }
    Ok(outcome)
}

/// What ends the lines that the command takes whole. `None` if it takes anything else.
fn line_end(command: &Command<'_>) -> Option<char> {
    let takes_part = ["-a", "-n", "-N", "-u", "-O", "-C"].iter().any(|flag| command.has_flag(flag));
    let takes_lines = command.program == "read"
        || (command.program != "getopts" && command.has_flag("-t") && !command.has_flag("-s"));
    match command.values_of("-d").last() {
        _ if takes_part || !takes_lines => None,
        Some(delimiter) => delimiter.is_empty().then_some('\0'),
        None => Some('\n'),
    }
}
