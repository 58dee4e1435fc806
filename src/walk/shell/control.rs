//! Lists, branches and jumps.

use super::state::State;
use super::statement::Shell;
use super::states::{Outcome, States};
use super::test::Probe;
use super::widen::{self, PATHS, PATHS_IN_FILE};
use crate::catalog::kind::Sink;
use crate::glob;
use crate::syntax::shell::ast::{Arm, Statement, Word};
use crate::trace::{Context, Limited, Stream, Tracing};
use crate::value::TextBuf;

/// States that have left the normal order of commands.
#[derive(Debug, Default)]
pub struct Jumps {
    pub exited: States,
    pub returned: States,
    /// For each open loop.
    pub loops: Vec<Round>,
    /// Before an `always` block, the state at each statement, where an error or a jump may end it.
    pub interrupted: Option<States>,
}

/// The states at the end of one round of a loop.
#[derive(Debug, Default)]
pub struct Round {
    pub again: States,
    pub left: States,
}

#[derive(Clone, Copy)]
pub enum Jump {
    Exit,
    Return,
    Break(usize),
    Continue(usize),
}

impl<'a> Shell<'a, '_> {
    pub fn tested<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.tested_if(true, walk)
    }

    fn tested_if<T>(&mut self, is_tested: bool, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.is_tested;
        self.is_tested |= is_tested;
        let result = walk(self);
        self.is_tested = outer;
        result
    }

    pub fn jump(&mut self, jump: Jump, state: State) -> Limited<Outcome> {
        let Jumps { exited, returned, loops, .. } = &mut self.jumps;
        let open = loops.len();
        let destination = match jump {
            Jump::Exit => exited,
            Jump::Return if self.can_return => returned,
            Jump::Break(levels) if open > 0 => &mut loops[open - levels.clamp(1, open)].left,
            Jump::Continue(levels) if open > 0 => &mut loops[open - levels.clamp(1, open)].again,
            // With nothing to leave, bash complains and goes on.
            _ => return Ok(Outcome::either(state)),
        };
        if !self.is_dead {
            destination.merge(state.into());
            widen::limit(destination, PATHS, self.trace);
            // What follows a jump may not be printed.
            self.trace.print(&Stream::default())?;
        }
        Ok(Outcome::default())
    }

    pub fn always(
        &mut self,
        body: &Statement,
        cleanup: &Statement,
        states: States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let outer = self.jumps.interrupted.replace(States::default());
        let outcome = self.run(body, states, context);
        let interrupted = std::mem::replace(&mut self.jumps.interrupted, outer);
        let mut states = outcome?.all();
        states.merge(interrupted.unwrap_or_default());
        // The status is the body's, whatever the cleanup's is.
        let mut after = self.run(cleanup, states.clone(), context)?.all();
        // An error, such as a glob that matches nothing, ends the cleanup early, and not the script.
        after.merge(states);
        Ok(Outcome::either(after))
    }

    /// Judges code that seems out of reach, in case that is wrong, without letting it change anything.
    pub fn unreached(
        &mut self,
        context: &Context<'a>,
        walk: impl FnOnce(&mut Self) -> Limited<Outcome>,
    ) -> Limited<Outcome> {
        if !context.source.is_file() {
            let was_dead = std::mem::replace(&mut self.is_dead, true);
            let result = self.branch(|this| this.capture(walk));
            self.is_dead = was_dead;
            self.trace.flows_mut().deliver(&result?.1, Sink::Screen);
        }
        Ok(Outcome::default())
    }

    /// Runs one side of a choice. `others` are the states that take another.
    pub fn side(
        &mut self,
        statement: &Statement,
        states: States,
        others: &States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        if states.is_empty() {
            return self.unreached(context, |this| this.run(statement, others.clone(), context));
        }
        self.branch_if(!others.is_empty(), |this| this.run(statement, states, context))
    }

    pub fn list(
        &mut self,
        commands: &[Statement],
        states: States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let mut outcome = Outcome::ok(states);
        for (at, command) in commands.iter().enumerate() {
            let mut before = outcome.all();
            if context.source.is_file() {
                widen::limit(&mut before, PATHS_IN_FILE, self.trace);
            }
            if self.trace.is_short_of_work() {
                widen::to_one_a_folder(&mut before, widen::WORK, self.trace);
            }
            outcome = self.run(command, before.clone(), context)?;
            outcome = self.after_traps(outcome, context)?;
            if is_simple(command) && !self.is_tested {
                let exiting = outcome.failed.0.extract_if(.., |state| state.extras.errexit);
                self.jumps.exited.merge(States(exiting.collect()));
                widen::limit(&mut self.jumps.exited, PATHS, self.trace);
            }
            if outcome.is_empty() {
                if !self.is_dead {
                    return self.unreached(context, |this| {
                        this.list(&commands[at + 1..], before, context)
                    });
                }
                outcome = Outcome::ok(before);
            }
        }
        Ok(outcome)
    }

    pub fn and_or(
        &mut self,
        first: &Statement,
        rest: &[(bool, Statement)],
        states: States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        self.probe = None;
        let mut outcome = self.tested(|this| this.run(first, states.clone(), context))?;
        let mut probe = self.probe_by(first);
        // Where each command starts that runs only if all before it succeed.
        let (mut guarded, leading) = (Vec::new(), rest.iter().take_while(|it| it.0).count());
        for (at, (on_success, command)) in rest.iter().enumerate() {
            guarded.push(self.trace.actions().len());
            let Outcome { ok, failed } = outcome;
            let (taken, skipped) = if *on_success { (ok, failed) } else { (failed, ok) };
            let others = if taken.is_empty() && skipped.is_empty() { &states } else { &skipped };
            let is_last = at + 1 == rest.len();
            outcome =
                self.tested_if(!is_last, |this| this.side(command, taken, others, context))?;
            let unchanged = if *on_success { &mut outcome.failed } else { &mut outcome.ok };
            unchanged.merge(skipped);
            self.after_probe(probe.take().as_ref(), *on_success, guarded[at]);
            if at + 1 == leading {
                guarded.iter().for_each(|start| self.trace.guard(*start));
            }
            widen::limit_both(&mut outcome, self.trace);
        }
        Ok(outcome)
    }

    pub fn if_clause(
        &mut self,
        arms: &[(Statement, Statement)],
        otherwise: Option<&Statement>,
        states: States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let (mut outcome, mut remaining, none) =
            (Outcome::default(), states.clone(), States::default());
        let mut probe = None;
        for (at, (condition, body)) in arms.iter().enumerate() {
            let others = if at == 0 { &none } else { &states };
            self.probe = None;
            let Outcome { ok, failed } =
                self.tested(|this| this.side(condition, remaining, others, context))?;
            let start = self.trace.actions().len();
            probe = self.probe_by(condition);
            outcome.merge(self.side(body, ok, &states, context)?);
            self.after_probe(probe.as_ref(), true, start);
            widen::limit_both(&mut outcome, self.trace);
            remaining = failed;
        }
        let start = self.trace.actions().len();
        outcome.merge(match otherwise {
            Some(body) => self.side(body, remaining, &states, context)?,
            None => Outcome::ok(remaining),
        });
        self.after_probe(probe.as_ref(), false, start);
        Ok(outcome)
    }

    /// What a condition that has just been walked asked about a file, if that is all that it did.
    fn probe_by(&mut self, condition: &Statement) -> Option<Probe> {
        match condition {
            Statement::List(commands) if commands.len() == 1 => self.probe_by(&commands[0]),
            Statement::Simple { .. } | Statement::Test(_) => self.probe.take(),
            _ => None,
        }
    }

    /// The actions from `start` on are those that follow if it `succeeds`, or else if it fails.
    fn after_probe(&mut self, probe: Option<&Probe>, succeeds: bool, start: usize) {
        if let Some(probe) = probe.filter(|probe| probe.is_negated == succeeds) {
            self.trace.assume_absent(&probe.path, start);
        }
    }

    pub fn case_clause(
        &mut self,
        subject: &Word,
        arms: &[Arm],
        mut state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let subject = self.expander(&mut state, context).string(subject)?;
        let (mut outcome, mut falling) = (Outcome::default(), States::default());
        for arm in arms {
            let mut expander = self.expander(&mut state, context);
            let patterns = arm.patterns.iter().map(|pattern| expander.pattern(pattern));
            let patterns = patterns.collect::<Limited<Vec<_>>>()?;
            // A script's other subcommands are not what was asked for.
            let is_decided = context.source.is_file()
                && subject.is_known()
                && patterns.iter().all(|pattern| pattern.is_known());
            let fits = |pattern: &TextBuf| glob::matches(pattern.marked(), subject.marked());
            let is_taken = is_decided && patterns.iter().any(fits);
            let mut states = std::mem::take(&mut falling);
            if is_taken || !is_decided {
                states.merge(state.clone().into());
            }
            let mut result = self.branch(|this| this.run(&arm.body, states, context))?;
            if arm.falls_through {
                falling = result.all();
                result = Outcome::either(falling.clone());
            }
            outcome.merge(result);
            widen::limit_both(&mut outcome, self.trace);
            if is_taken && !arm.falls_through {
                return Ok(outcome);
            }
        }
        outcome.ok.merge(state.into());
        Ok(outcome)
    }
}

fn is_simple(command: &Statement) -> bool {
    match command {
        Statement::Redirected(body, _) => is_simple(body),
        _ => matches!(command, Statement::Simple { .. }),
    }
}
