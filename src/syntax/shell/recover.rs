//! Reading on after a syntax error.
//!
//! Bash would stop there. But the error may be ours, or the shell may be another, so whatever can
//! still be read as a command is kept.

use super::ast::Statement;
use super::{CLOSERS, Error, Parsed, Parser, TooComplex};

/// A command may follow these directly.
const OPENERS: [&str; 6] = ["if", "while", "until", "{", "!", "time"];
const SEPARATORS: [char; 7] = [';', '\n', '&', '|', '(', ')', '`'];

impl Parser<'_> {
    /// The commands from `start` to the end of the text.
    pub(super) fn recover(&mut self, start: usize) -> Result<Vec<Statement>, TooComplex> {
        self.rewind(start, 0)?;
        let mut commands = Vec::new();
        loop {
            if let Err(Error::Fatal(cause)) = self.skip_lines() {
                return Err(cause);
            }
            if self.peek().is_none() {
                return Ok(commands);
            }
            let command = match self.try_reading(Self::and_or)? {
                Some(command) => Some(command),
                None => self.try_reading(Self::command)?,
            };
            match command {
                Some(command) => commands.push(command),
                None => self.skip_fragment(),
            }
        }
    }

    fn try_reading(
        &mut self,
        read: fn(&mut Self) -> Parsed<Statement>,
    ) -> Result<Option<Statement>, TooComplex> {
        let (start, pending) = (self.at, self.here_documents.len());
        match read(self) {
            Ok(command) => Ok(Some(command)),
            Err(Error::Syntax) => self.rewind(start, pending).map(|()| None),
            Err(Error::Fatal(cause)) => Err(cause),
        }
    }

    /// Moves on to the next place where a command may start.
    fn skip_fragment(&mut self) {
        if OPENERS.iter().chain(&CLOSERS).any(|word| self.eat_keyword(word)) {
            return;
        }
        let rest = self.rest();
        // A line break is left for `skip_lines`, which reads the here-documents that it starts.
        self.at += rest.find(SEPARATORS).map_or(rest.len(), |at| at.max(1));
    }
}
