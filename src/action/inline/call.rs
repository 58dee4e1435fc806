//! Members and calls: finding what a name stands for, and handing it its arguments.

use std::rc::Rc;

use super::Reader;
use super::arguments::Arguments;
use super::expression::starts_value;
use super::statement::{Rest, eat};
use super::token::Token;
use super::value::{Function, Value};
use crate::action::language::library::Known;
use crate::action::limit::{Limited, Nesting, WORD_WORK};
use crate::action::program::spec::library::Role;
use crate::action::unknown::{self, Hole};

/// Calls of the code's own functions are followed this deep.
const MAX_CALL_DEPTH: usize = 6;
/// After this much work on repeated calls, each of the code's own functions is read only once.
const MAX_REPEATED_WORK: usize = 4 << 20;
const MAX_NAME_BYTES: usize = 200;

fn qualified(owner: &str, name: &str) -> String {
    let owner = &owner[..owner.floor_char_boundary(MAX_NAME_BYTES)];
    if owner.is_empty() { name.to_owned() } else { format!("{owner}.{name}") }
}

impl Reader<'_, '_> {
    /// A name that the code hasn't bound.
    pub(super) fn global(&mut self, name: &str, rest: &mut Rest<'_>) -> Limited<Value> {
        let has_it = |module: &&Rc<str>| self.library.function(&qualified(module, name)).is_some();
        let module = self.scopes.opened.iter().find(has_it).cloned();
        self.member(&Value::Name(module.unwrap_or_default()), name, rest)
    }

    /// `owner.name`, and the call that follows it.
    pub(super) fn member(
        &mut self,
        owner: &Value,
        name: &str,
        rest: &mut Rest<'_>,
    ) -> Limited<Value> {
        let is_known =
            |owner: &Value| self.library.function(&qualified(owner.class(), name)).is_some();
        let mut arguments = match *rest {
            [Token::Group('(', items), after @ ..] => {
                *rest = after;
                self.arguments(items)?
            }
            [Token::Sign("::" | "->"), ..] => return self.attribute(owner, name),
            // A module may share its name with a function, as Ruby's `URI` does.
            [Token::Sign("."), ..] if name.starts_with(char::is_uppercase) => {
                return self.attribute(owner, name);
            }
            _ if self.has_bare_calls() && owner.options().iter().any(is_known) => {
                self.bare_arguments(rest)?
            }
            _ if self.has_bare_calls() && ruby_block(rest).is_some() => Arguments::default(),
            [keyword, Token::Sign("|"), item, Token::Sign("|"), after @ ..] if keyword.is("do") => {
                *rest = after;
                return self
                    .bind(std::slice::from_ref(item), &owner.element())
                    .map(|()| owner.clone());
            }
            _ => return self.attribute(owner, name),
        };
        if let Some((parameters, body)) = ruby_block(rest).filter(|_| self.has_bare_calls()) {
            arguments.positional.push(self.function(parameters.into(), body.into()));
            *rest = &rest[1..];
        }
        let results = owner.options().iter().map(|owner| self.method(owner, name, &arguments));
        Ok(Value::either(results.collect::<Limited<Vec<_>>>()?))
    }

    /// `list.append(…)`, which changes the variable.
    pub(super) fn push(&mut self, rest: &mut Rest<'_>) -> Limited<Option<Value>> {
        let [
            Token::Word(name),
            Token::Sign("."),
            Token::Word(method),
            Token::Group('(', items),
            after @ ..,
        ] = *rest
        else {
            return Ok(None);
        };
        let adds = self
            .library
            .function(&qualified("List", method))
            .is_some_and(|known| known.role == Role::Push);
        let Some(list) = self.scopes.get(name).filter(|_| adds).cloned() else { return Ok(None) };
        *rest = after;
        let added = self.arguments(items)?.positional;
        let added = Value::list(if &**method == "extend" {
            added.iter().flat_map(Value::items).cloned().collect()
        } else {
            added
        });
        let list = self.combined(&[list], |list| match &list[0] {
            Value::List(items) => Value::list([items, added.items()].concat()),
            other => Value::made_from([other, &added]),
        })?;
        self.scopes.set(name, list);
        Ok(Some(Value::nothing()))
    }

    fn bare_arguments(&mut self, rest: &mut Rest<'_>) -> Limited<Arguments> {
        let mut arguments = Arguments::default();
        while starts_value(rest) && ruby_block(rest).is_none() {
            self.nested(|this| this.argument(rest, &mut arguments))?;
            if !eat(rest, ",") {
                break;
            }
        }
        Ok(arguments)
    }

    pub(super) fn attribute(&mut self, owner: &Value, name: &str) -> Limited<Value> {
        self.analyzer.spend(owner.size() / 8 + name.len())?;
        let values = owner.options().iter().map(|owner| {
            let full = qualified(owner.class(), name);
            match (self.library.property(&full), owner) {
                (Some(known), _) => self.known(known, Some((owner, name)), &Arguments::default()),
                (_, Value::Name(_)) => Ok(self.module(&full)),
                (_, Value::Object("Environment", _)) => Ok(self.variable(name)),
                (_, Value::Object("Temporary", path)) => Ok(path.clone().into()),
                _ => Ok(owner.field(name).cloned().unwrap_or_else(|| Value::made_from([owner]))),
            }
        });
        Ok(Value::either(values.collect::<Limited<Vec<_>>>()?))
    }

    /// `owner[key]`.
    pub(super) fn item(&mut self, owner: &Value, key: &Value) -> Limited<Value> {
        self.analyzer.spend(owner.size() / 8)?;
        let key = key.text();
        let values = owner.options().iter().map(|owner| match (owner, key.parse::<usize>()) {
            (Value::List(items), Ok(at)) if at < items.len() => Ok(items[at].clone()),
            (Value::List(_) | Value::Text(_), _) => Ok(Value::made_from([owner])),
            _ if unknown::is_known(&key) => self.attribute(owner, &key),
            _ => Ok(Value::made_from([owner])),
        });
        Ok(Value::either(values.collect::<Limited<Vec<_>>>()?))
    }

    fn method(&mut self, owner: &Value, name: &str, arguments: &Arguments) -> Limited<Value> {
        match (self.library.function(&qualified(owner.class(), name)), owner) {
            (Some(known), _) => self.known(known, Some((owner, name)), arguments),
            (None, _) if name == "then" => self.call_back(arguments, owner),
            (None, Value::Name(_) | Value::Map(_)) => {
                let callee = self.attribute(owner, name)?;
                self.call(&callee, arguments)
            }
            (None, _) => {
                self.analyzer.spend(owner.size() / 8)?;
                let result = self.unknown_call(&owner.element(), arguments)?;
                Ok(Value::made_from([owner, &result]))
            }
        }
    }

    pub(super) fn call(&mut self, callee: &Value, arguments: &Arguments) -> Limited<Value> {
        let results = callee.options().iter().map(|callee| {
            match (callee, self.library.function(callee.class())) {
                (Value::Function(function), _) => self.enter(function, arguments),
                (Value::Name(_), Some(known)) => self.known(known, None, arguments),
                _ => {
                    let data =
                        arguments.positional.last().map_or_else(Value::unknown, Value::element);
                    self.unknown_call(&data, arguments)
                }
            }
        });
        Ok(Value::either(results.collect::<Limited<Vec<_>>>()?))
    }

    /// Its result holds what it was given from files and hosts. A variable's value is more likely
    /// a setting, such as a client's key, so that is not carried on.
    fn unknown_call(&mut self, data: &Value, arguments: &Arguments) -> Limited<Value> {
        self.analyzer.spend(arguments.all().map(Value::size).sum::<usize>() / 8 + WORD_WORK)?;
        self.may_show |= arguments.all().any(Value::is_wild);
        let returned = self.call_back(arguments, data)?;
        let given = Value::made_from(arguments.all().chain([&returned])).text();
        let nodes = unknown::nodes(&given).map(|node| Hole::Any.output_of(node, ""));
        Ok((Value::unknown().text().to_string() + &nodes.collect::<String>()).into())
    }

    /// Calls the functions among `arguments` with `data`.
    fn call_back(&mut self, arguments: &Arguments, data: &Value) -> Limited<Value> {
        let mut results = Vec::new();
        for callee in arguments.all() {
            let count = match callee {
                Value::Function(_) => 2,
                Value::Name(name) if self.library.function(name).is_some() => 1,
                _ => continue,
            };
            // A function handed to itself would be called without end.
            let is_code = |value: &Value| matches!(value, Value::Function(_));
            let data =
                if data.options().iter().any(is_code) { Value::unknown() } else { data.clone() };
            results.push(self.nested(|this| this.call(callee, &Arguments::of(vec![data; count])))?);
        }
        Ok(Value::either(results))
    }

    fn known(
        &mut self,
        known: Known,
        member: Option<(&Value, &str)>,
        arguments: &Arguments,
    ) -> Limited<Value> {
        let mut results = Vec::new();
        for values in Value::combinations(&arguments.chosen(known, member)) {
            let size: usize = values.iter().chain(arguments.all()).map(Value::size).sum();
            self.analyzer.spend(size / 4 + WORD_WORK)?;
            let result = match known.role {
                Role::Command => self.as_command(&known.command, &values)?,
                role => self.effect(role, &values, arguments)?,
            };
            results.extend(result.options().iter().map(|result| {
                match (known.class.as_deref(), result) {
                    (Some(class), Value::List(items)) => Value::list(
                        items.iter().map(|item| Value::Object(class, item.text())).collect(),
                    ),
                    (Some(class), _) => Value::Object(class, result.text()),
                    (None, _) => result.clone(),
                }
            }));
        }
        let result = Value::either(results);
        let callbacks = arguments.all().filter(|value| matches!(value, Value::Function(_)));
        self.call_back(&Arguments::of(callbacks.cloned().collect::<Vec<_>>()), &result)?;
        Ok(result)
    }

    /// Calls one of the code's own functions.
    fn enter(&mut self, function: &Rc<Function>, arguments: &Arguments) -> Limited<Value> {
        let is_repeat = function.was_called.get();
        let has_room = !is_repeat || self.repeated_work < MAX_REPEATED_WORK;
        if self.scopes.depth() >= MAX_CALL_DEPTH || !has_room {
            self.may_show = true;
            return Ok(Value::made_from(arguments.all()));
        }
        let work_left = self.analyzer.work_left;
        let result = self.read_body(function, arguments);
        self.repeated_work += usize::from(is_repeat) * (work_left - self.analyzer.work_left);
        result
    }

    fn read_body(&mut self, function: &Function, arguments: &Arguments) -> Limited<Value> {
        function.was_called.set(true);
        self.analyzer.spend((function.body.len() + function.parameters.len()) * 8 + WORD_WORK)?;
        self.scopes.enter();
        let result = self.block(|this| {
            this.bind_parameters(&function.parameters, arguments)?;
            this.statements(&function.body)?;
            this.call_the_uncalled()
        });
        let returned = self.scopes.leave().returned;
        result.map(|()| Value::either(returned))
    }

    fn bind_parameters(&mut self, parameters: &[Token], arguments: &Arguments) -> Limited<()> {
        let mut positional = arguments.positional.iter();
        for parameter in parameters.split(|token| token.is(",")) {
            let (pattern, value) = match parameter {
                [Token::Sign("*" | "..."), name, ..] => {
                    (name, Some(Value::list(positional.by_ref().cloned().collect())))
                }
                [Token::Sign(_), name, ..] => (name, None),
                [name @ Token::Word(key), ..] => {
                    (name, positional.next().or_else(|| arguments.keyword(key)).cloned())
                }
                [pattern, ..] => (pattern, positional.next().cloned()),
                [] => continue,
            };
            let default = parameter.iter().position(|token| token.is("="));
            let value = match (value, default) {
                (Some(value), _) => value,
                (None, Some(at)) => self.expression(&mut &parameter[at + 1..])?,
                (None, None) => Value::unknown(),
            };
            self.bind(std::slice::from_ref(pattern), &value)?;
        }
        Ok(())
    }

    /// Code out of sight may call them. What they would get is unknown, so doubt doesn't count.
    pub(super) fn call_the_uncalled(&mut self) -> Limited<()> {
        let was_scripted = std::mem::replace(&mut self.context.is_scripted, true);
        while let Some(function) = self.scopes.current.functions.pop() {
            if !function.was_called.get() {
                self.read_body(&function, &Arguments::default())?;
            }
        }
        self.context.is_scripted = was_scripted;
        Ok(())
    }
}

/// The parameters and body of `{ |a| … }`.
fn ruby_block(rest: Rest<'_>) -> Option<(&[Token], &[Token])> {
    let Some(Token::Group('{', block)) = rest.first() else { return None };
    let inner = block.split_first().filter(|(first, _)| first.is("|"))?.1;
    let end = inner.iter().position(|token| token.is("|"))?;
    Some((&inner[..end], &inner[end + 1..]))
}
