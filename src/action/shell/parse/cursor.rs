//! Moving through the text.

use super::{Error, Parsed, Parser, is_delimiter};
use crate::action::limit::MAX_DEPTH;

impl<'a> Parser<'a> {
    /// Tries one reading of ambiguous text, and steps back if it doesn't fit.
    pub(super) fn attempt<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Parsed<Option<T>>,
    ) -> Parsed<Option<T>> {
        let (start, pending) = (self.at, self.here_documents.len());
        if self.dead_ends.contains(&start) {
            return Ok(None);
        }
        match read(self) {
            Ok(None) | Err(Error::Syntax) => {
                if self.source[start..self.at].contains(['(', '[']) {
                    self.dead_ends.insert(start);
                }
                self.at = start;
                self.here_documents.truncate(pending);
                Ok(None)
            }
            found => found,
        }
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    /// The next byte, past any line continuations.
    pub(super) fn peek(&mut self) -> Option<u8> {
        loop {
            match self.source.as_bytes()[self.at..] {
                [b'\\', b'\n', ..] => self.at += 2,
                [byte, ..] => return Some(byte),
                [] => return None,
            }
        }
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let start = self.at;
        for byte in text.bytes() {
            if self.peek() != Some(byte) {
                self.at = start;
                return false;
            }
            self.at += 1;
        }
        true
    }

    pub(super) fn sees(&mut self, text: &str) -> bool {
        let start = self.at;
        let found = self.eat(text);
        self.at = start;
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(Error::Syntax) }
    }

    pub(super) fn at_keyword(&mut self, word: &str) -> bool {
        let start = self.at;
        let found = self.eat(word) && self.peek().is_none_or(is_delimiter);
        self.at = start;
        found
    }

    pub(super) fn eat_keyword(&mut self, word: &str) -> bool {
        let found = self.at_keyword(word) && self.eat(word);
        if found {
            self.skip_blanks();
        }
        found
    }

    pub(super) fn skip_blanks(&mut self) {
        while let Some(b' ' | b'\t') = self.peek() {
            self.at += 1;
        }
        if self.peek() == Some(b'#') {
            self.at += self.rest().find('\n').unwrap_or(self.rest().len());
        }
    }

    pub(super) fn newline(&mut self) -> Parsed<bool> {
        let found = self.eat("\n");
        if found {
            self.read_here_documents()?;
        }
        Ok(found)
    }

    pub(super) fn skip_lines(&mut self) -> Parsed<()> {
        self.skip_blanks();
        while self.newline()? {
            self.skip_blanks();
        }
        Ok(())
    }
}
