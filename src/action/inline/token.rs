//! Splits code into a tree of tokens, so that strings and comments are never taken for code.

use std::rc::Rc;

use crate::action::language::cursor::{Cursor, is_name_part};
use crate::action::limit::{Limit, Limited, MAX_DEPTH};
use crate::action::program::spec::Language;
use crate::action::unknown;

pub type Tokens = Rc<[Token]>;

#[derive(Debug, Clone)]
pub enum Token {
    Word(Rc<str>),
    Text(Rc<[Piece]>),
    /// Text in backticks, which a shell runs.
    Command(Rc<[Piece]>),
    Sign(&'static str),
    /// What is between brackets, by the opening one. An indented block's is [`BLOCK`].
    Group(char, Tokens),
    /// A line break, and the indentation after it.
    Line(usize),
}

pub const BLOCK: char = '\t';

#[derive(Debug, Clone)]
pub enum Piece {
    Literal(Rc<str>),
    Code(Tokens),
}

/// Longer ones first. Any other character is the sign `!`.
const SIGNS: [&str; 34] = [
    "===", "!==", "...", "==", "!=", "<=", ">=", "=>", "->", "::", ":=", "+=", ".=", "=~", "&&",
    "||", "??", "?.", "**", "<<", "=", "+", "-", "*", "/", "%", ".", ",", ";", ":", "?", "|", "<",
    ">",
];
/// After these words, as after a sign, a slash starts a regex.
const BEFORE_REGEX: [&str; 14] = [
    "return", "typeof", "case", "if", "unless", "while", "when", "and", "or", "not", "split",
    "grep", "print", "puts",
];

impl Token {
    pub fn is(&self, text: &str) -> bool {
        match self {
            Self::Word(word) => **word == *text,
            Self::Sign(sign) => *sign == text,
            _ => false,
        }
    }

    pub fn literal(text: &str) -> Self {
        Self::Text([Piece::Literal(text.into())].into())
    }
}

pub struct Lexer<'c> {
    pub at: Cursor<'c>,
    pub language: Language,
    has_slash_comments: bool,
    /// No regex ends before this much text is left, so none need be looked for again.
    no_regex_until: usize,
    /// Where code goes on after the here-documents that this line opened.
    pub after_documents: Option<&'c str>,
}

pub fn tokens(at: Cursor<'_>, language: Language, has_slash_comments: bool) -> Limited<Tokens> {
    let mut lexer = Lexer {
        at,
        language,
        has_slash_comments,
        no_regex_until: usize::MAX,
        after_documents: None,
    };
    lexer.skip_prose();
    let tokens = lexer.until(None)?;
    if language == Language::Python { indented(&tokens) } else { Ok(tokens) }
}

pub fn closer(opener: char) -> char {
    match opener {
        '(' => ')',
        '[' => ']',
        '{' => '}',
        '<' => '>',
        same => same,
    }
}

impl Lexer<'_> {
    pub fn until(&mut self, end: Option<char>) -> Limited<Tokens> {
        self.at.descend()?;
        let mut tokens = Vec::new();
        let joins_lines = end.is_some() && (self.language == Language::Python || end != Some('}'));
        while let Some(next) = self.at.peek() {
            if Some(next) == end {
                self.at.take();
                break;
            }
            if self.at.eat("\n") {
                self.at.rest = self.after_documents.take().unwrap_or(self.at.rest);
                self.skip_prose();
                let indent = self.at.take_while(|c| c == ' ' || c == '\t').len();
                if !joins_lines && self.language != Language::Perl {
                    tokens.pop_if(|last| matches!(last, Token::Line(_)));
                    tokens.push(Token::Line(indent));
                }
            } else if next.is_whitespace() {
                self.at.take();
            } else if !self.skip_comment() {
                tokens.push(self.token(next, tokens.last())?);
            }
        }
        self.at.ascend();
        Ok(tokens.into())
    }

    /// At the start of a line, Ruby and Perl may have documentation or data.
    fn skip_prose(&mut self) {
        let end = match self.language {
            Language::Ruby => "\n=end",
            Language::Perl => "\n=cut",
            _ => return,
        };
        if self.at.eat("__END__\n") || self.at.eat("__DATA__\n") {
            self.at.rest = "";
        } else if ["=begin", "=pod", "=head", "=item", "=over", "=for", "=encoding"]
            .iter()
            .any(|start| self.at.eat(start))
        {
            self.at.take_until(end);
        }
    }

    fn skip_comment(&mut self) -> bool {
        let has_hash_comments = self.language != Language::Javascript;
        if (self.has_slash_comments && self.at.eat("//")) || (has_hash_comments && self.at.eat("#"))
        {
            self.at.take_while(|c| c != '\n');
        } else if self.has_slash_comments && self.at.eat("/*") {
            self.at.take_until("*/");
        } else {
            return self.at.eat("\\\n") || self.at.eat("\\\r\n");
        }
        true
    }

    fn token(&mut self, next: char, last: Option<&Token>) -> Limited<Token> {
        let expects_value = match last {
            Some(Token::Word(word)) => BEFORE_REGEX.contains(&&**word),
            Some(Token::Sign(_) | Token::Line(_)) | None => true,
            _ => false,
        };
        if let Some(token) = self.quoted(last, expects_value)? {
            return Ok(token);
        }
        let has_sigils = self.language != Language::Python;
        Ok(match next {
            '(' | '[' | '{' => {
                self.at.take();
                Token::Group(next, self.until(Some(closer(next)))?)
            }
            _ if unknown::is_hole(next) => Token::literal(self.at.take_while(unknown::is_hole)),
            '0'..='9' => Token::literal(self.at.take_while(is_name_part)),
            _ if is_name_part(next) || (has_sigils && matches!(next, '$' | '@')) => self.word(),
            '/' if expects_value && has_sigils && self.skip_regex() => Token::Word("RegExp".into()),
            _ => {
                let sign = SIGNS.iter().find(|sign| self.at.eat(sign));
                Token::Sign(sign.copied().unwrap_or_else(|| self.at.take().map_or("!", |_| "!")))
            }
        })
    }

    pub fn word(&mut self) -> Token {
        let start = self.at.rest;
        let is_javascript = self.language == Language::Javascript;
        let is_variable = self.at.take() == Some('$') && !is_javascript;
        let name = self.at.take_while(|c| is_name_part(c) || (is_javascript && c == '$'));
        // `$'`, `$"` and `$#` are variables, and start no string or comment.
        if is_variable && name.is_empty() && self.at.rest.starts_with(['\'', '"', '#', '`', '/']) {
            self.at.take();
        }
        Token::Word(start[..start.len() - self.at.rest.len()].into())
    }

    fn skip_regex(&mut self) -> bool {
        let rest = self.at.rest;
        if rest.len() > self.no_regex_until {
            return false;
        }
        let (mut is_escaped, mut is_in_class) = (false, false);
        for (offset, c) in rest.char_indices().skip(1) {
            self.no_regex_until = rest.len() - offset;
            match c {
                '\n' => break,
                _ if is_escaped => is_escaped = false,
                '\\' => is_escaped = true,
                '[' | ']' => is_in_class = c == '[',
                '/' if !is_in_class => {
                    self.at.advance(offset + 1);
                    self.at.take_while(|c| c.is_ascii_lowercase());
                    return true;
                }
                _ => {}
            }
        }
        false
    }
}

/// Turns Python's indentation into groups.
fn indented(tokens: &[Token]) -> Limited<Tokens> {
    let (mut outer, mut block, mut level) = (Vec::<(usize, Vec<Token>)>::new(), Vec::new(), 0);
    for token in tokens.iter().chain([&Token::Line(0)]) {
        if let Token::Line(indent) = *token {
            if indent > level && block.last().is_some_and(|last: &Token| last.is(":")) {
                if outer.len() >= MAX_DEPTH {
                    return Err(Limit::Depth);
                }
                outer.push((std::mem::replace(&mut level, indent), std::mem::take(&mut block)));
                continue;
            }
            while let Some((outer_level, tokens)) = outer.pop_if(|_| indent < level) {
                let inner = std::mem::replace(&mut block, tokens);
                block.push(Token::Group(BLOCK, inner.into()));
                level = outer_level;
            }
        }
        block.push(token.clone());
    }
    Ok(block.into())
}
