//! Bash's grammar, with zsh's everyday forms where bash would refuse them. ARCHITECTURE.md says why
//! it is not a library's.

pub mod ast;
mod compound;
mod cursor;
mod escape;
mod parameter;
mod recover;
mod redirect;
mod word;
mod zsh;

use std::collections::HashSet;

use self::ast::{Assigned, Assignment, Part, Redirect, Statement, Word};
pub use self::escape::ansi_c;
pub use self::word::is_name;
use crate::value::Text;

const DECLARERS: [&str; 8] =
    ["declare", "export", "local", "readonly", "typeset", "alias", "let", "eval"];
const CLOSERS: [&str; 8] = ["then", "elif", "else", "fi", "do", "done", "esac", "}"];

/// Guesses and recovery may read the text this many times over.
const MAX_PASSES: usize = 32;

/// Why code can't be parsed at all. Bad syntax is no such cause: it becomes a part of the tree.
#[derive(Debug, Clone, Copy)]
pub enum TooComplex {
    Deep,
    Ambiguous,
}

enum Error {
    Syntax,
    Fatal(TooComplex),
}

impl From<TooComplex> for Error {
    fn from(cause: TooComplex) -> Self {
        Self::Fatal(cause)
    }
}

type Parsed<T> = Result<T, Error>;

/// Parses a script that may nest `levels` deep.
pub fn script(source: &Text, levels: usize, first_line: u32) -> Result<Statement, TooComplex> {
    Parser::new(source.marked(), levels, first_line).script()
}

/// Parses text in which only expansions are special, as in a here-document.
pub fn text(source: &Text, levels: usize) -> Result<Word, TooComplex> {
    Parser::new(source.marked(), levels, 1).here_text()
}

struct Parser<'a> {
    /// In its marked form.
    source: &'a str,
    at: usize,
    levels_left: usize,
    /// How many more bytes may be read again.
    rereads_left: usize,
    /// An offset, and the line that it is on.
    counted: (usize, u32),
    /// The word that ends the commands of the zsh construct being read, wherever it stands.
    zsh_closer: Option<&'static str>,
    in_substitution: bool,
    /// Whether an earlier line may have turned on extended globs.
    extglob: bool,
    here_documents: Vec<redirect::Pending>,
    /// Where a guess has already failed. Trying again at each level would take exponential time.
    dead_ends: HashSet<usize, foldhash::fast::FixedState>,
}

fn is_delimiter(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'<' | b'>' | b'(' | b')')
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, levels_left: usize, first_line: u32) -> Self {
        let (here_documents, dead_ends) = Default::default();
        Self {
            source,
            at: 0,
            levels_left,
            rereads_left: (source.len() + 64) * MAX_PASSES,
            counted: (0, first_line),
            zsh_closer: None,
            in_substitution: false,
            extglob: false,
            here_documents,
            dead_ends,
        }
    }

    /// A parser for text that is found at this place.
    fn inner<'s>(&mut self, source: &'s str) -> Parser<'s> {
        Parser::new(source, self.levels_left, self.line_number())
    }

    fn script(&mut self) -> Result<Statement, TooComplex> {
        let mut lines = Vec::new();
        loop {
            let start = self.at;
            match self.line() {
                Ok(Some(commands)) => lines.extend(commands),
                Ok(None) => break,
                Err(Error::Syntax) => {
                    lines.push(Statement::Invalid(
                        Text::from_marked(&self.source[start..]).trim().into(),
                    ));
                    lines.extend(self.recover(start)?);
                    break;
                }
                Err(Error::Fatal(cause)) => return Err(cause),
            }
            self.extglob |= self.source[start..self.at].contains("extglob");
        }
        Ok(Statement::List(lines))
    }

    fn line(&mut self) -> Parsed<Option<Vec<Statement>>> {
        self.skip_lines()?;
        if self.peek().is_none() {
            return Ok(None);
        }
        let mut commands = Vec::new();
        loop {
            let (command, is_closed) = self.terminated()?;
            commands.push(command);
            self.skip_blanks();
            if self.newline()? || self.peek().is_none() {
                return Ok(Some(commands));
            } else if !is_closed {
                return Err(Error::Syntax);
            }
        }
    }

    /// Commands up to a closing word or bracket. There may be none.
    fn list(&mut self) -> Parsed<Vec<Statement>> {
        let mut commands = Vec::new();
        loop {
            self.skip_lines()?;
            if matches!(self.peek(), None | Some(b')' | b';'))
                || CLOSERS.iter().any(|word| self.at_keyword(word))
                || self.at_zsh_closer()
            {
                return Ok(commands);
            }
            let (command, is_closed) = self.terminated()?;
            commands.push(command);
            if !is_closed && self.peek() != Some(b'\n') {
                return Ok(commands);
            }
        }
    }

    fn and_or(&mut self) -> Parsed<Statement> {
        let (first, mut rest) = (self.pipeline()?, Vec::new());
        while let Some(operator) = ["&&", "||"].into_iter().find(|operator| self.eat(operator)) {
            self.skip_lines()?;
            rest.push((operator == "&&", self.pipeline()?));
        }
        Ok(if rest.is_empty() { first } else { Statement::AndOr(first.into(), rest) })
    }

    /// An and-or list, and whether `;` or `&` closed it.
    fn terminated(&mut self) -> Parsed<(Statement, bool)> {
        let command = self.and_or()?;
        if self.eat("&|") || self.eat("&") {
            return Ok((Statement::Background(command.into()), true));
        }
        let is_closed = !self.sees(";;") && !self.sees(";&") && self.eat(";");
        Ok((command, is_closed))
    }

    fn pipeline(&mut self) -> Parsed<Statement> {
        let (mut is_negated, mut has_prefix) = (false, false);
        loop {
            self.skip_blanks();
            if self.eat_keyword("!") {
                is_negated = !is_negated;
            } else if !self.eat_time() {
                break;
            }
            has_prefix = true;
        }
        if has_prefix && matches!(self.peek(), None | Some(b'\n' | b';' | b')')) {
            return Ok(Statement::Test(Vec::new()));
        }
        let mut commands = vec![self.command()?];
        while !self.sees("||") && self.eat("|") {
            self.eat("&");
            self.skip_lines()?;
            commands.push(self.command()?);
        }
        let pipeline =
            if commands.len() == 1 { commands.remove(0) } else { Statement::Pipeline(commands) };
        Ok(if is_negated { Statement::Not(pipeline.into()) } else { pipeline })
    }

    /// Leaves `time` with other options to be read as the program of that name, as sh would.
    fn eat_time(&mut self) -> bool {
        let start = self.at;
        if self.eat_keyword("time") {
            for option in ["-p", "--"] {
                self.eat_keyword(option);
            }
            if self.peek() != Some(b'-') {
                return true;
            }
        }
        self.at = start;
        false
    }

    fn command(&mut self) -> Parsed<Statement> {
        let mut redirects = Vec::new();
        let command = match self.compound()? {
            Some(compound) => {
                self.skip_blanks();
                while let Some(redirect) = self.redirect()? {
                    redirects.push(redirect);
                    self.skip_blanks();
                }
                compound
            }
            None if CLOSERS.iter().any(|word| self.at_keyword(word)) => return Err(Error::Syntax),
            None => self.simple(&mut redirects)?,
        };
        Ok(if redirects.is_empty() {
            command
        } else {
            Statement::Redirected(command.into(), redirects)
        })
    }

    fn simple(&mut self, redirects: &mut Vec<Redirect>) -> Parsed<Statement> {
        let (mut assignments, mut words) = (Vec::new(), Vec::<Word>::new());
        let line = self.line_number();
        loop {
            self.skip_blanks();
            if self.zsh_closer == Some("}") && self.at_zsh_closer() {
                break;
            }
            let declares =
                words.first().and_then(Word::bare).is_some_and(|name| name.is_any_of(&DECLARERS));
            if let Some(redirect) = self.redirect()? {
                redirects.push(redirect);
            } else if let Some(assignment) =
                (words.is_empty() || declares).then(|| self.assignment()).transpose()?.flatten()
            {
                match declares {
                    true => words.push(Word(vec![Part::Assignment(assignment.into())])),
                    false => assignments.push(assignment),
                }
            } else if let Some(word) = self.word()? {
                words.push(word);
            } else {
                break;
            }
        }
        match &words[..] {
            [name] if assignments.is_empty() && self.empty_brackets()? => self.function(name),
            [] if assignments.is_empty() && redirects.is_empty() => Err(Error::Syntax),
            _ => Ok(Statement::Simple { assignments, words, line }),
        }
    }

    fn assignment(&mut self) -> Parsed<Option<Assignment>> {
        let head = self.attempt(|parser| {
            let name = parser.name();
            if !is_name(&name) {
                return Ok(None);
            }
            let index = if parser.eat("[") { Some(parser.bracketed(b'[', b']')?) } else { None };
            let appends = parser.eat("+");
            Ok(parser.eat("=").then_some((name, index, appends)))
        })?;
        let Some((name, index, appends)) = head else { return Ok(None) };
        let value = match self.eat("(") {
            true => Assigned::Array(self.elements()?),
            false => Assigned::Scalar(self.word()?.unwrap_or_default()),
        };
        Ok(Some(Assignment { name, index, appends, value }))
    }

    fn elements(&mut self) -> Parsed<Vec<Word>> {
        let mut elements = Vec::new();
        loop {
            self.skip_lines()?;
            match self.word()? {
                Some(element) => elements.push(element),
                None => return self.expect(")").map(|()| elements),
            }
        }
    }
}
