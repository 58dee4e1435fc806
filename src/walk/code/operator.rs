//! Operators, and the joining of texts.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::Evaluator;
use super::arguments::Arguments;
use super::heap::RecordKind;
use super::value::Value;
use crate::path;
use crate::syntax::code::Dialect;
use crate::syntax::code::tree::{Node, Operator};
use crate::trace::{Cap, Limited};
use crate::value::{Text, TextBuf};
use crate::walk::template::{self, Field};

/// It keeps a text that grows in many small steps from costing the square of its length.
const TEXT_BYTES: Cap = Cap { limit: 32 << 10, counts: "bytes in a text that the code builds" };

impl Evaluator<'_, '_> {
    pub(super) fn operate(
        &mut self,
        operator: Operator,
        left: Value,
        right: &Node,
    ) -> Limited<Value> {
        if matches!(operator, Operator::And | Operator::Or | Operator::Coalesce) {
            return self.short_circuit(operator, &left, right);
        }
        let operands = [left, self.evaluate(right)?];
        match operator {
            Operator::Compare => Ok(Value::plain()),
            Operator::In => self.contains(&operands[1], &operands[0]),
            Operator::Equal => Ok(self.equals(&operands[0], &operands[1]).into()),
            _ => self.combined(&operands, |this, operands| this.arithmetic(operator, operands)),
        }
    }

    fn short_circuit(&mut self, operator: Operator, left: &Value, right: &Node) -> Limited<Value> {
        // Whether an option is the result, so that the right side is skipped.
        let is_result = |option: &Value| match operator {
            Operator::Coalesce if option.truth().is_some() => Some(*option != Value::Nothing),
            _ => option.truth().map(|truth| truth != (operator == Operator::And)),
        };
        let options = left.options();
        if self.code.is_on_disk() && options.iter().all(|option| is_result(option) == Some(true)) {
            return Ok(left.clone());
        }
        if options.iter().all(|option| is_result(option) == Some(false)) {
            return self.evaluate(right);
        }
        let kept = options.iter().filter(|option| is_result(option) != Some(false));
        // What `and` gives of its left side is false, and so shows nothing.
        let hide = |option: &Value| {
            if operator == Operator::And && option.truth().is_none() {
                Value::plain()
            } else {
                option.clone()
            }
        };
        let mut results: Vec<_> = kept.map(hide).collect();
        let is_reached = options.iter().any(|option| is_result(option) != Some(true))
            || self.dialect.has_bare_calls();
        self.maybe(|this| {
            this.evaluate(right).map(|right| results.extend(is_reached.then_some(right)))
        })?;
        Ok(Value::either(results))
    }

    fn equals(&self, left: &Value, right: &Value) -> Option<bool> {
        let is_module = |value| self.heap.of_kind(value, RecordKind::Module).is_some();
        let equals = |left: &Value, right: &Value| match (left, right) {
            (Value::Text(one), Value::Text(other)) if one.is_known() && other.is_known() => {
                Some(one == other)
            }
            (Value::Number(_), Value::Number(_)) | (Value::Boolean(_), Value::Boolean(_)) => {
                Some(left == right)
            }
            // JavaScript has two kinds of nothing, which are one here.
            (Value::Nothing, Value::Nothing) => (self.dialect == Dialect::Python).then_some(true),
            (Value::Nothing, other) | (other, Value::Nothing) => {
                (other.truth().is_some() || matches!(other, Value::Record(_))).then_some(false)
            }
            _ => None,
        };
        if is_module(left) && is_module(right) {
            return Some(left == right);
        }
        let ([one], others) = (right.options(), left.options()) else { return None };
        let first = equals(others.first()?, one)?;
        others.iter().all(|other| equals(other, one) == Some(first)).then_some(first)
    }

    pub(super) fn contains(&mut self, whole: &Value, part: &Value) -> Limited<Value> {
        let Some(list) =
            self.heap.of_kind(whole, RecordKind::List).filter(|_| self.code.is_on_disk())
        else {
            return Ok(Value::plain());
        };
        let items = self.heap.items(list);
        self.trace.spend(items.len() * part.weight())?;
        let matches: Vec<_> = items.iter().map(|item| self.equals(part, item)).collect();
        let is_certain = matches.iter().all(Option::is_some);
        Ok(if matches.contains(&Some(true)) { Some(true) } else { is_certain.then_some(false) }
            .into())
    }

    fn arithmetic(&mut self, operator: Operator, operands: &[Value]) -> Limited<Value> {
        let [left, right] = operands else { return self.made_from(operands) };
        let is_path = |value: &Value| matches!(value, Value::Object("Path", _));
        let is_list = |value: &Value| self.heap.of_kind(value, RecordKind::List).is_some();
        // Only a path can be divided by a name.
        let is_name = right
            .as_text()
            .is_some_and(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '.'));
        Ok(match (operator, left, right) {
            (Operator::Add, Value::Number(one), Value::Number(other)) => {
                Value::Number(one.wrapping_add(*other))
            }
            (Operator::Subtract, Value::Number(one), Value::Number(other)) => {
                Value::Number(one.wrapping_sub(*other))
            }
            (Operator::Add, ..)
                if (is_list(left) || is_list(right)) && self.dialect != Dialect::Javascript =>
            {
                let items = [self.iterate(left)?, self.iterate(right)?].concat();
                self.heap.list(items)
            }
            (Operator::Divide, ..) if is_path(left) || is_path(right) || is_name => {
                Value::Object("Path", self.resolved(operands)?.into())
            }
            (Operator::Add, ..) if is_path(left) => {
                Value::Object("Path", self.resolved(operands)?.into())
            }
            _ if left.is_plain() && right.is_plain() && operator != Operator::Concatenate => {
                Value::plain()
            }
            (Operator::Add | Operator::Concatenate, ..) => self.joined(operands, "")?,
            (Operator::Remainder, Value::Text(template), _) => {
                let values = match right {
                    _ if is_list(right) => Arguments::of(self.iterate(right)?),
                    Value::Record(_) => {
                        Arguments { named: self.entries(right)?, positional: Vec::new() }
                    }
                    _ => Arguments::of([right.clone()]),
                };
                self.filled(template, '%', &values)?
            }
            (Operator::Subtract, ..) if left.is_plain() || right.is_plain() => Value::plain(),
            _ => self.made_from(operands)?,
        })
    }

    /// The texts of `values`, with a separator between them.
    pub(super) fn joined(&mut self, values: &[Value], separator: &str) -> Limited<Value> {
        self.joined_by(values, Text::from_marked(separator))
    }

    pub(super) fn joined_by(&mut self, values: &[Value], separator: &Text) -> Limited<Value> {
        self.combined(values, |this, values| {
            let mut texts = SmallVec::<[Cow<'_, Text>; 8]>::new();
            for value in values {
                texts.push(match value.as_text() {
                    Some(text) => Cow::Borrowed(text),
                    None => Cow::Owned(this.text(value)?),
                });
            }
            let length: usize = texts.iter().map(|text| text.len() + separator.len()).sum();
            this.trace.spend(length / 8)?;
            if length > TEXT_BYTES.limit
                && (!this.is_exact() || length > crate::trace::MAX_COMMAND_BYTES)
            {
                return Ok(this.taint.dropped(
                    TEXT_BYTES,
                    texts.iter().map(|text| &**text),
                    this.trace,
                ));
            }
            let mut joined = TextBuf::with_capacity(length);
            for (at, text) in texts.iter().enumerate() {
                joined.push(if at > 0 { separator } else { Text::EMPTY });
                joined.push(&**text);
            }
            Ok(joined.into())
        })
    }

    /// The parts joined as a path, starting again at an absolute one.
    pub(super) fn resolved(&mut self, parts: &[Value]) -> Limited<TextBuf> {
        let is_absolute =
            |part: &Value| part.as_text().is_some_and(|text| path::is_absolute(text.marked()));
        let parts = &parts[parts.iter().rposition(is_absolute).unwrap_or(0)..];
        let path = if parts.is_empty() { ".".into() } else { self.joined(parts, "/")? };
        self.text(&path)
    }

    /// A template with `%s` or `{name}` fields, by its `opener`.
    pub(super) fn filled(
        &mut self,
        text: &Text,
        opener: char,
        values: &Arguments,
    ) -> Limited<Value> {
        let mut pieces = Vec::new();
        for field in template::fields(text, opener) {
            self.trace.spend(values.named.len() + values.positional.len())?;
            pieces.push(match field {
                Field::Literal(text) => text.into(),
                Field::Place(at) => values.nth(at).or_unknown(),
                Field::Named(name) => {
                    values.keyword(name).map_or_else(Value::unknown, Value::or_unknown)
                }
                Field::Other => self.made_from(&values.all())?,
            });
        }
        self.joined(&pieces, "")
    }
}
