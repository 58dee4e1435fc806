//! Simple commands: finding what a name stands for, and calling it.

use std::rc::Rc;

use super::expand::{Arrays, Readings};
use super::state::{Definition, Functions, State, Trap};
use super::statement::Shell;
use super::states::{Outcome, States};
use super::widen;
use crate::catalog::kind::OpaqueKind;
use crate::program;
use crate::syntax::shell::ast::{Assignment, Function, Part, Redirect, Word};
use crate::trace::{Cap, Certainty, Command, Context, Frame, Limited, Origin, Tracing};
use crate::value::{Kind, Text, TextBuf};

/// Recursion is followed as written, and then once more with any arguments.
const RECURSION: Cap = Cap { limit: 2, counts: "levels of recursion" };

pub fn defined(function: &Rc<Function>, mut state: State, context: &Context<'_>) -> State {
    let definition = Definition { function: function.clone(), source: context.source.clone() };
    state.extras_mut().functions.set(&function.name, Some(vec![definition]));
    state
}

impl<'a> Shell<'a, '_> {
    pub fn simple(
        &mut self,
        assignments: &[Assignment],
        words: &[Word],
        redirects: &[Redirect],
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let (mut outcome, mut readings) = (Outcome::default(), Readings::new(self.dialect));
        while let Some(reading) = readings.next() {
            let mut state = state.clone();
            let mut expander = self.expander(&mut state, context).in_reading(reading);
            let mut argv = expander.fields(words)?;
            let outside = expander.state.clone();
            for assignment in assignments {
                expander.assign(assignment, !argv.is_empty())?;
            }
            let seen = expander.finish();
            readings.note(seen.forks);
            let context = &Context { globbed_folders: seen.globbed_folders(), ..context.clone() };
            // Redirects don't see the command's own assignments.
            let mut redirecting = if argv.is_empty() { state.clone() } else { outside.clone() };
            let plan = self.plan_redirects(redirects, &mut redirecting, context)?;
            // zsh looks `=name` up in PATH.
            if let Some(name) =
                argv.first_mut().filter(|name| name.len() > 1 && name.starts_with('='))
            {
                *name = name[1..].to_owned();
            }
            let command = (!argv.is_empty())
                .then(|| program::command(self.trace, argv, context))
                .transpose()?;
            let origin = Origin {
                command: command.clone().or(context.wrapper.clone()),
                ..self.origin(&state, context)
            };
            let run = |this: &mut Self, context: &Context<'a>| match &command {
                Some(command) => {
                    this.dispatch(command, words[0].bare(), &seen.arrays, state, context)
                }
                None if seen.ran_commands || !redirects.is_empty() => Ok(Outcome::either(state)),
                None => Ok(Outcome::ok(state)),
            };
            let result = self.branch_if(readings.are_several(), |this| {
                this.redirected(plan, &origin, context, run)
            })?;
            outcome.merge(result.update(|state| {
                for Assignment { name, .. } in assignments.iter().filter(|_| command.is_some()) {
                    state.environment.variables.restore(name, outside.variable(name).cloned());
                }
            }));
        }
        Ok(outcome)
    }

    /// `written` is the first word, if it is bare and so could be an alias.
    fn dispatch(
        &mut self,
        command: &Rc<Command<'a>>,
        written: Option<&Text>,
        arrays: &Arrays,
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let (mut outcome, arguments) = (Outcome::default(), &command.argv[1..]);
        // An alias applies only from the next line on, so the plain name counts as well.
        if let Some(name) = written.map(Text::marked) {
            for text in state.extras.aliases.get(name).into_iter().flatten() {
                outcome.merge(self.expand_alias(name, text, arguments, state.clone(), context)?);
            }
        }
        let definitions = state.extras.functions.get(command.argv[0].marked());
        let is_doubtful = state.extras.functions_are_doubtful;
        for definition in definitions.into_iter().flatten() {
            outcome.merge(self.branch_if(is_doubtful, |this| {
                this.call(definition, arguments, state.clone(), context)
            })?);
        }
        if definitions.is_none() || is_doubtful {
            outcome.merge(self.builtin_or_program(command, arrays, state, context)?);
        }
        Ok(outcome)
    }

    fn expand_alias(
        &mut self,
        name: &str,
        text: &Text,
        arguments: &[TextBuf],
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let frame = Frame::Alias(name.to_owned());
        if self.trace.frames().contains(&frame) {
            return Ok(Outcome::default());
        }
        let mut script = self.parse(text, context)?;
        script.extend(
            &mut arguments.iter().map(|word| Word(vec![Part::Quoted(word.clone())])).collect(),
        );
        let walk = |this: &mut Self| this.nested(|this| this.run(&script, state.into(), context));
        self.within(frame, |this| this.branch(walk))
    }

    fn call(
        &mut self,
        definition: &Definition,
        arguments: &[TextBuf],
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let Definition { function, source } = definition;
        function.was_called.set(true);
        let (frame, frames) = (Frame::Function(function.name.clone()), self.trace.frames());
        let latest = frames.iter().rposition(|open| *open == frame);
        if latest.is_some_and(|at| frames[at..].contains(&Frame::Fork)) {
            self.trace.opaque(
                OpaqueKind::Forks,
                &Text::new(&function.name),
                &self.origin(&state, context),
            )?;
            return Ok(Outcome::either(state));
        }
        let levels = frames.iter().filter(|open| **open == frame).count();
        let mut inner = state.clone();
        if levels < RECURSION.limit {
            inner.set_parameters(arguments);
        } else if levels == RECURSION.limit && !arguments.is_empty() {
            inner.set_parameters(&[self
                .trace
                .give_up(RECURSION, arguments.iter().map(|word| &**word))]);
        } else {
            return Ok(Outcome::either(state));
        }
        // What the call itself asks of a function is the call's, wherever that was defined.
        let is_between_files = context.source.is_file() && source.is_file();
        let context = Context {
            source: if is_between_files { source } else { &context.source }.clone(),
            ..context.clone()
        };
        let body =
            |this: &mut Self| this.nested(|this| this.run(&function.body, inner.into(), &context));
        let outcome = self.within(frame, |this| this.returning(body))?;
        Ok(outcome.update(|after| {
            after.arguments = state.arguments.clone();
            while after.extras.hidden.len() > state.extras.hidden.len()
                && let Some((name, variable)) = after.extras_mut().hidden.pop()
            {
                after.environment.variables.restore(&name, variable);
            }
        }))
    }

    /// Runs a function's body or a sourced file, which `return` leaves.
    pub fn returning(
        &mut self,
        walk: impl FnOnce(&mut Self) -> Limited<Outcome>,
    ) -> Limited<Outcome> {
        let returned = std::mem::take(&mut self.jumps.returned);
        let loops = std::mem::take(&mut self.jumps.loops);
        let could_return = std::mem::replace(&mut self.can_return, true);
        let result = walk(self);
        let returned = std::mem::replace(&mut self.jumps.returned, returned);
        (self.jumps.loops, self.can_return) = (loops, could_return);
        let mut outcome = result?;
        outcome.merge(Outcome::either(returned));
        Ok(outcome)
    }

    /// The states after any trap that may follow a command.
    pub fn after_traps(&mut self, mut outcome: Outcome, context: &Context<'a>) -> Limited<Outcome> {
        let mut trapped = States::default();
        for state in outcome.ok.0.iter().chain(&outcome.failed.0) {
            for trap in state.extras.traps.iter().filter(|trap| trap.is_frequent) {
                if !self.trace.frames().contains(&Frame::Trap) {
                    let walk = |this: &mut Self| this.evaluate(&trap.code, state.clone(), context);
                    trapped.merge(self.within(Frame::Trap, |this| this.branch(walk))?.all());
                    widen::limit(&mut trapped, widen::PATHS, self.trace);
                }
            }
        }
        outcome.merge(Outcome::either(trapped));
        Ok(outcome)
    }

    /// What can still run when a shell ends: its traps, and functions that unknown code may call.
    pub fn finish(
        &mut self,
        mut state: State,
        inherited: &Functions,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let jumps = std::mem::take(&mut self.jumps);
        if !state.extras.traps.is_empty() {
            let traps = state.extras.traps.clone();
            state.extras_mut().traps.retain(|trap| trap.is_frequent);
            for Trap { code, .. } in traps {
                self.branch(|this| this.evaluate(&code, state.clone(), context))?;
            }
        }
        let functions = &state.extras.functions;
        let own = functions
            .differences(inherited)
            .into_iter()
            .filter_map(|name| functions.get(name))
            .flatten();
        for definition in
            own.filter(|it| !context.source.is_file() && !it.function.was_called.get())
        {
            let is_hook = definition.function.name.starts_with("command_not_found_handle");
            let certainty = if is_hook { context.certainty } else { Certainty::Uncalled };
            let context =
                Context { certainty, source: definition.source.clone(), ..context.clone() };
            let arguments = [self.trace.unknowns().labelled(Kind::Any, "$@")];
            self.branch(|this| this.call(definition, &arguments, state.clone(), &context))?;
        }
        self.jumps = jumps;
        Ok(Outcome::default())
    }
}
