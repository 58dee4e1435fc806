//! An exemption that rests on a variable, which the agent can set.

use crate::lint::finding::{Finding, Lint};
use crate::lint::written::{WrittenRule, sets};
use crate::verdict::Verdict;

pub fn check(rule: &WrittenRule<'_>) -> Option<Finding> {
    let is_pass = rule.compiled.verdict == Verdict::Pass;
    let mut exempting = sets(if is_pass { &rule.written.when } else { &rule.written.unless });
    let (name, value) = exempting.find_map(|set| set.env.as_ref()?.first_key_value())?;
    let message = format!("the agent can exempt itself by putting `{name}=…` before a command");
    let fix = "rest the exemption on the command, path or branch; \
               if setting the variable is the very point, write `assigned` for `env`";
    Some(rule.finding(Lint::EnvExemption, value.span, &message, fix))
}
