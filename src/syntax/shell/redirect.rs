//! Redirects and here-documents.

use std::cell::OnceCell;
use std::rc::Rc;

use super::ast::{Part, Redirect, RedirectKind, Word};
use super::{Error, Parsed, Parser, is_name};
use crate::value::TextBuf;

const OPERATORS: [&str; 13] =
    ["<<<", "<<-", "<<", "<&", "<>", "<", ">>|", ">>", ">&", ">|", ">", "&>>", "&>"];
/// Bash picks one from here up for `{name}>file`.
const NAMED_DESCRIPTOR: u32 = 10;

/// A here-document whose body starts after the current line.
pub struct Pending {
    delimiter: String,
    is_quoted: bool,
    strips_tabs: bool,
    body: Rc<OnceCell<Word>>,
}

impl Parser<'_> {
    pub(super) fn redirect(&mut self) -> Parsed<Option<Redirect>> {
        if !matches!(self.peek(), Some(b'<' | b'>' | b'&' | b'{' | b'0'..=b'9')) {
            return Ok(None);
        }
        let start = self.at;
        let number = self.descriptor();
        let is_word = self.sees("<(")
            || self.sees(">(")
            || (self.at > start && (number.is_none() || self.sees("&")));
        let Some(operator) = OPERATORS.into_iter().find(|operator| !is_word && self.eat(operator))
        else {
            self.at = start;
            return Ok(None);
        };
        // zsh's `>!`. In bash it would name the file `!`, which matters less.
        if operator.ends_with('>') && operator != "<>" {
            self.eat_keyword("!");
        }
        self.skip_blanks();
        let word_start = self.at;
        let target = self.word()?.ok_or(Error::Syntax)?;
        let kind = match operator {
            "<" => RedirectKind::Read(target),
            "<>" => RedirectKind::ReadWrite(target),
            "<<<" => RedirectKind::HereString(target),
            "<&" | ">&" => RedirectKind::Duplicate { target, writes: operator == ">&" },
            "<<" | "<<-" => {
                let (written, body) =
                    (self.source[word_start..self.at].replace("\\\n", ""), Rc::default());
                let delimiter = unexpanded(&target)
                    .or_else(|| shlex::split(&written)?.pop())
                    .ok_or(Error::Syntax)?;
                let (is_quoted, strips_tabs) =
                    (written.contains(['\'', '"', '\\']), operator == "<<-");
                self.here_documents.push(Pending {
                    delimiter,
                    is_quoted,
                    strips_tabs,
                    body: Rc::clone(&body),
                });
                RedirectKind::HereDocument(body)
            }
            _ => RedirectKind::Write { target, appends: operator.contains(">>") },
        };
        Ok(Some(Redirect {
            descriptor: number.unwrap_or(u32::from(!operator.starts_with('<'))),
            kind,
        }))
    }

    fn descriptor(&mut self) -> Option<u32> {
        match self.eat("{") {
            true => (is_name(&self.name()) && self.eat("}")).then_some(NAMED_DESCRIPTOR),
            false => self.name().parse().ok(),
        }
    }

    pub(super) fn read_here_documents(&mut self) -> Parsed<()> {
        for pending in std::mem::take(&mut self.here_documents) {
            let line = self.line_number();
            let text = self.here_lines(&pending);
            let body = match pending.is_quoted {
                true => Word(vec![Part::Quoted(TextBuf::from_marked(text))]),
                false => Parser::new(&text, self.levels_left, line).here_text()?,
            };
            pending.body.get_or_init(|| body);
        }
        Ok(())
    }

    fn here_lines(&mut self, pending: &Pending) -> String {
        let mut text = String::new();
        while !self.rest().is_empty() {
            if pending.strips_tabs {
                self.at = self.source.len() - self.rest().trim_start_matches('\t').len();
            }
            let (start, kept) = (self.at, text.len());
            for piece in self.rest().split_inclusive('\n') {
                self.at += piece.len();
                let piece = piece.strip_suffix('\n').unwrap_or(piece);
                let continues = !pending.is_quoted
                    && (piece.len() - piece.trim_end_matches('\\').len()) % 2 == 1;
                text.push_str(&piece[..piece.len() - usize::from(continues)]);
                if !continues {
                    break;
                }
            }
            // Inside `$(…)`, bash also ends the body at a line such as `EOF)`.
            let after = self.source[start..self.at].strip_prefix(&pending.delimiter);
            let closes = self.in_substitution && after.is_some_and(|after| after.contains(')'));
            if closes || text[kept..] == pending.delimiter {
                self.at = if closes { start + pending.delimiter.len() } else { self.at };
                text.truncate(kept);
                break;
            }
            text.push('\n');
        }
        text
    }
}

/// A word without its quotes, if it has nothing that looks like an expansion.
fn unexpanded(word: &Word) -> Option<String> {
    let pieces = word.0.iter().map(|part| match part {
        Part::Bare(text) | Part::Quoted(text) => Some(text.marked().to_owned()),
        Part::DoubleQuoted(inner) => unexpanded(inner),
        _ => None,
    });
    pieces.collect()
}
