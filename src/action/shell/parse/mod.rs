//! Bash's grammar: one pass, with a bound on depth. ARCHITECTURE.md says why it is not a library's.

mod compound;
mod cursor;
mod parameter;
mod redirect;
mod word;

use std::collections::HashSet;

pub use self::word::{ansi_c, is_name};
use super::ast::{Assigned, Assignment, Node, Part, Redirect, Word};
use crate::action::limit::Limit;

const DECLARERS: [&str; 8] =
    ["declare", "export", "local", "readonly", "typeset", "alias", "let", "eval"];
const CLOSERS: [&str; 8] = ["then", "elif", "else", "fi", "do", "done", "esac", "}"];

enum Error {
    Syntax,
    TooDeep,
}

type Parsed<T> = Result<T, Error>;

/// Parses a script that starts `depth` levels deep. Bash runs the lines before a syntax error, so
/// those are kept, and the rest becomes [`Node::Invalid`].
pub fn script(source: &str, depth: usize) -> Result<Node, Limit> {
    Parser::new(source, depth).script().map_err(|_| Limit::Depth)
}

/// Parses text in which only expansions are special, as in a here-document.
pub fn text(source: &str, depth: usize) -> Result<Word, Limit> {
    Parser::new(source, depth).here_text().map_err(|_| Limit::Depth)
}

struct Parser<'a> {
    source: &'a str,
    at: usize,
    depth: usize,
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
    fn new(source: &'a str, depth: usize) -> Self {
        let (here_documents, dead_ends) = Default::default();
        Self {
            source,
            at: 0,
            depth,
            in_substitution: false,
            extglob: false,
            here_documents,
            dead_ends,
        }
    }

    fn script(&mut self) -> Parsed<Node> {
        let mut lines = Vec::new();
        loop {
            let start = self.at;
            match self.line() {
                Ok(Some(commands)) => lines.extend(commands),
                Ok(None) => break,
                Err(Error::Syntax) => {
                    lines.push(Node::Invalid(self.source[start..].trim().to_owned()));
                    break;
                }
                Err(error) => return Err(error),
            }
            self.extglob |= self.source[start..self.at].contains("extglob");
        }
        Ok(Node::List(lines))
    }

    fn line(&mut self) -> Parsed<Option<Vec<Node>>> {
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
    fn list(&mut self) -> Parsed<Vec<Node>> {
        let mut commands = Vec::new();
        loop {
            self.skip_lines()?;
            if matches!(self.peek(), None | Some(b')' | b';'))
                || CLOSERS.iter().any(|word| self.at_keyword(word))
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

    /// An and-or list, and whether `;` or `&` closed it.
    fn terminated(&mut self) -> Parsed<(Node, bool)> {
        let (first, mut rest) = (self.pipeline()?, Vec::new());
        while let Some(operator) = ["&&", "||"].into_iter().find(|operator| self.eat(operator)) {
            self.skip_lines()?;
            rest.push((operator == "&&", self.pipeline()?));
        }
        let command = if rest.is_empty() { first } else { Node::AndOr(first.into(), rest) };
        if self.eat("&") {
            return Ok((Node::Background(command.into()), true));
        }
        let is_closed = !self.sees(";;") && !self.sees(";&") && self.eat(";");
        Ok((command, is_closed))
    }

    fn pipeline(&mut self) -> Parsed<Node> {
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
            return Ok(Node::Test(Vec::new()));
        }
        let mut commands = vec![self.command()?];
        while !self.sees("||") && self.eat("|") {
            self.eat("&");
            self.skip_lines()?;
            commands.push(self.command()?);
        }
        let pipeline =
            if commands.len() == 1 { commands.remove(0) } else { Node::Pipeline(commands) };
        Ok(if is_negated { Node::Not(pipeline.into()) } else { pipeline })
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

    fn command(&mut self) -> Parsed<Node> {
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
        Ok(if redirects.is_empty() { command } else { Node::Redirected(command.into(), redirects) })
    }

    fn simple(&mut self, redirects: &mut Vec<Redirect>) -> Parsed<Node> {
        let (mut assignments, mut words) = (Vec::new(), Vec::<Word>::new());
        loop {
            self.skip_blanks();
            let declares =
                words.first().and_then(Word::bare).is_some_and(|name| DECLARERS.contains(&name));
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
            _ => Ok(Node::Simple { assignments, words }),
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
