//! Tries to get past a rule by spelling a call that it decides in other ways.

mod route;
mod shell;
mod spelling;

pub use self::shell::run_rule;
pub use self::spelling::quote;
use self::spelling::{Attempt, show};
use super::examples::Proof;
use super::finding::{Finding, Lint};
use super::why::{Miss, kind_of};
use super::written::Rule;
use crate::policy::format::syntax::Example;

const MAX_NOTES: usize = 3;

pub fn check(rule: &Rule<'_>, proof: &Proof<'_>, count: &mut usize) -> Option<Finding> {
    let call = proof.setting.call(&proof.example);
    let decision = proof.setting.judge(&call).ok()?;
    let found = rule.match_in(&decision).filter(|found| !found.is_doubtful)?;
    let attempts =
        [route::attempt(rule, proof, &decision, &found), shell::attempt(rule, proof, &decision)];
    attempts.into_iter().flatten().find_map(|Attempt { spellings, fix }| {
        *count += spellings.len();
        let mut through =
            spellings.iter().filter(|spelling| gets_through(spelling, rule, proof)).map(show);
        let message = format!("{} gets past `{}`", through.next()?, rule.id());
        let notes = through.take(MAX_NOTES).map(|spelling| format!("so does {spelling}"));
        Some(rule.finding(Lint::Dodged, proof.span, &message, &fix()).with_notes(notes))
    })
}

fn gets_through(spelling: &Example, rule: &Rule<'_>, proof: &Proof<'_>) -> bool {
    if proof.setting.fits(rule, spelling) {
        return false;
    }
    // `unless: { run: timeout }` is meant to let `timeout 60 …` through.
    let is_meant = |(miss, _): &(Miss, _)| match miss {
        Miss::Arguments(_) => false,
        Miss::When { condition, .. } => !["tool", "input", "run"].contains(&kind_of(condition)),
        _ => true,
    };
    let call = proof.setting.call(spelling);
    proof.setting.judge(&call).is_ok_and(|decision| {
        decision.verdict() < rule.compiled.verdict
            && !proof.setting.misses(rule, &decision).iter().any(is_meant)
    })
}
