//! What conditions ask of the machine.
//!
//! The engine does no I/O: it asks [`Facts`]. A live call is answered by the machine, an example by
//! what it states, and a past call by nothing. No question is asked before a rule's subject matches.

mod machine;
mod secret;
mod stakes;
mod stated;
mod target;

use std::rc::Rc;

use self::machine::Machine;
pub use self::secret::Exposure;
pub use self::stakes::{Loss, note_writes};
use self::stated::Supposed;
pub use self::target::{Name, Reached};
use crate::call::{Call, State};
use crate::trace::Flows;
use crate::trace::{Action, Actions, Place, Target};
use crate::value::TextBuf;
use crate::world::World;

/// In each answer, `None` means that it can't be known.
pub trait Facts {
    /// A variable that the call inherits.
    fn var(&self, name: &str) -> Option<String>;

    /// A path with its symlinks followed.
    fn resolve(&self, path: &str) -> String;

    /// The current branch, or a push's destinations.
    fn branches(&self, place: &Place) -> Rc<[TextBuf]>;

    fn exists(&self, target: &Target) -> Option<bool>;

    /// The text that is in a file now. It is empty where there is no file. A folder that is
    /// taken whole holds the names in it, two levels deep.
    fn text(&self, step: Step<'_>) -> Option<Rc<str>>;

    /// What the action's command would reach.
    fn target(&self, step: Step<'_>) -> Rc<Reached>;

    /// The size of the action's file.
    fn size(&self, step: Step<'_>) -> Option<u64>;

    /// Whether what the action would show, send or commit is as `wanted` says.
    fn exposes(&self, step: Step<'_>, wanted: Exposure) -> Option<bool>;

    /// The files in which a git command would take in or show a secret, as far as they are known.
    fn holders(&self, step: Step<'_>) -> Vec<String>;

    /// Whether git tracks the action's path, or anything beneath it.
    fn is_tracked(&self, step: Step<'_>) -> Option<bool>;

    /// What the action destroys that git couldn't bring back.
    fn loss(&self, step: Step<'_>) -> Option<Rc<Loss>>;

    /// Whether all of [`Self::loss`] came about in this session.
    fn is_fresh(&self, step: Step<'_>) -> Option<bool>;
}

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

/// One action, among the others of its call.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    actions: &'a Actions<'a>,
    at: usize,
}

impl<'a> Step<'a> {
    pub fn new(actions: &'a Actions<'a>, at: usize) -> Self {
        Self { actions, at }
    }

    pub fn action(self) -> &'a Action<'a> {
        &self.actions.list[self.at]
    }

    /// The nearest first.
    pub fn earlier(self) -> impl Iterator<Item = Self> {
        (0..self.at).rev().map(move |at| Self { at, ..self })
    }

    pub fn later(self) -> impl Iterator<Item = Self> {
        (self.at + 1..self.actions.list.len()).map(move |at| Self { at, ..self })
    }

    /// Tells one reading of the call from another.
    fn reading(self) -> usize {
        self.actions.list.as_ptr().addr()
    }

    /// Every step of the call.
    pub fn all(self) -> impl Iterator<Item = Self> {
        (0..self.actions.list.len()).map(move |at| Self { at, ..self })
    }

    pub fn flows(self) -> &'a Flows<'a> {
        &self.actions.flows
    }
}
