//! Each language's ways to quote text.

use super::token::{Lexer, Piece, Token, closer};
use crate::syntax::code::Dialect;
use crate::syntax::code::tree::Loss;
use crate::syntax::cursor::{Cursor, is_name_part};

/// What quoted text is, by Perl's names for the forms.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// `q`
    Single,
    /// `qq`
    Double,
    /// `qx`
    Command,
    /// `qw`
    Words,
    /// `m` and `qr`
    Regex,
    /// `s`, `tr` and `y`
    Substitution,
}

const RUBY_FORMS: [(&str, Form); 7] = [
    ("%x", Form::Command),
    ("%w", Form::Words),
    ("%W", Form::Words),
    ("%i", Form::Words),
    ("%q", Form::Single),
    ("%Q", Form::Double),
    ("%r", Form::Regex),
];
const PERL_FORMS: [(&str, Form); 9] = [
    ("qq", Form::Double),
    ("qx", Form::Command),
    ("qw", Form::Words),
    ("qr", Form::Regex),
    ("q", Form::Single),
    ("m", Form::Regex),
    ("s", Form::Substitution),
    ("tr", Form::Substitution),
    ("y", Form::Substitution),
];

#[derive(Clone, Copy)]
struct Quoting {
    /// The bracket that nests inside it, if its end is a closing bracket.
    nests: Option<char>,
    /// Without one, it takes all that is left.
    end: Option<char>,
    /// Whether it has escapes and code.
    interpolates: bool,
}

impl Lexer<'_> {
    /// The quoted text that starts here, if any does.
    pub fn quoted(&mut self, last: Option<&Token>, expects_value: bool) -> Option<Token> {
        let is_member = last.is_some_and(|last| last.is_any_of(&["->", "::", "%", "sub"]));
        match (self.dialect, self.at.peek()?) {
            (_, '\'') => Some(self.form(Form::Single)),
            (_, '"') => Some(self.form(Form::Double)),
            (_, '`') => Some(self.form(Form::Command)),
            (_, '<') => self.here_document(),
            (Dialect::Ruby, '%') => self.prefixed(
                RUBY_FORMS.into_iter().chain(expects_value.then_some(("%", Form::Double))),
            ),
            (Dialect::Perl, _) if !is_member => self.prefixed(PERL_FORMS),
            _ => None,
        }
    }

    fn prefixed(&mut self, forms: impl IntoIterator<Item = (&'static str, Form)>) -> Option<Token> {
        let is_delimiter = |c: char| c.is_ascii_punctuation() && !"_=;)]}>".contains(c);
        let (prefix, form) = forms.into_iter().find(|(prefix, _)| {
            self.at.rest.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(is_delimiter))
        })?;
        self.at.advance(prefix.len());
        Some(self.form(form))
    }

    fn form(&mut self, form: Form) -> Token {
        let (at, opener, start) = (self.offset(), self.at.peek(), self.at.rest);
        let pieces = self.delimited(matches!(form, Form::Double | Form::Command));
        let written = &start[..start.len().saturating_sub(self.at.rest.len())];
        match (form, &pieces[..]) {
            (Form::Command, _) => Token::Command(pieces, at),
            (Form::Words, [Piece::Literal(text)]) => {
                let words =
                    text.split_whitespace().map(|it| Token::Text(vec![Piece::Literal(it.into())]));
                Token::List(words.flat_map(|word| [word, Token::Sign(",")]).collect())
            }
            (Form::Regex, _) => {
                self.note_code_in_regex(written);
                self.at.take_while(is_name_part);
                Token::Word("RegExp".into(), at)
            }
            (Form::Substitution, _) => {
                self.note_code_in_regex(written);
                self.replacement(opener.filter(|opener| closer(*opener) == *opener))
            }
            _ => Token::Text(pieces),
        }
    }

    /// The second half of `s/a/b/`, which is code under the flag `e`.
    fn replacement(&mut self, end: Option<char>) -> Token {
        let (at, start) = (self.offset(), self.at.rest);
        let pieces = if end.is_some() {
            self.pieces(Quoting { nests: None, end, interpolates: false })
        } else {
            self.at.take_while(char::is_whitespace);
            self.delimited(false)
        };
        self.note_code_in_regex(&start[..start.len().saturating_sub(self.at.rest.len())]);
        let is_code = self.at.take_while(is_name_part).contains('e');
        let call = vec![Token::Word("eval".into(), at), Token::Text(pieces)];
        Token::Group('(', if is_code { call } else { Vec::new() })
    }

    fn here_document(&mut self) -> Option<Token> {
        let mut head = self.at;
        if !head.eat(if self.dialect == Dialect::Php { "<<<" } else { "<<" }) {
            return None;
        }
        let _ = head.eat("~") || head.eat("-");
        let quote = ["'", "\""].into_iter().find(|quote| head.eat(quote));
        let name = head.take_while(is_name_part);
        if !quote.map_or(name.starts_with(char::is_uppercase), |quote| head.eat(quote)) {
            return None;
        }
        let mut lines = Cursor::new(self.after_documents.take().unwrap_or_else(|| {
            let mut after_line = head;
            after_line.take_until("\n");
            after_line.rest
        }));
        // In PHP, code goes on right after the closing name.
        let is_php = self.dialect == Dialect::Php;
        let body = lines.rest;
        let length = loop {
            let length = body.len() - lines.rest.len();
            if lines.rest.is_empty() {
                self.lose(Loss::Syntax, self.offset());
                break length;
            }
            lines.take_while(|c| c == ' ' || c == '\t');
            let is_name = lines.take_while(is_name_part) == name;
            // In PHP the statement goes on after the name.
            if is_name && is_php {
                break length;
            }
            if lines.take_until("\n").trim().is_empty() && is_name {
                break length;
            }
        };
        self.at.rest = &body[..length];
        let pieces =
            self.pieces(Quoting { nests: None, end: None, interpolates: quote != Some("'") });
        self.at = if is_php { lines } else { head };
        self.after_documents = (!is_php).then_some(lines.rest);
        Some(Token::Text(pieces))
    }

    /// Text between the next character and its mate.
    fn delimited(&mut self, interpolates: bool) -> Vec<Piece> {
        let opener = self.at.take().unwrap_or_default();
        let nests = Some(opener).filter(|opener| closer(*opener) != *opener);
        self.pieces(Quoting { nests, end: Some(closer(opener)), interpolates })
    }

    fn pieces(&mut self, quoting: Quoting) -> Vec<Piece> {
        let (start, mut pieces, mut text, mut open) =
            (self.offset(), Vec::new(), String::new(), 0_usize);
        while let Some(next) = self.at.peek().filter(|next| open > 0 || Some(*next) != quoting.end)
        {
            if self.at.eat("\\") {
                self.escape(quoting, &mut text);
            } else if let Some(code) = quoting.interpolates.then(|| self.code_in_text()).flatten() {
                pieces
                    .extend([Piece::Literal(std::mem::take(&mut text).into()), Piece::Code(code)]);
            } else {
                open += usize::from(quoting.nests == Some(next));
                open -= usize::from(quoting.end == Some(next));
                text.extend(self.at.take());
            }
        }
        if self.at.take() != quoting.end {
            self.lose(Loss::Syntax, start);
        }
        pieces.push(Piece::Literal(text.into()));
        pieces
    }

    fn code_in_text(&mut self) -> Option<Vec<Token>> {
        let has_code = match self.dialect {
            Dialect::Ruby => return self.at.eat("#{").then(|| self.until(Some('}'))),
            Dialect::Php => self.at.rest.starts_with("{$") && self.at.eat("{"),
            _ => self.at.eat("@{"),
        };
        if has_code {
            return Some(self.until(Some('}')));
        }
        let at = self.offset();
        if self.at.eat("${") {
            let name = Token::Word(format!("${}", self.at.take_while(is_name_part)).into(), at);
            return Some(vec![Token::Group('(', self.until(Some('}'))), Token::Sign(";"), name]);
        }
        self.at.rest.strip_prefix('$').filter(|name| name.starts_with(is_name_part))?;
        let mut code = vec![self.word()];
        if self.dialect == Dialect::Perl && self.at.eat("{") {
            code.push(Token::Group('{', self.until(Some('}'))));
        }
        Some(code)
    }

    /// What follows a backslash.
    fn escape(&mut self, quoting: Quoting, text: &mut String) {
        let (start, Some(letter)) = (self.at.rest, self.at.take()) else { return };
        let mut number = |digits: usize, radix: u32, from: &str| {
            let length = from.chars().take(digits).take_while(|c| c.is_digit(radix)).count();
            self.at.advance((self.at.rest.len() + length).saturating_sub(from.len()));
            u32::from_str_radix(&from[..length], radix).ok().and_then(char::from_u32)
        };
        match letter {
            _ if letter == '\\' || quoting.end == Some(letter) => text.push(letter),
            _ if !quoting.interpolates => text.extend(['\\', letter]),
            'n' => text.push('\n'),
            't' => text.push('\t'),
            'r' => text.push('\r'),
            '\n' => {}
            'x' => text.extend(number(2, 16, &start[1..])),
            'u' => text.extend(number(4, 16, &start[1..])),
            '0'..='7' => text.extend(number(3, 8, start)),
            _ => text.push(letter),
        }
    }
}
