//! Members of objects, classes, modules and libraries.

use super::Evaluator;
use super::arguments::Arguments;
use super::heap::RecordKind;
use super::library::Call;
use super::value::{RecordId, Value};
use crate::syntax::code::Dialect;
use crate::syntax::code::tree::FunctionKind;
use crate::trace::Limited;

/// No name in a library is this long.
const MAX_NAME_BYTES: usize = 200;

pub fn qualified(owner: &str, name: &str) -> String {
    if owner.is_empty() { name.to_owned() } else { [owner, ".", name].concat() }
}

impl Evaluator<'_, '_> {
    /// The name under which the library lists a value's members.
    pub(super) fn class_of<'v>(&self, value: &'v Value) -> &'v str {
        match value {
            Value::Text(_) => "String",
            Value::Object(class, _) => class,
            Value::Name(name) => name,
            Value::Record(id) if self.heap.record(*id).kind == RecordKind::List => "List",
            Value::Record(id) if self.heap.record(*id).kind == RecordKind::Map => "Map",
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
            let of_any = || this.library.property(&qualified("Any", name));
            if let Some(known) = this.library.property(&full).or_else(of_any) {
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
                Value::Record(id) if this.heap.record(*id).kind == RecordKind::Module => {
                    this.missing_export(*id, name)?
                }
                Value::Record(id) if this.heap.record(*id).kind == RecordKind::Map => Value::Absent,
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
        let is_inherited =
            self.heap.record(holder).kind == RecordKind::Class && kind == RecordKind::Instance;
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
            if self.heap.record(id).kind != RecordKind::List {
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
}
