//! A rule whose last day has passed.

use crate::lint::finding::{Finding, Lint};
use crate::lint::written::WrittenRule;

pub fn check(rule: &WrittenRule<'_>) -> Option<Finding> {
    let date = rule.written.expires.as_ref().filter(|_| rule.compiled.has_expired())?;
    let message = format!("`{}` has expired, and no longer applies", rule.id());
    let fix = match rule.compiled.trial {
        true => "enforce it by removing `trial` and `expires`, remove it, or move the date",
        false => "remove the rule, or move the date",
    };
    Some(rule.finding(Lint::Expired, date.span, &message, fix))
}
