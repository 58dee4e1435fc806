//! Puts a decision into words, as an answer that is safe in the call's host.

use super::answer::{Answer, Asking, Objection};
use crate::engine::{Decision, Match, add_sentence};
use crate::verdict::Verdict;

/// A reason names at most this many rules.
const MAX_REASONS: usize = 3;

impl Answer {
    pub fn of(decision: &Decision<'_>) -> Self {
        Self::waivable(decision, None)
    }

    /// `code` is what `demur waive` takes to let the call through.
    pub fn waivable(decision: &Decision<'_>, code: Option<&str>) -> Self {
        if decision.verdict() == Verdict::Pass {
            return Self::default();
        }
        let host = super::of(decision.call);
        let asking = host.asking(decision.call, decision.world);
        let is_note = |found: &Match<'_>| {
            found.is_note() || (asking == Asking::Unsafe && found.verdict == Verdict::Warn)
        };
        let enforced = |found: &Match<'_>| !found.is_trial && found.verdict != Verdict::Pass;
        let notes = decision.distinct(|found| enforced(found) && is_note(found));
        // Whoever answers a prompt approves the whole call, so it tells of the warnings too.
        let objections = decision.distinct(|found| enforced(found) && !is_note(found));
        let prompt = |at_least| reasons(decision, &objections, at_least);
        let advice = match code {
            Some(code) => {
                format!("ask the user to run `demur waive {code}`, then make the same call again")
            }
            None => "ask the user to do it".to_owned(),
        };
        let with_aside = |mut reason: String, aside: &str| {
            add_sentence(&mut reason, &format!("({aside})"));
            reason
        };
        let unasked = |why: String| {
            let aside = format!("It needs a person's agreement, and {why}. To go on, {advice}.");
            Objection::Deny(with_aside(prompt(Verdict::Deny), &aside))
        };
        let objection = objections.first().map(|first| match (first.verdict, asking) {
            (Verdict::Deny, _) => {
                let reason = decision.reason(first, Verdict::Deny);
                Objection::Deny(match code {
                    Some(_) => with_aside(reason, &format!("If the call is needed, {advice}.")),
                    None => reason,
                })
            }
            (_, Asking::Prompts) => Objection::Ask(prompt(Verdict::Warn)),
            (_, Asking::Unattended) => Objection::Ask(with_aside(
                prompt(Verdict::Warn),
                "The call did not run. It runs only if a person approves it.",
            )),
            (_, Asking::Loosens(mode)) => unasked(format!("{mode} mode has no prompt for it")),
            (_, Asking::Unsafe) => unasked(format!("{} has no safe prompt", host.title())),
        });
        let note = (!notes.is_empty()).then(|| reasons(decision, &notes, Verdict::Warn));
        Self { objection, note, notice: None }
    }
}

/// The matches' sentences. One that only differs from an earlier one in its rule is left out.
fn reasons(decision: &Decision<'_>, matches: &[Match<'_>], at_least: Verdict) -> String {
    let explanation = |sentence: &str| sentence.split_once("]: ").map(|(_, why)| why.to_owned());
    let (mut sentences, mut said) = (Vec::new(), Vec::new());
    for found in matches {
        let sentence = decision.reason(found, found.verdict.max(at_least));
        let gist = (decision.offending_part(found), explanation(&sentence));
        if !said.contains(&gist) {
            said.push(gist);
            sentences.push(sentence);
        }
        if sentences.len() == MAX_REASONS {
            break;
        }
    }
    sentences.join(" | ")
}
