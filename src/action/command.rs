//! One command, with its arguments sorted into flags and operands.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use rkyv::string::ArchivedString;

use super::program::spec::{ArchivedFlag, ArchivedProgram, Style, Takes};
use super::unknown;
use crate::{path, redact};

#[derive(Debug, Default)]
pub struct Command<'a> {
    /// The base name, in lower case.
    pub program: String,
    /// The words as the program gets them, its own name first.
    pub argv: Vec<String>,
    pub operands: Vec<Operand<'a>>,
    pub flags: Vec<Flag<'a>>,
    /// What is known of the program, then of each subcommand.
    pub specs: Vec<&'a ArchivedProgram>,
    /// How many operands come before `--`.
    pub dashes: Option<usize>,
    pub wrapper: Option<Rc<Command<'a>>>,
    home: &'a str,
    line: OnceCell<String>,
}

#[derive(Debug)]
pub struct Operand<'a> {
    /// Its place in `argv`.
    pub at: usize,
    /// A subcommand's other names.
    pub aliases: &'a [ArchivedString],
    /// It may be the value of an unknown flag, or a flag of a wrapped command.
    pub is_doubtful: bool,
}

#[derive(Debug, Default)]
pub struct Flag<'a> {
    pub name: String,
    pub known: Option<&'a ArchivedFlag>,
    pub value: Option<String>,
    /// The place in `argv` of the word that it is in.
    pub at: usize,
    pub style: Style,
    /// How many subcommands come before it.
    pub level: usize,
    /// It may be part of another flag's name or value.
    pub is_guess: bool,
    /// It comes after the program's own options, so it is a wrapped command's.
    pub is_trailing: bool,
}

impl Flag<'_> {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let aliases =
            self.known.into_iter().flat_map(|known| known.names.iter().map(ArchivedString::as_str));
        [self.name.as_str()].into_iter().chain(aliases)
    }

    pub fn is(&self, name: &str) -> bool {
        self.names().any(|own| same_flag(own, name, self.style))
    }
}

fn same_flag(one: &str, other: &str, style: Style) -> bool {
    match style {
        Style::Bundled | Style::Tar => one == other,
        Style::SingleDash => one.trim_start_matches('-') == other.trim_start_matches('-'),
        Style::Powershell => one.eq_ignore_ascii_case(other),
    }
}

pub fn without_version(program: &str) -> &str {
    program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
}

pub fn program_name(word: &str) -> String {
    let name = path::file_name(&path::portable(word)).to_ascii_lowercase();
    name.strip_suffix(".exe").map_or_else(|| name.clone(), str::to_owned)
}

impl<'a> Command<'a> {
    pub fn new(
        program: String,
        argv: Vec<String>,
        spec: Option<&'a ArchivedProgram>,
        wrapper: Option<Rc<Self>>,
        home: &'a str,
    ) -> Self {
        let mut command =
            Self { program, specs: spec.into_iter().collect(), wrapper, home, ..Self::default() };
        Sorter { command: &mut command, argv: &argv, next: 1, is_trailing: false }.sort();
        Self { argv, ..command }
    }

    fn words(&self) -> Vec<Cow<'_, str>> {
        [&self.program]
            .into_iter()
            .chain(self.argv.iter().skip(1))
            .map(|word| unknown::show(word))
            .collect()
    }

    /// The command as a regex sees it: its words with one space between them.
    pub fn line(&self) -> &str {
        self.line.get_or_init(|| self.words().join(" "))
    }

    /// The command as a person sees it. The quotes also tell redaction where a secret ends.
    pub fn shown(&self) -> String {
        redact::quoted(self.words().iter().map(|word| &**word))
    }

    /// `text` with `~` for the home folder wherever a word starts with it, if any does.
    pub fn with_tilde(&self, text: &str) -> Option<String> {
        (self.home.len() > 1 && text.contains(self.home)).then(|| path::with_tilde(text, self.home))
    }

    /// The program's name without a version, as `pip` for `pip3`, if that is how it is known.
    pub fn unversioned(&self) -> &str {
        if self.specs.is_empty() { &self.program } else { without_version(&self.program) }
    }

    /// This command, then each wrapper around it.
    pub fn with_wrappers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |command| command.wrapper.as_deref())
    }

    pub fn text(&self, operand: &Operand<'_>) -> &str {
        &self.argv[operand.at]
    }

    /// The operands after the subcommands.
    pub fn arguments(&self) -> &[Operand<'a>] {
        &self.operands[self
            .operands
            .iter()
            .rposition(|operand| !operand.aliases.is_empty())
            .map_or(0, |at| at + 1)..]
    }

    /// The program's own flags of this name.
    pub fn flags_named(&self, name: &str) -> impl Iterator<Item = &Flag<'a>> {
        self.flags.iter().filter(move |flag| !flag.is_trailing && flag.is(name))
    }

    pub fn has_flag(&self, name: &str) -> bool {
        self.flags_named(name).next().is_some()
    }

    pub fn folds_case(&self) -> bool {
        self.specs.iter().any(|spec| spec.fold_case)
    }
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
            .filter(move |spec| !self.is_trailing && !(spec.leading && is_past_name));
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
