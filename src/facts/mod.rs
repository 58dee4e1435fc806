//! What conditions ask of the machine.
//!
//! The engine does no I/O: it asks [`Facts`]. A live call is answered by the machine, an example by
//! what it states, and a past call by nothing. No question is asked before a rule's subject matches.

mod present;
mod questions;
mod secret;
mod stakes;
mod stated;
mod step;
mod target;

use self::present::Present;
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
    let present = Present::new(call, project, world);
    match &call.state {
        State::Now => Box::new(present),
        State::Stated(stated) => Box::new(Supposed::example(stated.clone(), present)),
        State::Past => Box::new(Supposed::past(present)),
        State::PastWithoutStakes => Box::new(Supposed::past(present).without_stakes()),
    }
}
