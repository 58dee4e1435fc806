//! Runs a rule's examples against the whole policy.

use crate::engine::{Decision, Match};
use crate::lint::finding::{Finding, Lint};
use crate::lint::sample;
use crate::lint::testbed::{Scenario, Testbed};
use crate::lint::why::{Miss, kind_of};
use crate::lint::written::{WrittenRule, cite};
use crate::policy::format::problem::Span;
use crate::policy::format::syntax::Example;
use crate::trace::Action;
use crate::verdict::Verdict;

const MAX_LISTED_ACTIONS: usize = 6;

/// A call that a rule is known to decide.
pub struct Witness<'a> {
    pub example: Example,
    pub scenario: Scenario<'a>,
    /// The example, or the pattern that it was made from.
    pub span: Span,
}

enum Failure {
    /// A file that includes the rule's own has overruled it, as it may.
    Overruled,
    /// The policy as a whole is to blame, so a rule that didn't load may be too.
    Policy(Complaint),
    Rule(Complaint),
}

struct Complaint {
    message: String,
    note: Option<String>,
    fix: String,
}

/// `has_loaded` is whether all of the policy loaded.
pub fn check<'a>(
    rule: &WrittenRule<'_>,
    testbed: &'a Testbed,
    has_loaded: bool,
) -> (Vec<Finding>, Vec<Witness<'a>>) {
    let (mut findings, mut witnesses) = (Vec::new(), Vec::new());
    let Some(examples) = &rule.written.examples else { return (findings, witnesses) };
    let matches = examples.matches.iter().map(|example| (example, true));
    for (example, must_match) in matches.chain(examples.misses.iter().map(|miss| (miss, false))) {
        let complaint = match run_example(rule, &example.0, must_match, testbed) {
            Ok(scenario) => {
                let witness = Witness { example: example.0.clone(), scenario, span: example.span };
                witnesses.extend(must_match.then_some(witness));
                continue;
            }
            Err(Failure::Rule(complaint)) => complaint,
            Err(Failure::Policy(complaint)) if has_loaded => complaint,
            Err(_) => continue,
        };
        let Complaint { message, note, fix } = complaint;
        findings
            .push(rule.finding(Lint::FailedExample, example.span, &message, &fix).with_notes(note));
    }
    (findings, witnesses)
}

/// Calls made up from a rule's patterns, as far as the rule really matches them.
pub fn derived<'a>(rule: &WrittenRule<'_>, testbed: &'a Testbed) -> Vec<Witness<'a>> {
    let witness = |(example, span): (Example, Span)| {
        let scenarios = [false, true].map(|exists| testbed.imagined(&example, exists));
        let scenario = scenarios.into_iter().find(|scenario| scenario.fits(rule, &example))?;
        Some(Witness { example, scenario, span })
    };
    sample::examples(rule.written).into_iter().filter_map(witness).collect()
}

/// The first scenario in which the example is right, else how it fails in the first of all.
fn run_example<'a>(
    rule: &WrittenRule<'_>,
    example: &Example,
    must_match: bool,
    testbed: &'a Testbed,
) -> Result<Scenario<'a>, Failure> {
    let mut first = None;
    for scenario in testbed.scenarios(example) {
        let call = scenario.call(example);
        let failure = match scenario.judge(&call) {
            Ok(decision) if must_match => failed_match(rule, example, &decision, &scenario),
            Ok(decision) => failed_miss(rule, &decision, &scenario),
            Err(fault) => Some(Failure::Rule(Complaint {
                message: "this example is no call that demur can judge".to_owned(),
                note: Some(fault.to_string().split(". ").next().unwrap_or_default().to_owned()),
                fix: "give the tool's input as Claude Code does, such as `{ file_path: a.txt }`"
                    .to_owned(),
            })),
        };
        let Some(failure) = failure else { return Ok(scenario) };
        // Where the rule itself matches, there is more to tell.
        if matches!((&first, &failure), (None, _) | (Some(Failure::Rule(_)), Failure::Policy(_))) {
            first = Some(failure);
        }
    }
    Err(first.unwrap_or(Failure::Overruled))
}

fn failed_match(
    rule: &WrittenRule<'_>,
    example: &Example,
    decision: &Decision<'_>,
    scenario: &Scenario<'_>,
) -> Option<Failure> {
    if let Some(own) = rule.match_in(decision) {
        let is_outranked = !own.is_trial && decision.verdict() > own.verdict;
        let other = decision.deciding().into_iter().next().filter(|_| is_outranked)?;
        let fix = match own.verdict {
            Verdict::Pass => {
                "a `pass` lifts only the rules below it, for the action that it matches: \
                 move it up, or give it that action's subject"
            }
            _ => "the stricter rule wins: `disable` or narrow it, or choose another example",
        };
        return Some(decided_by(other, rule, decision, scenario, fix));
    }
    let misses = scenario.misses(rule, decision);
    let earlier = misses.iter().filter(|(miss, _)| *miss == Miss::Preceded).find_map(|(_, at)| {
        let is_in_the_way = |found: &&Match<'_>| {
            [found.reading, found.action] == *at && !found.is_trial && !found.is_doubtful
        };
        let in_the_way = || decision.matches.iter().filter(is_in_the_way);
        let is_beside =
            |found: &&Match<'_>| found.rule.is_some_and(|(file, _)| file.name == rule.source.name);
        in_the_way().find(is_beside).or(in_the_way().find(|found| found.verdict == Verdict::Pass))
    });
    if let Some(earlier) = earlier {
        let fix = "the first rule that matches decides: move this rule above it, or narrow it";
        return Some(decided_by(*earlier, rule, decision, scenario, fix));
    }
    let closest = misses.iter().map(|(miss, _)| miss).min_by_key(|miss| match miss {
        Miss::Arguments(_) => 1,
        _ => 0,
    });
    let is_bare = example.command.as_ref().is_some_and(|text| !text.contains(' '));
    let fix = match closest {
        Some(Miss::When { condition, .. })
            if ["branch", "mode", "agent", "host", "cwd", "env", "exists"]
                .contains(&kind_of(condition)) =>
        {
            let key = kind_of(condition);
            format!("give the example its circumstances, as in `{{ command: …, {key}: … }}`")
        }
        None if is_bare && rule.written.run.is_none() => {
            "plain text is a Bash command: write one, or `{ tool: …, input: … }`".to_owned()
        }
        _ => "correct the rule or the example; `demur explain` shows what a call does".to_owned(),
    };
    let because = closest.map(|miss| format!(": {miss}")).unwrap_or_default();
    let message = format!("`{}` doesn't match its example{because}", rule.id());
    let note = match decision.deciding().first().filter(|found| found.verdict != Verdict::Pass) {
        Some(other) => format!("it is decided by {}", cite_match(other)),
        None => {
            let actions = decision.readings[0].list.iter().take(MAX_LISTED_ACTIONS);
            let actions: Vec<_> = actions.map(|action| describe(action, scenario)).collect();
            format!("it passes, with the actions {}", actions.join(", "))
        }
    };
    Some(Failure::Rule(Complaint { message, note: Some(note), fix }))
}

fn decided_by(
    other: Match<'_>,
    rule: &WrittenRule<'_>,
    decision: &Decision<'_>,
    scenario: &Scenario<'_>,
    fix: &str,
) -> Failure {
    if !rule.answers_for(&other) {
        return Failure::Overruled;
    }
    Failure::Policy(Complaint {
        message: format!("this example is decided by {}, not `{}`", cite_match(&other), rule.id()),
        note: Some(format!(
            "that rule says {} to {}",
            other.verdict,
            describe(decision.action(&other), scenario)
        )),
        fix: fix.to_owned(),
    })
}

fn failed_miss(
    rule: &WrittenRule<'_>,
    decision: &Decision<'_>,
    scenario: &Scenario<'_>,
) -> Option<Failure> {
    let own = rule.match_in(decision)?;
    let how = if own.is_doubtful { "may match, since a value is unknown in" } else { "matches" };
    Some(Failure::Policy(Complaint {
        message: format!("`{}` matches an example that it must miss", rule.id()),
        note: Some(format!("it {how} {}", describe(decision.action(&own), scenario))),
        fix: "narrow the pattern, or add `except` or `unless`".to_owned(),
    }))
}

pub fn cite_match(found: &Match<'_>) -> String {
    found
        .rule
        .map_or_else(|| "the ask for opaque actions".to_owned(), |(file, rule)| cite(file, rule))
}

fn describe(action: &Action<'_>, scenario: &Scenario<'_>) -> String {
    let object = match action.effect.target() {
        Some(target) => scenario.roots().shorten(&action.show(&target.written)),
        None => action.object().replace(scenario.home(), "~"),
    };
    format!("`{}: {object}`", action.effect.kind())
}
