//! The calls that a broken policy still lets through, so that it can be mended.

use super::Decision;
use crate::action::{Action, Effect};

/// Whether the call only reads or edits a broken policy's YAML, or runs `demur check`.
pub fn is_repair(decision: &Decision<'_>) -> bool {
    let (layers, actions) = (decision.layers, &decision.readings[0].list);
    let is_broken = |path: &str| {
        let is_same = |file: &String| file == path || decision.facts.resolve(file) == path;
        [".yaml", ".yml"].iter().any(|extension| path.ends_with(extension))
            && layers.broken_paths.iter().any(is_same)
    };
    let is_on_file = |action: &Action<'_>| {
        action
            .effect
            .target()
            .is_some_and(|target| !target.recursive && target.forms().all(is_broken))
    };
    let is_part = |action: &Action<'_>| match &action.effect {
        Effect::Tool(name) => !name.starts_with("mcp__"),
        // The command's own effect has its node; a redirect has another.
        Effect::Run(command) => {
            command.argv == ["demur", "check"]
                || actions.iter().any(|other| other.node == action.node && is_on_file(other))
        }
        _ => is_on_file(action),
    };
    (2..=8).contains(&actions.len()) && actions.iter().all(is_part)
}
