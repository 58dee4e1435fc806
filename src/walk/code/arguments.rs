//! A call's arguments, and the parts of a list or a map.

use super::Evaluator;
use super::heap::RecordKind;
use super::value::{RecordId, Value, Values, nth};
use crate::syntax::code::tree::Item;
use crate::trace::Limited;
use crate::value::{Text, TextBuf, Unknown};

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Arguments {
    /// Some may be absent.
    pub positional: Vec<Value>,
    /// A name may be partly unknown.
    pub named: Vec<(TextBuf, Value)>,
}

impl Arguments {
    pub fn of(values: impl Into<Vec<Value>>) -> Self {
        Self { positional: values.into(), named: Vec::new() }
    }

    /// Any parameter may be given `value`.
    pub fn any(value: Value) -> Self {
        Self::of([value.or(Value::Absent)])
    }

    pub fn all(&self) -> Values {
        self.positional.iter().chain(self.named.iter().map(|(_, value)| value)).cloned().collect()
    }

    pub fn nth(&self, at: usize) -> Value {
        nth(&self.positional, at)
    }

    /// Those from a place on.
    pub fn from(&self, at: usize) -> &[Value] {
        let certain = self.positional.iter().take(at).take_while(|value| !value.may_be_absent());
        &self.positional[certain.count()..]
    }

    pub fn keyword(&self, name: &str) -> Option<&Value> {
        self.named.iter().rev().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// What may be given under a name that isn't known.
    pub fn vague(&self) -> impl Iterator<Item = Value> {
        self.named.iter().filter(|(key, _)| !key.is_known()).map(|(_, value)| value.clone())
    }
}

impl Evaluator<'_, '_> {
    pub(super) fn arguments(&mut self, items: &[Item]) -> Limited<Arguments> {
        let mut arguments = Arguments::default();
        for item in items {
            match item {
                Item::Value(value) => arguments.positional.push(self.evaluate(value)?),
                Item::Named(key, value) => {
                    let (key, value) = (self.evaluate(key)?, self.evaluate(value)?);
                    let value =
                        if key.options().len() > 1 { value.or(Value::Absent) } else { value };
                    for key in key.options() {
                        arguments.named.push((self.text(key)?, value.clone()));
                    }
                }
                Item::Spread(list) => {
                    let list = self.evaluate(list)?;
                    // In Perl, one value is a list too.
                    let is_single = self.dialect.has_bare_calls() && list.known_text().is_some();
                    arguments.positional.extend(if is_single {
                        vec![list]
                    } else {
                        self.iterate(&list)?
                    });
                }
                Item::SpreadNamed(map) => {
                    let map = self.evaluate(map)?;
                    arguments.named.extend(self.entries(&map)?);
                }
            }
        }
        Ok(arguments)
    }

    /// The keys and values of a map, or of a list of pairs.
    pub(super) fn entries(&mut self, map: &Value) -> Limited<Vec<(TextBuf, Value)>> {
        let mut entries = Vec::new();
        for option in map.options() {
            match option {
                Value::Record(id) if self.heap.record(*id).kind == RecordKind::List => {
                    for pair in self.heap.items(*id) {
                        let key = self.index(&pair.or_unknown(), &Value::Number(0))?.or_unknown();
                        let mut value = self.index(&pair.or_unknown(), &Value::Number(1))?;
                        if pair.may_be_absent() || key.options().len() > 1 {
                            value = value.or(Value::Absent);
                        }
                        for key in key.options() {
                            entries.push((self.text(key)?, value.clone()));
                        }
                    }
                }
                Value::Record(id) => {
                    let fields = self.heap.fields(*id).into_iter();
                    entries.extend(
                        fields.map(|(key, value)| (Text::from_marked(&key).to_owned(), value)),
                    );
                }
                Value::Nothing | Value::Boolean(_) | Value::Absent => {}
                other => entries
                    .push((Unknown::ANY.into(), self.made_from(std::slice::from_ref(other))?)),
            }
        }
        if map.options().len() > 1 {
            entries.iter_mut().for_each(|(_, value)| *value = value.clone().or(Value::Absent));
        }
        self.trace.spend(entries.len() * 32).map(|()| entries)
    }

    /// Sets the named arguments as a record's fields.
    pub(super) fn fill(&mut self, record: RecordId, fields: &Arguments) {
        for (key, value) in &fields.named {
            if !key.is_known() {
                self.heap.set_vague_field(record, key.marked(), value.clone());
                continue;
            }
            let value = match value.present() {
                Some(present) if value.may_be_absent() => {
                    present.or(self.heap.field(record, key.marked()))
                }
                _ => value.clone(),
            };
            self.heap.set_field(record, key.marked(), value);
        }
    }

    /// A named argument, or a field of an object of options.
    pub(super) fn option(&mut self, arguments: &Arguments, name: &str) -> Option<Value> {
        let mut found: Vec<_> = arguments.keyword(name).cloned().into_iter().collect();
        for value in arguments.positional.iter().flat_map(Value::options) {
            found.extend(
                self.heap.of_kind(value, RecordKind::Map).map(|map| self.heap.field(map, name)),
            );
        }
        Value::either(found).present()
    }

    /// Whether an option may be on.
    pub(super) fn is_set(&mut self, arguments: &Arguments, name: &str) -> bool {
        self.option(arguments, name).is_some_and(|value| value.truth() != Some(false))
    }
}
