//! Calls of the functions that `policies/languages/` lists, by their role.

use super::Evaluator;
use super::arguments::Arguments;
use super::choice::COMBINATIONS;
use super::heap::RecordKind;
use super::value::{Value, Values};
use crate::catalog::kind::OpaqueKind;
use crate::catalog::spec::library::Role;
use crate::trace::{Limited, Tracing, WORD_WORK};
use crate::value::TextBuf;
use crate::walk::library::Known;

pub struct Call<'c> {
    pub known: Known,
    /// It has one option.
    pub receiver: Option<&'c Value>,
    /// The last part of the function's name.
    pub name: &'c str,
    pub arguments: &'c Arguments,
}

impl Call<'_> {
    /// The arguments that the role takes, up to the first that is missing.
    fn chosen(&self) -> Values {
        if self.known.parameters.is_empty() {
            return self.arguments.positional.iter().cloned().collect();
        }
        let mut places = 0..;
        let given = self.known.parameters.iter().map(|parameter| {
            let (name, default) = parameter.split_once('=').unzip();
            let name = name.unwrap_or(parameter);
            let value = match name {
                "self" => self.receiver.cloned(),
                "method" => Some(self.name.replace('_', "-").as_str().into()),
                _ => {
                    let positional =
                        places.next().map_or(Value::Absent, |at| self.arguments.nth(at));
                    let named = self.arguments.keyword(name).cloned();
                    named.or_else(|| (positional != Value::Absent).then_some(positional))
                }
            };
            (name, value.or_else(|| default.map(Value::from)))
        });
        given.filter(|(name, _)| *name != "_").map_while(|(_, value)| value).collect()
    }
}

impl Evaluator<'_, '_> {
    pub(super) fn call_library(&mut self, call: &Call<'_>) -> Limited<Value> {
        self.trace.spend(WORD_WORK + call.arguments.positional.len() * 16)?;
        let values = call.chosen();
        if let Some(result) = self.use_functions(call, &values)? {
            return self.classed(call, &result);
        }
        let (result, calls_back) = match self.use_collection(call, &values)? {
            Some(result) => (result, false),
            None => (
                self.settle(call, &values)?,
                !matches!(call.known.role, Role::Keep | Role::Print | Role::Option),
            ),
        };
        let result = self.classed(call, &result)?;
        // A function that is only stored or shown is not called by that.
        if calls_back {
            let mut callbacks = call.arguments.all();
            callbacks.retain(|value| matches!(value, Value::Function(_)));
            self.call_back(&Arguments::of(callbacks.into_vec()), &result)?;
        }
        Ok(result)
    }

    /// The result as an object of the class that the library gives it.
    fn classed(&mut self, call: &Call<'_>, result: &Value) -> Limited<Value> {
        let Some(class) = call.known.class.as_deref() else { return Ok(result.clone()) };
        let object = |this: &mut Self, value: &Value| -> Limited<Value> {
            let each = value.options().iter().map(|option| match option {
                Value::Absent => Ok(Value::Absent),
                _ => Ok(Value::Object(class, this.text(option)?.into())),
            });
            Ok(Value::either(each.collect::<Limited<Vec<_>>>()?))
        };
        self.combined(std::slice::from_ref(result), |this, result| {
            let result = result.first().cloned().unwrap_or_else(Value::unknown);
            let Some(list) = this.heap.of_kind(&result, RecordKind::List) else {
                return object(this, &result);
            };
            let items = this
                .heap
                .items(list)
                .iter()
                .map(|item| object(this, item))
                .collect::<Limited<Vec<_>>>()?;
            Ok(this.heap.list(items))
        })
    }

    /// The roles that take each possible value, and each possible folder, on its own.
    fn settle(&mut self, call: &Call<'_>, values: &[Value]) -> Limited<Value> {
        let role = call.known.role;
        match role {
            Role::Name => return Ok(Value::plain()),
            Role::Print => return self.show(&call.arguments.all()).map(|()| Value::Nothing),
            Role::Exit => {
                self.control.exits += 1;
                return self.show(&call.arguments.all()).map(|()| Value::Nothing);
            }
            Role::Fork => {
                // With a block, the copy ends when the block does.
                self.control.forks +=
                    usize::from(!values.iter().any(|value| self.is_callable(value)));
                return Ok(Value::plain());
            }
            Role::Option => return self.add_option(call.arguments).map(|()| Value::plain()),
            _ => {}
        }
        let folder = self.heap.get(self.folder).clone();
        let values = values.iter().map(|it| self.defined(it).unwrap_or_else(|| it.clone()));
        let values: Values = [folder].into_iter().chain(values).collect();
        let combinations = self.combinations(&values, COMBINATIONS)?;
        self.with_each(&combinations, |this, combination| {
            let [folder, values @ ..] = &combination[..] else { return Ok(Value::unknown()) };
            this.trace.spend(WORD_WORK + values.iter().map(Value::weight).sum::<usize>())?;
            if let Value::Text(folder) = folder {
                this.environment.cwd = folder.clone();
            }
            this.branch_if(this.control.is_skippable(), |this| this.take_effect(call, values))
        })
    }

    fn take_effect(&mut self, call: &Call<'_>, values: &[Value]) -> Limited<Value> {
        match call.known.role {
            role @ (Role::Run | Role::Capture) => {
                self.run(values, call.arguments, role == Role::Capture)
            }
            Role::Exec => self.exec(values, call.arguments),
            Role::Command => self.as_command(&call.known.command, values),
            Role::Evaluate => self.evaluate_text(values),
            Role::Fetch | Role::Request | Role::Download | Role::Client | Role::Connect => {
                self.use_network(call, values)
            }
            Role::Import => self.import_by_value(values),
            _ => match self.use_files(call, values)? {
                Some(result) => Ok(result),
                None => self.compute(call, values),
            },
        }
    }

    /// A value as the text that an action is done with. If a cap has dropped it, that is opaque.
    pub(super) fn operand(&mut self, value: &Value) -> Limited<TextBuf> {
        let text = self.text(value)?;
        if self.taint.holds_dropped(&text, self.trace) {
            self.opaque_here(OpaqueKind::Code)?;
        }
        Ok(text)
    }
}
