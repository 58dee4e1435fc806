//! Turns words into fields.

use std::rc::Rc;

use foldhash::HashMap;

use super::braces;
use super::fields::{Field, Fields};
use super::reading::{Reading, Readings};
use crate::catalog::kind::OpaqueKind;
use crate::path;
use crate::syntax::shell::ast::{Part, Word};
use crate::syntax::shell::is_name;
use crate::trace::{Context, Limited, Trace, Tracing, WORD_WORK};
use crate::value::{Kind, Text, TextBuf};
use crate::walk::shell::state::State;
use crate::walk::shell::statement::{Dialect, Shell};
use crate::world::Entry;

pub struct Expander<'a, 't, 'b> {
    pub(super) shell: &'b mut Shell<'a, 't>,
    pub state: &'b mut State,
    pub(super) context: &'b Context<'a>,
    pub(super) reading: Reading,
    pub(super) seen: Seen,
}

/// The elements behind each argument such as `name=(a b)`.
pub type Arrays = HashMap<TextBuf, Vec<TextBuf>>;

/// What expansion finds out beside the fields.
#[derive(Default)]
pub struct Seen {
    /// The choices that would have given other fields.
    pub forks: Reading,
    pub ran_commands: bool,
    pub arrays: Arrays,
    pub(super) globbed_folders: Vec<TextBuf>,
}

impl Seen {
    pub fn globbed_folders(&self) -> Option<Rc<[TextBuf]>> {
        (!self.globbed_folders.is_empty()).then(|| self.globbed_folders[..].into())
    }
}

/// What becomes of a part's text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Expansions are split, and globs work.
    Bare,
    /// Bare text is split too, as in `${x:-a b}`.
    Operand,
    Quoted,
}

/// Where `~` is special.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tildes {
    AtStart,
    /// After each `:` too, as in an assignment's value.
    InValue,
    /// As in a value too, if the word starts with `name=`.
    AfterName,
}

impl<'a, 't> Shell<'a, 't> {
    pub fn expander<'b>(
        &'b mut self,
        state: &'b mut State,
        context: &'b Context<'a>,
    ) -> Expander<'a, 't, 'b> {
        let reading = Reading { takes_second: false, is_zsh: self.dialect == Dialect::Zsh };
        Expander { shell: self, state, context, reading, seen: Seen::default() }
    }
}

impl<'a> Tracing<'a> for Expander<'a, '_, '_> {
    fn trace(&mut self) -> &mut Trace<'a> {
        self.shell.trace
    }
}

impl Expander<'_, '_, '_> {
    pub fn in_reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    pub fn finish(self) -> Seen {
        self.seen
    }

    /// The arguments that words become.
    pub fn fields(&mut self, words: &[Word]) -> Limited<Vec<TextBuf>> {
        self.split(words, Tildes::AfterName)
    }

    /// Each different list of them that a reading gives.
    pub fn fields_in_every_reading(&mut self, words: &[Word]) -> Limited<Vec<Vec<TextBuf>>> {
        let (mut lists, mut readings) = (Vec::new(), Readings::new(self.shell.dialect));
        while let Some(reading) = readings.next() {
            (self.reading, self.seen.forks) = (reading, Reading::default());
            lists.push(self.fields(words)?);
            readings.note(self.seen.forks);
        }
        lists.dedup();
        Ok(lists)
    }

    pub(super) fn split(&mut self, words: &[Word], tildes: Tildes) -> Limited<Vec<TextBuf>> {
        let mut arguments = Vec::with_capacity(words.len());
        for word in words {
            if let Some(text) = word.bare().filter(|text| !text.contains(['*', '?', '[', '{', '~']))
            {
                self.trace().spend(text.len() + WORD_WORK)?;
                arguments.push(text.to_owned());
                continue;
            }
            for pieces in braces::expand(word, self.trace())? {
                let mut fields = Fields::split_on(self.separators());
                let is_as_written = matches!(pieces.first(), Some(braces::Piece::Kept(_)));
                let parts: Vec<_> = pieces.iter().map(|piece| &**piece).collect();
                self.with_tildes(
                    &parts,
                    if is_as_written { tildes } else { Tildes::AtStart },
                    Mode::Bare,
                    &mut fields,
                )?;
                for mut field in fields.finish() {
                    // Unlike braces, a glob's choices needn't each match.
                    field.qualifiers.allows_none |=
                        word.0.iter().any(|part| matches!(part, Part::OneOf(_)));
                    self.trace().spend(WORD_WORK)?;
                    arguments.extend(self.globbed(field)?);
                }
            }
        }
        Ok(arguments)
    }

    /// A word where nothing is split or globbed.
    pub fn string(&mut self, word: &Word) -> Limited<TextBuf> {
        Ok(self.joined(word, Tildes::AtStart)?.text)
    }

    /// A word as a glob, in which quoted text is literal.
    pub fn pattern(&mut self, word: &Word) -> Limited<TextBuf> {
        Ok(self.joined(word, Tildes::AtStart)?.pattern())
    }

    pub(super) fn joined(&mut self, word: &Word, tildes: Tildes) -> Limited<Field> {
        let mut fields = Fields::joined();
        self.with_tildes(&word.0.iter().collect::<Vec<_>>(), tildes, Mode::Bare, &mut fields)?;
        Ok(fields.finish().pop().unwrap_or_default())
    }

    pub(super) fn with_tildes(
        &mut self,
        parts: &[&Part],
        tildes: Tildes,
        mode: Mode,
        fields: &mut Fields,
    ) -> Limited<()> {
        let mut is_assigned = tildes == Tildes::InValue;
        for (at, part) in parts.iter().enumerate() {
            let Part::Bare(text) = part else {
                self.part(part, mode, fields)?;
                continue;
            };
            let may_assign = at == 0 && tildes == Tildes::AfterName;
            let name_end =
                text.find('=').filter(|end| may_assign && is_name(text[..*end].marked()));
            is_assigned |= name_end.is_some();
            let mut done = 0;
            for (tilde, _) in text.marked().match_indices('~') {
                let (before, after) = (&text[..tilde], &text[tilde + 1..]);
                let starts = (at == 0 && tilde == 0)
                    || name_end.is_some_and(|end| end + 1 == tilde)
                    || (is_assigned && before.ends_with(':'));
                let user = starts.then(|| after.before(['/', ':']));
                // A name that runs on into a quoted part is no user's.
                let user = user.filter(|user| user.len() < after.len() || at + 1 == parts.len());
                if let Some((user, folder)) = user.and_then(|user| Some((user, self.tilde(user)?)))
                {
                    self.bare(&text[done..tilde], mode, fields)?;
                    self.text(&folder, Mode::Quoted, fields)?;
                    done = tilde + 1 + user.len();
                }
            }
            self.bare(&text[done..], mode, fields)?;
        }
        Ok(())
    }

    fn tilde(&self, user: &Text) -> Option<TextBuf> {
        let world = self.shell.trace.world();
        let home = world.home();
        Some(match &*user.known()? {
            "" => self.values("HOME").pop().unwrap_or_else(|| home.into()),
            "+" => self.scalar("PWD"),
            "-" => self.scalar("OLDPWD"),
            user if user == path::file_name(home) || Some(user) == world.var("USER").as_deref() => {
                home.into()
            }
            "root" => "/root".into(),
            user => Some(path::join(path::parent(home)?, user))
                .filter(|folder| world.entry(folder) == Entry::Folder)?
                .into(),
        })
    }

    pub(super) fn bare(&mut self, text: &Text, mode: Mode, fields: &mut Fields) -> Limited<()> {
        if mode == Mode::Bare {
            fields.push(text, false);
            return self.trace().spend(text.len());
        }
        self.text(text, mode, fields)
    }

    /// Adds the result of an expansion.
    pub(super) fn text(&mut self, text: &Text, mode: Mode, fields: &mut Fields) -> Limited<()> {
        self.trace().spend(text.len())?;
        if mode == Mode::Quoted {
            fields.push(text, true);
            return Ok(());
        }
        let before = fields.count();
        fields.push_split(text);
        self.trace().spend((fields.count() - before) * WORD_WORK)
    }

    fn part(&mut self, part: &Part, mode: Mode, fields: &mut Fields) -> Limited<()> {
        let whole = match part {
            Part::Bare(text) => return self.bare(text, mode, fields),
            Part::Quoted(text) => return self.text(text, Mode::Quoted, fields),
            Part::DoubleQuoted(Word(parts)) if parts.is_empty() => TextBuf::new(),
            Part::DoubleQuoted(Word(parts)) => {
                return parts.iter().try_for_each(|part| self.part(part, Mode::Quoted, fields));
            }
            Part::Parameter(parameter) => {
                return self.nested(|this| this.parameter(parameter, mode, fields));
            }
            Part::Substitution(body) => {
                let output = self.output(body)?.text.replace('\0', "");
                return self.text(output.trim_end_matches('\n'), mode, fields);
            }
            Part::Qualifiers(qualifiers) => {
                fields.qualify(qualifiers);
                return Ok(());
            }
            Part::Process { body, reads } => self.process(body, *reads)?,
            Part::Arithmetic(expression) => {
                let expression = self.nested(|this| this.string(expression))?;
                self.arithmetic(&expression)?
            }
            Part::OneOf(choices) => self.unknown_group(&TextBuf::join(choices, "|")),
            Part::ExtendedGlob(inner) => {
                let inner = self.nested(|this| this.string(inner))?;
                self.unknown_group(&inner)
            }
            Part::Assignment(assignment) => self.spelled(assignment)?,
            Part::Invalid(text) => {
                let origin = self.shell.origin(self.state, self.context);
                self.trace().opaque(OpaqueKind::Syntax, text, &origin)?;
                text.derived()
            }
        };
        self.text(&whole, Mode::Quoted, fields)
    }

    fn unknown_group(&self, inside: &Text) -> TextBuf {
        let unknowns = self.shell.trace.unknowns();
        unknowns.labelled(Kind::Any, &format!("({})", unknowns.show(inside)))
    }

    pub(super) fn unknown(&self, kind: Kind, label: &str) -> TextBuf {
        self.shell.trace.unknowns().labelled(kind, label)
    }

    /// Whether to take zsh's side on something that the two shells disagree on.
    pub(super) fn as_in_zsh(&mut self) -> bool {
        self.seen.forks.is_zsh |= self.shell.dialect == Dialect::Either;
        self.reading.is_zsh
    }
}
