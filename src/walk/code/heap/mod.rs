//! Variables, lists and objects, in cells that can be wound back.
//!
//! A branch is walked, its changes are noted and undone, and the changes of all branches are joined.
//! A record only ever gains cells: on a path where an item wasn't added, its cell is absent.

mod history;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

pub use self::history::{Changes, Mark};
use super::value::{RecordId, Value};
use crate::syntax::code::tree::Name;

/// A newer one is greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(usize);

/// The heap's clock, which moves on whenever a state is set apart.
type Tick = usize;

#[derive(Debug, Clone)]
struct Slot {
    value: Value,
    /// No part of the value was written before this.
    since: Tick,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RecordKind {
    List,
    Map,
    Instance,
    Class,
    Scope,
    Module,
    /// A function with its first arguments: the items are the function and those.
    Partial,
}

#[derive(Debug)]
pub struct Record {
    pub kind: RecordKind,
    /// The scope around a scope.
    pub outer: Option<RecordId>,
    /// Where to look for what it lacks: an instance's class, a class's bases, or the modules whose
    /// names a scope has taken.
    pub bases: Vec<Value>,
    /// A list whose items may be in any order.
    pub is_shuffled: bool,
    fields: IndexMap<Name, Cell, RandomState>,
    /// A list's items. In a map, the fields whose keys are partly unknown.
    items: Vec<Cell>,
    /// Read by whatever goes over the whole record, and written when it grows.
    shape: Cell,
    born: Tick,
}

#[derive(Default)]
pub struct Heap {
    cells: Vec<Slot>,
    records: Vec<Record>,
    /// What cells held before they were written.
    trail: Vec<(Cell, Slot)>,
    tick: Tick,
    /// While reads are watched: when that began, and the reads of values that are older.
    watching_since: Option<Tick>,
    reads: Vec<(Cell, Tick)>,
    /// While writes are watched, every one of them.
    recording_since: Option<Tick>,
    writes: Vec<(Cell, Value)>,
    /// What the first `remembered` cells have held since they were asked to remember.
    past: Vec<(Cell, Value)>,
    remembered: usize,
}

/// Cells.
impl Heap {
    pub fn cell(&mut self, value: Value) -> Cell {
        self.cells.push(Slot { value, since: self.tick });
        Cell(self.cells.len() - 1)
    }

    pub fn get(&mut self, cell: Cell) -> &Value {
        let slot = &self.cells[cell.0];
        if self.watching_since.is_some_and(|start| slot.since < start) {
            self.reads.push((cell, slot.since));
        }
        &slot.value
    }

    pub fn set(&mut self, cell: Cell, value: Value) {
        let before = &self.cells[cell.0].value;
        if cell.0 < self.remembered && *before != Value::Absent {
            self.past.push((cell, before.clone()));
        }
        self.record_write(cell, &value);
        self.write(cell, Slot { value, since: self.tick });
    }

    /// Adds to what a cell may hold.
    pub fn widen(&mut self, cell: Cell, change: impl FnOnce(&Value) -> Value) {
        let slot = &self.cells[cell.0];
        let slot = Slot { value: change(&slot.value), since: slot.since };
        self.record_write(cell, &slot.value);
        self.write(cell, slot);
    }

    fn record_write(&mut self, cell: Cell, value: &Value) {
        if self.recording_since.is_some() {
            self.writes.push((cell, value.clone()));
        }
    }

    fn write(&mut self, cell: Cell, slot: Slot) {
        let before = std::mem::replace(&mut self.cells[cell.0], slot);
        if before.since < self.tick {
            self.trail.push((cell, before));
        }
    }
}

/// Records.
impl Heap {
    pub fn new_record(&mut self, kind: RecordKind, outer: Option<RecordId>) -> RecordId {
        let (shape, born) = (self.cell(Value::Absent), self.tick);
        let (bases, fields, items) = Default::default();
        self.records.push(Record {
            kind,
            outer,
            bases,
            is_shuffled: false,
            fields,
            items,
            shape,
            born,
        });
        RecordId(self.records.len() - 1)
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = Value>) -> Value {
        let list = self.new_record(RecordKind::List, None);
        self.records[list.0].items = items.into_iter().map(|item| self.cell(item)).collect();
        Value::Record(list)
    }

    pub fn record(&self, id: RecordId) -> &Record {
        &self.records[id.0]
    }

    pub fn record_mut(&mut self, id: RecordId) -> &mut Record {
        &mut self.records[id.0]
    }

    /// The record that a value is, if it is of this kind.
    pub fn of_kind(&self, value: &Value, kind: RecordKind) -> Option<RecordId> {
        if let Value::Record(id) = value {
            (self.record(*id).kind == kind).then_some(*id)
        } else {
            None
        }
    }

    /// It has been absent for as long as the record has been there.
    fn new_cell_in(&mut self, id: RecordId) -> Cell {
        self.cells.push(Slot { value: Value::Absent, since: self.record(id).born });
        Cell(self.cells.len() - 1)
    }

    /// The new shape builds on the old one, so to read it is to read that too.
    fn grow(&mut self, id: RecordId) {
        let shape = Value::Record(RecordId(self.cells.len()));
        self.widen(self.record(id).shape, |_| shape);
    }

    fn field_cell(&mut self, id: RecordId, name: &str) -> Cell {
        if let Some(cell) = self.record(id).fields.get(name) {
            return *cell;
        }
        let cell = self.new_cell_in(id);
        self.records[id.0].fields.insert(name.into(), cell);
        cell
    }

    pub fn field(&mut self, id: RecordId, name: &str) -> Value {
        let record = self.record(id);
        let cell = match record.fields.get(name) {
            Some(cell) => *cell,
            // A later pass of a loop may find it there, so this counts as a read.
            None if self.watching_since.is_some_and(|start| record.born < start) => {
                self.field_cell(id, name)
            }
            None => return Value::Absent,
        };
        self.get(cell).clone()
    }

    pub fn has_field(&self, id: RecordId, name: &str) -> bool {
        self.record(id)
            .fields
            .get(name)
            .is_some_and(|cell| self.cells[cell.0].value != Value::Absent)
    }

    pub fn set_field(&mut self, id: RecordId, name: &str, value: Value) {
        let cell = self.field_cell(id, name);
        if self.record(id).kind == RecordKind::Map && self.cells[cell.0].value == Value::Absent {
            self.grow(id);
        }
        self.set(cell, value);
    }

    /// Sets a field whose key is partly unknown, and so may be any.
    pub fn set_vague_field(&mut self, id: RecordId, name: &str, value: Value) {
        let count = self.record(id).fields.len();
        let cell = self.field_cell(id, name);
        if self.record(id).fields.len() > count {
            self.records[id.0].items.push(cell);
            self.grow(id);
        }
        self.widen(cell, |before| before.clone().or(value));
    }

    /// The fields that are not certainly absent.
    pub fn fields(&mut self, id: RecordId) -> Vec<(Name, Value)> {
        self.get(self.record(id).shape);
        let cells: Vec<_> =
            self.record(id).fields.iter().map(|(name, cell)| (name.clone(), *cell)).collect();
        let fields = cells.into_iter().map(|(name, cell)| (name, self.get(cell).clone()));
        fields.filter(|(_, value)| *value != Value::Absent).collect()
    }

    /// The cells of the items that are not certainly absent.
    pub fn item_cells(&mut self, id: RecordId) -> Vec<Cell> {
        self.get(self.record(id).shape);
        let mut cells = self.record(id).items.clone();
        cells.retain(|cell| self.cells[cell.0].value != Value::Absent);
        for cell in &cells {
            self.get(*cell);
        }
        cells
    }

    pub fn items(&mut self, id: RecordId) -> Vec<Value> {
        self.item_cells(id).iter().map(|cell| self.cells[cell.0].value.clone()).collect()
    }

    /// Adds an item before another, or at the end.
    pub fn insert(&mut self, id: RecordId, before: Option<Cell>, value: Value) {
        let cell = self.new_cell_in(id);
        let items = &mut self.records[id.0].items;
        let place = before.and_then(|before| items.iter().position(|item| *item == before));
        items.insert(place.unwrap_or(items.len()), cell);
        self.grow(id);
        self.set(cell, value);
    }

    /// No path gives a list more items than this.
    pub fn length_bound(&self, id: RecordId) -> usize {
        self.record(id).items.len()
    }

    /// Puts one item at the end in place of some, on every path. It must cover what they hold on any.
    pub fn replace_items(&mut self, id: RecordId, cells: &[Cell], summary: Value) {
        let (cell, gone) = (self.new_cell_in(id), cells.iter().collect::<foldhash::HashSet<_>>());
        self.cells[cell.0].value = summary;
        self.records[id.0].items.retain(|item| !gone.contains(item));
        self.records[id.0].items.push(cell);
    }

    /// The record that has grown, if this is the cell that says so.
    pub fn grown_record(&self, cell: Cell) -> Option<RecordId> {
        self.records.binary_search_by_key(&cell.0, |record| record.shape.0).ok().map(RecordId)
    }
}
