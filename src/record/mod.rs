//! Decision records: one hash-chained file of JSON lines for each project.

mod append;
mod count;
mod format;
mod heredoc;
mod identity;
mod input;
mod outcome;
mod prune;
mod read;
mod store;
pub mod summary;
mod tail;
mod verify;

pub use self::append::{append, note, ran};
pub use self::count::Verdicts;
pub use self::format::{
    Event, Hash, Link, Note, Record, RecordedRule, WaivedRule, WaiverChange, WaiverNote,
};
pub use self::prune::prune;
pub use self::read::Lines;
pub use self::store::{all_files, create, file_of, lock, remove_older};
pub use self::verify::{Chain, verify};
use crate::call::Call;
use crate::redact::Known;
use crate::verdict::Verdict;

/// One decision, as the hook hands it over.
#[derive(Debug, Default)]
pub struct Entry<'a> {
    /// The project's root folder, which picks the file.
    pub project: &'a str,
    pub session_id: Option<&'a str>,
    pub tool_use_id: Option<&'a str>,
    /// Which wiring started the hook, where it may be one of two.
    pub wiring: Option<&'a str>,
    /// Absent when the event could not be read.
    pub call: Option<&'a Call>,
    pub verdict: Verdict,
    /// What the host was told: `deny`, `ask`, `note` or `none`.
    pub answer: &'a str,
    pub reason: Option<&'a str>,
    /// Whether the verdict came from a fault and not from a rule.
    pub fault: bool,
    pub rules: Vec<Match<'a>>,
    pub trials: Vec<Match<'a>>,
    /// Hex SHA-256 over the policy in force, if one was loaded.
    pub policy: Option<&'a str>,
    /// Secret values that the call's input may hold without giving them away.
    pub secrets: Known,
    /// Present if the call can be waived.
    pub fingerprint: Option<Hash>,
    pub waived: &'a [WaivedRule],
}

/// A rule that matched.
#[derive(Debug)]
pub struct Match<'a> {
    pub id: &'a str,
    pub verdict: Verdict,
    pub class: Option<&'a str>,
    pub layer: &'a str,
}
