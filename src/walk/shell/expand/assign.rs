//! Reading and setting variables.

use foldhash::HashSet;

use super::expander::{Expander, Tildes};
use crate::catalog::kind::OpaqueKind;
use crate::syntax::shell::ast::{Assigned, Assignment};
use crate::syntax::shell::{self as syntax, is_name};
use crate::trace::{Limited, STEP_WORK, Tracing};
use crate::value::{Kind, Text, TextBuf, text};

const DEFAULT_SEPARATORS: &str = " \t\n";
/// Variables that always hold a number or a plain name.
#[rustfmt::skip]
const NAMES: [&str; 15] = [
    "#", "$", "!", "?", "-", "RANDOM", "SRANDOM", "SECONDS", "EPOCHSECONDS", "BASHPID", "PPID", "UID",
    "EUID", "LINENO", "HOSTNAME",
];

pub enum Value {
    Scalar(TextBuf),
    Array(Vec<TextBuf>),
}

impl Expander<'_, '_, '_> {
    /// A variable's elements: none if it is unset.
    pub fn values(&self, name: &str) -> Vec<TextBuf> {
        let (name, arguments) = (self.state.referent(name), &self.state.arguments);
        if let Some(variable) = self.state.variable(name) {
            return variable.values.to_vec();
        }
        // One unknown argument may be any number of them.
        let is_exact = || !arguments[1..].iter().any(|word| word.is_wholly_unknown());
        vec![match name {
            "@" | "*" => return arguments[1..].to_vec(),
            "#" if is_exact() => (arguments.len() - 1).to_string().into(),
            "IFS" => DEFAULT_SEPARATORS.into(),
            "BASH_SOURCE" => arguments[0].clone(),
            "SHELL" | "BASH" => "/bin/bash".into(),
            _ if NAMES.contains(&name) => self.unknown(Kind::Name, &format!("${name}")),
            _ => match name.parse::<usize>() {
                Ok(at) if at < arguments.len() => arguments[at].clone(),
                Ok(_) if is_exact() => return Vec::new(),
                _ => self.shell.trace.inherited(name, &self.state.environment),
            },
        }]
    }

    pub fn scalar(&self, name: &str) -> TextBuf {
        self.values(name).into_iter().next().unwrap_or_default()
    }

    pub(super) fn separators(&self) -> TextBuf {
        self.values("IFS").pop().unwrap_or_else(|| DEFAULT_SEPARATORS.into())
    }

    pub fn assign(&mut self, assignment: &Assignment, exports: bool) -> Limited<()> {
        let Assignment { name, index, appends, value } = assignment;
        let value = self.assigned(value)?;
        let Some(index) = index else { return self.store(name, value, *appends, exports) };
        let value = match value {
            Value::Scalar(value) => value,
            Value::Array(values) => TextBuf::concat(values),
        };
        let (index, mut elements) = (self.string(index)?, self.values(name));
        match self.position(&index)? {
            Some(at) if at < elements.len() && !appends => elements[at] = value,
            Some(at) if at == elements.len() => elements.push(value),
            _ => elements = vec![self.any_of(&[elements, vec![value]].concat())],
        }
        self.store(name, Value::Array(elements), false, exports)
    }

    pub(super) fn any_of(&mut self, values: &[TextBuf]) -> TextBuf {
        self.trace().any_of(values.iter().map(|value| &**value))
    }

    /// The element at a place: none past the end, and an unknown one if the place is in doubt.
    pub(super) fn element(&mut self, mut values: Vec<TextBuf>, at: Option<usize>) -> Vec<TextBuf> {
        match at.filter(|at| !values[..values.len().min(*at)].iter().any(|value| value.is_wild())) {
            Some(at) if at < values.len() => vec![values.swap_remove(at)],
            Some(_) => Vec::new(),
            None => vec![self.any_of(&values)],
        }
    }

    /// The place that a subscript names, counted from 0. zsh counts from 1.
    pub(super) fn position(&mut self, index: &Text) -> Limited<Option<usize>> {
        let Some(at) = self.arithmetic(index)?.parse::<usize>() else { return Ok(None) };
        Ok(Some(if at > 0 && self.as_in_zsh() { at - 1 } else { at }))
    }

    fn assigned(&mut self, value: &Assigned) -> Limited<Value> {
        let elements = match value {
            Assigned::Scalar(word) => {
                return Ok(Value::Scalar(self.joined(word, Tildes::InValue)?.text));
            }
            Assigned::Array(words) => self.split(words, Tildes::AtStart)?,
        };
        let has_subscripts =
            elements.iter().any(|element| element.starts_with('[') && element.contains("]="));
        Ok(Value::Array(if has_subscripts { vec![self.any_of(&elements)] } else { elements }))
    }

    /// An assignment as one argument of `export` or its kin.
    pub(super) fn spelled(&mut self, assignment: &Assignment) -> Limited<TextBuf> {
        let mut word = TextBuf::from(assignment.name.as_str());
        if let Some(index) = &assignment.index {
            word.push(&text!["[", self.string(index)?, "]"]);
        }
        word.push(if assignment.appends { "+=" } else { "=" });
        match self.assigned(&assignment.value)? {
            Value::Scalar(value) => word.push(&value),
            Value::Array(elements) => {
                word.push(&text!["(", TextBuf::join(&elements, " "), ")"]);
                self.seen.arrays.insert(word.clone(), elements);
            }
        }
        Ok(word)
    }

    pub fn store(&mut self, name: &str, value: Value, appends: bool, exports: bool) -> Limited<()> {
        let name = self.state.referent(name).to_owned();
        let is_array = self.state.variable(&name).is_some_and(|known| known.values.len() > 1);
        let keeps = appends || (is_array && matches!(value, Value::Scalar(_)));
        let mut values = if keeps { self.values(&name) } else { Vec::new() };
        if let Value::Scalar(new) = &value {
            self.trace().note_assignment(&name, new);
        }
        match (value, values.first_mut()) {
            (Value::Array(new), _) => values.extend(new),
            (Value::Scalar(new), Some(first)) if appends => first.push(&new),
            (Value::Scalar(new), Some(first)) => *first = new,
            (Value::Scalar(new), None) => values.push(new),
        }
        let weight = values.iter().map(|value| value.len() + size_of::<TextBuf>()).sum::<usize>()
            + self.state.weight();
        self.trace().spend(weight + STEP_WORK)?;
        let is_inherited = name == "HOME"
            || (self.state.variable(&name).is_none() && self.trace().world().var(&name).is_some());
        self.state.environment.variables.set(&name, values, exports || is_inherited);
        Ok(())
    }

    /// Judges what an expression can run or set, and gives its value if that is a plain number.
    pub fn arithmetic(&mut self, expression: &Text) -> Limited<TextBuf> {
        let expression = expression.trim();
        let value = if is_name(expression.marked()) {
            self.scalar(expression.marked())
        } else {
            expression.to_owned()
        };
        if value.parse::<i64>().is_some_and(|number| value == *number.to_string()) {
            return Ok(value);
        }
        self.evaluate_names(expression, &mut HashSet::default())?;
        Ok(self.unknown(Kind::Name, "$((…))"))
    }

    /// Bash evaluates a variable's value as an expression too, and runs what is in its subscripts.
    fn evaluate_names(&mut self, expression: &Text, seen: &mut HashSet<String>) -> Limited<()> {
        self.trace().spend(expression.len())?;
        if let Some(subscript) = expression
            .find('[')
            .map(|at| &expression[at..])
            .filter(|rest| rest.contains(['$', '`']))
        {
            self.expand_again(subscript)?;
        }
        let assigns = expression.contains("++")
            || expression.contains("--")
            || expression.replace("==", "").replace("!=", "").contains('=');
        let words = expression.marked().split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        for name in words.filter(|name| is_name(name)) {
            if !seen.insert(name.to_owned()) {
                continue;
            }
            let value =
                self.state.variable(name).map(|variable| TextBuf::join(&*variable.values, " "));
            self.nested(|this| this.evaluate_names(&value.unwrap_or_default(), seen))?;
            if assigns {
                self.state.set(name, self.unknown(Kind::Name, &format!("${name}")));
            }
        }
        Ok(())
    }

    /// A value that the shell expands once more, substitutions and all.
    pub(super) fn expand_again(&mut self, value: &Text) -> Limited<TextBuf> {
        if value.is_wild() {
            let origin = self.shell.origin(self.state, self.context);
            self.trace().opaque(OpaqueKind::Code, value, &origin)?;
        }
        let word = syntax::text(&value.replace('\0', ""), self.shell.levels_left())?;
        self.nested(|this| this.string(&word))
    }
}
