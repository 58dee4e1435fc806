//! Loops. One over known words is unrolled, and any other goes round to a fixed point.

use foldhash::HashSet;

use super::control::Round;
use super::state::State;
use super::statement::Shell;
use super::states::{Outcome, States};
use super::variable::LINES;
use super::widen::{self, EXACT_ROUNDS, PATHS, WORK, is_same_folder};
use crate::syntax::shell::ast::{Statement, Word};
use crate::trace::{Cap, Context, Gap, Limited, Stream, Tracing};
use crate::value::{Kind, Text, TextBuf};

/// After this, whatever a loop of unknown length still changes is unknown.
const OPEN_ROUNDS: Cap = Cap { limit: 2, counts: "rounds of a loop of unknown length" };

impl<'a> Shell<'a, '_> {
    pub fn while_loop(
        &mut self,
        condition: &Statement,
        body: &Statement,
        states: States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        if let Some(input) =
            context.stdin.as_deref().filter(|input| reads_many_lines(condition, input))
        {
            return self.for_each_line(&input.text, condition, body, states, context);
        }
        let left = self.repeat(states, |this, states| {
            let mut ended = States::default();
            let mut round = this.round(|this| {
                let Outcome { ok, failed } =
                    this.tested(|this| this.run(condition, states.clone(), context))?;
                ended = failed;
                this.side(body, ok, &states, context)
            })?;
            round.left.merge(ended);
            Ok(round)
        });
        left.map(Outcome::either)
    }

    /// `while read`, on more lines than one `read` tells apart.
    fn for_each_line(
        &mut self,
        input: &Text,
        condition: &Statement,
        body: &Statement,
        states: States,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let lines =
            input.split(record_end(input)).filter(|line| !line.is_empty()).map(Text::to_owned);
        let fed =
            |text: TextBuf| Context { stdin: Some(Stream::of(text).into()), ..context.clone() };
        let rest = fed(self.trace.join("$REPLY", [input]));
        self.unroll(lines.collect(), states, |this, line, states| {
            this.round(|this| {
                let read =
                    this.tested(|this| this.run(condition, states, &fed(line.to_owned())))?;
                this.run(body, read.ok, &rest)
            })
        })
    }

    pub fn for_loop(
        &mut self,
        names: &[String],
        words: Option<&[Word]>,
        body: &Statement,
        mut state: State,
        context: &Context<'a>,
    ) -> Limited<Outcome> {
        let lists = match words {
            Some(words) => self.expander(&mut state, context).fields_in_every_reading(words)?,
            None => vec![state.arguments[1..].to_vec()],
        };
        let step = |this: &mut Self, value: &Text, mut states: States| {
            for state in &mut states.0 {
                names.iter().for_each(|name| state.set(name, value.to_owned()));
            }
            this.round(|this| this.run(body, states, context))
        };
        if lists.iter().all(Vec::is_empty) {
            let stand_in = self.trace.unknowns().labelled(Kind::Name, &names[0]);
            self.unreached(context, |this| {
                step(this, &stand_in, state.clone().into()).map(|_| Outcome::default())
            })?;
        }
        self.branch_if(lists.len() > 1, |this| {
            let mut outcome = Outcome::default();
            for values in lists {
                outcome.merge(this.unroll(values, state.clone().into(), step)?);
            }
            Ok(outcome)
        })
    }

    /// One round for each value.
    fn unroll(
        &mut self,
        values: Vec<TextBuf>,
        mut states: States,
        step: impl Fn(&mut Self, &Text, States) -> Limited<Round>,
    ) -> Limited<Outcome> {
        let (mut left, mut judged) = (States::default(), HashSet::default());
        for (count, mut value) in values.into_iter().enumerate() {
            if count >= EXACT_ROUNDS.limit && self.trace.is_short_of_work() {
                value = widen::generalized(&value, self.trace);
                if !judged.insert(value.clone()) {
                    continue;
                }
                self.trace.note(Gap::Capped(WORK));
                states.0.iter_mut().for_each(|state| widen::shorten_values(state, self.trace));
            }
            if count >= EXACT_ROUNDS.limit {
                widen::to_one_a_folder(&mut states, EXACT_ROUNDS, self.trace);
            }
            let round = if value.is_known() {
                step(self, &value, states)?
            } else {
                self.any_rounds(&value, states, &step)?
            };
            left.merge(round.left);
            widen::limit(&mut left, PATHS, self.trace);
            states = round.again;
        }
        left.merge(states);
        Ok(Outcome::either(left))
    }

    /// An unknown word may be any number of words.
    fn any_rounds(
        &mut self,
        value: &Text,
        states: States,
        step: &impl Fn(&mut Self, &Text, States) -> Limited<Round>,
    ) -> Limited<Round> {
        let mut again = states.clone();
        let left = self.repeat(states, |this, states| {
            let round = step(this, value, states)?;
            again.merge(round.again.clone());
            Ok(round)
        })?;
        Ok(Round { again, left })
    }

    fn round(&mut self, walk: impl FnOnce(&mut Self) -> Limited<Outcome>) -> Limited<Round> {
        self.jumps.loops.push(Round::default());
        let outcome = walk(self);
        let mut round = self.jumps.loops.pop().unwrap_or_default();
        round.again.merge(outcome?.all());
        Ok(round)
    }

    /// Goes round until no new state turns up, and gives the states that leave.
    fn repeat(
        &mut self,
        states: States,
        mut step: impl FnMut(&mut Self, States) -> Limited<Round>,
    ) -> Limited<States> {
        let (mut seen, mut widened) = (states.0.clone(), Vec::<State>::new());
        let (mut fresh, mut left, mut rounds) = (states, States::default(), 0);
        while !fresh.is_empty() {
            let round = self.branch(|this| step(this, fresh))?;
            left.merge(round.left);
            widen::limit(&mut left, PATHS, self.trace);
            fresh = round.again;
            self.trace.spend(seen.len() * fresh.0.len() * 32)?;
            fresh.0.retain(|state| {
                !seen.contains(state) && !widened.iter().any(|wide| wide.covers(state))
            });
            rounds += 1;
            if rounds >= OPEN_ROUNDS.limit {
                fresh = self.widened(fresh, &mut seen);
                widened.extend(fresh.0.clone());
            }
            seen.extend(fresh.0.clone());
        }
        Ok(left)
    }

    /// For each folder, a state that stands for all those seen there. Folders stay apart, unless
    /// the loop keeps finding new ones.
    fn widened(&mut self, mut fresh: States, seen: &mut Vec<State>) -> States {
        let wanders =
            fresh.0.iter().any(|state| !seen.iter().any(|known| is_same_folder(known, state)));
        seen.extend(fresh.0.clone());
        fresh.0.dedup_by(|one, other| wanders || is_same_folder(one, other));
        for wide in &mut fresh.0 {
            let first = wide.clone();
            for state in seen.iter().filter(|state| wanders || is_same_folder(state, &first)) {
                wide.join(state, OPEN_ROUNDS, self.trace);
            }
        }
        fresh
    }
}

fn record_end(input: &Text) -> char {
    if input.contains('\0') { '\0' } else { '\n' }
}

fn reads_many_lines(condition: &Statement, input: &Stream) -> bool {
    match condition {
        Statement::List(commands) => {
            commands.first().is_some_and(|first| reads_many_lines(first, input))
        }
        Statement::AndOr(first, _) => reads_many_lines(first, input),
        _ => {
            condition.name().is_some_and(|name| name == "read")
                && input.text.split(record_end(&input.text)).nth(LINES.limit).is_some()
        }
    }
}
