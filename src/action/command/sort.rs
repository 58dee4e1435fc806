//! Sorts a command's words into flags and operands, as its program would.

use rkyv::string::ArchivedString;

use super::{Command, Flag, Operand, same_flag};
use crate::action::program::spec::{ArchivedFlag, ArchivedProgram, Style, Takes};

pub fn sort(command: &mut Command<'_>, argv: &[String]) {
    Sorter { command, argv, next: 1, is_trailing: false }.sort();
}

struct Sorter<'a, 'b> {
    command: &'b mut Command<'a>,
    argv: &'b [String],
    next: usize,
    is_trailing: bool,
}

impl<'a, 'b> Sorter<'a, 'b> {
    fn sort(mut self) {
        let (mut follows_unknown_flag, mut arguments, mut doubtful) = (false, 0, 0);
        while let Some(word) = self.take() {
            let at = self.next - 1;
            let is_open = self.command.dashes.is_none();
            let is_flag = is_open
                && word.len() > 1
                && (word.starts_with('-') || (word.starts_with('+') && self.find(word).is_some()));
            if is_open && word == "--" && !self.is_trailing {
                self.command.dashes = Some(self.command.operands.len());
                self.push(Flag { name: "--".to_owned(), at, ..Flag::default() });
                follows_unknown_flag = false;
            } else if is_flag || (at == 1 && self.style() == Style::Tar) {
                self.flag(word, at);
                follows_unknown_flag = self
                    .command
                    .flags
                    .last()
                    .is_some_and(|flag| flag.known.is_none() && flag.value.is_none());
                if self.is_trailing {
                    self.command.operands.push(Operand { at, aliases: &[], is_doubtful: true });
                }
            } else if let Some(subcommand) =
                self.subcommand(word).filter(|_| arguments == doubtful && !self.is_trailing)
            {
                self.command.specs.push(subcommand);
                self.command.operands.push(Operand {
                    at,
                    aliases: &subcommand.names,
                    is_doubtful: false,
                });
                (arguments, doubtful, follows_unknown_flag) = (0, 0, false);
            } else {
                let is_doubtful = std::mem::take(&mut follows_unknown_flag);
                self.command.operands.push(Operand { at, aliases: &[], is_doubtful });
                (arguments, doubtful) = (arguments + 1, doubtful + u32::from(is_doubtful));
                let end = self.command.specs.last().and_then(|spec| spec.options_end.as_ref());
                self.is_trailing |= end.is_some_and(|end| arguments >= end.to_native());
            }
        }
    }

    fn take(&mut self) -> Option<&'b String> {
        self.next += 1;
        self.argv.get(self.next - 1)
    }

    fn style(&self) -> Style {
        self.command.specs.last().map_or(Style::Bundled, |spec| spec.style)
    }

    fn subcommand(&self, word: &str) -> Option<&'a ArchivedProgram> {
        let (spec, folds) = (self.command.specs.last()?, self.command.folds_case());
        let is_named =
            |name: &ArchivedString| name == word || (folds && name.eq_ignore_ascii_case(word));
        spec.commands.iter().find(|command| command.names.iter().any(is_named))
    }

    /// The flags that count here: the innermost subcommand's first.
    fn known_flags(&self) -> impl Iterator<Item = &'a ArchivedFlag> {
        let is_past_name = self.command.operands.iter().take(8).any(|operand| !operand.is_doubtful);
        let specs = self
            .command
            .specs
            .iter()
            .rev()
            .filter(move |spec| !(self.is_trailing || (spec.leading && is_past_name)));
        specs.flat_map(|spec| spec.flags.iter())
    }

    fn find(&self, name: &str) -> Option<&'a ArchivedFlag> {
        let style = self.style();
        self.known_flags().find(|flag| flag.names.iter().any(|known| same_flag(known, name, style)))
    }

    fn find_abbreviated(&self, name: &str) -> Option<&'a ArchivedFlag> {
        let (style, allowed) = (self.style(), self.command.specs.last()?.abbreviations);
        let starts_so = |known: &ArchivedString| {
            known.get(..name.len()).is_some_and(|start| same_flag(start, name, style))
        };
        let mut found =
            self.known_flags().filter(|flag| allowed && flag.names.iter().any(starts_so));
        found.next().filter(|_| style == Style::Powershell || found.next().is_none())
    }

    fn flag(&mut self, word: &str, at: usize) {
        let style = self.style();
        let separator = if style == Style::Powershell { ':' } else { '=' };
        let (name, value) =
            word.split_once(separator).map_or((word, None), |(name, value)| (name, Some(value)));
        let is_long =
            name.starts_with("--") || matches!(style, Style::SingleDash | Style::Powershell);
        let value = value.map(|value| if value.is_empty() && !is_long { "=" } else { value });
        let known = self.find(name).or_else(|| self.find_abbreviated(name).filter(|_| is_long));
        if is_long || known.is_some() || name.len() == 2 && name.starts_with('-') {
            let value = self.value(known, value);
            return self.push(Flag { name: name.to_owned(), known, value, at, ..Flag::default() });
        }
        self.bundle(word, at);
        if self.command.flags.last().is_some_and(|flag| flag.is_guess) {
            self.push(Flag {
                name: name.to_owned(),
                value: value.map(str::to_owned),
                at,
                ..Flag::default()
            });
        }
    }

    fn bundle(&mut self, word: &str, at: usize) {
        let (letters, mut is_guess, mut seen) = (word.trim_start_matches('-'), false, 0_u128);
        for (offset, letter) in letters
            .char_indices()
            .take_while(|(_, letter)| letter.is_ascii_graphic() && *letter != '=')
        {
            if seen & 1 << letter as u8 != 0 {
                continue;
            }
            seen |= 1 << letter as u8;
            let name = format!("-{letter}");
            let known = self.find(&name);
            is_guess |= known.is_none();
            // In tar's old style, values follow the whole bundle.
            let takes_rest =
                word.starts_with('-') && known.is_some_and(|known| known.takes != Takes::Nothing);
            let value = self.value(
                known,
                Some(&letters[offset + 1..]).filter(|rest| takes_rest && !rest.is_empty()),
            );
            self.push(Flag {
                name,
                known,
                value,
                at,
                is_guess: is_guess && !takes_rest,
                ..Flag::default()
            });
            if takes_rest {
                break;
            }
        }
    }

    fn value(&mut self, known: Option<&ArchivedFlag>, attached: Option<&str>) -> Option<String> {
        match (attached, known.map(|known| known.takes)) {
            (Some(value), _) => Some(value.to_owned()),
            (None, Some(Takes::Value)) => self.take().cloned(),
            (None, Some(Takes::TwoValues)) => self.take().and(self.take()).cloned(),
            _ => None,
        }
    }

    fn push(&mut self, flag: Flag<'a>) {
        let level =
            self.command.operands.iter().take(8).filter(|operand| !operand.is_doubtful).count();
        let level = level.min(self.command.specs.len());
        let style = if flag.name == "--" { Style::Bundled } else { self.style() };
        self.command.flags.push(Flag { style, level, is_trailing: self.is_trailing, ..flag });
    }
}
