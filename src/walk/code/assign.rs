//! Variables, and assignment to them and to patterns.

use super::Evaluator;
use super::arguments::Arguments;
use super::heap::RecordKind;
use super::value::{RecordId, Value, nth};
use crate::syntax::code::Dialect;
use crate::syntax::code::tree::{Node, Operator, Target};
use crate::trace::Limited;

impl Evaluator<'_, '_> {
    pub(super) fn variable(&mut self, name: &str) -> Limited<Value> {
        let value = self.named(name)?;
        let is_called = self.dialect.has_bare_calls()
            && match &value {
                Value::Name(name) => {
                    !name.starts_with(char::is_uppercase) && self.library.function(name).is_some()
                }
                Value::Function(closure) => closure.function.name.as_deref() == Some(name),
                _ => false,
            };
        if is_called { self.call(&value, &Arguments::default()) } else { Ok(value) }
    }

    /// What a name stands for: a variable, or else something of the library's.
    pub(super) fn named(&mut self, name: &str) -> Limited<Value> {
        if self.code.is_stand_in(name) {
            return Ok(self.code.restore(name).into());
        }
        let mut scope = Some(self.scope);
        while let Some(id) = scope {
            if let Some(value) = self.heap.field(id, name).present() {
                return Ok(value);
            }
            if let Some(value) = self.imported_name(id, name)? {
                return Ok(value);
            }
            scope = self.heap.record(id).outer;
        }
        Ok(self.attribute(&Value::Name("".into()), name)?.or_unknown())
    }

    /// The nearest scope that has the variable, or else the outermost.
    fn scope_of(&self, name: &str) -> RecordId {
        let mut scope = self.scope;
        while let Some(outer) =
            self.heap.record(scope).outer.filter(|_| !self.heap.has_field(scope, name))
        {
            scope = outer;
        }
        scope
    }

    pub(super) fn assign(&mut self, target: &Target, value: Value) -> Limited<()> {
        self.trace.spend(value.weight())?;
        match target {
            Target::Local(name) => self.heap.set_field(self.scope, name, value.or_unknown()),
            Target::Variable(name) => {
                self.heap.set_field(self.scope_of(name), name, value.or_unknown())
            }
            Target::Member(owner, key) => {
                let (owner, key) = (self.evaluate(owner)?, self.evaluate(key)?);
                self.set_member(&owner, &key, &value.or_unknown())?;
            }
            Target::List(targets) => {
                self.unpack(targets, &self.defined(&value).unwrap_or(value).or_unknown())?
            }
            Target::Map(fields) => {
                let value = self.defined(&value).unwrap_or(value).or_unknown();
                for (key, target) in fields {
                    let field = match target {
                        Target::Rest(_) => value.clone(),
                        _ => self.evaluate(key).and_then(|key| self.index(&value, &key))?,
                    };
                    self.assign(target, field)?;
                }
            }
            Target::Rest(target) | Target::RestNamed(target) => self.assign(target, value)?,
            Target::Default(target, default) => {
                let is_javascript = self.dialect == Dialect::Javascript;
                let is_missing = |it: &Value| {
                    *it == Value::Absent
                        || (is_javascript
                            && (*it == Value::Nothing
                                || it.as_text().is_some_and(|it| it.is_anything())))
                };
                let default = value
                    .options()
                    .iter()
                    .any(is_missing)
                    .then(|| self.evaluate(default))
                    .transpose()?;
                self.assign(target, Value::either(value.present().into_iter().chain(default)))?;
            }
            Target::Ignored(node) => drop(self.evaluate(node)?),
        }
        Ok(())
    }

    fn unpack(&mut self, targets: &[Target], value: &Value) -> Limited<()> {
        let rest = targets.iter().position(|target| matches!(target, Target::Rest(_)));
        let mut parts = vec![Vec::new(); targets.len()];
        for option in value.options() {
            let items = Arguments::of(self.iterate(option)?);
            let is_shuffled =
                matches!(option, Value::Record(id) if self.heap.record(*id).is_shuffled);
            self.trace.spend(items.positional.len() * targets.len())?;
            for (at, part) in parts.iter_mut().enumerate() {
                let later = targets.len() - 1 - at;
                part.push(match rest {
                    Some(rest) if at == rest => {
                        let left = items.from(at);
                        let taken =
                            left.iter().rev().take(later).take_while(|item| !item.may_be_absent());
                        self.heap.list(left[..left.len() - taken.count()].iter().cloned())
                    }
                    _ if is_shuffled => Value::either(items.all()),
                    Some(rest) if at > rest => nth(items.positional.iter().rev(), later),
                    _ => self.or_undefined(option, items.nth(at)),
                });
            }
        }
        targets
            .iter()
            .zip(parts)
            .try_for_each(|(target, part)| self.assign(target, Value::either(part)))
    }

    pub(super) fn bind_parameters(
        &mut self,
        parameters: &[Target],
        arguments: &Arguments,
    ) -> Limited<()> {
        self.trace
            .spend(parameters.len() * (arguments.positional.len() + arguments.named.len()))?;
        let mut takes_positional = true;
        for (at, parameter) in parameters.iter().enumerate() {
            let value = match parameter {
                Target::Rest(_) => {
                    takes_positional = false;
                    self.heap.list(arguments.from(at).iter().cloned())
                }
                Target::RestNamed(_) => {
                    let is_taken = |key: &str| {
                        parameters.iter().any(|it| it.keyword().is_some_and(|it| **it == *key))
                    };
                    let named = arguments.named.iter().filter(|(key, _)| !is_taken(key.marked()));
                    let map = self.heap.new_record(RecordKind::Map, None);
                    self.fill(
                        map,
                        &Arguments { named: named.cloned().collect(), positional: Vec::new() },
                    );
                    Value::Record(map)
                }
                _ => match parameter.keyword().and_then(|name| arguments.keyword(name)) {
                    Some(value) => value.clone(),
                    None => {
                        let given =
                            if takes_positional { arguments.nth(at) } else { Value::Absent };
                        let vague = arguments.vague().filter(|_| given.may_be_absent());
                        Value::either([given.clone()].into_iter().chain(vague))
                    }
                },
            };
            self.assign(parameter, value)?;
        }
        Ok(())
    }

    pub(super) fn update(
        &mut self,
        target: &Target,
        operator: Operator,
        right: &Node,
    ) -> Limited<Value> {
        match target {
            Target::Local(name) | Target::Variable(name) => {
                let before = self.named(name)?;
                let after = self.updated(before, operator, right)?;
                self.assign(target, after.clone()).map(|()| after)
            }
            Target::Member(owner, key) => {
                let (owner, key) = (self.evaluate(owner)?, self.evaluate(key)?);
                let before = self.index(&owner, &key)?.or_unknown();
                let after = self.updated(before, operator, right)?;
                self.set_member(&owner, &key, &after).map(|()| after)
            }
            _ => {
                let value = self.evaluate(right)?;
                self.assign(target, Value::unknown()).map(|()| value)
            }
        }
    }

    /// Outside JavaScript, adding to a list changes the list itself.
    fn updated(&mut self, before: Value, operator: Operator, right: &Node) -> Limited<Value> {
        let is_list = |option: &Value| self.heap.of_kind(option, RecordKind::List).is_some();
        if operator != Operator::Add
            || self.dialect == Dialect::Javascript
            || !before.options().iter().all(is_list)
        {
            return self.operate(operator, before, right);
        }
        let more = self.evaluate(right)?;
        let more = if more.known_text().is_some() { vec![more] } else { self.iterate(&more)? };
        self.with_each(before.options(), |this, list| {
            if let Value::Record(id) = list {
                this.extend(*id, more.iter().cloned());
            }
            Ok(list.clone())
        })
    }
}
