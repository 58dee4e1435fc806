//! Each language's ways to quote text.

use super::token::{Lexer, Piece, Token, closer};
use crate::action::language::cursor::is_name_part;
use crate::action::limit::Limited;
use crate::action::program::spec::Language;
use crate::action::unknown;

#[derive(Clone, Copy)]
struct Quoting<'q> {
    /// The bracket that nests inside it, if its end is a closing bracket.
    nests: Option<char>,
    end: &'q str,
    has_escapes: bool,
    has_code: bool,
}

impl Lexer<'_> {
    /// The quoted text that starts here, if any does.
    pub fn quoted(&mut self, last: Option<&Token>, expects_value: bool) -> Limited<Option<Token>> {
        let rest = self.at.rest;
        let is_member = last.is_some_and(|last| last.is(".") || last.is("->"));
        match (self.language, self.at.peek()) {
            (Language::Python, _) => self.python_text(),
            (Language::Javascript, Some(quote @ ('\'' | '"' | '`'))) => {
                Ok(Some(Token::Text(self.delimited(true, quote == '`')?.into())))
            }
            (Language::Javascript, _) => Ok(None),
            (_, Some('\'')) => self.by_letter("q"),
            (_, Some('"')) => self.by_letter("qq"),
            (_, Some('`')) => self.by_letter("qx"),
            (_, Some('<')) if rest.starts_with("<<") => self.here_document(),
            (Language::Ruby, Some('%')) => {
                let kinds = [("%x", "qx"), ("%w", "qw"), ("%q", "q"), ("%Q", "qq"), ("%r", "m")];
                self.prefixed(kinds.into_iter().chain(expects_value.then_some(("%", "qq"))))
            }
            (Language::Perl, _) if !is_member => {
                self.prefixed(["qq", "qx", "qw", "qr", "q", "m", "s", "tr", "y"].map(|k| (k, k)))
            }
            _ => Ok(None),
        }
    }

    fn prefixed(
        &mut self,
        kinds: impl IntoIterator<Item = (&'static str, &'static str)>,
    ) -> Limited<Option<Token>> {
        let is_delimiter = |c: char| c.is_ascii_punctuation() && !"_=,;)]}>".contains(c);
        let starts = |prefix: &str| {
            self.at.rest.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(is_delimiter))
        };
        let Some((prefix, kind)) = kinds.into_iter().find(|(prefix, _)| starts(prefix)) else {
            return Ok(None);
        };
        self.at.advance(prefix.len());
        self.by_letter(kind)
    }

    /// `kind` is Perl's name for the form.
    fn by_letter(&mut self, kind: &str) -> Limited<Option<Token>> {
        let (start, is_double) = (self.at.rest, matches!(kind, "qq" | "qx"));
        let pieces = self.delimited(is_double, is_double)?;
        Ok(Some(match (kind, &pieces[..]) {
            ("qx", _) => Token::Command(pieces.into()),
            ("q" | "qq", _) => Token::Text(pieces.into()),
            ("qw", [Piece::Literal(text)]) => {
                let words = text.split_whitespace().map(Token::literal);
                Token::Group('[', words.flat_map(|word| [word, Token::Sign(",")]).collect())
            }
            ("s" | "tr" | "y", _) => return self.replacement(start).map(Some),
            _ => {
                self.at.take_while(is_name_part);
                Token::Word("RegExp".into())
            }
        }))
    }

    /// The second half of `s/a/b/`, which is code under the flag `e`.
    fn replacement(&mut self, start: &str) -> Limited<Token> {
        let pieces = match start.get(..1).filter(|end| !"([{<".contains(end)) {
            Some(end) => {
                self.pieces(Quoting { nests: None, end, has_escapes: false, has_code: false })?
            }
            None => {
                self.at.take_while(char::is_whitespace);
                self.delimited(false, false)?
            }
        };
        let is_code = self.at.take_while(is_name_part).contains('e');
        let call = [Token::Word("eval".into()), Token::Text(pieces.into())];
        Ok(Token::Group('(', call.into_iter().filter(|_| is_code).collect()))
    }

    fn python_text(&mut self) -> Limited<Option<Token>> {
        let rest = self.at.rest;
        let letters = rest.bytes().take(2).take_while(|c| b"rbfutRBFUT".contains(c)).count();
        let (prefix, rest) = rest.split_at(letters);
        let Some(end) = ["'''", "\"\"\"", "'", "\""].into_iter().find(|end| rest.starts_with(end))
        else {
            return Ok(None);
        };
        self.at.advance(letters + end.len());
        let (has_escapes, has_code) = (!prefix.contains(['r', 'R']), prefix.contains(['f', 'F']));
        let pieces = self.pieces(Quoting { nests: None, end, has_escapes, has_code })?;
        Ok(Some(Token::Text(pieces.into())))
    }

    fn here_document(&mut self) -> Limited<Option<Token>> {
        let mut head = self.at.over(&self.at.rest[2..]);
        let _ = head.eat("~") || head.eat("-");
        let quote = ["'", "\""].into_iter().find(|quote| head.eat(quote));
        let name = head.take_while(is_name_part);
        if !(name.starts_with(char::is_uppercase) || quote.is_some_and(|quote| head.eat(quote))) {
            return Ok(None);
        }
        let _ = quote.is_some_and(|quote| head.eat(quote));
        let mut lines = self.at.over(self.after_documents.unwrap_or(head.rest));
        if self.after_documents.is_none() {
            lines.take_until("\n");
        }
        let (body, mut length) = (lines.rest, 0);
        while !lines.rest.is_empty() && lines.take_until("\n").trim() != name {
            length = body.len() - lines.rest.len();
        }
        let is_double = quote != Some("'");
        self.at.rest = &body[..length];
        self.after_documents = None;
        let quoting =
            Quoting { nests: None, end: "\0", has_escapes: is_double, has_code: is_double };
        let pieces = self.pieces(quoting)?;
        (self.at.rest, self.after_documents) = (head.rest, Some(lines.rest));
        Ok(Some(Token::Text(pieces.into())))
    }

    /// Text between the next character and its mate.
    fn delimited(&mut self, has_escapes: bool, has_code: bool) -> Limited<Vec<Piece>> {
        let opener = self.at.take().unwrap_or_default();
        let nests = Some(opener).filter(|opener| closer(*opener) != *opener);
        self.pieces(Quoting { nests, end: &closer(opener).to_string(), has_escapes, has_code })
    }

    fn pieces(&mut self, quoting: Quoting<'_>) -> Limited<Vec<Piece>> {
        let (mut pieces, mut text, mut open) = (Vec::new(), String::new(), 0_usize);
        let is_python = self.language == Language::Python;
        while let Some(next) = self.at.peek() {
            if open == 0 && self.at.eat(quoting.end) {
                break;
            }
            if self.at.eat("\\") {
                self.escape(quoting, &mut text);
            } else if quoting.has_code && is_python && (self.at.eat("{{") || self.at.eat("}}")) {
                text.push(next);
            } else if let Some(code) = self.code_in_text(quoting)? {
                pieces.extend([Piece::Literal(std::mem::take(&mut text).into()), code]);
            } else {
                open += usize::from(quoting.nests == Some(next));
                open -= usize::from(open > 0 && quoting.end.starts_with(next));
                text.extend(self.at.take());
            }
        }
        pieces.push(Piece::Literal(text.into()));
        Ok(pieces)
    }

    fn code_in_text(&mut self, quoting: Quoting<'_>) -> Limited<Option<Piece>> {
        let opener = match self.language {
            _ if !quoting.has_code => return Ok(None),
            Language::Python => return self.python_field(),
            Language::Javascript => "${",
            Language::Ruby => "#{",
            _ => "@{",
        };
        if self.at.eat(opener) {
            return Ok(Some(Piece::Code(self.until(Some('}'))?)));
        }
        if self.language == Language::Perl && self.at.eat("${") {
            let name = format!("${}", self.at.take_while(is_name_part));
            let inner = Token::Group('{', self.until(Some('}'))?);
            return Ok(Some(Piece::Code(
                [Token::Word(name.into()), Token::Sign(";"), inner].into(),
            )));
        }
        let name = self.at.rest.strip_prefix('$').filter(|_| self.language == Language::Perl);
        if !name.is_some_and(|name| name.starts_with(is_name_part)) {
            return Ok(None);
        }
        let mut code = vec![self.word()];
        if self.at.eat("{") {
            code.push(Token::Group('{', self.until(Some('}'))?));
        }
        Ok(Some(Piece::Code(code.into())))
    }

    /// An f-string's `{value:format}`. A `#` in the format starts no comment.
    fn python_field(&mut self) -> Limited<Option<Piece>> {
        if !self.at.eat("{") {
            return Ok(None);
        }
        let (start, mut open) = (self.at.rest, 1_usize);
        while let Some(next) = self.at.take() {
            open = open + usize::from(next == '{') - usize::from(next == '}');
            if open == 0 {
                break;
            }
        }
        let after = self.at.rest;
        self.at.rest = &start[..start.len() - after.len()];
        let code = self.until(Some('}'))?;
        self.at.rest = after;
        Ok(Some(Piece::Code(code)))
    }

    /// What follows a backslash.
    fn escape(&mut self, quoting: Quoting<'_>, text: &mut String) {
        let is_python = self.language == Language::Python;
        let (start, Some(letter)) = (self.at.rest, self.at.take()) else { return };
        let mut number = |digits: usize, radix: u32, from: &str| {
            let length = from.chars().take(digits).take_while(|c| c.is_digit(radix)).count();
            self.at.advance((self.at.rest.len() + length).saturating_sub(from.len()));
            let code = u32::from_str_radix(&from[..length], radix).ok().and_then(char::from_u32);
            code.filter(|c| !unknown::is_hole(*c))
        };
        match letter {
            _ if !quoting.has_escapes => {
                let is_dropped = !is_python && (letter == '\\' || quoting.end.starts_with(letter));
                text.extend((!is_dropped).then_some('\\').into_iter().chain([letter]));
            }
            'n' => text.push('\n'),
            't' => text.push('\t'),
            'r' => text.push('\r'),
            '\n' => {}
            'x' => text.extend(number(2, 16, &start[1..])),
            'u' => text.extend(number(4, 16, &start[1..])),
            'U' if is_python => text.extend(number(8, 16, &start[1..])),
            '0'..='7' => text.extend(number(3, 8, start)),
            _ if is_python && !"\\'\"".contains(letter) => text.extend(['\\', letter]),
            _ => text.push(letter),
        }
    }
}
