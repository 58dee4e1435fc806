//! An `instead` that sends the agent into another denial.

use super::examples::cite_match;
use super::stage::Stage;
use super::why::is_wide;
use super::written::Rule;
use super::{Finding, Lint};
use crate::action::Effect;
use crate::engine::Match;
use crate::policy::format::syntax::Example;
use crate::policy::format::template;
use crate::verdict::Verdict;
use crate::words::listed;

/// Words that show a text to be a sentence.
const PROSE: &str = "a an the to and or of for in on with without instead not but if then it";

pub fn check(rule: &Rule<'_>, stage: &Stage) -> Option<Finding> {
    let written = rule.written.instead.as_ref()?;
    let example = Example::from(as_command(written)?);
    let setting = stage.imagined(&example, false);
    let call = setting.call(&example);
    let decision = setting.judge(&call).ok()?;
    let is_known_program =
        decision.readings.iter().flat_map(|actions| &actions.list).any(
            |action| matches!(&action.effect, Effect::Run(command) if !command.specs.is_empty()),
        );
    // An allowlist denies any words at all, whether or not they were meant as a command.
    let is_telling = |found: &Match<'_>| {
        is_known_program
            || !(matches!(decision.action(found).effect, Effect::Tool(_))
                || found.rule.is_some_and(|(_, rule)| rule.subjects.iter().any(is_wide)))
    };
    // By the rule's own word, and not by an including file's `deny`.
    let is_denial = |found: &Match<'_>| {
        found.verdict == Verdict::Deny
            && found.rule.is_some_and(|(_, rule)| rule.verdict == Verdict::Deny)
    };
    let mut enforced = decision.deciding().into_iter().chain(rule.match_in(&decision));
    let denial =
        enforced.find(|found| is_denial(found) && rule.answers_for(found) && is_telling(found))?;
    let message =
        format!("the command that `{}` offers is denied by {}", rule.id(), cite_match(&denial));
    let fix = "offer a command that passes, or exempt this one with `unless`";
    Some(rule.finding(Lint::DeniedInstead, written.span, &message, fix))
}

fn as_command(instead: &str) -> Option<String> {
    let parts = template::parts(instead.trim()).map(|(text, name)| name.is_none().then_some(text));
    let text: String = parts.collect::<Option<_>>()?;
    let text = text.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).unwrap_or(&text);
    let words = shlex::split(text)?;
    let is_sentence = words.first()?.starts_with(char::is_uppercase) && !words[0].contains('=');
    let is_prose =
        is_sentence || text.contains('`') || words.iter().any(|word| listed(PROSE, word));
    (!is_prose).then(|| text.to_owned())
}
