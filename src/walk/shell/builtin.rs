//! The builtins that change the shell itself. All others are programs like any other.

use std::rc::Rc;

use super::control::Jump;
use super::expand::Arrays;
use super::state::{State, Trap, unite};
use super::statement::Shell;
use super::states::Outcome;
use super::{folder, test, variable};
use crate::catalog::kind::OpaqueKind;
use crate::catalog::spec::Language;
use crate::program::{self, script};
use crate::trace::{Command, Context, Limited, Origin, Stream, Tracing};
use crate::value::{Text, TextBuf};
use crate::walk::interpreter::Walkers;

/// A builtin's arguments, split as they all split them.
pub struct Options<'a> {
    pub flags: &'a [TextBuf],
    pub operands: &'a [TextBuf],
}

impl<'a> Options<'a> {
    fn of(arguments: &'a [TextBuf]) -> Self {
        let is_flag =
            |word: &&TextBuf| word.len() > 1 && word.starts_with(['-', '+']) && **word != "--";
        let (flags, rest) = arguments.split_at(arguments.iter().take_while(is_flag).count());
        let dashes = usize::from(rest.first().is_some_and(|word| word == "--"));
        Self { flags, operands: &rest[dashes..] }
    }

    pub fn has(&self, letters: &str) -> bool {
        self.flags
            .iter()
            .any(|flag| flag.starts_with('-') && flag.contains(|c| letters.contains(c)))
    }
}

type Builtin = for<'a> fn(&mut Shell<'a, '_>, &Invocation<'a, '_>, State) -> Limited<Outcome>;

pub struct Invocation<'a, 'b> {
    pub command: &'b Rc<Command<'a>>,
    pub options: Options<'b>,
    pub arrays: &'b Arrays,
    pub origin: Origin<'a>,
    pub context: &'b Context<'a>,
}

impl<'a> Invocation<'a, '_> {
    fn count(&self) -> Option<usize> {
        self.options.operands.first().map_or(Some(1), |count| count.parse())
    }

    /// The context for code that this builtin runs.
    fn inside(&self) -> Context<'a> {
        Context { wrapper: Some(self.command.clone()), ..self.context.clone() }
    }
}

impl<'a> Shell<'a, '_> {
    pub fn builtin_or_program(
        &mut self,
        command: &Rc<Command<'a>>,
        arrays: &Arrays,
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let options = Options::of(&command.argv[1..]);
        if let Some(builtin) = named(&command.argv, &options) {
            let origin = program::announce(self.trace, command, &state.environment, context)?;
            return builtin(self, &Invocation { command, options, arrays, origin, context }, state);
        }
        let walkers = Walkers::inheriting(state.extras.functions.clone());
        let environment = program::run(self.trace, &walkers, command, &state.environment, context)?;
        self.probe = test::words_of(&command.argv).and_then(|words| test::probe(words, &state));
        let decided = context
            .source
            .is_file()
            .then(|| test::command_outcome(&command.argv, &state))
            .flatten();
        Ok(decided.unwrap_or_else(|| Outcome {
            ok: State { environment, ..state.clone() }.into(),
            failed: state.into(),
        }))
    }
}

fn named(argv: &[TextBuf], options: &Options<'_>) -> Option<Builtin> {
    let (has_arguments, has_operands) = (argv.len() > 1, !options.operands.is_empty());
    let builtin: Builtin = match argv[0].marked() {
        "cd" | "chdir" => folder::cd,
        "pushd" => folder::pushd,
        "popd" => folder::popd,
        "export" | "declare" | "typeset" | "local" | "readonly"
            if has_operands && !options.has("pfF") =>
        {
            variable::declare
        }
        "unset" => variable::unset,
        "read" | "mapfile" | "readarray" | "getopts" => variable::read,
        "printf" if options.has("v") => variable::printf,
        "let" => variable::evaluate,
        "set" if has_arguments => set,
        "shopt" => shopt,
        "setopt" => setopt,
        "shift" => shift,
        "alias" => alias,
        "hash" if options.has("p") => alias,
        "trap" => trap,
        "eval" => eval,
        "source" | "." => source,
        "command" | "builtin" if has_operands && !options.has("vV") => bypass,
        "exit" => |shell, _, state| shell.jump(Jump::Exit, state),
        "return" => |shell, _, state| shell.jump(Jump::Return, state),
        "break" => |shell, call, state| shell.jump(Jump::Break(call.count().unwrap_or(1)), state),
        "continue" => {
            |shell, call, state| shell.jump(Jump::Continue(call.count().unwrap_or(1)), state)
        }
        _ => return None,
    };
    Some(builtin)
}

fn bypass<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    state: State,
) -> Limited<Outcome> {
    let context = call.inside();
    let command = program::command(shell.trace, call.options.operands.to_vec(), &context)?;
    shell.nested(|shell| shell.builtin_or_program(&command, call.arrays, state, &context))
}

fn eval<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    state: State,
) -> Limited<Outcome> {
    let words =
        if call.options.flags.is_empty() { call.options.operands } else { &call.command.argv[1..] };
    let code = Stream::of(TextBuf::join(words, " "));
    let mut outcome = Outcome::default();
    for code in script::known_code(shell.trace, &code, Language::Shell, &call.origin)? {
        let context = Context { source: code.source, ..call.inside() };
        outcome.merge(shell.evaluate(&code.text, state.clone(), &context)?);
    }
    Ok(if outcome.is_empty() { Outcome::either(state) } else { outcome })
}

fn source<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    state: State,
) -> Limited<Outcome> {
    let mut outcome = Outcome::default();
    let Some((file, arguments)) = call.options.operands.split_first() else {
        return Ok(Outcome::either(state));
    };
    let stdin = call.context.stdin.as_deref();
    for script in script::scripts(shell.trace, file, Some(Language::Shell), &call.origin, stdin)? {
        let mut inner = state.clone();
        inner.set("BASH_SOURCE", file.clone());
        if !arguments.is_empty() {
            inner.set_parameters(arguments);
        }
        let context = Context { source: script.code.source.clone(), ..call.inside() };
        let result = script.walk(shell, &call.origin, |shell| {
            shell.returning(|shell| shell.evaluate(&script.code.text, inner, &context))
        })?;
        outcome.merge(result.unwrap_or_default().update(|after| {
            let variables = &mut after.environment.variables;
            variables.restore("BASH_SOURCE", state.variable("BASH_SOURCE").cloned());
            // A file's values may be secrets, which must never reach a reason or a record.
            if context.source.is_file() {
                variables.join(&state.environment.variables, |name, _| {
                    shell.trace.unknowns().variable(name)
                });
            }
            if !arguments.is_empty() {
                after.arguments = state.arguments.clone();
            }
        }));
    }
    Ok(if outcome.is_empty() { Outcome::either(state) } else { Outcome::either(outcome.all()) })
}

fn trap<'a>(
    _: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    mut state: State,
) -> Limited<Outcome> {
    if let [code, signals @ ..] = call.options.operands
        && !signals.is_empty()
        && code != "-"
    {
        let is_frequent = signals
            .iter()
            .any(|signal| signal.to_uppercase().is_any_of(&["DEBUG", "ERR", "RETURN"]));
        unite(&mut state.extras_mut().traps, &[Trap { code: code.clone().into(), is_frequent }]);
    }
    Ok(Outcome::ok(state))
}

fn alias<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    mut state: State,
) -> Limited<Outcome> {
    let definitions = match call.options.operands {
        [path, name] if call.command.program == "hash" => vec![(&**name, &**path)],
        words => words.iter().filter_map(|word| word.split_once('=')).collect(),
    };
    for (name, text) in definitions {
        if !name.is_known() {
            shell.trace.opaque(
                OpaqueKind::Code,
                &Text::new(&call.command.shown()),
                &call.origin,
            )?;
        }
        // An earlier definition still holds on this line.
        let mut texts = state.extras.aliases.get(name.marked()).cloned().unwrap_or_default();
        shell.trace.spend(texts.iter().map(|text| text.len() + size_of::<TextBuf>()).sum())?;
        unite(&mut texts, &[text.to_owned()]);
        state.extras_mut().aliases.set(name.marked(), Some(texts));
    }
    Ok(Outcome::either(state))
}

fn set<'a>(_: &mut Shell<'a, '_>, call: &Invocation<'a, '_>, mut state: State) -> Limited<Outcome> {
    let mut words = &call.command.argv[1..];
    let mut replaces = false;
    while let [flag, rest @ ..] = words
        && flag.starts_with(['-', '+'])
        && !replaces
    {
        let named = rest.first().filter(|_| flag.ends_with('o'));
        if flag.contains('e') || named.is_some_and(|name| name == "errexit") {
            state.extras_mut().errexit = flag.starts_with('-');
        }
        (words, replaces) = (&rest[usize::from(named.is_some())..], flag == "--");
    }
    if replaces || !words.is_empty() {
        state.set_parameters(words);
    }
    Ok(Outcome::ok(state))
}

fn shopt<'a>(
    _: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    mut state: State,
) -> Limited<Outcome> {
    for name in call.options.operands.iter().filter(|_| call.options.has("su")) {
        set_glob_option(name, call.options.has("s"), &mut state);
    }
    Ok(Outcome::either(state))
}

fn setopt<'a>(_: &mut Shell<'a, '_>, call: &Invocation<'a, '_>, state: State) -> Limited<Outcome> {
    let mut after = state.clone();
    for name in call.options.operands {
        set_glob_option(&name.to_lowercase().replace('_', ""), true, &mut after);
    }
    // Bash has no such command.
    Ok(Outcome { ok: after.into(), failed: state.into() })
}

fn set_glob_option(name: &Text, is_on: bool, state: &mut State) {
    match name.marked() {
        "dotglob" | "globdots" => state.extras_mut().dotglob = is_on,
        "nullglob" => state.extras_mut().nullglob = is_on,
        _ => {}
    }
}

fn shift<'a>(
    shell: &mut Shell<'a, '_>,
    call: &Invocation<'a, '_>,
    mut state: State,
) -> Limited<Outcome> {
    let parameters = &state.arguments[1..];
    let is_exact =
        |count: usize| !parameters[..count.min(parameters.len())].iter().any(|word| word.is_wild());
    let rest = match call.count().filter(|count| is_exact(*count)) {
        Some(count) => parameters.get(count..).unwrap_or(parameters).to_vec(),
        None => vec![shell.trace.any_of(parameters.iter().map(|word| &**word))],
    };
    shell.trace.spend(rest.iter().map(|word| word.len() + size_of::<TextBuf>()).sum())?;
    state.set_parameters(&rest);
    Ok(Outcome::either(state))
}
