//! An `instead` that sends the agent into another denial.

use super::examples::cite_match;
use crate::engine::{Decision, Match};
use crate::lint::finding::{Finding, Lint};
use crate::lint::testbed::Testbed;
use crate::lint::why::is_wide;
use crate::lint::written::{WrittenFile, WrittenRule};
use crate::policy::Listed;
use crate::policy::format::problem::Span;
use crate::policy::format::syntax::Example;
use crate::policy::format::template;
use crate::trace::Effect;
use crate::verdict::Verdict;
use crate::words::listed;

/// Words that show a text to be a sentence.
const PROSE: &str = "a an the to and or of for in on with without instead not but if then it";

pub fn check(rule: &WrittenRule<'_>, testbed: &Testbed) -> Option<Finding> {
    let written = rule.written.instead.as_ref()?;
    let example = Example::from(as_command(written)?);
    let scenario = testbed.imagined(&example, false);
    let call = scenario.call(&example);
    let decision = scenario.judge(&call).ok()?;
    // By the rule's own word, and not by an including file's `deny`.
    let is_own = |found: &Match<'_>| {
        found.rule.is_some_and(|(_, rule)| rule.verdict == Verdict::Deny) && rule.answers_for(found)
    };
    let mut enforced = decision.deciding().into_iter().chain(rule.match_in(&decision));
    let denial = enforced.find(|found| is_denial(found, &decision) && is_own(found))?;
    let fix = "offer a command that passes, or exempt this one with `unless`";
    Some(rule.finding(Lint::DeniedInstead, written.span, &message(rule.id(), &denial), fix))
}

/// The same for the rules that a policy includes, built-in ones too, where the policy is stricter
/// than their own file.
pub fn check_included(file: &WrittenFile<'_>, testbed: &Testbed) -> Vec<Finding> {
    let finding = |offering: Listed<'_>, include: Span| {
        let command = as_command(offering.rule.instead.as_ref()?)?;
        let example = Example::from(command.clone());
        let scenario = testbed.imagined(&example, false);
        let call = scenario.call(&example);
        let decision = scenario.judge(&call).ok()?;
        let denial = decision.deciding().into_iter().find(|found| is_denial(found, &decision))?;
        let (source, denying) = denial.rule?;
        // Its own file answers for the first, and an allowlist is meant to deny nearly everything.
        let is_beside = source.name == offering.source.name && denying.verdict == Verdict::Deny;
        if is_beside || denying.subjects.iter().any(is_wide) {
            return None;
        }
        let message = message(&offering.rule.id, &denial);
        let fix = "exempt it, or `disable` the rule that offers it and write your own";
        let found = match file.rules.iter().find(|rule| std::ptr::eq(rule.compiled, denying)) {
            Some(own) => own.finding(Lint::IncludedInstead, own.written.id.span, &message, fix),
            None => Finding::new(Lint::IncludedInstead, &file.source.name, include, &message, fix),
        };
        Some(found.with_notes([format!("its `instead` is `{command}`")]))
    };
    let mut findings = Vec::new();
    for (included, span) in file.includes().filter(|(included, _)| !included.trial) {
        let is_on =
            |it: &Listed<'_>| !it.is_disabled && !it.is_trial && !included.disables(it.rule);
        let offering = included.source.rules().into_iter().filter(is_on);
        findings.extend(offering.filter_map(|listed| finding(listed, span)));
    }
    findings.sort_by_key(|found| found.span.start);
    findings.dedup_by_key(|found| found.span);
    findings
}

fn message(offering: &str, denial: &Match<'_>) -> String {
    format!("the command that `{offering}` offers is denied by {}", cite_match(denial))
}

pub fn is_denial(found: &Match<'_>, decision: &Decision<'_>) -> bool {
    let is_known_program =
        decision.readings.iter().flat_map(|actions| &actions.list).any(
            |action| matches!(&action.effect, Effect::Run(command) if !command.specs.is_empty()),
        );
    // An allowlist denies any words at all, whether or not they were meant as a command.
    let is_catch_all = matches!(decision.action(found).effect, Effect::Tool(_))
        || found.rule.is_some_and(|(_, rule)| rule.subjects.iter().any(is_wide));
    found.verdict == Verdict::Deny && (is_known_program || !is_catch_all)
}

pub fn as_command(instead: &str) -> Option<String> {
    let parts = template::parts(instead.trim()).map(|(text, name)| name.is_none().then_some(text));
    let text: String = parts.collect::<Option<_>>()?;
    let text = text.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).unwrap_or(&text);
    let words = shlex::split(text)?;
    let is_sentence = words.first()?.starts_with(char::is_uppercase) && !words[0].contains('=');
    let is_prose =
        is_sentence || text.contains('`') || words.iter().any(|word| listed(PROSE, word));
    (!is_prose).then(|| text.to_owned())
}
