//! Functions that are handed to code which is out of sight.

use super::Evaluator;
use super::arguments::Arguments;
use super::heap::RecordKind;
use super::library::Call;
use super::value::Value;
use crate::catalog::spec::library::Role;
use crate::syntax::code::Dialect;
use crate::syntax::code::tree::Node;
use crate::trace::{Limited, Tracing, WORD_WORK};

impl Evaluator<'_, '_> {
    pub(super) fn is_callable(&self, value: &Value) -> bool {
        value.options().iter().any(|option| match option {
            Value::Function(_) => true,
            Value::Name(name) => self.library.function(name).is_some(),
            _ => self.heap.of_kind(option, RecordKind::Partial).is_some(),
        })
    }

    /// A function that the library doesn't list. It may call what it is given, with `data`.
    pub(super) fn unknown_call(
        &mut self,
        receiver: Option<&Value>,
        data: &Value,
        arguments: &Arguments,
    ) -> Limited<Value> {
        self.trace.spend(WORD_WORK)?;
        let mut given = arguments.all();
        self.hand_on(&given)?;
        given.push(self.call_back(arguments, data)?);
        let result = self.result_of(&given)?;
        match receiver {
            Some(receiver) => self.made_from(&[receiver.clone(), result]),
            None => Ok(result),
        }
    }

    /// Calls the functions among `arguments` with `data`, and gives what they may return.
    pub(super) fn call_back(&mut self, arguments: &Arguments, data: &Value) -> Limited<Value> {
        // A function handed to itself would be called without end.
        let data = if self.is_callable(data) { Value::unknown() } else { data.clone() };
        let mut results = Vec::new();
        for callee in arguments.all() {
            if self.is_callable(&callee) {
                let is_own = matches!(callee, Value::Function(_));
                let given = if is_own {
                    Arguments::any(data.clone())
                } else {
                    Arguments::of([data.clone()])
                };
                results.push(self.call_later(&callee, &given)?);
            }
        }
        Ok(Value::either(results))
    }

    /// Calls a function any number of times, now and after the code that follows.
    pub(super) fn call_later(&mut self, callee: &Value, arguments: &Arguments) -> Limited<Value> {
        let mark = self.heap.mark();
        let (watch, mut results) = (self.heap.watch_reads(mark), Vec::new());
        let walked = self.repeat(|this| {
            let result = match callee {
                Value::Function(_) => this.call(callee, arguments),
                _ => this.nested(|this| this.call(callee, arguments)),
            };
            result.map(|result| results.push(result))
        });
        let seen: Vec<_> = self
            .heap
            .reads(watch)
            .into_iter()
            .map(|cell| (cell, self.heap.get(cell).clone()))
            .collect();
        self.trace.spend(seen.len() * 16)?;
        self.functions.call_again_if_changed(callee, arguments, seen);
        walked.map(|()| Value::either(results))
    }

    /// A decorator that isn't the code's own is taken to give back what it gets.
    pub(super) fn decorate(&mut self, decorated: Value, decorator: &Node) -> Limited<Value> {
        let decorator = self.evaluate(decorator)?;
        if matches!(decorator, Value::Function(_) | Value::Record(_)) {
            let result = self.call(&decorator, &Arguments::of([decorated.clone()]))?;
            if result.options().iter().all(|it| matches!(it, Value::Function(_) | Value::Record(_)))
            {
                return Ok(result);
            }
        }
        // It may be a subcommand, which the command line then names.
        if let Value::Function(closure) = &decorated
            && self.code.is_on_disk()
        {
            let chosen = self.command_line.chooses_decorated(closure.function.name.as_deref());
            if chosen {
                self.functions.call_at_end(closure, Arguments::any(Value::unknown()));
            }
        }
        Ok(decorated)
    }

    /// The roles that call a function which they are given, or keep it for later.
    pub(super) fn use_functions(
        &mut self,
        call: &Call<'_>,
        values: &[Value],
    ) -> Limited<Option<Value>> {
        let (arguments, role) = (call.arguments, call.known.role);
        let unknown_method = |this: &mut Self| {
            this.unknown_method(call.receiver.unwrap_or(&Value::Nothing), arguments)
        };
        Ok(Some(match (role, values) {
            (Role::Each | Role::Filter, _) => {
                match arguments.all().into_iter().find(|it| self.is_callable(it)) {
                    Some(function) => self.each(call, &function)?,
                    None => unknown_method(self)?,
                }
            }
            (Role::Then, [promise, ..]) => self.call_back(arguments, promise)?.or_unknown(),
            (Role::Apply, [function, ..]) => {
                let given = self.given_for(function, call)?;
                self.call_later(function, &given)?
            }
            (Role::Partial, [function, ..]) => {
                let (given, partial) = (
                    self.given_for(function, call)?,
                    self.heap.new_record(RecordKind::Partial, None),
                );
                self.fill(partial, &given);
                self.extend(partial, [function.clone()].into_iter().chain(given.positional));
                Value::Record(partial)
            }
            (Role::Subcommand | Role::Dispatch | Role::Listen, _) => {
                if role == Role::Subcommand {
                    self.command_line.begin_subcommand(values.first().and_then(Value::known_text));
                }
                let is_run = role != Role::Listen && self.command_line.chooses_subcommand();
                if is_run || !self.code.is_on_disk() {
                    unknown_method(self)?
                } else {
                    Value::unknown()
                }
            }
            _ => return Ok(None),
        }))
    }

    /// The arguments that a call hands on to `function`.
    fn given_for(&mut self, function: &Value, call: &Call<'_>) -> Limited<Arguments> {
        let arguments = call.arguments;
        if let Some(list) = arguments.keyword("args") {
            let named = arguments.keyword("kwargs").map(|map| self.entries(map)).transpose()?;
            return Ok(Arguments {
                positional: self.iterate(list)?,
                named: named.unwrap_or_default(),
            });
        }
        // The parameters that the library lists are the function and others that are not handed on.
        let own = call.known.parameters.iter().filter(|name| *name != "self").count();
        let named =
            arguments.named.iter().filter(|(_, value)| value != function).cloned().collect();
        let positional = match arguments.from(own) {
            [list] if call.name == "apply" => self.iterate(list)?,
            others => others.to_vec(),
        };
        Ok(Arguments { positional, named })
    }

    /// `map`, `forEach`, `filter` and their kin.
    fn each(&mut self, call: &Call<'_>, function: &Value) -> Limited<Value> {
        let mut given: Vec<_> =
            call.arguments.positional.iter().filter(|it| *it != function).cloned().collect();
        let items = match call.receiver {
            Some(receiver) if given.is_empty() || matches!(receiver, Value::Record(_)) => {
                receiver.clone()
            }
            // Perl has spread its list.
            _ if self.dialect.has_bare_calls() => self.heap.list(given),
            _ => given.drain(..).next().unwrap_or_else(Value::unknown),
        };
        let results = self.heap.new_record(RecordKind::List, None);
        self.for_each(&items, |this, item| {
            let is_javascript = this.dialect == Dialect::Javascript;
            let index =
                (is_javascript && matches!(function, Value::Function(_))).then(Value::plain);
            let arguments =
                Arguments::of([item.clone()].into_iter().chain(index).collect::<Vec<_>>());
            let result = match function {
                Value::Function(_) => this.call(function, &arguments)?,
                _ => this.nested(|this| this.call(function, &arguments))?,
            };
            let added = match call.known.role {
                Role::Filter => vec![item.or(Value::Absent)],
                _ if call.name.starts_with("flat") && result.known_text().is_none() => {
                    this.iterate(&result)?
                }
                _ => vec![result],
            };
            this.extend(results, added);
            Ok(())
        })?;
        Ok(Value::Record(results))
    }
}
