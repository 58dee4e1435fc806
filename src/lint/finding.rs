//! One thing that is wrong with a policy.

use serde::Serialize;

use crate::policy::format::problem::{Code, Span};
use crate::policy::load::PolicyFault;
use crate::redact;

const MAX_TEXT: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lint {
    /// The policy doesn't load, so the hook denies every call.
    Load(Code),
    FailedExample,
    DeniedInstead,
    IncludedInstead,
    Overruled,
    Shadowed,
    BroadPass,
    IdlePass,
    NeverMatches,
    Expired,
    EnvExemption,
    NoDefault,
    NearMiss,
    Dodged,
    FalseAlarm,
    BadIgnore,
}

impl Lint {
    /// The warnings that a comment can silence.
    pub const SILENCEABLE: [Self; 11] = [
        Self::IncludedInstead,
        Self::Overruled,
        Self::Shadowed,
        Self::BroadPass,
        Self::IdlePass,
        Self::NeverMatches,
        Self::Expired,
        Self::EnvExemption,
        Self::NoDefault,
        Self::Dodged,
        Self::FalseAlarm,
    ];

    /// The stable name that reports use.
    pub fn code(self) -> &'static str {
        self.describe().0
    }

    pub fn summary(self) -> &'static str {
        self.describe().1
    }

    fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Load(code) => (code.name(), "The policy doesn't load"),
            Self::FailedExample => ("failed-example", "A rule doesn't do what its example says"),
            Self::DeniedInstead => ("denied-instead", "The policy denies a command that it offers"),
            Self::IncludedInstead => {
                ("included-instead", "The policy denies a command that an included rule offers")
            }
            Self::Overruled => ("overruled", "A higher layer is stricter, so this has no effect"),
            Self::Shadowed => ("shadowed", "An earlier rule always decides first"),
            Self::BroadPass => ("broad-pass", "A broad pass lifts included denies"),
            Self::IdlePass => ("idle-pass", "A pass has nothing below it to lift"),
            Self::NeverMatches => ("never-matches", "A pattern or condition can't match"),
            Self::Expired => ("expired", "A rule's last day has passed"),
            Self::EnvExemption => ("env-exemption", "The agent can grant itself an exemption"),
            Self::NoDefault => ("no-default", "The policy drops builtin:default"),
            Self::NearMiss => ("near-miss", "A file looks like a policy and is never read"),
            Self::Dodged => ("dodged", "Another spelling of the call gets past the rule"),
            Self::FalseAlarm => ("false-alarm", "The rule fires on text that is only quoted"),
            Self::BadIgnore => ("bad-ignore", "An ignore comment names no warning"),
        }
    }

    pub fn severity(self) -> Severity {
        match self {
            Self::Load(_) | Self::FailedExample | Self::DeniedInstead => Severity::Error,
            _ => Severity::Warning,
        }
    }
}

/// Its texts are safe to show.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    pub lint: Lint,
    /// An absolute path, or `builtin:NAME`.
    pub file: String,
    /// Its line is 0 if the finding is about the whole file.
    pub span: Span,
    /// The id of the rule that it is about, and that rule's first line.
    pub rule: Option<(String, u32)>,
    pub message: String,
    /// Another place in the file, and what it has to do with this.
    pub related: Option<(Span, String)>,
    pub notes: Vec<String>,
    pub fix: String,
}

impl Finding {
    pub fn new(lint: Lint, file: &str, span: Span, message: &str, fix: &str) -> Self {
        Self {
            lint,
            file: file.to_owned(),
            span,
            rule: None,
            message: shown(message),
            related: None,
            notes: Vec::new(),
            fix: shown(fix),
        }
    }

    pub fn with_rule(self, id: &str, line: u32) -> Self {
        Self { rule: Some((shown(id), line)), ..self }
    }

    pub fn with_related(self, span: Span, label: &str) -> Self {
        Self { related: Some((span, shown(label))), ..self }
    }

    pub fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes.into_iter().map(|note| shown(&note)));
        self
    }
}

impl From<&PolicyFault> for Finding {
    fn from(PolicyFault { file, problem }: &PolicyFault) -> Self {
        Self::new(Lint::Load(problem.code), file, problem.span, &problem.cause, &problem.fix)
    }
}

fn shown(text: &str) -> String {
    redact::display(text, MAX_TEXT)
}
