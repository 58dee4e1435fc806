//! What conditions ask of the machine.
//!
//! The engine does no I/O: it asks [`Facts`]. A live call is answered by the machine, an example by
//! what it states, and a past call by nothing. No question is asked before a rule's subject matches.

mod machine;
mod questions;
mod secret;
mod stakes;
mod stated;
mod step;
mod target;

use self::machine::Machine;
pub use self::questions::Facts;
pub use self::secret::Exposure;
pub use self::stakes::{Loss, note_writes};
use self::stated::Supposed;
pub use self::step::Step;
pub use self::target::{Name, Reached};
use crate::call::{Call, State};
use crate::world::World;

/// The facts that go with a call.
pub fn of<'a>(call: &'a Call, project: &'a str, world: &'a World) -> Box<dyn Facts + 'a> {
    let machine = Machine::new(call, project, world);
    match &call.state {
        State::Now => Box::new(machine),
        State::Stated(stated) => Box::new(Supposed::example(stated.clone(), machine)),
        State::Past => Box::new(Supposed::past(machine)),
        State::PastWithoutStakes => Box::new(Supposed::past(machine).without_stakes()),
    }
}
