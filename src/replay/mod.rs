//! Judges past calls again, by one policy or by two. It runs nothing and records nothing.

mod batch;
mod commit;
mod examples;
mod line;
mod outcome;
mod policy;
pub mod report;
mod side;
mod tally;
mod weakening;

use std::sync::Mutex;

use anyhow::Context;

use self::batch::{Batch, Batches};
pub use self::batch::{STDIN, files_in};
pub use self::commit::Commit;
use self::line::Line;
use self::policy::Judge;
pub use self::policy::Policy;
use self::side::Side;
pub use self::tally::Tally;
use crate::host::transcript::Past;
use crate::world::World;

/// The hook judges on the main thread, so a call may need as much stack as that has.
const STACK: usize = 16 << 20;

pub struct Replay<'a> {
    pub policy: Policy<'a>,
    /// The policy to compare with.
    pub baseline: Option<Policy<'a>>,
    /// How many calls to show for each rule or change.
    pub samples: usize,
}

impl Replay<'_> {
    /// Judges every call in the files on all cores. `advance` is told how many bytes were read.
    pub fn run(&self, files: &[String], advance: &(dyn Fn(u64) + Sync)) -> anyhow::Result<Tally> {
        let mut tally = Tally::new(self.samples);
        // This also finds a broken policy when there is no call to judge.
        self.compare(&mut tally)?;
        let batches = Mutex::new(Batches::new(files, self.policy.roots(&World::new())));
        let work = || {
            let world = World::new();
            let mut worker = Worker::new(self, &world);
            loop {
                let next = batches.lock().expect("no reader panics").next(&world)?;
                let Some(batch) = next else { return anyhow::Ok(worker.tally) };
                worker.judge_batch(&batch);
                advance(batch.size);
            }
        };
        std::thread::scope(|scope| {
            let threads = std::thread::available_parallelism().map_or(1, usize::from);
            let start = |_| std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work);
            for thread in (0..threads).map(start).collect::<Result<Vec<_>, _>>()? {
                tally.merge(thread.join().ok().context("demur has a bug, and panicked")??);
            }
            Ok(tally)
        })
    }

    /// Compares the two policies in the ways that need no history.
    fn compare(&self, tally: &mut Tally) -> anyhow::Result<()> {
        let world = World::new();
        let now = Side { layers: self.policy.load(&world)?, reader: self.policy.reader() };
        if let Some(baseline) = &self.baseline {
            let was = Side { layers: baseline.load(&world)?, reader: baseline.reader() };
            examples::compare(&was, &now, &world, tally);
            tally.weakened = weakening::between(&was, &now, &world);
        }
        Ok(())
    }
}

/// One thread's share of the work.
struct Worker<'a> {
    world: &'a World,
    judge: Judge<'a>,
    baseline: Option<Judge<'a>>,
    tally: Tally,
}

impl<'a> Worker<'a> {
    fn new(replay: &'a Replay<'a>, world: &'a World) -> Self {
        Self {
            world,
            judge: Judge::new(&replay.policy, world),
            baseline: replay.baseline.as_ref().map(|policy| Judge::new(policy, world)),
            tally: Tally::new(replay.samples),
        }
    }

    fn judge_batch(&mut self, batch: &Batch) {
        let mut reader = batch.reader.fork();
        for (number, text) in batch.lines() {
            let at = (batch.file_number, number);
            match reader.read(text, self.world) {
                Line::Calls(calls) => {
                    for past in calls {
                        match past {
                            Ok(past) => self.judge_call(&past, reader.rows.project(), at),
                            Err(_) => self.tally.incomplete_calls += 1,
                        }
                    }
                }
                Line::Incomplete => self.tally.incomplete_calls += 1,
                Line::Broken => self.tally.add_broken(at),
            }
        }
    }

    fn judge_call(&mut self, past: &Past, launch_folder: Option<&str>, at: tally::Position) {
        let call = &past.call;
        let project = past.project.as_deref().or(launch_folder).unwrap_or(&call.cwd);
        let Some(now) = self.judge.outcome(call, project) else {
            self.tally.incomplete_calls += 1;
            return;
        };
        let was = self.baseline.as_mut().and_then(|judge| judge.outcome(call, project));
        self.tally.add_call(past, was.as_ref(), &now, at);
    }
}
