//! zsh's modifiers and expansion flags.

use super::expander::{Expander, Mode, Tildes};
use super::fields::Fields;
use super::parameter::{Selected, Spread};
use crate::syntax::shell::ast::{ExpansionFlag, Parameter, Part, Word};
use crate::trace::{Limited, Tracing};
use crate::value::{Text, TextBuf};

pub fn is_zsh_only(parameter: &Parameter) -> bool {
    parameter.nested.is_some() || !parameter.flags.is_empty()
}

/// Whether the text after a colon is modifiers, such as `t:r` or `s/a/b/`.
pub fn are_modifiers(text: &Text) -> bool {
    let is_letter =
        |modifier: &Text| modifier.len() == 1 && modifier.contains(|c| "htreaAPluqQ".contains(c));
    text.split(':').all(is_letter) || text.starts_with("s/") || text.starts_with("gs/")
}

/// `None` if the result can't be known.
pub fn modified(value: &Text, modifiers: &Text, cwd: &Text) -> Option<TextBuf> {
    let mut value = value.to_owned();
    for modifier in modifiers.split(':').filter(|modifier| !modifier.is_empty()) {
        let (path, name) = (value.trim_end_matches('/'), value.file_name());
        let extension = name.rsplit_once('.').map(|(_, extension)| extension);
        value = match modifier.marked() {
            "a" | "A" | "P" => cwd.absolute(&value),
            "l" => value.to_lowercase(),
            "u" => value.to_uppercase(),
            _ if name.is_wild() => return None,
            "h" if value.is_empty() => ".".into(),
            "h" => path
                .parent()
                .unwrap_or(Text::from_marked(if path.is_empty() { "/" } else { "." }))
                .to_owned(),
            "t" => name.to_owned(),
            "r" => {
                path[..path.len() - extension.map_or(0, |extension| extension.len() + 1)].to_owned()
            }
            "e" => extension.unwrap_or_default().to_owned(),
            _ => return None,
        };
    }
    Some(value)
}

impl Expander<'_, '_, '_> {
    pub(super) fn nested_values(
        &mut self,
        inner: &Word,
        outer: &Parameter,
    ) -> Limited<Vec<TextBuf>> {
        let is_split = outer.flags.iter().any(|flag| matches!(flag, ExpansionFlag::Split(_)));
        match &inner.0[..] {
            _ if is_split => Ok(vec![self.string(inner)?]),
            // Only a command's output is split without being told to be.
            [Part::Parameter(parameter)]
                if parameter.flags.is_empty() && self.values(&parameter.name).len() < 2 =>
            {
                Ok(vec![self.string(inner)?])
            }
            _ => self.split(std::slice::from_ref(inner), Tildes::AtStart),
        }
    }

    /// `$name:h` or `$name[1]`. It says whether the suffix is used up, and no plain text.
    pub(super) fn apply_suffix(
        &mut self,
        suffix: &Text,
        parameter: &Parameter,
        selected: &mut Selected,
    ) -> bool {
        let subscript = suffix.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let elements = self.values(&parameter.name);
        // A second reading of an unknown value would tell little.
        let is_unknown = matches!(&elements[..], [only] if only.is_anything());
        if (is_unknown && !self.shell.is_likely_zsh()) || !self.as_in_zsh() {
            return false;
        }
        let cwd = &self.state.environment.cwd.clone();
        selected.values = match subscript {
            Some(index) => {
                let at = index.parse::<usize>().and_then(|index| index.checked_sub(1));
                self.element(elements, at.filter(|_| selected.spread.is_some()))
            }
            None => selected
                .values
                .iter()
                .map(|value| modified(value, suffix, cwd).unwrap_or_else(|| value.derived()))
                .collect(),
        };
        true
    }

    /// It gives the mode for the values. zsh neither splits nor globs one unless a flag says so.
    pub(super) fn apply_flags(
        &mut self,
        parameter: &Parameter,
        selected: &mut Selected,
        mode: Mode,
        fields: &Fields,
    ) -> Limited<Mode> {
        if !is_zsh_only(parameter) {
            let is_special = |value: &TextBuf| value.contains([' ', '\t', '\n', '*', '?']);
            let differs =
                mode != Mode::Quoted && fields.splits() && selected.values.iter().any(is_special);
            let is_kept_whole = differs && self.shell.is_likely_zsh() && self.as_in_zsh();
            return Ok(if is_kept_whole { Mode::Quoted } else { mode });
        }
        for flag in &parameter.flags {
            self.apply_flag(flag, selected)?;
        }
        if parameter.flags.contains(&ExpansionFlag::Glob) && mode != Mode::Quoted {
            let home = self.scalar("HOME");
            selected.values.iter_mut().for_each(|value| *value = value.with_home(&home));
            return Ok(mode);
        }
        Ok(Mode::Quoted)
    }

    fn apply_flag(&mut self, flag: &ExpansionFlag, selected: &mut Selected) -> Limited<()> {
        let values = &selected.values;
        self.trace().spend(values.iter().map(|value| value.len() + size_of::<TextBuf>()).sum())?;
        selected.values = match flag {
            ExpansionFlag::Split(separator) => {
                let all = TextBuf::join(values, " ");
                selected.spread = Some(Spread::Apart);
                match separator {
                    Some(separator) => all.split(separator.marked()).map(Text::to_owned).collect(),
                    None => all.split_whitespace().map(Text::to_owned).collect(),
                }
            }
            ExpansionFlag::Join(separator) => {
                self.trace().spend(values.len() * separator.len())?;
                vec![TextBuf::join(values, &separator.known().unwrap_or_default())]
            }
            ExpansionFlag::Upper => values.iter().map(|value| value.to_uppercase()).collect(),
            ExpansionFlag::Lower => values.iter().map(|value| value.to_lowercase()).collect(),
            ExpansionFlag::Indirect => self.indirect(&TextBuf::concat(values), false)?,
            ExpansionFlag::Evaluate => {
                values.iter().map(|value| self.expand_again(value)).collect::<Limited<_>>()?
            }
            ExpansionFlag::Arrange => {
                selected.spread = selected.spread.and(Some(Spread::Apart));
                return Ok(());
            }
            ExpansionFlag::Glob => return Ok(()),
            ExpansionFlag::Other => vec![TextBuf::concat(values).derived()],
        };
        Ok(())
    }
}
