//! Calls: finding what is called, and making objects.

use super::Evaluator;
use super::arguments::Arguments;
use super::heap::RecordKind;
use super::library::Call;
use super::member::qualified;
use super::value::{RecordId, Value};
use crate::catalog::kind::OpaqueKind;
use crate::catalog::spec::library::Role;
use crate::syntax::code::Dialect;
use crate::syntax::code::tree::{CONSTRUCTOR, Node, RECEIVER};
use crate::trace::{Limited, Tracing};

/// In a method, the variable that holds its class. No language allows the name.
pub const OWN_CLASS: &str = "own class";

impl Evaluator<'_, '_> {
    pub(super) fn call(&mut self, callee: &Value, arguments: &Arguments) -> Limited<Value> {
        self.with_each(callee.options(), |this, callee| match callee {
            Value::Function(closure) => this.enter(closure, arguments),
            Value::Record(id) => this.call_record(*id, arguments),
            _ => match this
                .library
                .function(this.class_of(callee))
                .filter(|_| !matches!(callee, Value::Text(_)))
            {
                Some(known) => {
                    let name = this.class_of(callee).rsplit('.').next().unwrap_or_default();
                    let receiver = matches!(callee, Value::Object(..)).then_some(callee);
                    this.call_library(&Call { known, receiver, name, arguments })
                }
                None => {
                    if callee.as_text().is_some_and(|it| this.taint.holds_dropped(it, this.trace)) {
                        this.opaque_here(OpaqueKind::Code)?;
                    }
                    let data = this.data_for_callbacks(arguments.positional.last(), arguments)?;
                    this.unknown_call(None, &data, arguments)
                }
            },
        })
    }

    fn call_record(&mut self, id: RecordId, arguments: &Arguments) -> Limited<Value> {
        match self.heap.record(id).kind {
            RecordKind::Class => self.instantiate(id, arguments),
            RecordKind::Partial => {
                let items = self.heap.items(id);
                let Some((callee, first)) = items.split_first() else {
                    return Ok(Value::unknown());
                };
                let mut named = self.entries(&Value::Record(id))?;
                named.extend_from_slice(&arguments.named);
                let arguments =
                    Arguments { positional: [first, &arguments.positional].concat(), named };
                self.nested(|this| this.call(callee, &arguments))
            }
            _ => match self.own_member(id, "__call__")? {
                Some(method) => self.nested(|this| this.call(&method, arguments)),
                None => self.unknown_call(None, &Value::unknown(), arguments),
            },
        }
    }

    /// `owner.name(arguments)`. The owner has one option.
    pub(super) fn call_method(
        &mut self,
        owner: &Value,
        name: &str,
        arguments: &Arguments,
    ) -> Limited<Value> {
        let known = self.library.function(&qualified(self.class_of(owner), name));
        // A Python dictionary's keys are not its methods.
        let has_members = self.dialect != Dialect::Python || !matches!(self.class_of(owner), "Map");
        if let (Value::Record(id), true) = (owner, has_members)
            && (known.is_none() || self.heap.has_field(*id, name))
            && let Some(method) = self.own_member(*id, name)?
        {
            return self.call(&method.or_unknown(), arguments);
        }
        let is_module = matches!(owner, Value::Name(_))
            || self.heap.of_kind(owner, RecordKind::Module).is_some();
        if known.is_none() && is_module {
            let callee = self.attribute(owner, name)?.or_unknown();
            if !matches!(&callee, Value::Name(full) if self.library.function(full).is_none()) {
                return self.call(&callee, arguments);
            }
        }
        match known.or_else(|| self.library.function(&qualified("Any", name))) {
            Some(known) if known.role == Role::Sql => {
                self.send_sql(&arguments.nth(0))?;
                self.unknown_method(owner, arguments)
            }
            Some(known) => {
                self.call_library(&Call { known, receiver: Some(owner), name, arguments })
            }
            None => self.unknown_method(owner, arguments),
        }
    }

    pub(super) fn unknown_method(
        &mut self,
        owner: &Value,
        arguments: &Arguments,
    ) -> Limited<Value> {
        let is_module = matches!(owner, Value::Name(_));
        let source = if is_module { arguments.positional.last() } else { Some(owner) };
        let data = self.data_for_callbacks(source, arguments)?;
        self.unknown_call(Some(owner), &data, arguments)
    }

    /// An unknown function most likely calls those that it is given with the items of `source`.
    fn data_for_callbacks(
        &mut self,
        source: Option<&Value>,
        arguments: &Arguments,
    ) -> Limited<Value> {
        let has_callbacks = arguments.all().iter().any(|value| self.is_callable(value));
        source.filter(|_| has_callbacks).map_or_else(|| Ok(Value::unknown()), |it| self.element(it))
    }

    /// `new callee(arguments)`.
    pub(super) fn construct(&mut self, callee: &Value, arguments: &Arguments) -> Limited<Value> {
        self.with_each(callee.options(), |this, callee| {
            let Value::Function(closure) = callee else { return this.call(callee, arguments) };
            let instance = this.heap.new_record(RecordKind::Instance, None);
            this.call(&closure.bound_to(instance), arguments).map(|_| Value::Record(instance))
        })
    }

    pub(super) fn class(&mut self, bases: &[Node], body: &Node) -> Limited<Value> {
        let bases = self.evaluate_all(bases)?;
        let class = self.heap.new_record(RecordKind::Class, Some(self.scope));
        self.in_scope(class, |this| this.evaluate(body))?;
        self.heap.record_mut(class).bases = bases;
        Ok(Value::Record(class))
    }

    fn instantiate(&mut self, class: RecordId, arguments: &Arguments) -> Limited<Value> {
        let instance = self.heap.new_record(RecordKind::Instance, None);
        self.heap.record_mut(instance).bases = vec![Value::Record(class)];
        if let Some(constructor) = self.own_member(instance, CONSTRUCTOR)? {
            self.nested(|this| this.call(&constructor.or_unknown(), arguments))?;
            return Ok(Value::Record(instance));
        }
        // Without a constructor it is taken for a data class, whose fields are its arguments.
        let mut fields = self.heap.fields(class);
        fields.retain(|(_, value)| !matches!(value, Value::Function(_)));
        for (at, (name, _)) in fields.iter().enumerate() {
            self.heap.set_field(instance, name, arguments.nth(at));
        }
        self.fill(instance, arguments);
        self.hand_on(&arguments.all())?;
        if let Some(method) = self.own_member(instance, "__post_init__")? {
            self.nested(|this| this.call(&method, &Arguments::default()))?;
        }
        Ok(Value::Record(instance))
    }

    /// `super`: a scope with the bases of the method's class, around which is the receiver.
    pub(super) fn inherited(&mut self) -> Value {
        let (Ok(Value::Record(class)), Ok(Value::Record(receiver))) =
            (self.named(OWN_CLASS), self.named(RECEIVER))
        else {
            return Value::unknown();
        };
        let view = self.heap.new_record(RecordKind::Instance, Some(receiver));
        self.heap.record_mut(view).bases = self.heap.record(class).bases.clone();
        Value::Record(view)
    }

    /// The object that gets a method which is found through this record.
    pub(super) fn receiver_behind(&self, id: RecordId) -> RecordId {
        let record = self.heap.record(id);
        record.outer.filter(|_| record.kind == RecordKind::Instance).unwrap_or(id)
    }

    /// What `with` gives. What is done at its end is walked at once.
    pub(super) fn enter_context(&mut self, manager: &Value) -> Limited<Value> {
        self.with_each(manager.options(), |this, manager| {
            // A generator that a decorator has made a manager of.
            if this.heap.of_kind(manager, RecordKind::List).is_some() {
                return this.element(manager);
            }
            let Some(id) = this.heap.of_kind(manager, RecordKind::Instance) else {
                return Ok(manager.clone());
            };
            let mut entered = manager.clone();
            for name in ["__enter__", "__aenter__"] {
                if let Some(method) = this.own_member(id, name)? {
                    entered = this.call(&method, &Arguments::default())?;
                }
            }
            for name in ["__exit__", "__aexit__"] {
                if let Some(method) = this.own_member(id, name)? {
                    this.call_later(&method, &Arguments::default())?;
                }
            }
            Ok(entered)
        })
    }
}
