//! `$name` and `${name…}`.

use super::fields::Fields;
use super::{Expander, Mode, Tildes};
use crate::action::kind::OpaqueKind;
use crate::action::limit::Limited;
use crate::action::shell::ast::{Operation, Parameter, Word};
use crate::action::shell::parse;
use crate::action::unknown::{self, Hole};
use crate::glob;

/// Patterns are tried at each position, so longer values give an unknown result.
const MAX_EDITED_BYTES: usize = 400;

impl Expander<'_, '_> {
    pub(super) fn parameter(
        &mut self,
        parameter: &Parameter,
        mode: Mode,
        fields: &mut Fields,
    ) -> Limited<()> {
        let index = parameter.index.as_ref().map(|index| self.string(index)).transpose()?;
        let spread = [Some(&parameter.name), index.as_ref()]
            .into_iter()
            .flatten()
            .find(|name| ["@", "*"].contains(&name.as_str()));
        let mut values = self.selected(parameter, index.as_deref(), spread.is_some())?;
        match &parameter.operation {
            Some(Operation::IfUnset { operator, colon, word }) => {
                let value = values.concat();
                let is_doubtful = unknown::is_wholly_unknown(&value)
                    && unknown::is_wild(&value)
                    && *operator != b'?';
                self.has_second |= is_doubtful;
                let is_unset = values.is_empty()
                    || (*colon && values.len() == 1 && value.is_empty())
                    || (is_doubtful && self.takes_second);
                match (operator, is_unset) {
                    (b'-', true) | (b'+', false) => return self.operand(word, mode, fields),
                    (b'=', true) => {
                        values = vec![self.string(word)?];
                        self.store(&parameter.name, values.clone(), false, false, false)?;
                    }
                    // Judged even where it would not be expanded.
                    _ => drop(self.string(word)?),
                }
                if *operator == b'+' {
                    values.clear();
                }
            }
            Some(operation) => {
                values =
                    self.operated(operation, values, spread.map(|_| parameter.name.as_str()))?
            }
            None => {}
        }
        if spread.is_none_or(|sign| sign == "*" && mode == Mode::Quoted) {
            let separator: String = self.separators().chars().take(1).collect();
            return self.text(&values.join(&separator), mode, fields);
        }
        for (at, value) in values.iter().enumerate() {
            if at > 0 {
                fields.next();
            }
            self.analyzer.spend(64)?;
            self.text(value, mode, fields)?;
        }
        Ok(())
    }

    fn selected(
        &mut self,
        parameter: &Parameter,
        index: Option<&str>,
        is_spread: bool,
    ) -> Limited<Vec<String>> {
        let mut values = self.values(&parameter.name);
        self.analyzer.spend(values.iter().map(|value| value.len() + 24).sum())?;
        if !is_spread {
            let at = index
                .map(|index| self.arithmetic(index))
                .transpose()?
                .map_or(Ok(0), |at| at.parse::<usize>());
            values = match at {
                Ok(at) if !values.iter().take(at).any(|value| unknown::is_wild(value)) => {
                    values.into_iter().skip(at).take(1).collect()
                }
                _ => vec![unknown::derived(&values.concat())],
            };
        }
        // A word that broke in two leaves this one, or its place among the arguments, in doubt.
        let earlier =
            self.state.arguments.iter().take(parameter.name.parse().unwrap_or(0)).take(64);
        let is_doubtful = !is_spread && earlier.chain(&values).any(|word| Hole::Break.is_in(word));
        if is_doubtful && !unknown::is_wholly_unknown(&values.concat()) {
            self.has_second = true;
            if self.takes_second {
                values = vec![unknown::derived(&values.concat())];
            }
        }
        if !parameter.is_indirect {
            return Ok(values);
        }
        let name = values.concat();
        if is_spread || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            self.arithmetic(&name)?;
            return Ok(vec![unknown::derived(&name)]);
        }
        Ok(self.values(&name).into_iter().take(1).collect())
    }

    fn operand(&mut self, word: &Word, mode: Mode, fields: &mut Fields) -> Limited<()> {
        if mode == Mode::Quoted {
            fields.push("", true);
        }
        let mode = if mode == Mode::Quoted { mode } else { Mode::Operand };
        self.with_tildes(&word.0.iter().collect::<Vec<_>>(), Tildes::AtStart, mode, fields)
    }

    /// `spread` is the parameter's name, if it stands for all of its elements.
    fn operated(
        &mut self,
        operation: &Operation,
        values: Vec<String>,
        spread: Option<&str>,
    ) -> Limited<Vec<String>> {
        self.analyzer
            .spend(values.iter().map(|value| value.len().min(MAX_EDITED_BYTES).pow(2) / 4).sum())?;
        let each = |edit: &dyn Fn(&str) -> Option<String>| {
            let edited = |value: &String| {
                (value.len() <= MAX_EDITED_BYTES)
                    .then(|| edit(value))
                    .flatten()
                    .unwrap_or_else(|| unknown::derived(value))
            };
            values.iter().map(edited).collect()
        };
        let known = |text: &str| unknown::is_known(text).then_some(());
        Ok(match operation {
            Operation::Length if !unknown::is_known(&values.concat()) => {
                vec![Hole::Name.labelled("${#…}")]
            }
            Operation::Length => vec![
                if spread.is_some() { values.len() } else { values.concat().chars().count() }
                    .to_string(),
            ],
            Operation::Trim { from_end, longest, pattern } => {
                let pattern = self.pattern(pattern)?;
                each(&|value| known(&pattern).and(trimmed(value, &pattern, *from_end, *longest)))
            }
            Operation::Replace { all, pattern, replacement } => {
                let (pattern, replacement) = (self.pattern(pattern)?, self.string(replacement)?);
                let length = values.concat().len().min(MAX_EDITED_BYTES * values.len());
                let searching = if glob::has_wildcard(&pattern) {
                    length * length.min(MAX_EDITED_BYTES).pow(2) / 8
                } else {
                    0
                };
                self.analyzer.spend(replacement.len() * length + searching)?;
                let is_plain = !pattern.starts_with(['#', '%']) && !replacement.contains('&');
                each(&|value| {
                    known(value)
                        .and(known(&pattern))
                        .filter(|()| is_plain)
                        .map(|()| replaced(value, &pattern, &replacement, *all))
                })
            }
            Operation::Case { upper, all, pattern } => {
                let is_plain = self.string(pattern)?.is_empty();
                each(&|value| {
                    let (changed, rest) = value.split_at(if *all {
                        value.len()
                    } else {
                        value.ceil_char_boundary(1)
                    });
                    is_plain.then(|| if *upper { changed.to_uppercase() } else { changed.to_lowercase() } + rest)
                })
            }
            Operation::Slice(bounds) => {
                let bounds = self.string(bounds)?;
                // zsh's `${x:h}` and its kin look like a variable used as an offset.
                if bounds.len() == 1
                    && bounds.contains(char::is_alphabetic)
                    && self.state.variables.get(&bounds).is_none()
                {
                    self.opaque(OpaqueKind::Syntax, &format!("${{…:{bounds}}}"))?;
                }
                let numbers = bounds
                    .split(':')
                    .map(|bound| Ok(self.arithmetic(bound)?.parse::<i64>().ok()))
                    .collect::<Limited<Option<Vec<_>>>>()?;
                match (numbers, spread) {
                    (Some(numbers), Some(name))
                        if !values.iter().any(|value| unknown::is_wild(value)) =>
                    {
                        let all =
                            if parse::is_name(name) { &values[..] } else { &self.state.arguments };
                        sliced(all, &numbers).to_vec()
                    }
                    (Some(numbers), None) => each(&|value| {
                        known(value).map(|()| {
                            sliced(&value.chars().collect::<Vec<_>>(), &numbers).iter().collect()
                        })
                    }),
                    _ => vec![unknown::derived(&values.concat())],
                }
            }
            Operation::Transform(letter) => {
                // `@P` expands the value as a prompt, substitutions and all.
                if self.string(letter)? == "P" {
                    let prompt = parse::text(&values.concat(), self.analyzer.depth)?;
                    self.string(&prompt)?;
                }
                vec![unknown::derived(&values.concat())]
            }
            Operation::IfUnset { .. } => values,
        })
    }
}

fn boundaries(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    text.char_indices().map(|(at, _)| at).chain([text.len()])
}

/// Known even for a value with holes, if the shortest match lies in its known end.
fn trimmed(value: &str, pattern: &str, from_end: bool, longest: bool) -> Option<String> {
    let sides = |at: usize| {
        if from_end { (&value[at..], &value[..at]) } else { (&value[..at], &value[at..]) }
    };
    let matches = |at: &usize| glob::matches(pattern, sides(*at).0);
    let cut = if from_end == longest {
        boundaries(value).find(matches)
    } else {
        boundaries(value).rfind(matches)
    };
    let (removed, kept) = cut.map_or(("", value), sides);
    let is_certain =
        !unknown::is_wild(value) || (cut.is_some() && !longest && unknown::is_known(removed));
    is_certain.then(|| kept.to_owned())
}

fn replaced(value: &str, pattern: &str, replacement: &str, all: bool) -> String {
    if !glob::has_wildcard(pattern) && !pattern.is_empty() {
        return value.replacen(pattern, replacement, if all { usize::MAX } else { 1 });
    }
    let (mut result, mut rest) = (String::new(), value);
    while let Some(first) = rest.chars().next() {
        match boundaries(rest).rfind(|end| *end > 0 && glob::matches(pattern, &rest[..*end])) {
            Some(end) if all => (result, rest) = (result + replacement, &rest[end..]),
            Some(end) => return result + replacement + &rest[end..],
            None => {
                (result, rest) = (result + &rest[..first.len_utf8()], &rest[first.len_utf8()..])
            }
        }
    }
    result
}

fn sliced<'a, T>(items: &'a [T], bounds: &[i64]) -> &'a [T] {
    let (count, offset) = (items.len() as i64, bounds.first().copied().unwrap_or(0));
    let start = if offset < 0 { count + offset } else { offset };
    let end = bounds.get(1).map_or(count, |length| {
        if *length < 0 { count + length } else { start.saturating_add(*length).min(count) }
    });
    usize::try_from(start)
        .ok()
        .zip(usize::try_from(end).ok())
        .and_then(|(start, end)| items.get(start..end))
        .unwrap_or_default()
}
