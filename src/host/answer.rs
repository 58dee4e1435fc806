//! What the hook has to say about a call, whichever host it is said to.

use serde_json::Value;

use crate::redact;

/// Where the reason goes in a host's [denial](super::Host::denial).
pub const REASON: &str = "{reason}";
/// How the reason for a fault starts.
pub const FAULT: &str = "demur denied this call because it could not judge it: ";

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
