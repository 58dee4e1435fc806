//! Decision records.

use crate::call::Call;
use crate::verdict::Verdict;
use crate::world::World;

/// One decision, as the hook hands it over.
#[derive(Debug, Default)]
pub struct Entry<'a> {
    /// The project's root folder, which picks the file.
    pub project: &'a str,
    pub session_id: Option<&'a str>,
    pub tool_use_id: Option<&'a str>,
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
}

/// A rule that matched.
#[derive(Debug)]
pub struct Match<'a> {
    pub id: &'a str,
    pub verdict: Verdict,
    pub class: Option<&'a str>,
    pub layer: &'a str,
}

/// Adds one record to the project's chain.
pub fn append(_entry: &Entry<'_>, _world: &World) -> std::io::Result<()> {
    Ok(())
}
