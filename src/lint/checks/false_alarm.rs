//! A rule that fires when its example is only quoted.

use super::dodge::{quote, run_rule};
use super::examples::Witness;
use crate::lint::finding::{Finding, Lint};
use crate::lint::written::WrittenRule;
use crate::redact;

const CARRIERS: [&str; 2] = ["echo", "git commit -m"];

pub fn check(rule: &WrittenRule<'_>, witness: &Witness<'_>, count: &mut usize) -> Option<Finding> {
    if !rule.searches_text() {
        return None;
    }
    // A secret is a leak wherever it is written.
    let text = witness.command().filter(|text| redact::redact(text) == *text)?;
    let fits =
        |command: &str| witness.scenario.fits(rule, &witness.with_command(command.to_owned()));
    // A rule whose example is a commit is about what the message says.
    let is_apart = |carrier: &&str| !carrier.split(' ').take(2).all(|word| text.contains(word));
    let carriers: Vec<_> = CARRIERS.into_iter().filter(is_apart).collect();
    *count += carriers.len();
    let quoted = carriers.into_iter().find_map(|carrier| {
        let quoted = format!("{carrier} {}", quote(&format!("never {text} here")));
        let starts = format!("{carrier} {}", quote(text));
        let fired = [starts, quoted].into_iter().find(|command| fits(command));
        fired.filter(|_| !fits(&format!("{carrier} hello")))
    })?;
    let call = witness.scenario.call(&witness.with_command(quoted.clone()));
    rule.match_in(&witness.scenario.judge(&call).ok()?)?;
    let call = witness.scenario.call(&witness.example);
    let better = run_rule(rule, witness, &witness.scenario.judge(&call).ok()?);
    let message = format!("`{}` fires on `{quoted}`, which only quotes the command", rule.id());
    let fix = format!("{better} tells a command from a mention of it");
    Some(rule.finding(Lint::FalseAlarm, witness.span, &message, &fix))
}
