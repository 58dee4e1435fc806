//! Loops.

use super::ast::{Node, Word};
use super::state::{Outcome, State, States};
use crate::action::analyzer::{Analyzer, Context};
use crate::action::limit::Limited;
use crate::action::unknown::{self, Hole};

/// Loops over more words than this take the rest as one unknown word.
const MAX_ITERATIONS: usize = 2000;
/// After this many rounds, whatever a loop still changes is unknown.
const EXACT_ROUNDS: usize = 2;
const MAX_ROUNDS: usize = 12;

impl<'a> Analyzer<'a> {
    /// One round of a loop: the states that go round again, and those that left by `break`.
    fn round(
        &mut self,
        walk: impl FnOnce(&mut Self) -> Limited<Outcome>,
    ) -> Limited<(States, States)> {
        self.control.jumps.loops.push(Default::default());
        let outcome = walk(self);
        let (broke, mut again) = self.control.jumps.loops.pop().unwrap_or_default();
        again.merge(outcome?.all());
        Ok((again, broke))
    }

    /// Goes round until no new state turns up. `step` gives the states that go on and that leave.
    fn repeat(
        &mut self,
        states: States,
        mut step: impl FnMut(&mut Self, States) -> Limited<(States, States)>,
    ) -> Limited<States> {
        let (mut seen, mut fresh, mut left) = (states.0.clone(), states, States::default());
        let mut widened: Vec<State> = Vec::new();
        for round in 1..=MAX_ROUNDS {
            let (mut again, leaving) = self.branch(|this| step(this, fresh))?;
            left.merge(leaving);
            again.0.retain(|state| {
                !seen.contains(state) && !widened.iter().any(|wide| wide.covers(state))
            });
            if again.is_empty() {
                break;
            }
            if round >= EXACT_ROUNDS {
                // Folders stay apart, unless the loop keeps finding new ones.
                let wanders =
                    again.0.iter().any(|state| !seen.iter().any(|known| known.cwd == state.cwd));
                seen.extend(again.0.clone());
                again.0.dedup_by(|one, other| wanders || one.cwd == other.cwd);
                for wide in &mut again.0 {
                    let cwd = wide.cwd.clone();
                    seen.iter()
                        .filter(|state| wanders || state.cwd == cwd)
                        .for_each(|state| wide.widen(state));
                }
                widened.extend(again.0.clone());
            }
            seen.extend(again.0.clone());
            fresh = again;
        }
        Ok(left)
    }

    pub(super) fn while_loop(
        &mut self,
        condition: &Node,
        body: &Node,
        states: States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let left = self.repeat(states, |this, states| {
            let mut ended = States::default();
            let (again, mut left) = this.round(|this| {
                let Outcome { ok, failed } =
                    this.run(condition, states.clone(), &context.tested())?;
                ended = failed;
                this.side(body, ok, &states, context)
            })?;
            left.merge(ended);
            Ok((again, left))
        });
        left.map(Outcome::either)
    }

    pub(super) fn for_loop(
        &mut self,
        name: &str,
        words: Option<&[Word]>,
        body: &Node,
        mut state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let mut values = match words {
            Some(words) => self.expander(&mut state, context).fields(words)?,
            None => state.arguments[1..].to_vec(),
        };
        if values.len() > MAX_ITERATIONS {
            values.truncate(MAX_ITERATIONS);
            values.push(Hole::Any.labelled(&format!("${name}")));
        }
        let step = |this: &mut Self, value: &str, mut states: States| {
            states
                .0
                .iter_mut()
                .for_each(|state| state.variables.set(name, [value.to_owned()], false));
            this.round(|this| this.run(body, states, context))
        };
        let (mut states, mut left) = (States::from(state), States::default());
        if values.is_empty() {
            self.unreached(context, |this| {
                step(this, &Hole::Name.labelled(name), states.clone()).map(|_| Outcome::default())
            })?;
        }
        for value in &values {
            if unknown::is_known(value) {
                let (again, broke) = step(self, value, states)?;
                left.merge(broke);
                states = again;
                continue;
            }
            // An unknown word may be any number of words.
            let mut ended = states.clone();
            left.merge(self.repeat(states, |this, states| {
                let (again, broke) = step(this, value, states)?;
                ended.merge(again.clone());
                Ok((again, broke))
            })?);
            states = ended;
        }
        left.merge(states);
        Ok(Outcome::either(left))
    }
}
