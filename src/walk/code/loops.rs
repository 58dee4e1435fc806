//! Loops. One over a known list is unrolled. Any other is walked until its state is a fixed point,
//! with widening so that this comes soon.

use foldhash::HashSet;

use super::Evaluator;
use super::control::Jump;
use super::heap::{Cell, Mark, RecordKind};
use super::value::{RecordId, Value};
use crate::catalog::kind::OpaqueKind;
use crate::syntax::code::tree::{Loop, Node};
use crate::trace::{Cap, Gap, Limited};

const EXACT_PASSES: Cap = Cap { limit: 3, counts: "passes of a loop that change its values" };
const ONE_PASS: Cap = Cap { limit: 1, counts: "pass of a loop, in code that takes long to follow" };
const PASSES: Cap = Cap { limit: 8, counts: "passes of a loop that make new values" };

impl Evaluator<'_, '_> {
    pub(super) fn looped(&mut self, looped: &Loop) -> Limited<Value> {
        let body = |this: &mut Self| {
            this.landing(Jump::Continue(looped.label.clone()), |this| this.evaluate(&looped.body))?;
            if this.control.has_jumped { Ok(()) } else { this.evaluate(&looped.step).map(drop) }
        };
        match &looped.each {
            Some((target, items)) => {
                let items = self.evaluate(items)?;
                self.for_each(&items, |this, item| {
                    this.assign(target, item)?;
                    body(this)
                })?;
            }
            None => self.repeat_in_loop(|this| {
                if matches!(looped.condition, Node::Nothing) {
                    return body(this);
                }
                this.evaluate(&looped.condition)?;
                this.maybe(body).map(drop)
            })?,
        }
        Ok(Value::Nothing)
    }

    pub(super) fn for_each(
        &mut self,
        iterable: &Value,
        mut pass: impl FnMut(&mut Self, Value) -> Limited<()>,
    ) -> Limited<()> {
        let (items, start) = (self.iterate(iterable)?, self.heap.mark());
        let is_shuffled =
            matches!(iterable, Value::Record(id) if self.heap.record(*id).is_shuffled);
        // An unknown item that may be absent stands for any number of them.
        let is_open = |item: &Value| {
            item.may_be_absent()
                && item.options().iter().any(|it| *it != Value::Absent && it.known_text().is_none())
        };
        let mut rest = &items[..];
        while let [item, later @ ..] = rest
            && !is_shuffled
            && (later.is_empty() || self.is_exact())
            && !self.control.has_jumped
        {
            if is_open(item) {
                self.repeat_in_loop(|this| pass(this, item.or_unknown()))?;
            } else if item.may_be_absent() {
                self.maybe(|this| pass(this, item.or_unknown()))?;
            } else {
                pass(self, item.clone())?;
            }
            rest = later;
        }
        if self.control.has_jumped {
            return Ok(());
        }
        // The body may have added to the list that it goes over.
        let mut rest = rest.to_vec();
        if let Some(list) = self.heap.of_kind(iterable, RecordKind::List) {
            let cells = self.heap.item_cells(list).into_iter().filter(|cell| !start.has(*cell));
            rest.extend(cells.map(|cell| self.heap.get(cell).clone()));
        }
        match Value::either(rest).present() {
            Some(item) => self.repeat_in_loop(|this| pass(this, item.clone())),
            None => Ok(()),
        }
    }

    /// If each pass forks and nothing leaves the loop, the copies fork too, without end.
    fn repeat_in_loop(&mut self, pass: impl FnMut(&mut Self) -> Limited<()>) -> Limited<()> {
        let (forks, exits) = (self.control.forks, self.control.exits);
        self.repeat(pass)?;
        if self.control.forks > forks && self.control.exits == exits {
            self.opaque_here(OpaqueKind::Forks)?;
        }
        Ok(())
    }

    /// Code that runs any number of times.
    pub(super) fn repeat(&mut self, mut pass: impl FnMut(&mut Self) -> Limited<()>) -> Limited<()> {
        let (start, mut widened, mut late_passes) = (self.heap.mark(), HashSet::default(), 0);
        let first_actions = self.action_count();
        for count in 1..=PASSES.limit {
            // What the loop itself has made can be reached only through something older.
            let (watch, actions) = (self.heap.watch_reads(start), self.action_count());
            let (before, changed) = (self.heap.mark(), self.maybe(&mut pass));
            let read: HashSet<_> = self.heap.reads(watch).into_iter().collect();
            self.trace.spend(read.len() * 8)?;
            // Another pass can differ only by what this one both read and changed.
            let (mut carried, others): (Vec<_>, _) =
                changed?.into_iter().partition(|it| read.contains(it));
            carried.retain(|cell| {
                let is_settled = widened.contains(cell) || (late_passes > 1 && !start.has(*cell));
                !is_settled && (self.is_exact() || !self.was_widened(*cell, before))
            });
            if carried.is_empty() {
                return others.into_iter().try_for_each(|cell| self.repeat_items(cell, start));
            }
            if self.is_coarse() {
                carried
                    .into_iter()
                    .chain(others)
                    .try_for_each(|cell| self.widen(cell, true).map(drop))?;
                if self.action_count() > actions {
                    self.last_pass(pass)?;
                }
                return self.cut_short(ONE_PASS, actions);
            }
            late_passes += usize::from(count >= EXACT_PASSES.limit || !self.is_exact());
            for cell in carried {
                if self.widen(cell, late_passes > 0)? {
                    widened.insert(cell);
                }
            }
        }
        self.cut_short(PASSES, first_actions)
    }

    /// Shows a loop's actions with the widened values, at a cost that nesting doesn't multiply.
    fn last_pass(&mut self, pass: impl FnOnce(&mut Self) -> Limited<()>) -> Limited<()> {
        if self.control.is_in_last_pass || self.trace.is_short_of_work() {
            return Ok(());
        }
        self.control.is_in_last_pass = true;
        let walked = self.maybe(pass);
        self.control.is_in_last_pass = false;
        walked.map(drop)
    }

    /// Some code is not walked as often as it should be. If it has done anything since there were
    /// so many `actions`, it might do it with other values.
    pub(super) fn cut_short(&mut self, cap: Cap, actions: usize) -> Limited<()> {
        self.trace.note(Gap::Capped(cap));
        if self.action_count() > actions { self.opaque_here(OpaqueKind::Code) } else { Ok(()) }
    }

    /// A list that a loop has added to may have those items many times over. One that is partly
    /// unknown stands for that already.
    fn repeat_items(&mut self, cell: Cell, start: Mark) -> Limited<()> {
        let Some(list) = self.heap.grown_record(cell).filter(|_| start.has(cell)) else {
            return Ok(());
        };
        let cells = self.heap.item_cells(list);
        self.trace.spend(cells.len() * 4)?;
        let added = cells.into_iter().filter(|item| !start.has(*item));
        let added = Value::either(added.map(|item| self.heap.get(item).clone())).present();
        let is_known = |it: &Value| *it == Value::Nothing || it.known_text().is_some();
        let is_known = added.is_some_and(|added| added.options().iter().all(is_known));
        self.widen(cell, is_known && self.heap.record(list).kind == RecordKind::List).map(drop)
    }

    /// Whether a cell, or the list that it says has grown, already stands for anything.
    fn is_widened(&mut self, cell: Cell) -> bool {
        match self.heap.grown_record(cell) {
            Some(record) => self.places_to_widen(record).is_empty(),
            None => self.holds_anything(cell),
        }
    }

    /// Whether it did so at a mark already, so that the code since then has seen that.
    fn was_widened(&mut self, cell: Cell, mark: Mark) -> bool {
        if let Some(list) = self.heap.grown_record(cell) {
            let mut older = self.heap.item_cells(list).into_iter().filter(|item| mark.has(*item));
            return older.any(|item| self.holds_anything(item)) && self.is_widened(cell);
        }
        let options = self.heap.value_at(mark, cell).map_or(&[][..], Value::options);
        options.iter().any(|value| self.taint.is_widened(value, self.trace))
    }

    fn holds_anything(&mut self, cell: Cell) -> bool {
        self.heap.get(cell).options().iter().any(|value| self.taint.is_widened(value, self.trace))
    }

    /// Where a list may grow, and has no item yet that stands for more: at its end, and before each
    /// certain item that newer ones were put in front of.
    fn places_to_widen(&mut self, list: RecordId) -> Vec<Option<Cell>> {
        let (mut places, mut newest, mut is_open) = (Vec::new(), None, false);
        for cell in self.heap.item_cells(list) {
            if !self.heap.get(cell).may_be_absent() {
                places.extend((!is_open && newest > Some(cell)).then_some(Some(cell)));
                (newest, is_open) = (None, false);
            }
            newest = newest.max(Some(cell));
            is_open |= self.holds_anything(cell);
        }
        places.extend((!is_open).then_some(None));
        places
    }

    /// A counter is widened at once, and anything else when it is time. Says whether it was.
    pub(super) fn widen(&mut self, cell: Cell, is_time: bool) -> Limited<bool> {
        let value = self.heap.get(cell).clone();
        self.trace.spend(value.weight())?;
        if value.options().iter().all(Value::is_plain) {
            self.heap.widen(cell, |_| Value::plain());
            return Ok(true);
        }
        if !is_time || self.is_widened(cell) {
            return Ok(is_time);
        }
        match self.heap.grown_record(cell) {
            Some(record) => {
                let more = self.widened(EXACT_PASSES, &[Value::Record(record)])?.or(Value::Absent);
                for place in self.places_to_widen(record) {
                    self.trace.spend(self.heap.length_bound(record))?;
                    self.heap.insert(record, place, more.clone());
                }
            }
            None => {
                let more = self.widened(EXACT_PASSES, std::slice::from_ref(&value))?;
                self.heap.widen(cell, |_| value.or(more));
            }
        }
        Ok(true)
    }
}
