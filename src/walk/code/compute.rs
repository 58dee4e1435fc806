//! The library functions that only compute a value.

use super::Evaluator;
use super::arguments::Arguments;
use super::library::Call;
use super::value::Value;
use crate::catalog::spec::library::Role;
use crate::syntax::code::Dialect;
use crate::trace::{Cap, Limited, MAX_COMMAND_BYTES};
use crate::value::{self, Text, TextBuf, text};
use crate::walk::bridge;

const JSON_DEPTH: Cap = Cap { limit: 8, counts: "levels of data that is written as JSON" };

impl Evaluator<'_, '_> {
    pub(super) fn environment_variable(&mut self, name: &str) -> Value {
        let set = self.heap.field(self.variables, name);
        let inherited = set
            .may_be_absent()
            .then(|| bridge::variable(self.trace, name, &self.environment).into());
        Value::either(set.present().into_iter().chain(inherited))
    }

    /// `values` have one option each.
    pub(super) fn compute(&mut self, call: &Call<'_>, values: &[Value]) -> Limited<Value> {
        if let Some(result) = self.compute_text(call, values)? {
            return Ok(result);
        }
        if let Some(result) = self.compute_path(call, values)? {
            return Ok(result);
        }
        Ok(match (call.known.role, values) {
            (Role::Member, [owner, name, default @ ..]) => Value::either(
                [self.index(owner, name)?.or_unknown()].into_iter().chain(default.iter().cloned()),
            ),
            (Role::Keep, [Value::Object(_, text), ..]) => Value::Text(text.clone()),
            (Role::Keep, [value, ..]) => value.clone(),
            (Role::Slice, [_, ..]) => self.slice(values)?,
            (Role::Decode, _) => {
                let (node, given) = (self.trace.flows_mut().add(None), self.made_from(values)?);
                self.trace.flows_mut().relay(node, given.as_text().unwrap_or_default());
                self.trace.unknowns().output_of(value::Kind::Any, node, "<decoded data>").into()
            }
            (Role::Interpreter, _) => self
                .context
                .wrapper
                .as_ref()
                .map_or_else(Value::unknown, |it| it.program.clone().into()),
            (Role::Variable, [name, default @ ..]) => {
                let value = match name.known_text().and_then(Text::known) {
                    Some(name) => self.environment_variable(&name),
                    None => Value::unknown(),
                };
                let may_be_unset =
                    value.options().iter().any(|it| it.as_text().is_some_and(Text::is_wild));
                Value::either(
                    [value].into_iter().chain(default.iter().filter(|_| may_be_unset).cloned()),
                )
            }
            (Role::Arguments, _) => self.argument_list(),
            (Role::Options, _) => self.parsed_options(values),
            (Role::Main, _) => self.modules.main(),
            (Role::IsMain, _) => Value::Boolean(self.is_in_main()),
            (Role::SearchPath, _) => self.modules.search_path(),
            _ => self.made_from(&[values, &call.arguments.all()].concat())?,
        })
    }

    fn compute_text(&mut self, call: &Call<'_>, values: &[Value]) -> Limited<Option<Value>> {
        Ok(Some(match (call.known.role, values) {
            (Role::Join, [list, separator @ ..]) if matches!(list, Value::Record(_)) => {
                let default = if self.dialect == Dialect::Javascript { "," } else { " " };
                let separator =
                    separator.first().map_or_else(|| Ok(default.into()), |it| self.text(it))?;
                let items = self.iterate(list)?;
                let items = if separator == " "
                    && call.receiver.is_none_or(|it| matches!(it, Value::Name(_)))
                {
                    items.iter().map(|item| self.quote(item)).collect::<Limited<_>>()?
                } else {
                    items
                };
                let blank = |it: &Value| if *it == Value::Nothing { "".into() } else { it.clone() };
                let blanked = |item: &Value| Value::either(item.options().iter().map(blank));
                let items: Vec<_> = items.iter().map(blanked).collect();
                self.joined_by(&items, &separator)?
            }
            (Role::Quote, [word]) => self.quote(word)?,
            (Role::Split, [Value::Text(text), separator @ ..]) if !text.is_wholly_unknown() => {
                self.trace.spend(text.len() * 8)?;
                let is_shell = !matches!(call.receiver, Some(Value::Text(_)));
                let words: Vec<TextBuf> = match separator {
                    [] if is_shell && let Some(words) = shlex::split(text.marked()) => {
                        words.into_iter().map(TextBuf::from_marked).collect()
                    }
                    [] if call.name.ends_with("lines") => {
                        text.lines().map(Text::to_owned).collect()
                    }
                    [] | [Value::Nothing] => text.split_whitespace().map(Text::to_owned).collect(),
                    [separator]
                        if let Some(separator) =
                            separator.known_text().filter(|it| !it.is_empty()) =>
                    {
                        text.split(separator.marked()).map(Text::to_owned).collect()
                    }
                    _ => return Ok(None),
                };
                self.heap.list(words.into_iter().map(Value::from))
            }
            (
                Role::Replace,
                [Value::Text(text), old, new @ (Value::Text(_) | Value::Object(..)), count @ ..],
            ) if let Some(old) =
                old.known_text().filter(|old| !old.is_empty() && !text.is_wholly_unknown()) =>
            {
                let is_once = self.dialect == Dialect::Javascript && call.name == "replace";
                let most = match count {
                    [] => {
                        if is_once {
                            1
                        } else {
                            usize::MAX - 1
                        }
                    }
                    [Value::Number(count)] => usize::try_from(*count).unwrap_or(usize::MAX - 1),
                    _ => return Ok(None),
                };
                let parts = text
                    .marked()
                    .splitn(most + 1, old.marked())
                    .map(|part| Text::from_marked(part).into());
                self.joined_by(&parts.collect::<Vec<_>>(), new.as_text().unwrap_or_default())?
            }
            (Role::Trim, [Value::Text(text), letters @ ..]) => {
                let letters = match letters {
                    [] => " \t\r\n",
                    [letters] if let Some(letters) = letters.known_text() => letters.marked(),
                    _ => return Ok(None),
                };
                let (is_cut, name) = (|c: char| letters.contains(c), call.name.to_lowercase());
                let keeps_start = name.starts_with('r') || name.ends_with("end") || name == "chomp";
                let text = if keeps_start {
                    text.marked()
                } else {
                    text.marked().trim_start_matches(is_cut)
                };
                let keeps_end = name.starts_with('l') || name.ends_with("start");
                Text::from_marked(if keeps_end { text } else { text.trim_end_matches(is_cut) })
                    .into()
            }
            (Role::Lower, [Value::Text(text)]) => text.to_lowercase().into(),
            (Role::Format, [template, rest @ ..]) => {
                let template = self.text(template)?;
                match self.dialect {
                    Dialect::Python => self.filled(&template, '{', call.arguments)?,
                    _ => self.filled(&template, '%', &Arguments::of(rest))?,
                }
            }
            (Role::Json, [data, ..]) => {
                let data = self.contents(data)?;
                self.json(&data, JSON_DEPTH.limit)?.into()
            }
            _ => return Ok(None),
        }))
    }

    /// A word as a shell would be given it. An unknown one can't be told from its quoted form.
    fn quote(&mut self, word: &Value) -> Limited<Value> {
        let each = word.options().iter().map(|option| match option {
            Value::Absent => Ok(Value::Absent),
            _ => self.text(option).map(|text| crate::program::quoted(&[text]).into()),
        });
        Ok(Value::either(each.collect::<Limited<Vec<_>>>()?))
    }

    /// Data as JSON, in which a value that may be one of several is unknown.
    pub(super) fn json(&mut self, data: &Value, depth: usize) -> Limited<TextBuf> {
        let quoted = |text: &Text| {
            let escaped = text.map_known(|known| {
                serde_json::Value::from(known).to_string().trim_matches('"').to_owned()
            });
            text!["\"", escaped, "\""]
        };
        let json = match (data, self.class_of(data)) {
            (Value::Text(text) | Value::Object(_, text), _) if !text.is_anything() => quoted(text),
            (Value::Record(_), _) if depth == 0 => {
                let rest = self.widened(JSON_DEPTH, std::slice::from_ref(data))?;
                self.text(&rest)?
            }
            (Value::Record(id), "List") => {
                let items = self
                    .heap
                    .items(*id)
                    .iter()
                    .map(|item| self.json(item, depth - 1))
                    .collect::<Limited<Vec<_>>>()?;
                text!["[", TextBuf::join(items, ", "), "]"]
            }
            (Value::Record(_), "Map") => {
                let mut fields = Vec::new();
                for (key, value) in self.entries(data)? {
                    fields.push(text![quoted(&key), ": ", self.json(&value, depth - 1)?]);
                }
                text!["{", TextBuf::join(fields, ", "), "}"]
            }
            (Value::Nothing, _) => "null".into(),
            (Value::Boolean(truth), _) => truth.to_string().into(),
            _ => self.text(data)?,
        };
        self.trace.spend(json.len().min(MAX_COMMAND_BYTES)).map(|()| json)
    }
}
