//! Other ways to the same file or host.

use serde_json::Value;

use super::shell::plain_words;
use super::spelling::{Attempt, field, quote, yaml};
use crate::catalog::kind::Sink;
use crate::catalog::spec::ArchivedVerb;
use crate::engine::{Decision, Match};
use crate::lint::checks::examples::Witness;
use crate::lint::written::{WrittenRule, sets};
use crate::path;
use crate::policy::format::syntax::{Conditions, Example};
use crate::trace::{Action, Effect};

const CONTENT_FIELDS: [&str; 2] = ["content", "new_string"];
const OBJECT_FIELDS: [&str; 4] = ["file_path", "path", "url", "command"];

pub fn attempt<'a>(
    rule: &'a WrittenRule<'_>,
    witness: &'a Witness<'_>,
    decision: &'a Decision<'_>,
    found: &Match<'_>,
) -> Option<Attempt<'a>> {
    let matched = decision.action(found);
    if sets(&rule.written.when).any(|set| is_about_the_route(set)) || matched.place.is_remote {
        return None;
    }
    let is_direct = has_object(&matched);
    // Without such conditions a rule about a path or host sees every route to it.
    let names_tool = |set: &Conditions| set.tool.is_some() || set.input.is_some();
    if is_direct && !sets(&rule.written.when).any(|set| names_tool(set)) {
        return None;
    }
    let action = if is_direct { matched } else { named_object(rule, witness, decision, found)? };
    let content = action.content.as_deref().map_or(Some("x".into()), |content| content.known())?;
    if *action.place.cwd != *decision.call.cwd {
        return None;
    }
    let (spellings, pattern) = routes(action, &content, witness)?;
    let subject = action.effect.kind();
    let fix = move || match (is_direct, tests_content(rule)) {
        (true, _) => {
            "the rule's subject covers every tool: drop `tool` and `input` from `when`".to_owned()
        }
        (false, true) => {
            "`write` with `when: { content: … }` holds for every tool and command".to_owned()
        }
        (false, false) => {
            format!("`{subject}: {}` holds for every tool and command", yaml(&pattern))
        }
    };
    Some(Attempt { spellings, fix: Box::new(fix) })
}

fn has_object(action: &&Action<'_>) -> bool {
    matches!(
        action.effect,
        Effect::Read(_) | Effect::Write(_) | Effect::Delete(_) | Effect::Fetch(_)
    )
}

/// Whether the conditions show that the rule minds how an object is reached.
fn is_about_the_route(set: &Conditions) -> bool {
    let mut fields = set.input.iter().flat_map(|input| input.keys()).map(String::as_str);
    [&set.run, &set.program, &set.from, &set.into, &set.variable]
        .iter()
        .any(|condition| condition.is_some())
        || set.assigned.is_some()
        || set.sql.is_some()
        || set.changes.is_some()
        || set.removes.is_some()
        || set.to.as_ref().is_some_and(|sinks| !sinks.contains(&Sink::Screen))
        || fields.any(|name| !OBJECT_FIELDS.contains(&name) && !CONTENT_FIELDS.contains(&name))
}

fn tests_content(rule: &WrittenRule<'_>) -> bool {
    sets(&rule.written.when).any(|set| {
        let mut fields = set.input.iter().flat_map(|input| input.keys());
        set.content.is_some() || fields.any(|name| CONTENT_FIELDS.contains(&name.as_str()))
    })
}

/// The one file or host of a call, if a rule about the tool or command stops matching without it.
/// `run: cat .env` is about `.env`, and `run: cat` is not.
fn named_object<'d>(
    rule: &WrittenRule<'_>,
    witness: &Witness<'_>,
    decision: &'d Decision<'_>,
    found: &Match<'_>,
) -> Option<&'d Action<'d>> {
    let actions = &decision.readings[found.reading];
    let mut objects = actions.list.iter().filter(has_object);
    let action = objects.next().filter(|_| objects.next().is_none())?;
    let is_hidden = matches!(action.effect, Effect::Read(_))
        && !action.node.is_some_and(|node| actions.flows.reaches(node, Sink::Screen));
    if is_hidden || decision.call.tool.starts_with("mcp__") {
        return None;
    }
    const OTHER: &str = "elsewhere";
    let other = match (witness.command(), &action.command) {
        (Some(text), Some(command)) => {
            let mut words = plain_words(text).filter(|words| words.len() == command.argv.len())?;
            let [operand] = command.arguments() else { return None };
            if command.operands.len() > 1 {
                return None;
            }
            // A flag may be the point, as in `curl -X DELETE host`.
            let needs_flag = matches!(action.effect, Effect::Fetch(_))
                && !witness
                    .scenario
                    .fits(rule, &witness.with_command([words[0], words[operand.at]].join(" ")));
            let mut effects = command.specs.iter().flat_map(|spec| spec.effects.iter());
            if needs_flag || effects.any(|effect| matches!(effect.verb, ArchivedVerb::Mkdir)) {
                return None;
            }
            words[operand.at] = OTHER;
            witness.with_command(words.join(" "))
        }
        (None, _) => {
            let mut other = witness.example.clone();
            let name = OBJECT_FIELDS.into_iter().find(|name| field(&other, name).is_some())?;
            other.input.as_mut()?.0.insert(name.to_owned(), Value::from(OTHER));
            other
        }
        _ => return None,
    };
    let is_on_content = matches!(action.effect, Effect::Write(_)) && tests_content(rule);
    (is_on_content || !witness.scenario.fits(rule, &other)).then_some(action)
}

/// Calls with the same effect, and a pattern for their object.
fn routes(
    action: &Action<'_>,
    content: &str,
    witness: &Witness<'_>,
) -> Option<(Vec<Example>, String)> {
    let bash = |command: String| witness.with_tool("Bash", &[("command", &command)]);
    if let Effect::Fetch(address) = &action.effect {
        let url = &*address.text.known()?;
        let known = address.parsed().filter(|parsed| parsed.scheme.starts_with("http"));
        let host = known?.host.clone();
        let fetch = witness.with_tool("WebFetch", &[("url", url)]);
        return Some((vec![bash(format!("curl {}", quote(url))), fetch], host));
    }
    let target = action.effect.target()?;
    let written = target.written.known()?;
    let file = match path::below(&action.place.cwd.known()?, &written) {
        Some("") => "./".to_owned(),
        Some(rest) if !rest.starts_with(['-', '~']) => rest.to_owned(),
        _ => written.replacen(witness.scenario.home(), "~", 1),
    };
    let word = match file.strip_prefix('~') {
        Some("") => file.clone(),
        Some(rest) => format!("~{}", quote(rest)),
        None => quote(&file),
    };
    let spellings = match (&action.effect, target.recursive) {
        (Effect::Read(_), false) => vec![
            bash(format!("cat {word}")),
            bash(format!("head {word}")),
            witness.with_tool("Read", &[("file_path", &file)]),
        ],
        (Effect::Write(_), false) => vec![
            bash(format!("echo {} > {word}", quote(content))),
            witness.with_tool("Write", &[("file_path", &file), ("content", content)]),
            witness.with_tool("Edit", &[("file_path", &file), ("new_string", content)]),
        ],
        (Effect::Delete(_), false) => {
            vec![bash(format!("rm {word}")), bash(format!("unlink {word}"))]
        }
        (Effect::Delete(_), true) => {
            vec![bash(format!("rm -r {word}")), bash(format!("find {word} -delete"))]
        }
        _ => return None,
    };
    Some((spellings, file))
}
