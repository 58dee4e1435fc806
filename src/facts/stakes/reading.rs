//! The deeds of one reading of a call, and what is worked out once from all of them.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::deed::Deed;
use super::deeds;
use super::earlier::Timeline;
use super::loss::Loss;
use crate::trace::Actions;
use crate::world::World;
use crate::world::git::Repository;

pub struct Reading {
    /// One for each action.
    pub deeds: Vec<Deed>,
    /// The places of the moves and copies, so that no deed has to search all the others for them.
    transfers: Vec<usize>,
    /// By the root of a working tree.
    timelines: RefCell<HashMap<String, Rc<Timeline>>>,
    /// By the place of a deed.
    pub losses: RefCell<HashMap<usize, Rc<Loss>>>,
}

impl Reading {
    pub fn of(actions: &Actions<'_>, world: &World) -> Self {
        let deeds = deeds::all(actions, world);
        let transfers = (0..deeds.len()).filter(|at| deeds[*at].transfer().is_some()).collect();
        Self { deeds, transfers, timelines: RefCell::default(), losses: RefCell::default() }
    }

    /// Each move or copy before a step, as its source and its destination. The nearest comes first.
    pub fn transfers_before(&self, step: usize) -> impl Iterator<Item = (&str, &str)> {
        let before = &self.transfers[..self.transfers.partition_point(|at| *at < step)];
        before.iter().rev().filter_map(|at| self.deeds[*at].transfer())
    }

    pub fn timeline(&self, repository: &Repository, world: &World) -> Rc<Timeline> {
        let mut timelines = self.timelines.borrow_mut();
        let timeline = timelines.entry(repository.root.clone());
        timeline.or_insert_with(|| Timeline::of(&self.deeds, repository, world).into()).clone()
    }
}
