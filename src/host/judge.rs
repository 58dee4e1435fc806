//! Judges a call by what its tool asks for.

use super::event::Unreadable;
use super::tools;
use crate::call::Call;
use crate::engine::{self, Decision};
use crate::policy::Layers;
use crate::world::World;

/// Why a call could not be judged. It is denied.
#[derive(Debug, thiserror::Error)]
pub enum CallFault {
    #[error(transparent)]
    Event(#[from] Unreadable),
    #[error(transparent)]
    Engine(#[from] engine::Fault),
}

pub fn judge<'a>(
    call: &'a Call,
    layers: &'a Layers,
    world: &'a World,
) -> Result<Decision<'a>, CallFault> {
    Ok(engine::judge(call, &tools::requests(call)?, layers, world)?)
}
