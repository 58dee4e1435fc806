//! The library functions that make, read and change lists and maps.

use super::Evaluator;
use super::arguments::Arguments;
use super::heap::RecordKind;
use super::library::Call;
use super::value::{RecordId, Value};
use crate::catalog::spec::library::Role;
use crate::trace::Limited;

/// A longer range is some numbers, since a loop over it would be walked once for each.
const MAX_RANGE: i64 = 4;

impl Evaluator<'_, '_> {
    pub(super) fn use_collection(
        &mut self,
        call: &Call<'_>,
        values: &[Value],
    ) -> Limited<Option<Value>> {
        use Role::{Disturb, Extend, Insert, Pop, Prepend, Push, Reverse, Shift};
        Ok(Some(match (call.known.role, values) {
            (Push | Extend | Insert | Prepend | Pop | Shift | Reverse | Disturb, [list, ..]) => {
                let given =
                    call.arguments.from(usize::from(call.receiver.is_none_or(|it| it != list)));
                self.with_each(list.options(), |this, list| {
                    match this.heap.of_kind(list, RecordKind::List) {
                        Some(id) => this.change_list(call.known.role, id, given),
                        None => this.unknown_method(list, call.arguments),
                    }
                })?
            }
            (Role::Items | Role::Concat, []) => self.heap.list([]),
            (Role::Keys, [Value::Text(_)]) => Value::plain(),
            (Role::Items | Role::Keys, [iterable, more @ ..]) => {
                let items = self.iterate(iterable)?;
                // `Array.from` may be given a function to map with.
                if more.is_empty() {
                    self.heap.list(items)
                } else {
                    self.unknown_method(iterable, call.arguments)?
                }
            }
            (Role::Reorder, _) => {
                let items = values.first().map(|iterable| self.iterate(iterable)).transpose()?;
                let list = self.heap.new_record(RecordKind::List, None);
                self.extend(list, items.unwrap_or_default());
                self.heap.record_mut(list).is_shuffled = true;
                self.call_back_on(list, call.arguments)?
            }
            (Role::Concat, [first, ..]) => {
                let mut items = self.iterate(first)?;
                for more in call.arguments.from(0) {
                    items.extend(if more.known_text().is_some() {
                        vec![more.clone()]
                    } else {
                        self.iterate(more)?
                    });
                }
                self.heap.list(items)
            }
            (Role::Pick, [iterable, others @ ..])
                if others.iter().all(|it| self.is_callable(it)) =>
            {
                let item = self.element(iterable)?;
                self.call_back(call.arguments, &item)?;
                self.or_undefined(iterable, item.or(Value::Absent)).or_unknown()
            }
            (Role::Values | Role::Pairs, [whole, ..]) => {
                self.pairs(whole, call.known.role == Role::Pairs)?
            }
            (Role::Zip, _) => self.zip(values)?,
            (Role::Range, [Value::Number(end @ ..=MAX_RANGE)]) => {
                self.heap.list((0..*end).map(Value::Number))
            }
            (Role::Range, _) => self.heap.list([Value::plain().or(Value::Absent)]),
            (Role::Contains, [whole, part]) => self.contains(whole, part)?,
            (Role::Get, [map, key, default @ ..]) => {
                let value = self.index(map, key)?;
                let default = default.first().cloned().unwrap_or_else(Value::unknown);
                let result = Value::either(
                    value.present().into_iter().chain(value.may_be_absent().then_some(default)),
                );
                match call.name {
                    "setdefault" => self.set_member(map, key, &result)?,
                    "pop" => self.set_member(map, key, &value.or(Value::Absent))?,
                    _ => {}
                }
                result
            }
            (Role::Merge | Role::NewMap, _) => self.merge(call, values)?,
            _ => return Ok(None),
        }))
    }

    /// Calls a function such as a sort's key with the list's items.
    fn call_back_on(&mut self, list: RecordId, arguments: &Arguments) -> Limited<Value> {
        let list = Value::Record(list);
        if arguments.all().iter().any(|value| self.is_callable(value)) {
            let item = self.element(&list)?;
            self.call_back(arguments, &item)?;
        }
        Ok(list)
    }

    fn change_list(&mut self, role: Role, list: RecordId, given: &[Value]) -> Limited<Value> {
        match (role, given) {
            (Role::Push, _) => self.extend(list, given.iter().cloned()),
            (Role::Extend, [more, ..]) => {
                let more = self.iterate(more)?;
                self.extend(list, more);
            }
            (Role::Prepend, items) | (Role::Insert, [Value::Number(0), items @ ..]) => {
                let cells = self.heap.item_cells(list);
                self.trace.spend((cells.len() + 1) * items.len() * 4)?;
                items
                    .iter()
                    .for_each(|item| self.heap.insert(list, cells.first().copied(), item.clone()));
            }
            (Role::Insert, [at, item]) if let Some(next) = self.item_cell(list, at)? => {
                self.heap.insert(list, Some(next), item.clone());
            }
            (Role::Pop | Role::Shift, _) => {
                let end = Value::Number(if role == Role::Pop { -1 } else { 0 });
                let at = given.first().unwrap_or(&end);
                let item = self.index(&Value::Record(list), at)?.or_unknown();
                match self.item_cell(list, at)? {
                    Some(cell) => self.heap.set(cell, Value::Absent),
                    None => self.thin_out(list)?,
                }
                return Ok(item);
            }
            (Role::Reverse, _) => {
                let (cells, items) = (self.heap.item_cells(list), self.heap.items(list));
                self.trace.spend(cells.len() * 32)?;
                cells
                    .into_iter()
                    .zip(items.into_iter().rev())
                    .for_each(|(cell, item)| self.heap.set(cell, item));
            }
            _ => {
                self.thin_out(list)?;
                let added =
                    given.iter().filter(|it| !matches!(it, Value::Number(_) | Value::Function(_)));
                self.extend(list, added.map(|item| item.clone().or(Value::Absent)));
                self.heap.record_mut(list).is_shuffled = true;
                self.call_back_on(list, &Arguments::of(given))?;
            }
        }
        Ok(Value::Record(list))
    }

    /// Any of its items may be gone.
    fn thin_out(&mut self, list: RecordId) -> Limited<()> {
        self.summarize(list)?;
        for cell in self.heap.item_cells(list) {
            self.trace.spend(self.heap.get(cell).weight())?;
            self.heap.widen(cell, |item| item.clone().or(Value::Absent));
        }
        Ok(())
    }

    /// The values of a map or a list, alone or each after its key.
    fn pairs(&mut self, whole: &Value, has_keys: bool) -> Limited<Value> {
        let is_map = whole.options().iter().all(
            |it| matches!(it, Value::Record(id) if self.heap.record(*id).kind != RecordKind::List),
        );
        let entries: Vec<_> = if is_map {
            let entry = |(key, value): (crate::value::TextBuf, Value)| {
                let value = if key.is_known() { value } else { value.or(Value::Absent) };
                (key.into(), value)
            };
            self.entries(whole)?.into_iter().map(entry).collect()
        } else {
            let is_list = self.heap.of_kind(whole, RecordKind::List).is_some();
            let key =
                if is_list { Value::plain() } else { self.made_from(std::slice::from_ref(whole))? };
            self.iterate(whole)?.into_iter().map(|item| (key.clone(), item)).collect()
        };
        let item = |(key, value): (Value, Value)| match has_keys {
            true => self.tuple(vec![key, value]),
            false => value,
        };
        let items: Vec<_> = entries.into_iter().map(item).collect();
        Ok(self.heap.list(items))
    }

    /// A list of these values, which may be absent if any of them may.
    fn tuple(&mut self, values: Vec<Value>) -> Value {
        let tuple = self.heap.list(values.iter().map(Value::or_unknown));
        if values.iter().any(Value::may_be_absent) { tuple.or(Value::Absent) } else { tuple }
    }

    fn zip(&mut self, iterables: &[Value]) -> Limited<Value> {
        let columns = iterables.iter().map(|it| self.iterate(it)).collect::<Limited<Vec<_>>>()?;
        let is_shuffled =
            |it: &Value| matches!(it, Value::Record(id) if self.heap.record(*id).is_shuffled);
        let rows: Vec<Vec<_>> = if columns.iter().flatten().any(Value::may_be_absent)
            || iterables.iter().any(is_shuffled)
        {
            vec![
                columns.into_iter().map(|column| Value::either(column).or(Value::Absent)).collect(),
            ]
        } else {
            let length = columns.iter().map(Vec::len).min().unwrap_or(0);
            (0..length)
                .map(|at| columns.iter().map(|column| column[at].clone()).collect())
                .collect()
        };
        let rows: Vec<_> = rows.into_iter().map(|row| self.tuple(row)).collect();
        Ok(self.heap.list(rows))
    }

    /// Puts the fields of all the arguments in the first, or in a new map.
    fn merge(&mut self, call: &Call<'_>, values: &[Value]) -> Limited<Value> {
        let target = match values.first().filter(|_| call.known.role == Role::Merge) {
            Some(first) => first.clone(),
            None => Value::Record(self.heap.new_record(RecordKind::Map, None)),
        };
        let receiver = values.first().filter(|first| call.receiver == Some(first));
        let mut fields = Arguments::default();
        for map in
            receiver.into_iter().chain(&call.arguments.positional).filter(|map| **map != target)
        {
            fields.named.extend(self.entries(map)?);
        }
        fields.named.extend_from_slice(&call.arguments.named);
        self.with_each(target.options(), |this, target| {
            match target {
                Value::Record(id) => this.fill(*id, &fields),
                Value::Object("Environment", _) => this.fill(this.variables, &fields),
                _ => return this.unknown_method(target, call.arguments),
            }
            Ok(target.clone())
        })
    }
}
