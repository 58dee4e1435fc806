//! The builtins that change the shell itself. All others are programs like any other.

use std::rc::Rc;

use super::control::Jump;
use super::state::{Outcome, State, Trap};
use super::test;
use crate::action::analyzer::{Analyzer, Context, Origin};
use crate::action::command::Command;
use crate::action::flow::Stream;
use crate::action::kind::OpaqueKind;
use crate::action::limit::{Limited, Nesting};
use crate::action::program::spec::Language;
use crate::action::unknown::{self, Hole};

/// A builtin's arguments, split as they all split them.
pub struct Options<'a> {
    pub flags: &'a [String],
    pub operands: &'a [String],
}

impl<'a> Options<'a> {
    pub fn of(arguments: &'a [String]) -> Self {
        let count = arguments
            .iter()
            .take_while(|word| word.len() > 1 && word.starts_with(['-', '+']) && *word != "--")
            .count();
        let (flags, rest) = arguments.split_at(count);
        Self {
            flags,
            operands: if rest.first().is_some_and(|word| word == "--") { &rest[1..] } else { rest },
        }
    }

    pub fn has(&self, letters: &str) -> bool {
        self.flags
            .iter()
            .any(|flag| flag.starts_with('-') && flag.contains(|c| letters.contains(c)))
    }
}

type Builtin<'a> = fn(&mut Analyzer<'a>, &Invocation<'a, '_>, State) -> Limited<Outcome>;

pub struct Invocation<'a, 'b> {
    pub command: &'b Rc<Command<'a>>,
    pub options: Options<'b>,
    pub origin: Origin<'a>,
    pub context: &'b Context<'a>,
}

impl<'a> Invocation<'a, '_> {
    fn count(&self) -> Option<usize> {
        self.options.operands.first().map_or(Some(1), |count| count.parse().ok())
    }

    /// The context for code that this builtin runs.
    fn inside(&self) -> Context<'a> {
        Context { wrapper: Some(self.command.clone()), ..self.context.clone() }
    }
}

impl<'a> Analyzer<'a> {
    pub(super) fn builtin_or_program(
        &mut self,
        command: &Rc<Command<'a>>,
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let options = Options::of(&command.argv[1..]);
        let builtin: Builtin<'a> = match command.argv[0].as_str() {
            "cd" | "chdir" => Self::cd,
            "pushd" => Self::pushd,
            "popd" => Self::popd,
            "export" | "declare" | "typeset" | "local" | "readonly"
                if !options.operands.is_empty() && !options.has("pfF") =>
            {
                Self::declare
            }
            "unset" => Self::unset,
            "read" | "mapfile" | "readarray" | "getopts" => Self::read_input,
            "printf" if options.has("v") => Self::printf_to_variable,
            "let" => Self::let_expressions,
            "set" if command.argv.len() > 1 => Self::set,
            "shopt" => Self::shopt,
            "shift" => Self::shift,
            "alias" => Self::alias,
            "hash" if options.has("p") => Self::alias,
            "trap" => Self::trap,
            "eval" => Self::eval,
            "source" | "." => Self::source,
            "command" | "builtin" if !options.has("vV") && !options.operands.is_empty() => {
                Self::bypass
            }
            "exit" => |this, _, state| this.jump(Jump::Exit, state),
            "return" => |this, _, state| this.jump(Jump::Return, state),
            "break" => |this, call, state| this.jump(Jump::Break(call.count().unwrap_or(1)), state),
            "continue" => {
                |this, call, state| this.jump(Jump::Continue(call.count().unwrap_or(1)), state)
            }
            _ => {
                let decided = context
                    .is_scripted
                    .then(|| test::command_outcome(&command.argv, &state))
                    .flatten();
                let outcome = self.program(command, state, context)?;
                return Ok(decided.unwrap_or(outcome));
            }
        };
        let origin = self.announce(command, &state, context)?;
        builtin(self, &Invocation { command, options, origin, context }, state)
    }

    fn bypass(&mut self, call: &Invocation<'a, '_>, state: State) -> Limited<Outcome> {
        let context = call.inside();
        let command = self.command(call.options.operands.to_vec(), &context)?;
        self.nested(|this| this.builtin_or_program(&command, state, &context))
    }

    fn eval(&mut self, call: &Invocation<'a, '_>, state: State) -> Limited<Outcome> {
        let words = if call.options.flags.is_empty() {
            call.options.operands
        } else {
            &call.command.argv[1..]
        };
        // `eval a=(b c)` arrives as an array, and is parsed again from its text.
        let respelled = |word: &String| {
            word.split_once(unknown::ELEMENT).map_or(word.clone(), |(name, rest)| {
                format!("{name}({})", rest.replace(unknown::ELEMENT, " "))
            })
        };
        let code = Stream::of(words.iter().map(respelled).collect::<Vec<_>>().join(" "));
        let mut outcome = Outcome::default();
        for (code, is_scripted) in self.known_code(&code, Language::Shell, &call.origin)? {
            let context = Context { is_scripted, ..call.inside() };
            outcome.merge(self.evaluate(&code, state.clone(), &context)?);
        }
        Ok(if outcome.is_empty() { Outcome::either(state) } else { outcome })
    }

    fn source(&mut self, call: &Invocation<'a, '_>, state: State) -> Limited<Outcome> {
        let mut outcome = Outcome::default();
        let Some((file, arguments)) = call.options.operands.split_first() else {
            return Ok(Outcome::either(state));
        };
        for script in self.scripts(file, Some(Language::Shell), &call.origin, call.context)? {
            let mut inner = state.clone();
            inner.variables.set("BASH_SOURCE", [file.clone()], false);
            if !arguments.is_empty() {
                inner.set_parameters(arguments);
            }
            let context = Context { is_scripted: script.is_scripted, ..call.inside() };
            let result = self.within_script(&script, &call.origin, |this| {
                this.returning("source", |this| this.evaluate(&script.code, inner, &context))
            })?;
            outcome.merge(result.unwrap_or_default().update(|after| {
                after.variables.restore("BASH_SOURCE", state.variables.get("BASH_SOURCE").cloned());
                // A file's values may be secrets, which must never reach a reason or a record.
                if script.is_scripted {
                    after.variables.blur(&state.variables, |name, _| Hole::variable(name));
                }
                if !arguments.is_empty() {
                    after.arguments = state.arguments.clone();
                }
            }));
        }
        Ok(if outcome.is_empty() { Outcome::either(state) } else { Outcome::either(outcome.all()) })
    }

    fn trap(&mut self, call: &Invocation<'a, '_>, mut state: State) -> Limited<Outcome> {
        if let [code, signals @ ..] = call.options.operands
            && !signals.is_empty()
            && code != "-"
        {
            let is_frequent = |signal: &String| {
                ["DEBUG", "ERR", "RETURN"].iter().any(|name| signal.eq_ignore_ascii_case(name))
            };
            let trap =
                Trap { code: code.as_str().into(), is_frequent: signals.iter().any(is_frequent) };
            if !state.extras.traps.contains(&trap) {
                state.extras_mut().traps.push(trap);
            }
        }
        Ok(Outcome::ok(state))
    }

    fn alias(&mut self, call: &Invocation<'a, '_>, mut state: State) -> Limited<Outcome> {
        let definitions = match call.options.operands {
            [path, name] if call.command.program == "hash" => vec![(name.as_str(), path.as_str())],
            words => words.iter().filter_map(|word| word.split_once('=')).collect(),
        };
        for (name, text) in definitions {
            if !unknown::is_known(name) {
                self.opaque(OpaqueKind::Code, &call.command.shown(), &call.origin)?;
            }
            state.extras_mut().aliases.push((name.into(), text.into()));
        }
        Ok(Outcome::either(state))
    }

    fn set(&mut self, call: &Invocation<'a, '_>, mut state: State) -> Limited<Outcome> {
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

    fn shopt(&mut self, call: &Invocation<'a, '_>, mut state: State) -> Limited<Outcome> {
        for name in call.options.operands.iter().filter(|_| call.options.has("su")) {
            match name.as_str() {
                "dotglob" => state.extras_mut().dotglob = call.options.has("s"),
                "nullglob" => state.extras_mut().nullglob = call.options.has("s"),
                _ => {}
            }
        }
        Ok(Outcome::either(state))
    }

    fn shift(&mut self, call: &Invocation<'a, '_>, mut state: State) -> Limited<Outcome> {
        let (name, rest) = state.arguments.split_at(1);
        let unknown = [unknown::derived(&rest.concat())];
        let rest = match call.count() {
            Some(count)
                if count > rest.len() && !rest.iter().any(|word| unknown::is_wild(word)) =>
            {
                rest
            }
            Some(count) if !rest.iter().take(count).any(|word| unknown::is_wild(word)) => {
                rest.get(count..).unwrap_or_default()
            }
            _ => &unknown,
        };
        self.spend(rest.iter().map(|word| word.len() + 24).sum())?;
        state.arguments = name.iter().chain(rest).cloned().collect();
        Ok(Outcome::either(state))
    }
}
