//! Which of a layer's rules decide an action.

use super::decision::Match;
use super::rule::Scene;
use crate::catalog::kind::OpaqueKind;
use crate::policy::format::compiled::{ArchivedRule, ArchivedSubject};
use crate::policy::pattern::Truth;
use crate::policy::{Included, Source};
use crate::trace::Effect;
use crate::verdict::Verdict;

/// Beyond this many matches, only those that raise the verdict are kept.
const MAX_MATCHES: usize = 1000;

/// `template` is the match for an opaque action that no rule speaks of.
pub fn judge_action<'a>(
    scene: &Scene<'_>,
    template: Match<'a>,
    lifted: &[&str],
    matches: &mut Vec<Match<'a>>,
) {
    let start = matches.len();
    search(&template.layer.source, scene, template, lifted, &mut Vec::new(), matches);
    let is_unspoken = matches[start..].iter().all(|found| found.is_trial);
    let is_opaque = matches!(scene.action.effect, Effect::Opaque(kind, _) if scene.action.place.counts_doubt() || kind == OpaqueKind::Forks);
    if is_opaque
        && is_unspoken
        && !template.is_lifted_by(lifted)
        && governs_commands(&template.layer.source, &mut Vec::new())
    {
        matches.push(template);
    }
    if start >= MAX_MATCHES && matches.len() > start {
        let weight =
            |found: &Match<'_>| (!found.is_trial).then(|| (found.verdict, !found.is_note()));
        let so_far = matches[..start].iter().map(weight).max().flatten();
        let new = matches.split_off(start);
        matches.extend(new.into_iter().filter(|found| weight(found) > so_far));
    }
}

/// The first rule that matches decides for its file. Includes are searched all the same, so that
/// the stricter result wins, unless that rule is a `pass` above them.
fn search<'a>(
    source: &'a Source,
    scene: &Scene<'_>,
    template: Match<'a>,
    lifted: &[&str],
    within: &mut Vec<&'a Included>,
    matches: &mut Vec<Match<'a>>,
) {
    let mut reach = usize::MAX;
    for at in source.places(&scene.candidates(source)) {
        let rule = source.rule(at);
        let truth = scene.test(rule);
        if truth == Truth::No || within.iter().any(|included| included.disables(rule)) {
            continue;
        }
        let is_doubtful = truth == Truth::Maybe;
        let verdict =
            within.iter().rfold(rule.verdict, |verdict, included| included.adjusted(rule, verdict));
        let verdict = if is_doubtful { verdict.min(Verdict::Ask) } else { verdict };
        let found = Match {
            rule: Some((source, rule)),
            verdict,
            is_doubtful,
            is_trial: template.is_trial || rule.trial,
            ..template
        };
        if found.is_lifted_by(lifted) {
            continue;
        }
        matches.push(found);
        if !rule.trial && !is_doubtful {
            reach = if verdict == Verdict::Pass { at } else { reach };
            break;
        }
    }
    for included in source.includes.iter().filter(|included| included.position <= reach) {
        within.push(included);
        search(
            &included.source,
            scene,
            Match { is_trial: template.is_trial || included.trial, ..template },
            lifted,
            within,
            matches,
        );
        within.pop();
    }
}

/// Whether any enforced rule objects to commands or files, which an opaque action could hide.
fn governs_commands<'a>(source: &'a Source, within: &mut Vec<&'a Included>) -> bool {
    let is_enforced = |rule: &&ArchivedRule| {
        rule.verdict != Verdict::Pass
            && !rule.trial
            && !within.iter().any(|included| included.disables(rule))
    };
    let mut subjects = source.own_rules().filter(is_enforced).flat_map(|rule| rule.subjects.iter());
    subjects
        .any(|subject| !matches!(subject, ArchivedSubject::Tool(_) | ArchivedSubject::Opaque(_)))
        || source.includes.iter().filter(|included| !included.trial).any(|included| {
            within.push(included);
            let governs = governs_commands(&included.source, within);
            within.pop();
            governs
        })
}
