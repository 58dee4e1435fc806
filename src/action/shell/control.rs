//! Lists, branches and jumps.

use std::rc::Rc;

use super::ast::{Arm, Node, Word};
use super::state::{Outcome, State, States};
use crate::action::analyzer::{Analyzer, Context};
use crate::action::flow::Stream;
use crate::action::kind::Sink;
use crate::action::limit::Limited;
use crate::action::unknown;
use crate::glob;

#[derive(Debug, Default)]
pub struct Control {
    /// How many constructs around this point may or may not reach it.
    pub branching: usize,
    /// Whether this point is never reached. It is judged all the same.
    is_dead: bool,
    /// How many background jobs this point is inside.
    pub forks: usize,
    pub jumps: Jumps,
    /// The functions, aliases and scripts being run, each with `forks` at its start.
    pub running: Vec<(String, usize)>,
    /// Folders whose whole content a glob in the current command stands for.
    pub swept: Vec<String>,
    /// Aliases that `git config` has set, by key.
    pub git_aliases: Vec<(String, String)>,
    /// What `exec <` has made the shell's standard input.
    pub kept_input: Option<Rc<Stream>>,
}

/// States that have left the normal order of commands.
#[derive(Debug, Default)]
pub struct Jumps {
    pub exited: States,
    pub returned: States,
    /// For each open loop: after `break`, and after `continue`.
    pub loops: Vec<(States, States)>,
}

#[derive(Clone, Copy)]
pub enum Jump {
    Exit,
    Return,
    Break(usize),
    Continue(usize),
}

impl Control {
    pub fn is_running(&self, name: &str) -> bool {
        self.running.iter().any(|(running, _)| running == name)
    }
}

impl<'a> Analyzer<'a> {
    pub fn branch<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.branch_if(true, walk)
    }

    pub fn branch_if<T>(&mut self, branches: bool, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.control.branching += usize::from(branches);
        let result = walk(self);
        self.control.branching -= usize::from(branches);
        result
    }

    pub(super) fn forked<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.control.forks += 1;
        let result = walk(self);
        self.control.forks -= 1;
        result
    }

    pub fn running<T>(&mut self, name: &str, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.control.running.push((name.to_owned(), self.control.forks));
        let result = walk(self);
        self.control.running.pop();
        result
    }

    pub(super) fn jump(&mut self, jump: Jump, state: State) -> Limited<Outcome> {
        let Jumps { exited, returned, loops } = &mut self.control.jumps;
        let open = loops.len();
        let destination = match jump {
            Jump::Exit => exited,
            Jump::Return if self.control.running.is_empty() => return Ok(Outcome::either(state)),
            Jump::Return => returned,
            Jump::Break(_) | Jump::Continue(_) if open == 0 => return Ok(Outcome::either(state)),
            Jump::Break(levels) => &mut loops[open - levels.clamp(1, open)].0,
            Jump::Continue(levels) => &mut loops[open - levels.clamp(1, open)].1,
        };
        if !self.control.is_dead {
            destination.merge(state.into());
            // What follows a jump may not be printed.
            self.print(&Stream::default())?;
        }
        Ok(Outcome::default())
    }

    /// Judges code that seems out of reach, in case that is wrong, without letting it change anything.
    pub(super) fn unreached(
        &mut self,
        context: &Context<'a>,
        walk: impl FnOnce(&mut Self) -> Limited<Outcome>,
    ) -> Limited<Outcome> {
        if !context.is_scripted {
            let was_dead = std::mem::replace(&mut self.control.is_dead, true);
            let result = self.branch(|this| this.capture(walk));
            self.control.is_dead = was_dead;
            self.actions.flows.deliver(result?.1.sources(), Sink::Screen);
        }
        Ok(Outcome::default())
    }

    /// Runs one side of a choice. `others` are the states that take another.
    pub(super) fn side(
        &mut self,
        node: &Node,
        states: States,
        others: &States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        match states.is_empty() {
            true => self.unreached(context, |this| this.run(node, others.clone(), context)),
            false => self.branch_if(!others.is_empty(), |this| this.run(node, states, context)),
        }
    }

    pub(super) fn list(
        &mut self,
        commands: &[Node],
        states: States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let mut outcome = Outcome::ok(states);
        for (at, command) in commands.iter().enumerate() {
            let mut before = outcome.all();
            if context.is_scripted {
                before.limit_for_script();
            }
            outcome = self.run(command, before.clone(), context)?;
            outcome = self.after_traps(outcome, context)?;
            let is_simple = matches!(command, Node::Simple { .. })
                || matches!(command, Node::Redirected(body, _) if matches!(**body, Node::Simple { .. }));
            if is_simple && !context.is_tested {
                for state in outcome
                    .failed
                    .0
                    .extract_if(.., |state| state.extras.errexit)
                    .collect::<Vec<_>>()
                {
                    self.control.jumps.exited.merge(state.into());
                }
            }
            if outcome.is_empty() {
                if !self.control.is_dead {
                    return self.unreached(context, |this| {
                        this.list(&commands[at + 1..], before, context)
                    });
                }
                outcome = Outcome::ok(before);
            }
        }
        Ok(outcome)
    }

    pub(super) fn and_or(
        &mut self,
        first: &Node,
        rest: &[(bool, Node)],
        states: States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let tested = context.tested();
        let mut outcome = self.run(first, states.clone(), &tested)?;
        for (at, (on_success, command)) in rest.iter().enumerate() {
            let Outcome { ok, failed } = outcome;
            let (taken, skipped) = if *on_success { (ok, failed) } else { (failed, ok) };
            let others = if taken.is_empty() && skipped.is_empty() { &states } else { &skipped };
            outcome = self.side(
                command,
                taken,
                others,
                if at + 1 == rest.len() { context } else { &tested },
            )?;
            if *on_success { &mut outcome.failed } else { &mut outcome.ok }.merge(skipped);
        }
        Ok(outcome)
    }

    pub(super) fn if_clause(
        &mut self,
        arms: &[(Node, Node)],
        otherwise: Option<&Node>,
        states: States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let (mut outcome, mut remaining, none) =
            (Outcome::default(), states.clone(), States::default());
        for (at, (condition, body)) in arms.iter().enumerate() {
            let Outcome { ok, failed } = self.side(
                condition,
                remaining,
                if at == 0 { &none } else { &states },
                &context.tested(),
            )?;
            outcome.merge(self.side(body, ok, &states, context)?);
            remaining = failed;
        }
        outcome.merge(match otherwise {
            Some(body) => self.side(body, remaining, &states, context)?,
            None => Outcome::ok(remaining),
        });
        Ok(outcome)
    }

    pub(super) fn case_clause(
        &mut self,
        subject: &Word,
        arms: &[Arm],
        mut state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let subject = self.expander(&mut state, context).string(subject)?;
        let (mut outcome, mut falling) = (Outcome::default(), States::default());
        for arm in arms {
            let patterns = arm
                .patterns
                .iter()
                .map(|pattern| self.expander(&mut state, context).pattern(pattern));
            let patterns = patterns.collect::<Limited<Vec<_>>>()?;
            // A script's other subcommands are not what was asked for.
            let is_decided = context.is_scripted
                && [&subject].into_iter().chain(&patterns).all(|text| unknown::is_known(text));
            let matches =
                is_decided && patterns.iter().any(|pattern| glob::matches(pattern, &subject));
            let mut states = std::mem::take(&mut falling);
            if matches || !is_decided {
                states.merge(state.clone().into());
            }
            let result = self.branch(|this| this.run(&arm.body, states, context))?;
            if arm.falls_through {
                falling = result.all();
                outcome.merge(Outcome::either(falling.clone()));
            } else if matches {
                outcome.merge(result);
                return Ok(outcome);
            } else {
                outcome.merge(result);
            }
        }
        outcome.ok.merge(state.into());
        Ok(outcome)
    }
}
