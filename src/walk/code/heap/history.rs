//! Going back to earlier states, joining states, and logging what is read and written.

use smallvec::SmallVec;

use super::{Cell, Heap, Slot, Tick};
use crate::walk::code::value::{Value, Values};

/// A state that can be gone back to.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    trail: usize,
    cells: usize,
    tick: Tick,
}

impl Mark {
    /// Whether the cell was there by then.
    pub fn has(self, cell: Cell) -> bool {
        cell.0 < self.cells
    }
}

/// How a state differs from the one at a mark.
pub struct Changes(Vec<(Cell, Slot)>);

/// The start of a stretch whose reads or writes are logged.
pub struct Watch {
    from: usize,
    outer: Option<Tick>,
}

impl Heap {
    pub fn mark(&mut self) -> Mark {
        self.tick += 1;
        Mark { trail: self.trail.len(), cells: self.cells.len(), tick: self.tick }
    }

    /// What going over the changes since a mark costs.
    pub fn weight_since(&self, mark: Mark) -> usize {
        (self.trail.len() - mark.trail) * 16
    }

    pub fn changes_since(&mut self, mark: Mark) -> Changes {
        self.tick += 1;
        let mut cells: SmallVec<[_; 16]> =
            self.trail[mark.trail..].iter().map(|(cell, _)| *cell).collect();
        cells.sort_unstable_by_key(|cell| cell.0);
        cells.dedup();
        Changes(cells.into_iter().map(|cell| (cell, self.cells[cell.0].clone())).collect())
    }

    /// The cells that were there at the mark, and have been written since.
    pub fn written_since(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        self.trail[mark.trail..].iter().map(|(cell, _)| *cell).filter(move |cell| mark.has(*cell))
    }

    /// What a cell held at a mark, if it has been written since.
    pub fn value_at(&self, mark: Mark, cell: Cell) -> Option<&Value> {
        self.trail[mark.trail..].iter().find(|(it, _)| *it == cell).map(|(_, slot)| &slot.value)
    }

    pub fn undo(&mut self, mark: Mark) {
        self.tick += 1;
        for (cell, before) in self.trail.drain(mark.trail..).rev() {
            self.cells[cell.0] = before;
        }
    }

    /// Goes back to the mark, and then to the join of `states`. Gives the cells that this changes.
    pub fn join(
        &mut self,
        mark: Mark,
        states: Vec<Changes>,
        mut join: impl FnMut(Values) -> Value,
    ) -> Vec<Cell> {
        self.undo(mark);
        let count = states.len();
        let mut written = Vec::with_capacity(states.iter().map(|changes| changes.0.len()).sum());
        states.into_iter().for_each(|changes| written.extend(changes.0));
        written.sort_by_key(|(cell, _)| cell.0);
        let mut changed = Vec::new();
        for slots in written.chunk_by(|(one, _), (other, _)| one == other) {
            let (cell, before) = (slots[0].0, &self.cells[slots[0].0.0]);
            let slots =
                slots.iter().map(|(_, slot)| slot).chain((slots.len() < count).then_some(before));
            let since = slots.clone().map(|slot| slot.since).min().unwrap_or_default();
            let value = join(slots.map(|slot| slot.value.clone()).collect());
            if !before.value.covers(&value) {
                changed.push(cell);
            }
            self.write(cell, Slot { value, since });
        }
        changed
    }

    pub fn watch_reads(&mut self, mark: Mark) -> Watch {
        Watch { from: self.reads.len(), outer: self.watching_since.replace(mark.tick) }
    }

    /// The cells that were read with a value from before the watch.
    pub fn reads(&mut self, watch: Watch) -> Vec<Cell> {
        let start = std::mem::replace(&mut self.watching_since, watch.outer).unwrap_or_default();
        let mut reads = self.reads.split_off(watch.from);
        reads.retain(|(_, since)| *since < start);
        reads.sort_unstable_by_key(|(cell, since)| (cell.0, *since));
        reads.dedup_by_key(|(cell, _)| *cell);
        self.reads.extend(
            reads.iter().filter(|(_, since)| watch.outer.is_some_and(|outer| *since < outer)),
        );
        reads.into_iter().map(|(cell, _)| cell).collect()
    }

    pub fn watch_writes(&mut self) -> Watch {
        Watch { from: self.writes.len(), outer: self.recording_since.replace(self.tick) }
    }

    /// Each value that was written during the watch, as a state of its own.
    pub fn writes(&mut self, watch: Watch) -> Vec<Changes> {
        let since = std::mem::replace(&mut self.recording_since, watch.outer).unwrap_or_default();
        let states = as_states(&self.writes[watch.from..], since);
        if watch.outer.is_none() {
            self.writes.clear();
        }
        states
    }

    /// From now on, the values of all the cells that there are can be recalled.
    pub fn remember(&mut self) {
        self.remembered = self.cells.len();
    }

    /// Each value that a remembering cell has lost, as a state of its own.
    pub fn recall(&mut self) -> Vec<Changes> {
        self.remembered = 0;
        as_states(&std::mem::take(&mut self.past), self.tick)
    }
}

/// A state for each value, and one with no change.
fn as_states(values: &[(Cell, Value)], since: Tick) -> Vec<Changes> {
    let state = |(cell, value): &(Cell, Value)| {
        Changes(vec![(*cell, Slot { value: value.clone(), since })])
    };
    values.iter().map(state).chain([Changes(Vec::new())]).collect()
}
