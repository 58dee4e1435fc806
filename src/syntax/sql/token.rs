//! Splits SQL into statements of tokens, as one dialect would.

use crate::words::sql::LINE_COMMANDS;

/// Bounds the memory that one statement takes. A longer one is read in pieces.
const MAX_TOKENS: usize = 1 << 18;
/// The longest that a dollar quote's tag, or a delimiter, may be.
const MAX_MARKER_BYTES: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Comments nest, and only `E'…'` has backslash escapes.
    Postgres,
    /// Strings have backslash escapes, `#` starts a comment, and `/*! … */` is code.
    MySql,
    /// As SQL Server too: `[…]` is a name.
    Sqlite,
}

impl Dialect {
    pub const ALL: [Self; 3] = [Self::Postgres, Self::MySql, Self::Sqlite];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// A keyword, a bare name, a number, or a part that can't be known.
    Word(&'a str),
    /// What is between the quotes of a name.
    Name(&'a str),
    /// What is between the quotes of a string, escapes and all.
    Text(&'a str),
    /// What is between dollar quotes.
    Body(&'a str),
    /// A client's own command, such as `\dt` or `.tables`.
    Client(&'a str),
    /// A parenthesis, and how many of the tokens after it are inside.
    Group(usize),
    Symbol(u8),
}

impl Token<'_> {
    /// Whether it is one of these keywords.
    pub fn is(self, keywords: &[&str]) -> bool {
        matches!(self, Self::Word(word) if keywords.iter().any(|known| known.eq_ignore_ascii_case(word)))
    }
}

/// The tokens that are outside parentheses, with their places.
pub fn outer<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = (usize, Token<'a>)> + 't {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (at, token) = (next, *tokens.get(next)?);
        next += if let Token::Group(length) = token { length + 1 } else { 1 };
        Some((at, token))
    })
}

/// The place of the first of these keywords that is outside parentheses.
pub fn find(tokens: &[Token<'_>], keywords: &[&str]) -> Option<usize> {
    outer(tokens).find(|(_, token)| token.is(keywords)).map(|(at, _)| at)
}

pub fn is_at(tokens: &[Token<'_>], at: usize, keywords: &[&str]) -> bool {
    tokens.get(at).is_some_and(|token| token.is(keywords))
}

pub struct Statement<'a> {
    pub tokens: Vec<Token<'a>>,
    /// It is a later piece of a very long statement.
    pub is_continued: bool,
    /// The text ends inside one of its quotes.
    pub is_unclosed: bool,
    /// psql's `\gexec` follows, which runs each value that it selects.
    pub is_executed: bool,
}

pub struct Lexer<'a> {
    rest: &'a str,
    dialect: Dialect,
    /// What MySQL's `DELIMITER` has set to end statements, besides `;`.
    delimiter: Option<&'a str>,
    follows_space: bool,
    is_cut: bool,
    is_unclosed: bool,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Statement<'a>;

    fn next(&mut self) -> Option<Statement<'a>> {
        let (mut tokens, mut open) = (Vec::new(), Vec::new());
        let is_continued = std::mem::take(&mut self.is_cut);
        let close = |tokens: &mut Vec<Token<'a>>, at: usize| {
            tokens[at] = Token::Group(tokens.len() - at - 1);
        };
        while let Some(token) = self.token(tokens.is_empty() && !is_continued) {
            match token {
                Token::Symbol(b';') if tokens.is_empty() => {}
                Token::Symbol(b';') => break,
                Token::Symbol(b')') => open.pop().into_iter().for_each(|at| close(&mut tokens, at)),
                Token::Symbol(b'(') => {
                    open.push(tokens.len());
                    tokens.push(token);
                }
                _ => tokens.push(token),
            }
            self.is_cut = tokens.len() >= MAX_TOKENS && token == Token::Symbol(b',')
                || tokens.len() >= 2 * MAX_TOKENS;
            if self.is_cut || matches!(tokens[..], [Token::Client(_)]) {
                break;
            }
        }
        open.into_iter().for_each(|at| close(&mut tokens, at));
        let (is_unclosed, is_executed) = (self.is_unclosed, self.rest.starts_with("\\gexec"));
        (!tokens.is_empty()).then_some(Statement { tokens, is_continued, is_unclosed, is_executed })
    }
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Self {
        Self {
            rest: text,
            dialect,
            delimiter: None,
            follows_space: true,
            is_cut: false,
            is_unclosed: false,
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn line(&mut self) -> &'a str {
        self.take(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()))
    }

    fn token(&mut self, is_first: bool) -> Option<Token<'a>> {
        self.skip_blanks(is_first);
        self.follows_space = false;
        if let Some(delimiter) = self.delimiter.filter(|end| self.rest.starts_with(end)) {
            self.take(delimiter.len());
            return Some(Token::Symbol(b';'));
        }
        let escapes = self.dialect == Dialect::MySql;
        Some(match *self.rest.as_bytes() {
            [] => return None,
            [b'\'', ..] => Token::Text(self.quoted(1, b'\'', escapes)),
            [b'e' | b'E', b'\'', ..] => Token::Text(self.quoted(2, b'\'', true)),
            [b'n' | b'N', b'\'', ..] => Token::Text(self.quoted(2, b'\'', escapes)),
            [b'"', ..] => Token::Name(self.quoted(1, b'"', escapes)),
            [b'`', ..] => Token::Name(self.quoted(1, b'`', false)),
            [b'[', ..] if self.dialect == Dialect::Sqlite => {
                Token::Name(self.quoted(1, b']', false))
            }
            [b'\\', next, ..] if is_first && next != b'\\' => self.client_command(),
            [b'.' | b':' | b'!', b'a'..=b'z', ..] if is_first => Token::Client(self.line()),
            // A client's command also ends the statement before it.
            [b'\\', b'a'..=b'z' | b'G' | b'!', ..] => Token::Symbol(b';'),
            [b'$', ..] => self.dollar_quoted().unwrap_or_else(|| self.word(is_first)),
            [first, ..] if is_in_word(first) => self.word(is_first),
            [symbol, ..] => {
                self.take(1);
                Token::Symbol(symbol)
            }
        })
    }

    fn skip_blanks(&mut self, is_first: bool) {
        let is_mysql = self.dialect == Dialect::MySql;
        loop {
            let trimmed =
                self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
            self.follows_space |= trimmed.len() < self.rest.len();
            self.rest = trimmed;
            match *self.rest.as_bytes() {
                // MySQL reads `1--1` as a subtraction.
                [b'-', b'-', b'!'..=b'~', ..] if is_mysql && !self.follows_space && !is_first => {
                    return;
                }
                [b'-', b'-', ..] => self.line(),
                [b'#', b'>' | b'-', ..] if !is_first => return,
                [b'#', ..] if is_mysql || is_first => self.line(),
                [b'/', b'*', b'!', ..] | [b'/', b'*', b'M', b'!', ..] if is_mysql => {
                    let code = self.rest.trim_start_matches(['/', '*', 'M']);
                    self.rest = code[1..].trim_start_matches(|c: char| c.is_ascii_digit());
                    continue;
                }
                [b'*', b'/', ..] if is_mysql => self.take(2),
                // Cassandra's and Snowflake's comment. Elsewhere, no statement starts so.
                [b'/', b'/', ..] if is_first || self.dialect == Dialect::Sqlite => self.line(),
                [b'/', b'*', ..] => self.block_comment(),
                _ => return,
            };
        }
    }

    fn block_comment(&mut self) -> &'a str {
        let (bytes, mut depth, mut at) = (self.rest.as_bytes(), 1, 2);
        while depth > 0 && at < bytes.len() {
            (depth, at) = match bytes[at..] {
                [b'*', b'/', ..] => (depth - 1, at + 2),
                [b'/', b'*', ..] if self.dialect == Dialect::Postgres => (depth + 1, at + 2),
                _ => (depth, at + 1),
            };
        }
        self.take(at)
    }

    /// Takes a quoted token, whose content starts at `start`. A doubled quote stands for itself.
    fn quoted(&mut self, start: usize, quote: u8, escapes: bool) -> &'a str {
        let (bytes, mut at) = (self.rest.as_bytes(), start);
        while let Some(&byte) = bytes.get(at) {
            match byte == quote {
                true if bytes.get(at + 1) != Some(&quote) => return &self.take(at + 1)[start..at],
                true => at += 2,
                false => at += if escapes && byte == b'\\' { 2 } else { 1 },
            }
        }
        self.is_unclosed = true;
        &self.take(bytes.len())[start..]
    }

    fn dollar_quoted(&mut self) -> Option<Token<'a>> {
        let mut tag = self.rest.bytes().skip(1).take(MAX_MARKER_BYTES);
        let length = tag.position(|byte| !byte.is_ascii_alphanumeric() && byte != b'_')? + 2;
        let marker = self.rest.get(..length).filter(|marker| marker.ends_with('$'))?;
        let inside = &self.rest[length..];
        self.is_unclosed |= !inside.contains(marker);
        let (body, rest) = inside.split_once(marker).unwrap_or((inside, ""));
        self.rest = rest;
        Some(Token::Body(body))
    }

    /// psql's run to the end of the line or to the next backslash. MySQL's `\G` is all there is of it.
    fn client_command(&mut self) -> Token<'a> {
        let end = self.rest[1..].find(['\n', '\\', ';']).map_or(self.rest.len(), |at| at + 1);
        let is_bare = self.rest.starts_with("\\G") || self.rest.starts_with("\\g ");
        let command = self.take(if is_bare && self.dialect == Dialect::MySql { 2 } else { end });
        self.rest = self.rest.strip_prefix("\\\\").unwrap_or(self.rest);
        Token::Client(command)
    }

    fn word(&mut self, is_first: bool) -> Token<'a> {
        let bytes = self.rest.as_bytes();
        let is_delimiter =
            |at: usize| self.delimiter.is_some_and(|end| bytes[at..].starts_with(end.as_bytes()));
        let end = (1..bytes.len()).find(|at| !is_in_word(bytes[*at]) || is_delimiter(*at));
        let word = Token::Word(self.take(end.unwrap_or(bytes.len())));
        if is_first && word.is(&["delimiter"]) {
            self.rest = self.rest.trim_start();
            let delimiter =
                self.take(self.rest.find(char::is_whitespace).unwrap_or(self.rest.len()));
            self.delimiter =
                Some(delimiter).filter(|end| (1..MAX_MARKER_BYTES).contains(&end.len()));
            return Token::Symbol(b';');
        }
        // SQL*Plus's own commands end with their line.
        if is_first && word.is(LINE_COMMANDS) && self.dialect == Dialect::Sqlite {
            let end = self.rest.find(['\n', ';']).unwrap_or(self.rest.len());
            self.take(end);
            return Token::Symbol(b';');
        }
        // SQL Server's clients end a batch at `GO`, alone on its line.
        let ends_line = || self.rest.is_empty() || self.rest.starts_with(['\n', '\r']);
        if word.is(&["go"]) && ends_line() && self.dialect == Dialect::Sqlite {
            return Token::Symbol(b';');
        }
        word
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'@') || !byte.is_ascii()
}
