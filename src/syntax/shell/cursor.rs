//! Moving through the text.

use super::{Error, Parsed, Parser, TooComplex, is_delimiter};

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
                self.rewind(start, pending)?;
                Ok(None)
            }
            found => found,
        }
    }

    /// Steps back to an offset at which `pending` here-documents were open.
    pub(super) fn rewind(&mut self, start: usize, pending: usize) -> Result<(), TooComplex> {
        self.rereads_left =
            self.rereads_left.checked_sub(self.at - start).ok_or(TooComplex::Ambiguous)?;
        self.at = start;
        self.here_documents.truncate(pending);
        Ok(())
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.levels_left = self.levels_left.checked_sub(1).ok_or(TooComplex::Deep)?;
        let result = read(self);
        self.levels_left += 1;
        result
    }

    pub(super) fn line_number(&mut self) -> u32 {
        let (from, line) = self.counted;
        let between = &self.source.as_bytes()[from.min(self.at)..from.max(self.at)];
        let breaks = between.iter().filter(|byte| **byte == b'\n').count() as u32;
        self.counted = (self.at, if self.at < from { line - breaks } else { line + breaks });
        self.counted.1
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
