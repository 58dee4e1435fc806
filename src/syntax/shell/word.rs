//! Words: quotes, escapes and substitutions.

use super::ast::{Part, Statement, Word};
use super::{Error, Parsed, Parser, TooComplex, ansi_c, is_delimiter};
use crate::value::Text;

/// What quotes and backslashes mean in a stretch of text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    None,
    Double,
    HereDocument,
    /// Arithmetic, and `"${x:-…}"`: single quotes hide a closing bracket, but not a substitution.
    Weak,
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

impl Word {
    fn push_text(&mut self, marked: &str, is_quoted: bool) {
        let text = Text::from_marked(marked);
        match (self.0.last_mut(), is_quoted) {
            (Some(Part::Bare(last)), false) | (Some(Part::Quoted(last)), true) => last.push(text),
            (_, false) => self.0.push(Part::Bare(text.to_owned())),
            (_, true) => self.0.push(Part::Quoted(text.to_owned())),
        }
    }
}

impl Parser<'_> {
    /// Letters, digits and underscores.
    pub(super) fn name(&mut self) -> String {
        let mut name = String::new();
        while let Some(byte) =
            self.peek().filter(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
        {
            name.push(char::from(byte));
            self.at += 1;
        }
        name
    }

    pub(super) fn word(&mut self) -> Parsed<Option<Word>> {
        let mut word = Word::default();
        if self.eat("=(") {
            word.0.push(Part::Process { body: self.substitution()?.into(), reads: false });
        }
        loop {
            self.parts(&mut word, Quoting::None, is_delimiter)?;
            let reads = self.sees(">");
            if self.eat("<(") || self.eat(">(") {
                word.0.push(Part::Process { body: self.substitution()?.into(), reads });
            } else if let Some(group) = self.glob_group(&mut word)? {
                word.0.push(group);
            } else {
                return Ok(Some(word).filter(|word| !word.0.is_empty()));
            }
        }
    }

    /// Bash expands a here-document only when it runs, so an error in one spoils nothing else.
    pub(super) fn here_text(&mut self) -> Result<Word, TooComplex> {
        let mut word = Word::default();
        match self.parts(&mut word, Quoting::HereDocument, |_| false) {
            Ok(()) => {}
            Err(Error::Syntax) => word.0.push(Part::Invalid(Text::from_marked(self.source).into())),
            Err(Error::Fatal(cause)) => return Err(cause),
        }
        Ok(word)
    }

    /// Text up to and including the bracket that closes one already read.
    pub(super) fn bracketed(&mut self, open: u8, close: u8) -> Parsed<Word> {
        let (mut word, mut depth) = (Word::default(), 1);
        loop {
            self.nested(|parser| {
                parser.parts(&mut word, Quoting::Weak, |byte| byte == open || byte == close)
            })?;
            let bracket = self.peek().ok_or(Error::Syntax)?;
            self.at += 1;
            depth += if bracket == open { 1 } else { -1 };
            if depth == 0 {
                return Ok(word);
            }
            word.push_text(&self.source[self.at - 1..self.at], true);
        }
    }

    /// Reads up to the end of the text, or to an unquoted byte that `stops`.
    pub(super) fn parts(
        &mut self,
        word: &mut Word,
        quoting: Quoting,
        stops: impl Fn(u8) -> bool,
    ) -> Parsed<()> {
        let has_quotes = matches!(quoting, Quoting::None | Quoting::Weak);
        while let Some(byte) = self.peek().filter(|byte| !stops(*byte)) {
            match byte {
                b'\\' => self.escape(word, quoting),
                b'`' => word.0.push(self.backticks(quoting)?),
                b'$' if has_quotes && self.eat("$'") => {
                    let text = ansi_c(Text::from_marked(self.until(b'\'', true)?));
                    // Bash keeps strings as C does.
                    word.push_text(text.before('\0').marked(), true);
                }
                b'"' | b'$' if has_quotes && (self.eat("\"") || self.eat("$\"")) => {
                    word.0.push(self.double_quoted()?)
                }
                b'$' => match self.dollar(quoting)? {
                    Some(part) => word.0.push(part),
                    None => word.push_text("$", quoting != Quoting::None),
                },
                b'\'' if has_quotes => {
                    self.at += 1;
                    let start = self.at - 1;
                    let text = self.until(b'\'', false)?;
                    match quoting {
                        Quoting::Weak => {
                            let quoted = &self.source[start..self.at];
                            word.0.extend(self.inner(quoted).here_text()?.0);
                        }
                        _ => word.push_text(text, true),
                    }
                }
                _ => {
                    let is_special =
                        |byte| stops(byte) || matches!(byte, b'\\' | b'`' | b'$' | b'"' | b'\'');
                    let length = self
                        .rest()
                        .bytes()
                        .skip(1)
                        .position(is_special)
                        .map_or(self.rest().len(), |at| at + 1);
                    word.push_text(&self.rest()[..length], quoting != Quoting::None);
                    self.at += length;
                }
            }
        }
        Ok(())
    }

    fn escape(&mut self, word: &mut Word, quoting: Quoting) {
        self.at += 1;
        let next = &self.rest()[..self.rest().chars().next().map_or(0, char::len_utf8)];
        let escapes = match quoting {
            Quoting::None => !next.is_empty(),
            Quoting::Double => ["$", "`", "\\", "\""].contains(&next),
            Quoting::Weak => ["$", "`", "\\", "\"", "}"].contains(&next),
            Quoting::HereDocument => ["$", "`", "\\"].contains(&next),
        };
        word.push_text(if escapes { "" } else { "\\" }, true);
        word.push_text(next, true);
        self.at += next.len();
    }

    pub(super) fn double_quoted(&mut self) -> Parsed<Part> {
        let mut inner = Word::default();
        self.parts(&mut inner, Quoting::Double, |byte| byte == b'"')?;
        self.expect("\"").map(|()| Part::DoubleQuoted(inner))
    }

    fn backticks(&mut self, quoting: Quoting) -> Parsed<Part> {
        self.at += 1;
        let (mut code, mut chars) = (String::new(), self.until(b'`', true)?.chars().peekable());
        while let Some(c) = chars.next() {
            let is_escaped = |next: &char| {
                c == '\\'
                    && (matches!(next, '$' | '`' | '\\')
                        || (*next == '"' && quoting == Quoting::Double))
            };
            code.push(chars.next_if(is_escaped).unwrap_or(c));
        }
        self.nested(|parser| Ok(Part::Substitution(parser.inner(&code).script()?.into())))
    }

    /// The commands in `$(…)`, after its opening bracket.
    pub(super) fn substitution(&mut self) -> Parsed<Statement> {
        let mut outer = std::mem::take(&mut self.here_documents);
        let was_inside = std::mem::replace(&mut self.in_substitution, true);
        let closer = self.zsh_closer.take();
        let commands = self.nested(Self::list);
        self.zsh_closer = closer;
        self.in_substitution = was_inside;
        outer.append(&mut self.here_documents);
        self.here_documents = outer;
        let commands = commands?;
        self.expect(")").map(|()| Statement::List(commands))
    }
}

impl<'a> Parser<'a> {
    /// The raw text before a closing quote, which is passed too.
    fn until(&mut self, quote: u8, has_escapes: bool) -> Parsed<&'a str> {
        let (rest, mut is_escaped) = (self.rest(), false);
        let closes = |byte| {
            let found = byte == quote && !is_escaped;
            is_escaped = has_escapes && byte == b'\\' && !is_escaped;
            found
        };
        let length = rest.bytes().position(closes).ok_or(Error::Syntax)?;
        self.at += length + 1;
        Ok(&rest[..length])
    }
}
