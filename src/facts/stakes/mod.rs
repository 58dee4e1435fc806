//! What a call would destroy that git couldn't bring back, and whose it is.
//!
//! Invariants: nothing counts as saved without proof, and a repository is only ever read.

mod branches;
mod command;
mod deed;
mod deeds;
mod discard;
mod earlier;
mod files;
mod git;
mod kinds;
mod ledger;
mod listing;
mod loss;
mod paths;
mod reading;
mod rewrite;
mod saving;
mod session;
mod sieve;
mod tally;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use foldhash::HashMap;

use self::deed::Deed;
pub use self::ledger::note_writes;
pub use self::loss::Loss;
use self::reading::Reading;
use self::session::Session;
use self::tally::Tally;
use super::step::Step;
use crate::call::Call;
use crate::path;
use crate::world::World;

/// What hasn't been looked through by then counts as unsaved. It leaves the hook time to answer.
const PATIENCE: Duration = Duration::from_secs(3).saturating_mul(crate::SLOWNESS);

/// The answers for one call, each worked out once.
pub struct Stakes<'a> {
    call: &'a Call,
    project: &'a str,
    world: &'a World,
    deadline: OnceCell<Instant>,
    session: OnceCell<Option<Session>>,
    /// By [`Step::reading`].
    readings: RefCell<HashMap<usize, Rc<Reading>>>,
}

impl<'a> Stakes<'a> {
    pub fn new(call: &'a Call, project: &'a str, world: &'a World) -> Self {
        let (deadline, session, readings) = Default::default();
        Self { call, project, world, deadline, session, readings }
    }

    fn reading(&self, step: Step<'_>) -> Rc<Reading> {
        let mut readings = self.readings.borrow_mut();
        let reading = readings.entry(step.reading());
        reading.or_insert_with(|| Reading::of(step.actions, self.world).into()).clone()
    }

    pub fn loss(&self, step: Step<'_>) -> Rc<Loss> {
        let reading = self.reading(step);
        let at = if let Deed::PartOf(git) = reading.deeds[step.at] { git } else { step.at };
        let mut losses = reading.losses.borrow_mut();
        losses
            .entry(at)
            .or_insert_with(|| self.find_loss(&reading, Step { at, ..step }).into())
            .clone()
    }

    /// Whether the action is of a kind that can lose something, whatever is on disk.
    pub fn may_destroy(&self, step: Step<'_>) -> bool {
        self.reading(step).deeds[step.at].may_destroy()
    }

    fn find_loss(&self, reading: &Reading, step: Step<'_>) -> Loss {
        let (at, text) = (step.at, step.action().content.as_deref().and_then(|text| text.known()));
        let deadline = *self.deadline.get_or_init(|| Instant::now() + PATIENCE);
        let mut tally = Tally::new(self.world, self.project, deadline, (reading, at));
        let is_by_git = step.action().command.as_ref().is_some_and(|it| it.program == "git");
        let counted = match &reading.deeds[at] {
            Deed::Git(git) => discard::count(git, &mut tally),
            Deed::Moves { to, replaces: true, .. } if is_by_git => {
                files::count(reading, at, None, &mut tally).and(tally.add_staged_at(to))
            }
            _ => files::count(reading, at, text.as_deref(), &mut tally),
        };
        tally.finish(counted.err())
    }

    pub fn is_fresh(&self, step: Step<'_>) -> bool {
        let loss = self.loss(step);
        let session = || self.session.get_or_init(|| Session::of(self.call, self.world));
        loss.is_empty() || session().as_ref().is_some_and(|session| session.made(&loss, self.world))
    }

    /// `None` if the repository can't be read.
    pub fn is_tracked(&self, file: &str) -> Option<bool> {
        let Some(repository) = self.world.repository(file) else { return Some(false) };
        Some(repository.work_tree(self.world)?.tracks(path::below(&repository.root, file)?))
    }
}
