//! A `pass` that stands below all that it could lift.

use crate::lint::finding::{Finding, Lint};
use crate::lint::written::{WrittenFile, WrittenRule};
use crate::verdict::Verdict;

pub fn check(file: &WrittenFile<'_>) -> Vec<Finding> {
    let objections = file.rules.iter().filter(|rule| rule.compiled.verdict != Verdict::Pass);
    let includes = file.source.includes.iter().map(|included| included.position);
    let end = objections.map(|rule| rule.position).chain(includes).max().unwrap_or(0);
    // One with a class labels calls in the records, and one on `opaque` lifts the ask for those.
    let is_idle = |rule: &&WrittenRule<'_>| {
        rule.compiled.verdict == Verdict::Pass
            && rule.position >= end
            && !rule.compiled.trial
            && rule.written.class.is_none()
            && rule.written.opaque.is_none()
    };
    let finding = |rule: &WrittenRule<'_>| {
        let message = format!("`{}` has nothing below it to lift", rule.id());
        let fix = "a `pass` approves nothing: move it above the rule or include that it is an exception to";
        rule.finding(Lint::IdlePass, rule.written.verdict.span, &message, fix)
    };
    file.rules.iter().filter(is_idle).map(finding).collect()
}
