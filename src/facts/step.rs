//! An action and its neighbours.

use crate::trace::{Action, Actions, Flows};

/// One action, among the others of its call.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub actions: &'a Actions<'a>,
    pub at: usize,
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
    pub fn reading(self) -> usize {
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
