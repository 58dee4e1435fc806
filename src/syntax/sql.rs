//! SQL, statement by statement.
//!
//! Nothing says which server a text is for, and dialects disagree on where strings and comments
//! end. So the text is read once as each would read it, and every reading counts. A full parser
//! would refuse what it doesn't know, which is the wrong way for a guard to fail.

mod change;
mod filter;
mod read;
mod statement;
#[cfg(test)]
mod tests;
mod token;

use self::statement::{Reader, note};
use self::token::Dialect;
use crate::catalog::kind::SqlKind;

/// What the statements in the text do, each kind once.
pub fn kinds(text: &str) -> Vec<SqlKind> {
    let readings = Dialect::ALL.map(|dialect| Reader::read(text, dialect));
    // A quote left open shows that the dialect is the wrong one, if another has no such trouble.
    // The statements before it count even then, since a client runs those first.
    let is_broken = readings.iter().all(|reading| reading.unclosed.is_some());
    let mut kinds = Vec::new();
    for reading in readings {
        let unclosed = reading.unclosed.filter(|_| is_broken).unwrap_or_default();
        reading.kinds.into_iter().chain(unclosed).for_each(|kind| note(&mut kinds, kind));
    }
    kinds
}
