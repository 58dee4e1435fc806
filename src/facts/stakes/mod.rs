//! What a call would destroy that git couldn't bring back, and whose it is.
//!
//! Invariants: nothing counts as saved without proof, and a repository is only ever read.

mod branches;
mod deed;
mod discard;
mod earlier;
mod files;
mod git;
mod kinds;
mod ledger;
mod loss;
mod session;
mod tally;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use foldhash::HashMap;

use self::deed::Deed;
pub use self::ledger::note_writes;
pub use self::loss::Loss;
use self::session::Session;
use self::tally::Tally;
use super::Step;
use crate::call::Call;
use crate::path;
use crate::world::World;

/// What hasn't been looked through by then counts as unsaved. It leaves the hook time to answer.
const PATIENCE: Duration = Duration::from_millis(3000);

/// The answers for one call, each worked out once.
pub struct Stakes<'a> {
    call: &'a Call,
    project: &'a str,
    world: &'a World,
    deadline: OnceCell<Instant>,
    session: OnceCell<Option<Session>>,
    /// By [`Step::reading`].
    deeds: RefCell<HashMap<usize, Rc<[Deed]>>>,
    transfers: RefCell<HashMap<usize, Vec<files::Transfer>>>,
    losses: RefCell<HashMap<(usize, usize), Rc<Loss>>>,
}

impl<'a> Stakes<'a> {
    pub fn new(call: &'a Call, project: &'a str, world: &'a World) -> Self {
        let (deadline, session, deeds, transfers, losses) = Default::default();
        Self { call, project, world, deadline, session, deeds, transfers, losses }
    }

    pub fn loss(&self, step: Step<'_>) -> Rc<Loss> {
        let step = match self.deeds(step)[step.at] {
            Deed::PartOf(at) => Step { at, ..step },
            _ => step,
        };
        let mut losses = self.losses.borrow_mut();
        losses
            .entry((step.reading(), step.at))
            .or_insert_with(|| self.find_loss(step).into())
            .clone()
    }

    fn deeds(&self, step: Step<'_>) -> Rc<[Deed]> {
        let mut deeds = self.deeds.borrow_mut();
        deeds
            .entry(step.reading())
            .or_insert_with(|| deed::all(step.actions, self.world).into())
            .clone()
    }

    /// Whether the action is of a kind that can lose something, whatever is on disk.
    pub fn may_destroy(&self, step: Step<'_>) -> bool {
        self.deeds(step)[step.at].may_destroy()
    }

    fn find_loss(&self, step: Step<'_>) -> Loss {
        let deeds = self.deeds(step);
        let deadline = *self.deadline.get_or_init(|| Instant::now() + PATIENCE);
        let mut tally = Tally::new(self.world, self.project, deadline);
        let (earlier, deed) = (&deeds[..step.at], &deeds[step.at]);
        let counted = match deed {
            Deed::Git(git) => discard::count(git, earlier, &mut tally),
            _ => {
                let mut known = self.transfers.borrow_mut();
                let all = known.entry(step.reading()).or_insert_with(|| files::transfers(&deeds));
                let before = all.partition_point(|transfer| transfer.at < step.at);
                files::count(deed, earlier, &all[..before], &mut tally)
            }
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
