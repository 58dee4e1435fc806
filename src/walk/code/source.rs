//! A piece of code, and the way from its text to its tree and back.

use std::cell::OnceCell;

use crate::syntax::code::tree::{Node, Offset};
use crate::syntax::code::{self, Dialect};
use crate::trace::Source;
use crate::value::{Piece, Text, TextBuf, Unknown};

#[derive(Debug)]
pub struct Code {
    /// What the parser reads. Each unknown part is a name here, which is valid in a string and out.
    text: String,
    stand_ins: Option<StandIns>,
    source: Source,
    /// The file that it is in, even one that the call writes.
    pub path: Option<TextBuf>,
    line_starts: OnceCell<Vec<usize>>,
}

/// An unknown part is written as the prefix, its place in the list, and `_`.
#[derive(Debug)]
struct StandIns {
    prefix: String,
    unknowns: Vec<Unknown>,
}

impl Code {
    pub fn new(code: &Text, source: Source, path: Option<TextBuf>) -> Self {
        let code = code.trim_start_matches('\u{feff}');
        let (text, stand_ins) = match code.known() {
            Some(known) => (known.into_owned(), None),
            None => {
                // With a hash of the code in it, the code can't hold it already.
                let prefix =
                    format!("_{:x}_", xxhash_rust::xxh3::xxh3_64(code.marked().as_bytes()));
                let (mut text, mut unknowns) = (String::new(), Vec::new());
                for piece in code.pieces() {
                    match piece {
                        Piece::Known(known) => text += &known,
                        Piece::Unknown(unknown) => {
                            text += &format!("{prefix}{}_", unknowns.len());
                            unknowns.push(unknown);
                        }
                    }
                }
                (text, Some(StandIns { prefix, unknowns }))
            }
        };
        Self { text, stand_ins, source, path, line_starts: OnceCell::new() }
    }

    pub fn parse(&self, dialect: Dialect) -> Node {
        code::parse(&self.text, dialect)
    }

    pub fn length(&self) -> usize {
        self.text.len()
    }

    pub fn is_on_disk(&self) -> bool {
        self.source.is_file()
    }

    /// A literal or a name from the tree, with its unknown parts put back.
    pub fn restore(&self, written: &str) -> TextBuf {
        let Some(StandIns { prefix, unknowns }) = &self.stand_ins else { return written.into() };
        let mut parts = written.split(prefix.as_str());
        let mut text = TextBuf::from(parts.next().unwrap_or_default());
        for part in parts {
            let (place, rest) = part.split_once('_').unwrap_or(("", part));
            text.push(
                place.parse().ok().and_then(|at: usize| unknowns.get(at)).unwrap_or(&Unknown::ANY),
            );
            text.push(rest);
        }
        text
    }

    pub fn is_stand_in(&self, name: &str) -> bool {
        self.stand_ins.as_ref().is_some_and(|stand_ins| name.contains(&stand_ins.prefix))
    }

    pub fn source_at(&self, at: Offset) -> Source {
        if !self.is_on_disk() {
            return Source::Call;
        }
        let starts = self
            .line_starts
            .get_or_init(|| memchr::memchr_iter(b'\n', self.text.as_bytes()).collect());
        self.source
            .at_line(self.source.line() + starts.partition_point(|end| *end < at as usize) as u32)
    }

    /// The line that holds a place, to show where reading went wrong.
    pub fn line_at(&self, at: Offset) -> TextBuf {
        let text = self.text.trim_end();
        let at = text.floor_char_boundary(at as usize);
        let line = text[text[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next();
        self.restore(line.unwrap_or_default().trim())
    }
}
