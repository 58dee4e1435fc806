//! Items and slices, and what a loop over a value gets.

use super::Evaluator;
use super::arguments::Arguments;
use super::heap::RecordKind;
use super::value::{RecordId, Value, nth};
use crate::syntax::code::Dialect;
use crate::trace::Limited;
use crate::value::{self, Text, TextBuf};

/// A place in a sequence, which counts from the end if it is negative.
fn place(at: i64, length: usize) -> usize {
    let distance = usize::try_from(at.unsigned_abs()).unwrap_or(usize::MAX);
    if at < 0 { length.saturating_sub(distance) } else { distance.min(length) }
}

impl Evaluator<'_, '_> {
    /// `owner[key]`, which may be absent.
    pub(super) fn index(&mut self, owner: &Value, key: &Value) -> Limited<Value> {
        let mut found = Vec::new();
        for owner in owner.options() {
            let keys = self.few_keys(key, found.len());
            for key in keys.options() {
                found.push(self.item(owner, key)?);
            }
        }
        Ok(Value::either(found))
    }

    /// With many owners and many keys, an unknown key covers them at less cost.
    fn few_keys(&self, key: &Value, pairs_so_far: usize) -> Value {
        let is_many = pairs_so_far > super::choice::COMBINATIONS.limit && key.options().len() > 1;
        if is_many { Value::unknown() } else { key.clone() }
    }

    fn item(&mut self, owner: &Value, key: &Value) -> Limited<Value> {
        if let Some(list) = self.heap.of_kind(owner, RecordKind::List) {
            self.summarize(list)?;
            let items = self.heap.items(list);
            self.trace.spend(items.len() * 4)?;
            let item = match key {
                Value::Number(at) if !self.heap.record(list).is_shuffled => {
                    match usize::try_from(*at) {
                        Ok(at) => nth(&items, at),
                        Err(_) => nth(items.iter().rev(), place(!*at, usize::MAX)),
                    }
                }
                // The place may be past the end.
                _ => Value::either(items).or(Value::Absent),
            };
            return Ok(self.or_undefined(owner, item));
        }
        let name = self.text(key)?;
        match (owner, name.known()) {
            (Value::Text(_), _) if matches!(key, Value::Number(_)) => {
                self.made_from(std::slice::from_ref(owner))
            }
            (_, Some(name)) => self.attribute(owner, &name),
            (Value::Record(id), None) => {
                let values = self.heap.fields(*id).into_iter().map(|(_, value)| value);
                let value = Value::either(values.chain([Value::Absent]));
                self.trace.spend(value.weight()).map(|()| self.or_undefined(owner, value))
            }
            _ => self.made_from(std::slice::from_ref(owner)),
        }
    }

    /// For a missing item, JavaScript finds nothing. Where that is all that the call's own code
    /// finds, it stays unknown, since code out of sight may have added to the list.
    pub(super) fn or_undefined(&self, owner: &Value, item: Value) -> Value {
        if self.dialect != Dialect::Javascript || !item.may_be_absent() {
            return item;
        }
        match item.present() {
            Some(present) => present.or(Value::Nothing),
            None if self.code.is_on_disk() && self.class_of(owner) == "List" => Value::Nothing,
            None => item,
        }
    }

    /// The other options of a value that may be undefined. JavaScript goes on only with those, when
    /// it takes the value apart or gives it to a library.
    pub(super) fn defined(&self, value: &Value) -> Option<Value> {
        let Value::Either(options) = value else { return None };
        let others = options.iter().filter(|option| **option != Value::Nothing).cloned();
        let applies = self.dialect == Dialect::Javascript && options.contains(&Value::Nothing);
        applies.then(|| Value::either(others)).filter(|others| *others != Value::Absent)
    }

    pub(super) fn set_member(&mut self, owner: &Value, key: &Value, value: &Value) -> Limited<()> {
        let key = if key.options().len() > 1 { &Value::unknown() } else { key };
        let name = self.text(key)?;
        let set = |this: &mut Self, owner: &Value| {
            let id = match owner {
                Value::Record(id) => *id,
                Value::Object("Environment", _) => this.variables,
                _ => return this.hand_on(std::slice::from_ref(value)).map(|()| Value::Nothing),
            };
            if this.heap.record(id).kind == RecordKind::List {
                this.set_item(id, key, value)?;
            } else {
                this.fill(
                    id,
                    &Arguments {
                        named: vec![(name.clone(), value.clone())],
                        positional: Vec::new(),
                    },
                );
            }
            Ok(Value::Nothing)
        };
        self.with_each(owner.options(), set).map(drop)
    }

    fn set_item(&mut self, list: RecordId, key: &Value, value: &Value) -> Limited<()> {
        if let Some(cell) = self.item_cell(list, key)? {
            self.heap.set(cell, value.clone());
            return Ok(());
        }
        // It may be any item, a new one, or a slice.
        self.summarize(list)?;
        let value = match self.heap.of_kind(value, RecordKind::List) {
            Some(items) => Value::either(self.heap.items(items)).or(value.clone()),
            None => value.clone(),
        };
        for cell in self.heap.item_cells(list) {
            self.trace.spend(value.weight() + self.heap.get(cell).weight())?;
            self.heap.widen(cell, |before| before.clone().or(value.clone()));
        }
        self.extend(list, [value.or(Value::Absent)]);
        Ok(())
    }

    /// The cell of a list's item, if it is certain which that is.
    pub(super) fn item_cell(
        &mut self,
        list: RecordId,
        key: &Value,
    ) -> Limited<Option<super::heap::Cell>> {
        let cells = self.heap.item_cells(list);
        self.trace.spend(cells.len() * 4)?;
        let is_exact = !self.heap.record(list).is_shuffled
            && !cells.iter().any(|cell| self.heap.get(*cell).may_be_absent());
        Ok(match key {
            Value::Number(at) if is_exact => cells.get(place(*at, cells.len())).copied(),
            _ => None,
        })
    }

    /// `operands` are a text or a list, then where the slice starts and ends, and its stride.
    pub(super) fn slice(&mut self, operands: &[Value]) -> Limited<Value> {
        let [whole, bounds @ ..] = operands else { return Ok(Value::unknown()) };
        if let Some(text) = whole.known_text().and_then(Text::known)
            && let Some(letters) = sliced(text.chars().collect(), bounds)
        {
            return self
                .trace
                .spend(text.len())
                .map(|()| TextBuf::from(String::from_iter(letters)).into());
        }
        let Some(list) = self.heap.of_kind(whole, RecordKind::List) else {
            return if whole.is_plain() {
                Ok(whole.clone())
            } else {
                self.made_from(&operands[..1])
            };
        };
        self.summarize(list)?;
        let items = self.heap.items(list);
        self.trace.spend(items.len() * 32)?;
        let is_exact =
            !self.heap.record(list).is_shuffled && !items.iter().any(Value::may_be_absent);
        let part = sliced(items.clone(), bounds).filter(|_| is_exact);
        Ok(self.heap.list(
            part.unwrap_or_else(|| items.into_iter().map(|item| item.or(Value::Absent)).collect()),
        ))
    }

    /// What a loop over a value gets. Items may be absent.
    pub(super) fn iterate(&mut self, iterable: &Value) -> Limited<Vec<Value>> {
        let mut items = Vec::new();
        for option in iterable.options() {
            match option {
                Value::Record(id) if self.heap.record(*id).kind == RecordKind::List => {
                    self.summarize(*id)?;
                    items.extend(self.heap.items(*id));
                }
                Value::Record(id) if self.heap.record(*id).kind == RecordKind::Map => {
                    let key = |(key, value): (crate::syntax::code::tree::Name, Value)| {
                        let key = Text::from_marked(&key);
                        let is_certain = key.is_known() && !value.may_be_absent();
                        if is_certain { key.into() } else { Value::from(key).or(Value::Absent) }
                    };
                    items.extend(self.heap.fields(*id).into_iter().map(key));
                }
                Value::Nothing | Value::Absent => {}
                // A list of plain names is known only by one of them.
                Value::Text(text) if text.has(value::Kind::Name) && !text.is_wild() => {
                    items.push(option.clone().or(Value::Absent));
                }
                other => items.push(self.made_from(std::slice::from_ref(other))?.or(Value::Absent)),
            }
        }
        if iterable.options().len() > 1 {
            items = items.into_iter().map(|item| item.or(Value::Absent)).collect();
        }
        self.trace.spend(items.len() * 16).map(|()| items)
    }

    /// Any one of those items.
    pub(super) fn element(&mut self, iterable: &Value) -> Limited<Value> {
        Ok(Value::either(self.iterate(iterable)?).or_unknown())
    }
}

/// A slice, if its bounds are known and its stride is 1 or -1.
fn sliced<T>(mut items: Vec<T>, bounds: &[Value]) -> Option<Vec<T>> {
    if let [Value::Nothing, Value::Nothing, Value::Number(-1)] = bounds {
        items.reverse();
        return Some(items);
    }
    let length = items.len();
    let bound = |at: usize, default: usize| match bounds.get(at) {
        None | Some(Value::Nothing) => Some(default),
        Some(Value::Number(at)) => Some(place(*at, length)),
        Some(_) => None,
    };
    let (start, end) = (bound(0, 0)?, bound(1, length)?);
    matches!(bounds.get(2), None | Some(Value::Nothing | Value::Number(1)))
        .then(|| items.drain(start..end.max(start)).collect())
}
