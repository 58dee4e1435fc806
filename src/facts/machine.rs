//! The facts as they are now.

use std::rc::Rc;

use super::{Facts, Loss, Reached, Step};
use crate::call::Call;
use crate::trace::{Place, Target};
use crate::value::TextBuf;
use crate::world::{Entry, World};

const MAX_TEXT_BYTES: usize = 64 << 20;

pub struct Machine<'a> {
    pub(super) call: &'a Call,
    pub(super) world: &'a World,
}

impl<'a> Machine<'a> {
    pub fn new(call: &'a Call, world: &'a World) -> Self {
        Self { call, world }
    }
}

impl Facts for Machine<'_> {
    fn var(&self, name: &str) -> Option<String> {
        self.world.var(name)
    }

    fn resolve(&self, path: &str) -> String {
        self.world.resolve(path)
    }

    fn branches(&self, place: &Place) -> Rc<[TextBuf]> {
        place.current_branches(self.world)
    }

    fn exists(&self, target: &Target) -> Option<bool> {
        target.exists.map(|exists| self.call.exists.unwrap_or(exists))
    }

    fn text(&self, step: Step<'_>) -> Option<Rc<str>> {
        let Some(target) = step.action().effect.target() else { return Some("".into()) };
        // It is unknown for a path that is computed, or on another machine.
        target.exists?;
        let path = target.written.known()?;
        match self.world.target(&path) {
            Entry::File => Some(self.world.read_text(&path, MAX_TEXT_BYTES).ok()?.into()),
            _ => Some("".into()),
        }
    }

    fn target(&self, step: Step<'_>) -> Rc<Reached> {
        Reached::by(step, Some(self.world)).into()
    }

    fn is_tracked(&self, _: Step<'_>) -> Option<bool> {
        None
    }

    fn loss(&self, _: Step<'_>) -> Option<Rc<Loss>> {
        None
    }

    fn is_fresh(&self, _: Step<'_>) -> Option<bool> {
        None
    }
}
