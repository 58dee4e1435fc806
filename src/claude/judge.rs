//! The one way from a call to a decision, which every command takes.

use super::event::Unreadable;
use super::tools;
use crate::action::limit::Limit;
use crate::action::{Action, Effect};
use crate::call::Call;
use crate::engine::{self, Decision};
use crate::policy::{Layers, load};
use crate::world::World;

/// Why a call could not be judged. It is denied.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Event(#[from] Unreadable),
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error(
        "the policy is broken. {0} (The file can still be read and edited; `demur check` lists every problem.)"
    )]
    Policy(load::Fault),
}

pub fn judge<'a>(
    call: &'a Call,
    layers: &'a Layers,
    world: &'a World,
) -> Result<Decision<'a>, Fault> {
    let decision = engine::decide(call, &tools::requests(call)?, layers, world)?;
    match layers.faults.first() {
        Some(fault) if !is_repair(&decision) => Err(Fault::Policy(fault.clone())),
        _ => Ok(decision),
    }
}

/// Whether the call only reads or edits a broken policy's YAML, or runs `demur check`.
fn is_repair(decision: &Decision<'_>) -> bool {
    let (layers, actions) = (decision.layers, &decision.readings[0].list);
    let is_broken = |path: &str| {
        let is_same = |file: &String| file == path || decision.world.resolve(file) == path;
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
