//! What the hook has to say about a call, whichever host it is said to.

use serde_json::Value;

use crate::engine::{Decision, Match, add_sentence};
use crate::redact;
use crate::verdict::Verdict;

/// Where the reason goes in a host's [denial](super::Host::denial).
pub const REASON: &str = "{reason}";
/// How the reason for a fault starts.
pub const FAULT: &str = "demur denied this call because it could not judge it: ";
/// A reason names at most this many rules.
const MAX_REASONS: usize = 3;

/// There is no "allow" here, and there never will be: it grants a call rather than permits it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Objection {
    Deny(String),
    Ask(String),
}

/// What a host would do with a request to ask its user.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asking {
    Prompts,
    /// It prompts if the program that drives it can, and otherwise refuses the call.
    Unattended,
    /// A prompt would let through a call that this mode refuses.
    Loosens(&'static str),
    /// It would run the call, hang, or let a yes overrule its own denial.
    Unsafe,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Answer {
    pub objection: Option<Objection>,
    /// For the user and the agent, with no prompt.
    pub note: Option<String>,
    /// For the user alone.
    pub notice: Option<String>,
}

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

    pub fn fault(cause: &dyn std::fmt::Display) -> Self {
        let reason = format!("{FAULT}{}", redact::display(&cause.to_string(), 600));
        Self { objection: Some(Objection::Deny(reason)), ..Self::default() }
    }

    /// `deny`, `ask`, `note` or `none`.
    pub fn kind(&self) -> &'static str {
        match (&self.objection, &self.note) {
            (Some(Objection::Deny(_)), _) => "deny",
            (Some(Objection::Ask(_)), _) => "ask",
            (None, Some(_)) => "note",
            (None, None) => "none",
        }
    }

    pub fn reason(&self) -> Option<&str> {
        self.objection
            .as_ref()
            .map(|(Objection::Deny(reason) | Objection::Ask(reason))| reason)
            .or(self.note.as_ref())
            .map(String::as_str)
    }

    /// The note and the notice, as the user is shown them.
    pub(super) fn message(&self) -> Option<String> {
        let parts: Vec<_> = self.note.iter().chain(&self.notice).map(String::as_str).collect();
        (!parts.is_empty()).then(|| parts.join(" | "))
    }

    /// The output for a host that can't prompt, where any objection blocks.
    pub(super) fn without_prompt(
        &self,
        denial: &str,
        remark: impl FnOnce() -> Option<Value>,
    ) -> String {
        match self.objection.as_ref().and(self.reason()) {
            Some(reason) => deny(denial, reason) + "\n",
            None => remark().map(|json| format!("{json}\n")).unwrap_or_default(),
        }
    }
}

/// A host's [denial](super::Host::denial) with its reason filled in.
pub(super) fn deny(denial: &str, reason: &str) -> String {
    let quoted = Value::from(reason).to_string();
    denial.replace(REASON, &quoted[1..quoted.len() - 1])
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
