//! Loops. One over a known list is unrolled. Any other is walked until its state is a fixed point,
//! with widening so that this comes soon.

use foldhash::HashSet;

use super::Evaluator;
use super::control::Jump;
use super::heap::{Cell, Kind};
use super::value::Value;
use crate::catalog::kind::OpaqueKind;
use crate::syntax::code::tree::{Loop, Node};
use crate::trace::{Cap, Gap, Limited};

const EXACT_PASSES: Cap = Cap { limit: 3, counts: "passes of a loop that change its values" };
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
        let items = self.iterate(iterable)?;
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
        if let Some(list) = self.heap.of_kind(iterable, Kind::List) {
            rest.extend(self.heap.items(list).into_iter().skip(items.len()));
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
        let mut widened = HashSet::default();
        for count in 1..=PASSES.limit {
            let mark = self.heap.mark();
            let watch = self.heap.watch_reads(mark);
            let changed = self.maybe(&mut pass);
            let read: HashSet<_> = self.heap.reads(watch).into_iter().collect();
            // Another pass can differ only by what this one both read and changed.
            let mut carried = changed?;
            carried.retain(|cell| read.contains(cell) && !widened.contains(cell));
            if carried.is_empty() {
                return Ok(());
            }
            let is_time = count >= EXACT_PASSES.limit || !self.is_exact();
            for cell in carried {
                if self.widen(cell, is_time)? {
                    widened.insert(cell);
                }
            }
        }
        self.trace.note(Gap::Capped(PASSES));
        self.opaque_here(OpaqueKind::Code)
    }

    /// A counter is widened at once, and anything else when it is time. Says whether it was.
    fn widen(&mut self, cell: Cell, is_time: bool) -> Limited<bool> {
        let value = self.heap.get(cell).clone();
        if value.options().iter().all(Value::is_plain) {
            self.heap.widen(cell, |_| Value::plain());
            return Ok(true);
        }
        if !is_time {
            return Ok(false);
        }
        match self.heap.grown_record(cell) {
            Some(record) => {
                let more = self.widened(EXACT_PASSES, &[Value::Record(record)])?.or(Value::Absent);
                self.heap.insert(record, None, more);
            }
            None => {
                let more = self.widened(EXACT_PASSES, std::slice::from_ref(&value))?;
                self.heap.widen(cell, |_| value.or(more));
            }
        }
        Ok(true)
    }
}
