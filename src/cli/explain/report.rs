//! An explanation, in the shape of its JSON.

use serde::Serialize;
use serde_json::Value;

use super::tree;
use crate::verdict::Verdict;

#[derive(Serialize)]
pub struct Report {
    pub verdict: Verdict,
    /// `deny`, `ask`, `note` or `none`.
    pub answer: &'static str,
    pub reason: Option<String>,
    /// The layers whose rules give the verdict.
    pub decided_by: Vec<tree::Origin>,
    /// Whether the call could not be judged.
    pub fault: bool,
    /// What the hook prints.
    pub output: Option<Value>,
    pub actions: Vec<tree::Node>,
}
