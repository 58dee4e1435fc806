//! One command, with its arguments sorted into flags and operands.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;
use rkyv::string::ArchivedString;

use crate::catalog::spec::{ArchivedFlag, ArchivedProgram, Grammar, Style};
use crate::catalog::{Catalogs, without_version};
use crate::value::{Text, TextBuf, Unknowns};
use crate::{path, redact};

#[derive(Debug)]
pub struct Command<'a> {
    /// The base name, in lower case.
    pub program: TextBuf,
    /// The words as the program gets them, its own name first.
    pub argv: Vec<TextBuf>,
    pub operands: Vec<Operand<'a>>,
    pub flags: Vec<Flag<'a>>,
    /// What is known of the program, then of each subcommand.
    pub specs: Vec<&'a ArchivedProgram>,
    /// How many operands come before `--`.
    pub dashes: Option<usize>,
    pub wrapper: Option<Rc<Command<'a>>>,
    home: &'a str,
    unknowns: Rc<Unknowns>,
    lines: OnceCell<Vec<String>>,
    answers: RefCell<HashMap<usize, Option<bool>>>,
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
    pub name: TextBuf,
    pub known: Option<&'a ArchivedFlag>,
    pub value: Option<TextBuf>,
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
        [self.name.marked()].into_iter().chain(aliases)
    }

    pub fn is(&self, name: &str) -> bool {
        self.names().any(|own| same_flag(own, name, self.style))
    }
}

pub fn same_flag(one: &str, other: &str, style: Style) -> bool {
    match style {
        Style::Bundled | Style::Tar => one == other,
        Style::SingleDash => one.trim_start_matches('-') == other.trim_start_matches('-'),
        Style::Powershell => one.eq_ignore_ascii_case(other),
    }
}

pub fn program_name(word: &Text) -> TextBuf {
    let name = path::file_name(&path::portable(word.marked())).to_ascii_lowercase();
    Text::from_marked(name.strip_suffix(".exe").unwrap_or(&name)).to_owned()
}

impl<'a> Command<'a> {
    /// A command whose arguments are yet to be sorted. `argv` is not empty.
    pub fn unsorted(
        argv: Vec<TextBuf>,
        catalogs: &Catalogs<'a>,
        wrapper: Option<Rc<Self>>,
        home: &'a str,
        unknowns: Rc<Unknowns>,
    ) -> Self {
        let program = program_name(&argv[0]);
        let specs = catalogs.find(program.marked()).into_iter().collect();
        let (operands, flags, dashes, lines, answers) = Default::default();
        Self {
            program,
            argv,
            operands,
            flags,
            specs,
            dashes,
            wrapper,
            home,
            unknowns,
            lines,
            answers,
        }
    }

    /// Works out the answer to `question` once. A long command has an action for each of its
    /// words, and would be read again for each.
    pub fn remembered(
        &self,
        question: usize,
        answer: impl FnOnce() -> Option<bool>,
    ) -> Option<bool> {
        const FEW_WORDS: usize = 32;
        if self.argv.len() <= FEW_WORDS {
            return answer();
        }
        *self.answers.borrow_mut().entry(question).or_insert_with(answer)
    }

    /// Any text of the call, with its unknown parts by name.
    pub fn show<'t>(&self, text: &'t Text) -> Cow<'t, str> {
        self.unknowns.show(text)
    }

    fn words(&self) -> Vec<Cow<'_, str>> {
        [&self.program]
            .into_iter()
            .chain(self.argv.iter().skip(1))
            .map(|word| self.show(word))
            .collect()
    }

    /// The command as a regex sees it: its words with one space between them, and again with `~`.
    pub fn lines(&self) -> &[String] {
        self.lines.get_or_init(|| {
            let line = self.words().join(" ");
            self.with_tilde(&line).into_iter().chain([line]).collect()
        })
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
        let program = self.program.marked();
        if self.specs.is_empty() { program } else { without_version(program) }
    }

    /// This command, then each wrapper around it.
    pub fn with_wrappers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |command| command.wrapper.as_deref())
    }

    pub fn text(&self, operand: &Operand<'_>) -> &Text {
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

    pub fn values_of(&self, name: &str) -> impl Iterator<Item = &Text> {
        self.flags_named(name).filter_map(|flag| flag.value.as_deref())
    }

    pub fn grammar(&self) -> Option<Grammar> {
        self.specs.first()?.grammar.as_ref().copied()
    }

    /// How often a flag is in its word, as `-u` is twice in `-uu`. More than twice means no more.
    pub fn times(&self, flag: &Flag<'_>) -> usize {
        match flag.name.strip_prefix('-').filter(|letter| letter.len() == 1 && flag.value.is_none())
        {
            Some(letter) => {
                self.argv[flag.at].marked().matches(letter.marked()).count().clamp(1, 2)
            }
            None => 1,
        }
    }

    pub fn has_flag(&self, name: &str) -> bool {
        self.flags_named(name).next().is_some()
    }

    pub fn folds_case(&self) -> bool {
        self.specs.iter().any(|spec| spec.fold_case)
    }
}
