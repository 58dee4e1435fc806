//! `$name` and `${name…}`.

use super::assign::Value;
use super::expander::{Expander, Mode, Tildes};
use super::fields::Fields;
use super::{edit, zsh};
use crate::glob;
use crate::syntax::shell::ast::{Operation, Parameter, Word};
use crate::syntax::shell::is_name;
use crate::trace::{Cap, Limited, Tracing, WORD_WORK};
use crate::value::{Kind, Text, TextBuf};

/// Patterns are tried at each position, which would take too long on more.
const EDITED_BYTES: Cap = Cap { limit: 400, counts: "bytes in a value that a pattern edits" };

/// What a parameter stands for.
pub(super) struct Selected {
    pub values: Vec<TextBuf>,
    pub spread: Option<Spread>,
}

/// How all the elements of an array become fields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spread {
    /// `@`
    Apart,
    /// `*`
    JoinedInQuotes,
}

impl Expander<'_, '_, '_> {
    pub(super) fn parameter(
        &mut self,
        parameter: &Parameter,
        mode: Mode,
        fields: &mut Fields,
    ) -> Limited<()> {
        let mut selected = self.selected(parameter, mode)?;
        match &parameter.operation {
            Some(Operation::IfUnset { operator, colon, word }) => {
                let is_doubtful =
                    TextBuf::concat(&selected.values).is_anything() && *operator != b'?';
                self.seen.forks.takes_second |= is_doubtful;
                let is_unset = match &selected.values[..] {
                    _ if is_doubtful => self.reading.takes_second,
                    [only] => *colon && only.is_empty(),
                    values => values.is_empty(),
                };
                let is_inherited =
                    is_name(&parameter.name) && self.state.variable(&parameter.name).is_none();
                match (operator, is_unset) {
                    (b'-', true) if zsh::is_zsh_only(parameter) => {
                        selected.values = vec![self.string(word)?]
                    }
                    (b'-', true) | (b'+', false) => return self.operand(word, mode, fields),
                    (b'=', true) => {
                        let value = self.string(word)?;
                        selected.values = vec![value.clone()];
                        self.store(&parameter.name, Value::Scalar(value), false, false)?;
                    }
                    (b'-' | b'=', false) if is_doubtful && is_inherited => {
                        let default = self.string(word)?;
                        let value =
                            self.trace().unknowns().variable_with_default(&parameter.name, default);
                        selected.values = vec![value.clone()];
                        if *operator == b'=' {
                            self.store(&parameter.name, Value::Scalar(value), false, false)?;
                        }
                    }
                    // Judged even where it would not be expanded.
                    _ => drop(self.string(word)?),
                }
                if *operator == b'+' {
                    selected.values.clear();
                }
            }
            Some(operation) => {
                selected.values = self.operated(operation, &selected, &parameter.name)?
            }
            None => {}
        }
        let suffix = parameter
            .suffix
            .as_deref()
            .filter(|suffix| !self.apply_suffix(suffix, parameter, &mut selected));
        let value_mode = self.apply_flags(parameter, &mut selected, mode, fields)?;
        self.spread(selected, mode, value_mode, fields)?;
        suffix.map_or(Ok(()), |suffix| self.bare(suffix, mode, fields))
    }

    /// `mode` is that of the word, and `value_mode` that of each value.
    fn spread(
        &mut self,
        selected: Selected,
        mode: Mode,
        value_mode: Mode,
        fields: &mut Fields,
    ) -> Limited<()> {
        let Selected { values, spread } = selected;
        if spread.is_none_or(|spread| spread == Spread::JoinedInQuotes && mode == Mode::Quoted) {
            let separators = self.separators();
            let first: String =
                separators.known().unwrap_or_default().chars().next().into_iter().collect();
            let joined = TextBuf::join(values, &first);
            return self.text(&joined, if joined.is_empty() { mode } else { value_mode }, fields);
        }
        for (at, value) in values.iter().enumerate() {
            if at > 0 {
                fields.next();
            }
            self.trace().spend(WORD_WORK)?;
            self.text(value, if value.is_empty() { mode } else { value_mode }, fields)?;
        }
        Ok(())
    }

    fn selected(&mut self, parameter: &Parameter, mode: Mode) -> Limited<Selected> {
        let index = parameter.index.as_ref().map(|index| self.string(index)).transpose()?;
        let mut values = match &parameter.nested {
            Some(inner) => self.nested_values(inner, parameter)?,
            None => self.values(&parameter.name),
        };
        self.trace().spend(values.iter().map(|value| value.len() + size_of::<TextBuf>()).sum())?;
        let spread = match (parameter.name.as_str(), index.as_deref().map(Text::marked)) {
            ("@", _) | (_, Some("@")) => Some(Spread::Apart),
            ("*", _) | (_, Some("*")) => Some(Spread::JoinedInQuotes),
            // In zsh an array's name stands for all of it.
            (_, None) if values.len() > 1 && (zsh::is_zsh_only(parameter) || self.as_in_zsh()) => {
                Some(if mode == Mode::Quoted { Spread::JoinedInQuotes } else { Spread::Apart })
            }
            _ => None,
        };
        if spread.is_none() {
            let at = index.map_or(Ok(Some(0)), |index| self.position(&index))?;
            values = self.element(
                values,
                at.filter(|_| parameter.index.is_none() || parameter.nested.is_none()),
            );
            self.doubt_broken_words(&mut values, &parameter.name);
        }
        if parameter.is_indirect {
            values = self.indirect(&TextBuf::concat(values), spread.is_some())?;
        }
        Ok(Selected { values, spread })
    }

    /// A word that broke in two leaves this one, or its place among the arguments, in doubt.
    fn doubt_broken_words(&mut self, values: &mut Vec<TextBuf>, name: &str) {
        let arguments = &self.state.arguments;
        let earlier = &arguments[..name.parse().unwrap_or(0).min(arguments.len())];
        let is_doubtful = earlier.iter().chain(&*values).any(|word| word.has(Kind::Break));
        if is_doubtful && !TextBuf::concat(&*values).is_wholly_unknown() {
            self.seen.forks.takes_second = true;
            if self.reading.takes_second {
                *values = vec![TextBuf::concat(&*values).derived()];
            }
        }
    }

    pub(super) fn indirect(&mut self, name: &Text, lists_keys: bool) -> Limited<Vec<TextBuf>> {
        if lists_keys || name.contains(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
            self.arithmetic(name)?;
            return Ok(vec![name.derived()]);
        }
        Ok(self.element(self.values(name.marked()), Some(0)))
    }

    fn operand(&mut self, word: &Word, mode: Mode, fields: &mut Fields) -> Limited<()> {
        if mode == Mode::Quoted {
            fields.push(Text::EMPTY, true);
        }
        let mode = if mode == Mode::Quoted { mode } else { Mode::Operand };
        self.with_tildes(&word.0.iter().collect::<Vec<_>>(), Tildes::AtStart, mode, fields)
    }

    fn operated(
        &mut self,
        operation: &Operation,
        selected: &Selected,
        name: &str,
    ) -> Limited<Vec<TextBuf>> {
        let (values, all) = (&selected.values, TextBuf::concat(&selected.values));
        Ok(match operation {
            Operation::Length if !all.is_known() => vec![self.unknown(Kind::Name, "${#…}")],
            Operation::Length if selected.spread.is_some() => vec![values.len().to_string().into()],
            Operation::Length => {
                vec![all.known().unwrap_or_default().chars().count().to_string().into()]
            }
            Operation::Trim { from_end, longest, pattern } => {
                let pattern = self.pattern(pattern)?;
                self.edit_each(values, |value| edit::trimmed(value, &pattern, *from_end, *longest))?
            }
            Operation::Replace { all: everywhere, pattern, replacement } => {
                let (pattern, replacement) = (self.pattern(pattern)?, self.string(replacement)?);
                let length = all.len().min(EDITED_BYTES.limit * values.len());
                let searching = if glob::has_wildcard(pattern.marked()) {
                    length.min(EDITED_BYTES.limit).pow(2) / 8
                } else {
                    0
                };
                self.trace().spend(length * (replacement.len() + searching))?;
                self.edit_each(values, |value| {
                    edit::replaced(value, &pattern, &replacement, *everywhere)
                })?
            }
            Operation::Case { upper, all, pattern } => {
                let is_plain = self.string(pattern)?.is_empty();
                self.edit_each(values, |value| {
                    is_plain.then(|| edit::with_case(value, *upper, *all))
                })?
            }
            Operation::Slice(bounds) => self.sliced(bounds, selected, name)?,
            Operation::Transform(letter) => {
                // `@P` expands the value as a prompt.
                if self.string(letter)? == "P" {
                    self.expand_again(&all)?;
                }
                vec![all.derived()]
            }
            Operation::IfUnset { .. } => values.clone(),
        })
    }

    fn sliced(&mut self, bounds: &Word, selected: &Selected, name: &str) -> Limited<Vec<TextBuf>> {
        let (bounds, values) = (self.string(bounds)?, &selected.values);
        // To bash, zsh's `${x:h}` has a variable for an offset.
        let is_set = self.state.variable(bounds.before(':').marked()).is_some();
        let is_modifier = zsh::are_modifiers(&bounds) && (!is_set || self.shell.is_likely_zsh());
        if is_modifier && (name.is_empty() || self.as_in_zsh()) {
            let cwd = self.state.environment.cwd.clone();
            return self.edit_each(values, |value| zsh::modified(value, &bounds, &cwd));
        }
        let mut numbers = Vec::new();
        for bound in bounds.split(':') {
            numbers.push(if is_modifier && !is_set {
                Some(0)
            } else {
                self.arithmetic(bound)?.parse::<i64>()
            });
        }
        Ok(match (numbers.into_iter().collect::<Option<Vec<_>>>(), selected.spread) {
            (Some(numbers), Some(_)) if !values.iter().any(|value| value.is_wild()) => {
                let all =
                    if ["@", "*"].contains(&name) { &self.state.arguments } else { &values[..] };
                edit::sliced(all, &numbers).to_vec()
            }
            (Some(numbers), None) if numbers == [0] => values.clone(),
            (Some(numbers), None) => self.edit_each(values, |value| {
                let letters: Vec<_> = value.known()?.chars().collect();
                Some(String::from_iter(edit::sliced(&letters, &numbers)).into())
            })?,
            _ => vec![TextBuf::concat(values).derived()],
        })
    }

    /// Where `edit` gives nothing, the result is unknown.
    fn edit_each(
        &mut self,
        values: &[TextBuf],
        edit: impl Fn(&Text) -> Option<TextBuf>,
    ) -> Limited<Vec<TextBuf>> {
        let mut edited = Vec::new();
        for value in values {
            if value.len() > EDITED_BYTES.limit {
                edited.push(self.trace().give_up(EDITED_BYTES, [&**value]));
            } else {
                self.trace().spend(value.len().pow(2) / 4)?;
                edited.push(edit(value).unwrap_or_else(|| value.derived()));
            }
        }
        Ok(edited)
    }
}
