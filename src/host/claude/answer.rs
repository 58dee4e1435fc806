//! What a hook tells Claude Code.

use serde::Serialize;

use super::tools::EDITORS;
use crate::engine::{Decision, Match};
use crate::redact;
use crate::verdict::Verdict;

/// A reason names at most this many rules.
const MAX_REASONS: usize = 3;

/// There is no "allow" here, and there never will be: it grants a call rather than permits it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Objection {
    Deny(String),
    Ask(String),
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
        let reasons = |matches: Vec<Match<'_>>, at_least: Verdict| {
            let sentence = |found: &Match<'_>| decision.reason(found, found.verdict.max(at_least));
            let sentences: Vec<_> = matches.iter().take(MAX_REASONS).map(sentence).collect();
            Some(sentences.join(" | ")).filter(|reason| !reason.is_empty())
        };
        // Whoever answers a prompt approves the whole call, so it tells of the warnings too.
        let prompts = || {
            decision.distinct(|found| {
                !found.is_trial && found.verdict != Verdict::Pass && !found.is_note()
            })
        };
        let call = decision.call;
        let objection = match (decision.verdict(), call.mode.as_deref()) {
            (Verdict::Pass, _) => return Self::default(),
            (Verdict::Deny, _) => decision
                .deciding()
                .first()
                .map(|found| Objection::Deny(decision.reason(found, Verdict::Deny))),
            // A prompt would let through a call that the mode refuses.
            (_, Some(mode))
                if mode == "dontAsk"
                    || (mode == "plan" && EDITORS.contains(&call.tool.as_str())) =>
            {
                reasons(prompts(), Verdict::Deny).map(|reason| {
                    Objection::Deny(format!(
                        "{reason} (It needs a prompt, and {mode} mode has none for it.)"
                    ))
                })
            }
            _ => reasons(prompts(), Verdict::Warn).map(Objection::Ask),
        };
        let note =
            reasons(decision.distinct(|found| !found.is_trial && found.is_note()), Verdict::Warn);
        Self { objection, note, notice: None }
    }

    pub fn fault(cause: &dyn std::fmt::Display) -> Self {
        let reason = format!(
            "demur denied this call because it could not judge it: {}",
            redact::display(&cause.to_string(), 600)
        );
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

    /// The hook's standard output: one line of JSON, or nothing.
    pub fn to_json(&self) -> String {
        if *self == Self::default() {
            return String::new();
        }
        let reason = self.objection.as_ref().and(self.reason());
        // Beside an ask, the legacy keys would turn it into a deny.
        let legacy = reason.filter(|_| matches!(self.objection, Some(Objection::Deny(_))));
        let messages: Vec<_> =
            [&self.note, &self.notice].into_iter().flatten().map(String::as_str).collect();
        let output = Output {
            hook_specific_output: (reason.is_some() || self.note.is_some()).then(|| Specific {
                hook_event_name: "PreToolUse",
                permission_decision: reason.map(|_| self.kind()),
                permission_decision_reason: reason,
                additional_context: self.note.as_deref(),
            }),
            decision: legacy.map(|_| "block"),
            reason: legacy,
            system_message: (!messages.is_empty()).then(|| messages.join(" | ")),
        };
        serde_json::to_string(&output).expect("strings always serialise") + "\n"
    }
}

/// A `null` anywhere would void the whole answer, so absent fields are left out.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Output<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    hook_specific_output: Option<Specific<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    decision: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    system_message: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Specific<'a> {
    hook_event_name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    permission_decision: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    permission_decision_reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    additional_context: Option<&'a str>,
}
