//! What a hook tells Claude Code.

use serde::Serialize;
use serde_json::{Value, json};

use crate::host::answer::{Answer, Objection};

/// The event that is answered.
pub const EVENT: &str = "PreToolUse";
/// With the keys that older clients read.
pub const DENIAL: &str = r#"{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"{reason}"},"decision":"block","reason":"{reason}"}"#;

pub fn render(answer: &Answer) -> String {
    if *answer == Answer::default() {
        return String::new();
    }
    let reason = answer.objection.as_ref().and(answer.reason());
    // Beside an ask, the legacy keys would turn it into a deny.
    let legacy = reason.filter(|_| matches!(answer.objection, Some(Objection::Deny(_))));
    let output = Output {
        hook_specific_output: (reason.is_some() || answer.note.is_some()).then(|| Specific {
            hook_event_name: EVENT,
            permission_decision: reason.map(|_| answer.kind()),
            permission_decision_reason: reason,
            additional_context: answer.note.as_deref(),
        }),
        decision: legacy.map(|_| "block"),
        reason: legacy,
        system_message: answer.message(),
    };
    serde_json::to_string(&output).expect("strings always serialise") + "\n"
}

pub fn remark(answer: &Answer) -> Option<Value> {
    let mut remark = json!({ "systemMessage": answer.message()? });
    if let Some(note) = &answer.note {
        remark["hookSpecificOutput"] = json!({ "hookEventName": EVENT, "additionalContext": note });
    }
    Some(remark)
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
