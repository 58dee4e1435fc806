//! Members, items and slices.

use super::Evaluator;
use super::arguments::Arguments;
use super::heap::Kind;
use super::library::Call;
use super::value::{RecordId, Value, nth};
use crate::syntax::code::Dialect;
use crate::syntax::code::tree::FunctionKind;
use crate::trace::Limited;
use crate::value::{self, Text, TextBuf};

/// No name in a library is this long.
const MAX_NAME_BYTES: usize = 200;

pub fn qualified(owner: &str, name: &str) -> String {
    if owner.is_empty() { name.to_owned() } else { [owner, ".", name].concat() }
}

/// A place in a sequence, which counts from the end if it is negative.
pub fn place(at: i64, length: usize) -> usize {
    let distance = usize::try_from(at.unsigned_abs()).unwrap_or(usize::MAX);
    if at < 0 { length.saturating_sub(distance) } else { distance.min(length) }
}

impl Evaluator<'_, '_> {
    /// The name under which the library lists a value's members.
    pub(super) fn class_of<'v>(&self, value: &'v Value) -> &'v str {
        match value {
            Value::Text(_) => "String",
            Value::Object(class, _) => class,
            Value::Name(name) => name,
            Value::Record(id) if self.heap.record(*id).kind == Kind::List => "List",
            Value::Record(id) if self.heap.record(*id).kind == Kind::Map => "Map",
            Value::Function(_) => "Function",
            _ => "Any",
        }
    }

    /// `owner.name`, which may be absent.
    pub(super) fn attribute(&mut self, owner: &Value, name: &str) -> Limited<Value> {
        self.with_each(owner.options(), |this, owner| {
            if let Value::Record(id) = owner
                && let Some(member) = this.own_member(*id, name)?
            {
                return Ok(member);
            }
            let full = qualified(this.class_of(owner), name);
            if let Some(known) = this.library.property(&full) {
                let arguments = &Arguments::default();
                return this.call_library(&Call { known, receiver: Some(owner), name, arguments });
            }
            Ok(match owner {
                Value::Name(_) | Value::Function(_) | Value::Record(_)
                    if this.is_default_export(name) =>
                {
                    owner.clone()
                }
                Value::Name(_) if full.len() <= MAX_NAME_BYTES => this.library_name(&full),
                Value::Object("Environment", _) => this.environment_variable(name),
                Value::Object("Temporary", path) => Value::Text(path.clone()),
                Value::Record(id) if this.heap.record(*id).kind == Kind::Module => {
                    this.missing_export(*id, name)?
                }
                Value::Record(id) if this.heap.record(*id).kind == Kind::Map => Value::Absent,
                _ => this.made_from(std::slice::from_ref(owner))?,
            })
        })
    }

    fn is_default_export(&self, name: &str) -> bool {
        name == "default" && self.dialect == Dialect::Javascript
    }

    pub(super) fn library_name(&self, name: &str) -> Value {
        Value::Name(self.library.other_name(name).unwrap_or(name).into())
    }

    /// A member that the code has given a record or its classes, bound and ready to use.
    pub(super) fn own_member(&mut self, id: RecordId, name: &str) -> Limited<Option<Value>> {
        let Some((holder, member)) = self.look_up(id, name)? else { return Ok(None) };
        let receiver = self.receiver_behind(id);
        let (is_python, kind) = (self.dialect == Dialect::Python, self.heap.record(receiver).kind);
        let is_inherited = self.heap.record(holder).kind == Kind::Class && kind == Kind::Instance;
        let bind = |this: &mut Self, option: &Value| {
            let Value::Function(closure) = option else { return Ok(option.clone()) };
            Ok(match closure.function.kind {
                _ if closure.receiver.is_some() => option.clone(),
                FunctionKind::Getter => {
                    this.call(&closure.bound_to(receiver), &Arguments::default())?
                }
                FunctionKind::ClassMethod => match this.heap.record(receiver).bases.first() {
                    Some(Value::Record(class)) if is_inherited => closure.bound_to(*class),
                    _ => closure.bound_to(receiver),
                },
                FunctionKind::Method if is_inherited || !is_python => closure.bound_to(receiver),
                // What a decorator has put in a method's place.
                FunctionKind::Plain if is_inherited && is_python && closure.class.is_none() => {
                    closure.bound_to(receiver)
                }
                _ => option.clone(),
            })
        };
        if member.options().iter().any(|option| matches!(option, Value::Function(_))) {
            return self.with_each(member.options(), bind).map(Some);
        }
        Ok(Some(member))
    }

    /// The first record that has a field, among this one and its bases, and the field.
    pub(super) fn look_up(
        &mut self,
        id: RecordId,
        name: &str,
    ) -> Limited<Option<(RecordId, Value)>> {
        let (mut waiting, mut found) = (vec![id], None::<(RecordId, Value)>);
        let mut seen = Vec::new();
        while let Some(id) = waiting.pop() {
            let mut field = self.heap.field(id, name);
            if self.heap.record(id).kind != Kind::List {
                field = Value::either([field].into_iter().chain(self.heap.items(id)));
            }
            let is_certain = !field.may_be_absent();
            if field != Value::Absent {
                found = Some((
                    id,
                    found
                        .and_then(|(_, earlier)| earlier.present())
                        .into_iter()
                        .fold(field, Value::or),
                ));
            }
            if is_certain {
                break;
            }
            seen.push(id);
            self.trace.spend(seen.len() * 8)?;
            let bases = self.heap.record(id).bases.iter().rev().flat_map(Value::options);
            waiting.extend(bases.filter_map(|base| match base {
                Value::Record(base) if !seen.contains(base) => Some(*base),
                _ => None,
            }));
        }
        Ok(found)
    }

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
        if let Some(list) = self.heap.of_kind(owner, Kind::List) {
            self.summarize(list)?;
            let items = self.heap.items(list);
            self.trace.spend(items.len() * 4)?;
            return Ok(match key {
                Value::Number(at) if !self.heap.record(list).is_shuffled => {
                    match usize::try_from(*at) {
                        Ok(at) => self.or_undefined(owner, nth(&items, at)),
                        Err(_) => nth(items.iter().rev(), place(!*at, usize::MAX)),
                    }
                }
                _ => Value::either(items),
            });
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
                self.trace.spend(value.weight()).map(|()| value)
            }
            _ => self.made_from(std::slice::from_ref(owner)),
        }
    }

    /// Past the end of a list, JavaScript finds nothing. In the call's own code it stays unknown,
    /// since code out of sight may have added to the list.
    pub(super) fn or_undefined(&self, list: &Value, item: Value) -> Value {
        let is_certain = self.code.is_on_disk() && self.class_of(list) == "List";
        if item == Value::Absent && is_certain && self.dialect == Dialect::Javascript {
            Value::Nothing
        } else {
            item
        }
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
            if this.heap.record(id).kind == Kind::List {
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
        let value = match self.heap.of_kind(value, Kind::List) {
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
        let Some(list) = self.heap.of_kind(whole, Kind::List) else {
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
                Value::Record(id) if self.heap.record(*id).kind == Kind::List => {
                    self.summarize(*id)?;
                    items.extend(self.heap.items(*id));
                }
                Value::Record(id) if self.heap.record(*id).kind == Kind::Map => {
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
