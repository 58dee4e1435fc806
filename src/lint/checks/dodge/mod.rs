//! Tries to get past a rule by spelling a call that it decides in other ways.

mod route;
mod shell;
mod spelling;

pub use self::shell::run_rule;
pub use self::spelling::quote;
use self::spelling::{Attempt, show};
use super::examples::Witness;
use crate::lint::finding::{Finding, Lint};
use crate::lint::why::{Miss, kind_of};
use crate::lint::written::WrittenRule;
use crate::policy::format::syntax::Example;

const MAX_NOTES: usize = 3;

pub fn check(rule: &WrittenRule<'_>, witness: &Witness<'_>, count: &mut usize) -> Option<Finding> {
    let call = witness.scenario.call(&witness.example);
    let decision = witness.scenario.judge(&call).ok()?;
    let found = rule.match_in(&decision).filter(|found| !found.is_doubtful)?;
    let attempts = [
        route::attempt(rule, witness, &decision, &found),
        shell::attempt(rule, witness, &decision),
    ];
    attempts.into_iter().flatten().find_map(|Attempt { spellings, fix }| {
        *count += spellings.len();
        let mut through =
            spellings.iter().filter(|spelling| gets_through(spelling, rule, witness)).map(show);
        let message = format!("{} gets past `{}`", through.next()?, rule.id());
        let notes = through.take(MAX_NOTES).map(|spelling| format!("so does {spelling}"));
        Some(rule.finding(Lint::Dodged, witness.span, &message, &fix()).with_notes(notes))
    })
}

fn gets_through(spelling: &Example, rule: &WrittenRule<'_>, witness: &Witness<'_>) -> bool {
    if witness.scenario.fits(rule, spelling) {
        return false;
    }
    // `unless: { run: timeout }` is meant to let `timeout 60 …` through.
    let is_meant = |(miss, _): &(Miss, _)| match miss {
        Miss::Arguments(_) => false,
        Miss::When { condition, .. } => !["tool", "input", "run"].contains(&kind_of(condition)),
        _ => true,
    };
    let call = witness.scenario.call(spelling);
    witness.scenario.judge(&call).is_ok_and(|decision| {
        decision.verdict() < rule.compiled.verdict
            && !witness.scenario.misses(rule, &decision).iter().any(is_meant)
    })
}
