//! Word expansion, in bash's order, as far as it can be known.

mod assign;
mod braces;
mod fields;
mod glob;
mod parameter;

use self::fields::Fields;
use super::ast::{Node, Part, RedirectKind, Word};
use super::state::State;
use crate::action::analyzer::{Analyzer, Context};
use crate::action::files::{Planned, Version};
use crate::action::flow::Stream;
use crate::action::kind::OpaqueKind;
use crate::action::limit::{Limited, Nesting, WORD_WORK};
use crate::action::unknown::{self, Hole};
use crate::path;
use crate::world::Entry;

pub struct Expander<'a, 'b> {
    analyzer: &'b mut Analyzer<'a>,
    pub state: &'b mut State,
    context: &'b Context<'a>,
    /// Whether to take the second reading of a doubtful value, such as the default in `${x:-y}`.
    pub takes_second: bool,
    pub has_second: bool,
    pub ran_commands: bool,
}

/// What becomes of a part's text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Expansions are split, and globs work.
    Bare,
    /// Bare text is split too, as in `${x:-a b}`.
    Operand,
    Quoted,
}

/// Where `~` is special.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tildes {
    AtStart,
    /// After each `:` too, as in an assignment's value.
    InValue,
    /// As in a value too, if the word starts with `name=`.
    AfterName,
}

impl<'a> Analyzer<'a> {
    pub(super) fn expander<'b>(
        &'b mut self,
        state: &'b mut State,
        context: &'b Context<'a>,
    ) -> Expander<'a, 'b> {
        Expander {
            analyzer: self,
            state,
            context,
            takes_second: false,
            has_second: false,
            ran_commands: false,
        }
    }
}

impl Nesting for Expander<'_, '_> {
    fn depth(&mut self) -> &mut usize {
        &mut self.analyzer.depth
    }
}

impl Expander<'_, '_> {
    /// The arguments that words become.
    pub fn fields(&mut self, words: &[Word]) -> Limited<Vec<String>> {
        self.split(words, Tildes::AfterName)
    }

    fn split(&mut self, words: &[Word], tildes: Tildes) -> Limited<Vec<String>> {
        let mut arguments = Vec::with_capacity(words.len());
        for word in words {
            if let Some(text) = word.bare().filter(|text| !text.contains(['*', '?', '[', '{', '~']))
            {
                self.analyzer.spend(text.len() + WORD_WORK)?;
                arguments.push(text.to_owned());
                continue;
            }
            for parts in braces::expand(word, &mut self.analyzer.work_left)? {
                let mut fields = Fields::split_on(self.separators());
                let tildes = if matches!(parts.first(), Some(braces::Piece::Kept(_))) {
                    tildes
                } else {
                    Tildes::AtStart
                };
                self.with_tildes(
                    &parts.iter().map(|part| &**part).collect::<Vec<_>>(),
                    tildes,
                    Mode::Bare,
                    &mut fields,
                )?;
                for field in fields.finish() {
                    self.analyzer.spend(WORD_WORK)?;
                    arguments.extend(self.globbed(field)?);
                }
            }
        }
        Ok(arguments)
    }

    /// A word where nothing is split or globbed.
    pub fn string(&mut self, word: &Word) -> Limited<String> {
        Ok(self.joined(word, Tildes::AtStart)?.text)
    }

    /// A word as a glob, in which quoted text is literal.
    pub fn pattern(&mut self, word: &Word) -> Limited<String> {
        Ok(self.joined(word, Tildes::AtStart)?.pattern())
    }

    fn joined(&mut self, word: &Word, tildes: Tildes) -> Limited<fields::Field> {
        let mut fields = Fields::joined();
        self.with_tildes(&word.0.iter().collect::<Vec<_>>(), tildes, Mode::Bare, &mut fields)?;
        Ok(fields.finish().pop().unwrap_or_default())
    }

    fn with_tildes(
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
            let name_end = text.split_once('=').filter(|(name, _)| {
                at == 0 && tildes == Tildes::AfterName && super::parse::is_name(name)
            });
            let name_end = name_end.map(|(name, _)| name.len() + 1);
            is_assigned |= name_end.is_some();
            let mut done = 0;
            for (tilde, _) in text.match_indices('~') {
                let starts = (at == 0 && tilde == 0)
                    || name_end == Some(tilde)
                    || (is_assigned && text[..tilde].ends_with(':'));
                let length = starts
                    .then(|| {
                        text[tilde..]
                            .find(['/', ':'])
                            .or((at + 1 == parts.len()).then(|| text.len() - tilde))
                    })
                    .flatten();
                if let Some((length, folder)) = length.and_then(|length| {
                    Some((length, self.tilde(&text[tilde + 1..tilde + length])?))
                }) {
                    self.bare(&text[done..tilde], mode, fields)?;
                    self.text(&folder, Mode::Quoted, fields)?;
                    done = tilde + length;
                }
            }
            self.bare(&text[done..], mode, fields)?;
        }
        Ok(())
    }

    fn tilde(&self, user: &str) -> Option<String> {
        let home = self.analyzer.world.home();
        Some(match user {
            "" => self.values("HOME").pop().unwrap_or_else(|| home.to_owned()),
            "+" => self.scalar("PWD"),
            "-" => self.scalar("OLDPWD"),
            _ if user == path::file_name(home)
                || Some(user) == self.analyzer.world.var("USER").as_deref() =>
            {
                home.to_owned()
            }
            "root" => "/root".to_owned(),
            _ => Some(path::join(path::parent(home)?, user))
                .filter(|folder| self.analyzer.world.entry(folder) == Entry::Folder)?,
        })
    }

    fn bare(&mut self, text: &str, mode: Mode, fields: &mut Fields) -> Limited<()> {
        if mode == Mode::Bare {
            fields.push(text, false);
            return self.analyzer.spend(text.len());
        }
        self.text(text, mode, fields)
    }

    /// Adds the result of an expansion.
    fn text(&mut self, text: &str, mode: Mode, fields: &mut Fields) -> Limited<()> {
        self.analyzer.spend(text.len())?;
        if mode == Mode::Quoted {
            fields.push(text, true);
            return Ok(());
        }
        let before = fields.count();
        fields.push_split(text);
        self.analyzer.spend((fields.count() - before) * WORD_WORK)
    }

    fn part(&mut self, part: &Part, mode: Mode, fields: &mut Fields) -> Limited<()> {
        match part {
            Part::Bare(text) => self.bare(text, mode, fields),
            Part::Quoted(text) => self.text(text, Mode::Quoted, fields),
            Part::DoubleQuoted(Word(parts)) if parts.is_empty() => {
                self.text("", Mode::Quoted, fields)
            }
            Part::DoubleQuoted(Word(parts)) => {
                parts.iter().try_for_each(|part| self.part(part, Mode::Quoted, fields))
            }
            Part::Parameter(parameter) => {
                self.nested(|this| this.parameter(parameter, mode, fields))
            }
            Part::Substitution(body) => {
                let output = self.output(body)?.text.replace('\0', "");
                self.text(output.trim_end_matches('\n'), mode, fields)
            }
            Part::Process { body, reads } => {
                let path = self.process(body, *reads)?;
                self.text(&path, Mode::Quoted, fields)
            }
            Part::Arithmetic(expression) => {
                let expression = self.nested(|this| this.string(expression))?;
                let number = self.arithmetic(&expression)?;
                self.text(&number, Mode::Quoted, fields)
            }
            Part::Alternatives(inner) => {
                let inner = self.nested(|this| this.string(inner))?;
                self.text(&Hole::Any.labelled(&format!("({inner})")), Mode::Quoted, fields)
            }
            Part::Assignment(assignment) => {
                let word = self.spelled(assignment)?;
                self.text(&word, Mode::Quoted, fields)
            }
            Part::Invalid(text) => {
                self.opaque(OpaqueKind::Syntax, text)?;
                self.text(&Hole::Any.labelled(text), mode, fields)
            }
        }
    }

    fn opaque(&mut self, kind: OpaqueKind, text: &str) -> Limited<()> {
        self.analyzer.opaque(kind, text, &self.analyzer.origin(self.state, self.context))
    }

    fn output(&mut self, body: &Node) -> Limited<Stream> {
        self.ran_commands = true;
        if let Some(file) = only_input(body) {
            let (path, origin) = (
                self.nested(|this| this.string(file))?,
                self.analyzer.origin(self.state, self.context),
            );
            return self.analyzer.input_file(&path, &origin);
        }
        // Bash turns `set -e` off inside a substitution.
        let (state, context) = (self.state.clone(), self.context.tested());
        Ok(self
            .analyzer
            .capture(|this| this.nested(|this| this.subshell(body, state, &context)))?
            .1)
    }

    /// The path that `<(…)` or `>(…)` stands for.
    fn process(&mut self, body: &Node, reads: bool) -> Limited<String> {
        let path = format!(
            "/dev/fd/{}",
            Hole::Name.output_of(self.analyzer.actions.flows.add(None), "63")
        );
        if reads {
            let context = Context {
                stdin: Some(Stream::of(Hole::Any.labelled(">(…)")).into()),
                ..self.context.clone()
            };
            let state = self.state.clone();
            self.analyzer
                .nested(|this| this.branch(|this| this.subshell(body, state, &context)))?;
        } else {
            let output = self.output(body)?;
            unknown::nodes(&path)
                .for_each(|node| self.analyzer.actions.flows.relay(node, output.sources()));
            self.analyzer.files.plan(
                path.clone(),
                Planned::File(vec![Version { base: None, added: output.into() }]),
            );
        }
        Ok(path)
    }
}

/// The file in `$(< file)`.
fn only_input(body: &Node) -> Option<&Word> {
    let Node::List(commands) = body else { return None };
    let [Node::Redirected(command, redirects)] = &commands[..] else { return None };
    match (&**command, &redirects[..]) {
        (Node::Simple { assignments, words }, [redirect])
            if assignments.is_empty() && words.is_empty() =>
        {
            if let RedirectKind::Read(file) = &redirect.kind { Some(file) } else { None }
        }
        _ => None,
    }
}
