//! Simple commands: finding what a name stands for, and calling it.

use std::rc::Rc;

use super::ast::{Assignment, Function, Redirect, Word};
use super::scope::MAX_NAMES;
use super::state::{Outcome, State, States, Trap};
use crate::action::analyzer::{Analyzer, Context, Origin};
use crate::action::command::Command;
use crate::action::kind::OpaqueKind;
use crate::action::limit::{Limited, Nesting};
use crate::action::program::quoted;
use crate::action::unknown::Hole;

impl<'a> Analyzer<'a> {
    pub(super) fn simple(
        &mut self,
        assignments: &[Assignment],
        words: &[Word],
        redirects: &[Redirect],
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let context = &Context {
            stdin: context.stdin.clone().or(self.control.kept_input.clone()),
            ..context.clone()
        };
        let mut outcome = Outcome::default();
        // `${name:-default}` is judged both with the unknown value and with the default.
        for takes_second in [false, true] {
            let (mut state, outer_swept) = (state.clone(), std::mem::take(&mut self.control.swept));
            let mut expander = self.expander(&mut state, context);
            expander.takes_second = takes_second;
            let argv = expander.fields(words)?;
            let before = expander.state.variables.clone();
            let mut may_fail = expander.ran_commands;
            for assignment in assignments {
                expander.assign(assignment, !argv.is_empty())?;
                may_fail |= expander.ran_commands;
            }
            let has_second = expander.has_second;
            // Redirects don't see the command's own assignments.
            let mut outside = State {
                variables: if argv.is_empty() { &state.variables } else { &before }.clone(),
                ..state.clone()
            };
            let plan = self.plan_redirects(redirects, &mut outside, context)?;
            let command = (!argv.is_empty()).then(|| self.command(argv, context)).transpose()?;
            let origin = Origin {
                command: command.clone().or(context.wrapper.clone()),
                ..self.origin(&state, context)
            };
            let result = self.branch_if(has_second, |this| {
                this.redirected(plan, &origin, context, |this, context| match &command {
                    Some(command) => {
                        this.dispatch(command, words.first().and_then(Word::bare), state, context)
                    }
                    None if may_fail || !redirects.is_empty() => Ok(Outcome::either(state)),
                    None => Ok(Outcome::ok(state)),
                })
            })?;
            outcome.merge(result.update(|state| {
                for Assignment { name, .. } in assignments.iter().filter(|_| command.is_some()) {
                    state.variables.restore(name, before.get(name).cloned());
                }
            }));
            self.control.swept = outer_swept;
            if !has_second {
                break;
            }
        }
        Ok(outcome)
    }

    /// `written` is the first word, if it is bare and so could be an alias.
    fn dispatch(
        &mut self,
        command: &Rc<Command<'a>>,
        written: Option<&str>,
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let mut outcome = Outcome::default();
        // An alias applies only from the next line on, so the plain name counts as well.
        for (name, text) in state.extras.aliases.iter().filter(|(name, _)| Some(&**name) == written)
        {
            let (key, code) =
                (format!("alias {name}"), format!("{text} {}", quoted(&command.argv[1..])));
            if !self.control.is_running(&key) {
                outcome.merge(self.running(&key, |this| {
                    this.branch(|this| this.evaluate(&code, state.clone(), context))
                })?);
            }
        }
        for function in
            state.extras.functions.iter().filter(|function| function.name == command.argv[0])
        {
            let is_doubtful = state.extras.functions_are_doubtful;
            outcome.merge(self.branch_if(is_doubtful, |this| {
                this.call(function, &command.argv[1..], state.clone(), context)
            })?);
        }
        if state.function(&command.argv[0]).is_none() || state.extras.functions_are_doubtful {
            outcome.merge(self.builtin_or_program(command, state, context)?);
        }
        Ok(outcome)
    }

    pub(super) fn define(
        &mut self,
        function: &Rc<Function>,
        mut state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let functions = &mut state.extras_mut().functions;
        functions.retain(|known| known.name != function.name);
        if functions.len() < MAX_NAMES {
            functions.push(function.clone());
        } else {
            self.call(function, &[Hole::Any.labelled("$@")], state.clone(), context)?;
        }
        Ok(Outcome::ok(state))
    }

    fn call(
        &mut self,
        function: &Function,
        arguments: &[String],
        state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        function.was_called.set(true);
        let open: Vec<_> = self
            .control
            .running
            .iter()
            .filter(|(name, _)| *name == function.name)
            .map(|(_, forks)| *forks)
            .collect();
        let unknown = [Hole::Any.labelled("$@")];
        // Recursion is followed once as written, and once with any arguments.
        let arguments = match open[..] {
            [.., forks] if self.control.forks > forks => {
                self.opaque(OpaqueKind::Forks, &function.name, &self.origin(&state, context))?;
                return Ok(Outcome::either(state));
            }
            [] | [_] => arguments,
            [_, _] if arguments.is_empty() => return Ok(Outcome::either(state)),
            [_, _] => &unknown,
            _ => return Ok(Outcome::either(state)),
        };
        let (outer, hidden) = (state.arguments.clone(), state.extras.hidden.len());
        let mut inner = state;
        inner.set_parameters(arguments);
        let outcome = self.returning(&function.name, |this| {
            this.nested(|this| this.run(&function.body, inner.into(), context))
        })?;
        Ok(outcome.update(|state| {
            state.arguments = outer.clone();
            while state.extras.hidden.len() > hidden {
                if let Some((name, variable)) = state.extras_mut().hidden.pop() {
                    state.variables.restore(&name, variable);
                }
            }
        }))
    }

    /// Runs a function's body or a sourced file, which `return` leaves.
    pub(super) fn returning(
        &mut self,
        name: &str,
        walk: impl FnOnce(&mut Self) -> Limited<Outcome>,
    ) -> Limited<Outcome> {
        let outer = (
            std::mem::take(&mut self.control.jumps.returned),
            std::mem::take(&mut self.control.jumps.loops),
        );
        let result = self.running(name, walk);
        let returned: States = std::mem::replace(&mut self.control.jumps.returned, outer.0);
        self.control.jumps.loops = outer.1;
        let mut outcome = result?;
        outcome.merge(Outcome::either(returned));
        Ok(outcome)
    }

    /// The states after any trap that may follow a command.
    pub(super) fn after_traps(
        &mut self,
        mut outcome: Outcome,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let mut trapped = States::default();
        for state in outcome.ok.0.iter().chain(&outcome.failed.0) {
            for trap in state.extras.traps.iter().filter(|trap| trap.is_frequent) {
                if !self.control.is_running("a trap") {
                    let walk = |this: &mut Self| this.evaluate(&trap.code, state.clone(), context);
                    trapped.merge(self.running("a trap", |this| this.branch(walk))?.all());
                }
            }
        }
        outcome.merge(Outcome::either(trapped));
        Ok(outcome)
    }

    /// What can still run when a shell ends: its traps, and functions that unknown code may call.
    pub(super) fn finish(
        &mut self,
        mut state: State,
        inherited: &[Rc<Function>],
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let jumps = std::mem::take(&mut self.control.jumps);
        if !state.extras.traps.is_empty() {
            let traps = state.extras.traps.clone();
            state.extras_mut().traps.retain(|trap| trap.is_frequent);
            for Trap { code, .. } in traps {
                self.branch(|this| this.evaluate(&code, state.clone(), context))?;
            }
        }
        let own = state.extras.functions.iter().skip_while(|function| inherited.contains(function));
        for function in own.filter(|function| !context.is_scripted && !function.was_called.get()) {
            let is_hook = function.name.starts_with("command_not_found_handle");
            let context = Context { is_scripted: !is_hook, ..context.clone() };
            self.branch(|this| {
                this.call(function, &[Hole::Any.labelled("$@")], state.clone(), &context)
            })?;
        }
        self.control.jumps = jumps;
        Ok(Outcome::default())
    }
}
