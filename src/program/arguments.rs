//! Sorts a command's words into flags and operands, as its program would.

use std::rc::Rc;

use rkyv::string::ArchivedString;

use crate::catalog::spec::{ArchivedFlag, ArchivedProgram, Style, Takes};
use crate::trace::{
    Command, Context, Flag, Limited, Operand, STEP_WORK, Trace, WORD_WORK, same_flag,
};
use crate::value::{Text, TextBuf};

/// A command in which no flag that the description lacks takes a value. `argv` is not empty.
pub fn command<'a>(
    trace: &mut Trace<'a>,
    argv: Vec<TextBuf>,
    context: &Context<'a>,
) -> Limited<Rc<Command<'a>>> {
    sorted(trace, argv, context, &|_| false)
}

/// `takes_value` says so of each flag that the description lacks, by its place in `argv`.
pub(super) fn sorted<'a>(
    trace: &mut Trace<'a>,
    mut argv: Vec<TextBuf>,
    context: &Context<'a>,
    takes_value: &dyn Fn(usize) -> bool,
) -> Limited<Rc<Command<'a>>> {
    // Git Bash gives a Windows program `/delete` for `//delete`, which it would take for a path.
    for word in argv.iter_mut().filter(|_| cfg!(windows)) {
        if word.strip_prefix("//").is_some_and(|switch| !switch.contains(['/', ' ', '\n'])) {
            *word = word[1..].to_owned();
        }
    }
    trace.spend(STEP_WORK + argv.iter().map(|word| word.len() * 2 + WORD_WORK).sum::<usize>())?;
    let (home, unknowns) = (trace.world().home(), trace.unknowns().clone());
    let mut command =
        Command::unsorted(argv, trace.catalogs(), context.wrapper.clone(), home, unknowns);
    let argv = std::mem::take(&mut command.argv);
    Sorter {
        command: &mut command,
        argv: &argv,
        takes_value,
        next: 1,
        is_trailing: false,
        names: 0,
    }
    .sort();
    command.argv = argv;
    trace.spend(command.flags.len() * WORD_WORK * 2)?;
    Ok(Rc::new(command))
}

struct Sorter<'a, 'b> {
    command: &'b mut Command<'a>,
    argv: &'b [TextBuf],
    takes_value: &'b dyn Fn(usize) -> bool,
    next: usize,
    is_trailing: bool,
    /// How many operands so far are beyond doubt.
    names: usize,
}

impl<'a, 'b> Sorter<'a, 'b> {
    fn sort(mut self) {
        let (mut follows_unknown_flag, mut arguments, mut doubtful) = (false, 0, 0);
        while let Some(word) = self.take() {
            let at = self.next - 1;
            let is_open = self.command.dashes.is_none();
            let is_flag = is_open
                && word.len() > 1
                && (word.starts_with('-')
                    || (word.starts_with('+') && self.find(word.marked()).is_some()));
            if is_open && word == "--" && !self.is_trailing {
                self.command.dashes = Some(self.command.operands.len());
                self.push(Flag { name: "--".into(), at, ..Flag::default() });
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
                } else if follows_unknown_flag && (self.takes_value)(at) {
                    follows_unknown_flag = false;
                    self.give_last_flag_a_value();
                }
            } else if let Some(subcommand) = self
                .subcommand(word.marked())
                .filter(|_| arguments == doubtful && !self.is_trailing)
            {
                self.command.specs.push(subcommand);
                self.command.operands.push(Operand {
                    at,
                    aliases: &subcommand.names,
                    is_doubtful: false,
                });
                self.names += 1;
                (arguments, doubtful, follows_unknown_flag) = (0, 0, false);
            } else {
                let is_doubtful = std::mem::take(&mut follows_unknown_flag);
                self.command.operands.push(Operand { at, aliases: &[], is_doubtful });
                self.names += usize::from(!is_doubtful);
                (arguments, doubtful) = (arguments + 1, doubtful + u32::from(is_doubtful));
                let end = self.command.specs.last().and_then(|spec| spec.options_end.as_ref());
                self.is_trailing |= end.is_some_and(|end| arguments >= end.to_native());
            }
        }
    }

    fn take(&mut self) -> Option<&'b Text> {
        self.next += 1;
        self.argv.get(self.next - 1).map(|word| &**word)
    }

    fn give_last_flag_a_value(&mut self) {
        if self.argv.get(self.next).is_some_and(|next| !next.starts_with('-')) {
            let value = self.take().map(Text::to_owned);
            self.command
                .flags
                .last_mut()
                .into_iter()
                .for_each(|flag| flag.value.clone_from(&value));
        }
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
        let is_past_name = self.names > 0;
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

    fn flag(&mut self, word: &Text, at: usize) {
        let style = self.style();
        let separator = if style == Style::Powershell { ':' } else { '=' };
        let (name, value) =
            word.split_once(separator).map_or((word, None), |(name, value)| (name, Some(value)));
        let is_long =
            name.starts_with("--") || matches!(style, Style::SingleDash | Style::Powershell);
        let value = value
            .map(|value| if value.is_empty() && !is_long { Text::from_marked("=") } else { value });
        let known = self
            .find(name.marked())
            .or_else(|| self.find_abbreviated(name.marked()).filter(|_| is_long));
        if is_long || known.is_some() || name.len() == 2 && name.starts_with('-') {
            let value = self.value(known, value);
            return self.push(Flag { name: name.to_owned(), known, value, at, ..Flag::default() });
        }
        self.bundle(word, at);
        if self.command.flags.last().is_some_and(|flag| flag.is_guess) {
            self.push(Flag {
                name: name.to_owned(),
                value: value.map(Text::to_owned),
                at,
                ..Flag::default()
            });
        }
    }

    fn bundle(&mut self, word: &Text, at: usize) {
        let (letters, mut is_guess, mut seen) = (word.trim_start_matches('-'), false, 0_u128);
        for (offset, letter) in letters
            .marked()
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
                name: name.into(),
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

    fn value(&mut self, known: Option<&ArchivedFlag>, attached: Option<&Text>) -> Option<TextBuf> {
        match (attached, known.map(|known| known.takes)) {
            (Some(value), _) => Some(value.to_owned()),
            (None, Some(Takes::Value)) => self.take().map(Text::to_owned),
            (None, Some(Takes::TwoValues)) => self.take().and(self.take()).map(Text::to_owned),
            _ => None,
        }
    }

    fn push(&mut self, flag: Flag<'a>) {
        let level = self.names.min(self.command.specs.len());
        let style = if flag.name == "--" { Style::Bundled } else { self.style() };
        self.command.flags.push(Flag { style, level, is_trailing: self.is_trailing, ..flag });
    }
}
