//! The walk over a text's words, which keeps the little context that the detectors need.

use std::collections::VecDeque;
use std::ops::Range;

use super::evidence::{Evidence, Find};
use super::program::{self, Program};
use super::word::{Word, is_word_byte};
use super::{Secrecy, code, labelled, shape};

/// How far a secret may start from the word that gives it away.
const REACH: usize = 1024;

/// The secrets in a text, in order.
pub struct Secrets<'a> {
    word: Word<'a>,
    at: usize,
    /// The programs named so far in this command, each with the quote that was open at its name.
    programs: Vec<(Program, Option<u8>)>,
    /// A secret that an earlier word pointed to. The words on the way there are still scanned.
    ahead: Option<Find>,
    /// The secrets in the rows of an `INSERT`, and where those rows end.
    cells: VecDeque<Range<usize>>,
    rows_end: usize,
}

impl<'a> Secrets<'a> {
    pub fn new(text: &'a str) -> Self {
        let word = Word { text, start: 0, end: 0, quote: None, previous: "" };
        Self { word, at: 0, programs: Vec::new(), ahead: None, cells: VecDeque::new(), rows_end: 0 }
    }

    /// The next secret, if it starts before `limit`.
    pub fn next_before(&mut self, limit: usize) -> Option<Range<usize>> {
        self.next_with_evidence(limit).map(|(secret, _)| secret)
    }

    pub fn next_with_evidence(&mut self, limit: usize) -> Option<Find> {
        loop {
            if let Some(cell) = self.cells.pop_front_if(|cell| cell.start <= self.at) {
                self.note((cell, Evidence::Named(Secrecy::Password)));
            }
            if let Some((secret, evidence)) =
                self.ahead.take_if(|(secret, _)| secret.start <= self.at)
            {
                self.at = self.at.max(secret.end);
                return (secret.start < limit).then_some((secret, evidence));
            }
            if self.at >= limit.min(self.word.text.len()) {
                return None;
            }
            if is_word_byte(self.word.byte(self.at)) {
                self.read_word(limit);
            } else {
                self.read_punctuation();
            }
        }
    }

    fn read_word(&mut self, limit: usize) {
        let most = limit.saturating_add(REACH) - self.at;
        let bytes = self.word.text.as_bytes()[self.at..].iter().take(most);
        let end = self.at + bytes.take_while(|&&byte| is_word_byte(byte)).count();
        self.word = Word { start: self.at, end, previous: self.word.as_str(), ..self.word };
        self.at = end;
        let word = self.word;
        let found = shape::secret(&word).or_else(|| {
            let found = self.introduced_by(&word)?;
            Some((found, Evidence::Named(Secrecy::as_evidence(word.as_str()))))
        });
        if word.as_str().starts_with("-p") {
            self.programs.retain(|(program, _)| *program != Program::Wrapper);
        }
        if word.start >= self.rows_end
            && let Some((cells, end)) = code::cells(&word)
        {
            (self.cells, self.rows_end) = (cells.into(), end);
        }
        if let Some(found) = found.filter(|(found, _)| !found.is_empty()) {
            self.note(found);
        } else if let Some(program) = Program::named(&word).map(|program| (program, word.quote))
            && !self.programs.contains(&program)
        {
            self.programs.push(program);
        }
    }

    fn note(&mut self, (found, evidence): Find) {
        self.ahead = Some(match self.ahead.take() {
            Some((known, other)) => {
                (known.start.min(found.start)..known.end.max(found.end), evidence.max(other))
            }
            None => (found, evidence),
        });
    }

    /// The secret that a word leads up to. Only a secret is followed past `REACH`, which keeps
    /// the scan linear.
    fn introduced_by(&self, word: &Word<'_>) -> Option<Range<usize>> {
        let find = |word: &Word<'_>| {
            program::operand(word)
                .or_else(|| self.programs.iter().find_map(|(program, _)| program.secret(word)))
                .or_else(|| labelled::secret(word))
                .or_else(|| code::argument(word))
        };
        let near = &word.text[..word.text.floor_char_boundary(word.end + REACH)];
        let found = find(&Word { text: near, ..*word })?;
        (near.len() < word.text.len()).then(|| find(word)).flatten().or(Some(found))
    }

    fn read_punctuation(&mut self) {
        let word = &mut self.word;
        let (byte, next) = (word.byte(self.at), word.byte(self.at + 1));
        let ends_command = matches!(byte, b';' | b'|' | b'\n') || (byte, next) == (b'&', b'&');
        if ends_command {
            self.programs.retain(|(_, quote)| *quote != word.quote);
        }
        let follows_word = word.end == self.at && word.end > 0;
        match byte {
            b'\\' if matches!(next, b'\\' | b'"' | b'\'' | b'\n') => self.at += 1,
            // An escaped line break or tab, as in JSON, is no part of the word after it.
            b'\\' if matches!(next, b'n' | b'r' | b't') && word.quote.is_some() => self.at += 1,
            b'%' if matches!(next, b'2' | b'3') && word.byte(self.at + 2).is_ascii_hexdigit() => {
                self.at += 2;
            }
            b'"' | b'\'' if word.quote == Some(byte) => word.quote = None,
            b'\'' if follows_word && next.is_ascii_lowercase() => {} // An apostrophe.
            b'"' | b'\'' if word.quote.is_none() => word.quote = Some(byte),
            _ => {}
        }
        self.at += 1;
    }
}
