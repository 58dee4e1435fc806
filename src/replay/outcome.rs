//! What a policy made of a call, in the terms that a replay counts.

use std::fmt;

use serde::Serialize;

use crate::call::{Call, State};
use crate::engine::{Decision, Match};
use crate::host::answer::{Answer, Objection};
use crate::host::judge::{CallFault, judge};
use crate::policy::Layers;
use crate::redact::Known;
use crate::verdict::Verdict;
use crate::world::World;

/// What a call past one of demur's limits is counted under.
const LIMIT_ID: &str = "(limit)";

/// A verdict, with warnings told apart by whether they prompt. From mildest to strictest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[default]
    Pass,
    Note,
    Warn,
    Ask,
    Deny,
}

/// A level, and the rule that gave it.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct RuledLevel {
    pub verdict: Level,
    #[serde(rename = "id")]
    pub rule: Option<String>,
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub ruling: RuledLevel,
    /// The part of the call that the rule objects to.
    pub part: Option<String>,
    /// Whether the user would have had to answer.
    pub prompts: bool,
    pub trials: Vec<RuledLevel>,
    /// The rule that would have given a stricter verdict, had there been something at stake.
    pub undecided: Option<RuledLevel>,
    /// What a sample of the call must hide, beyond what its text gives away.
    pub secrets: Known,
}

impl From<Verdict> for Level {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Pass,
            Verdict::Warn => Self::Warn,
            Verdict::Ask => Self::Ask,
            Verdict::Deny => Self::Deny,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Outcome {
    /// `None` for a call so malformed that the client would not have passed it on.
    pub fn of_call(call: &Call, layers: &Layers, world: &World) -> Option<Self> {
        let at_worst = Self::judged(call, layers, world)?;
        if !matches!(call.state, State::Past) || at_worst.ruling.verdict == Level::Pass {
            return Some(at_worst);
        }
        let at_best =
            Self::judged(&Call { state: State::PastWithoutStakes, ..call.clone() }, layers, world)?;
        Some(match at_best.ruling.verdict < at_worst.ruling.verdict {
            true => Self { undecided: Some(at_worst.ruling), secrets: at_worst.secrets, ..at_best },
            false => at_worst,
        })
    }

    fn judged(call: &Call, layers: &Layers, world: &World) -> Option<Self> {
        match judge(call, layers, world) {
            Ok(decision) => Some(Self::of(&decision)),
            Err(CallFault::Event(_)) => None,
            Err(CallFault::Engine(_)) => Some(Self::past_limit()),
        }
    }

    fn of(decision: &Decision<'_>) -> Self {
        if decision.matches.is_empty() {
            return Self::default();
        }
        let deciding = decision.deciding();
        let loudest = deciding.iter().find(|found| !found.is_note());
        let is_note = decision.verdict() == Verdict::Warn && loudest.is_none();
        // Built-in `pass` rules match much that no other rule would have, which tells nothing.
        let is_telling = |found: &&Match<'_>| {
            found.verdict != Verdict::Pass
                || found.rule.is_some_and(|(source, _)| !source.is_builtin())
        };
        let named = loudest.filter(is_telling).or_else(|| deciding.iter().find(is_telling));
        let part = named
            .filter(|found| found.verdict != Verdict::Pass)
            .map(|found| decision.offending_part(found));
        let ruling = RuledLevel {
            verdict: if is_note { Level::Note } else { decision.verdict().into() },
            rule: named.map(|found| found.id().to_owned()),
        };
        let mut trials = Vec::new();
        for found in decision.distinct(|found| found.is_trial) {
            let trial =
                RuledLevel { verdict: found.verdict.into(), rule: Some(found.id().to_owned()) };
            trials.extend((!trials.contains(&trial)).then_some(trial));
        }
        let may_prompt = matches!(ruling.verdict, Level::Warn | Level::Ask);
        let prompts =
            may_prompt && matches!(Answer::of(decision).objection, Some(Objection::Ask(_)));
        // Most calls pass, and are spared the search.
        let is_sampled = ruling.verdict != Level::Pass || !trials.is_empty();
        let secrets = if is_sampled { decision.secrets().clone() } else { Known::default() };
        Self { ruling, part, prompts, trials, undecided: None, secrets }
    }

    fn past_limit() -> Self {
        let ruling = RuledLevel { verdict: Level::Deny, rule: Some(LIMIT_ID.to_owned()) };
        Self { ruling, ..Self::default() }
    }
}
