//! Whether a statement that looks like a read is one.

use super::token::{Token, is_at};
use crate::catalog::kind::SqlKind;
use crate::words::sql::{CLIENT_READS, SIDE_EFFECTS};

/// Whether an `EXPLAIN` also runs its statement.
pub fn is_analyzed(tokens: &[Token<'_>]) -> bool {
    let options = if let Some(Token::Group(length)) = tokens.get(1) { length + 2 } else { 3 };
    (1..options).any(|at| {
        is_at(tokens, at, &["analyze", "analyse"]) && !is_at(tokens, at + 1, &["false", "off", "0"])
    })
}

/// Whether a statement that starts as a read changes something without a keyword that says so.
pub fn has_side_effect(tokens: &[Token<'_>]) -> bool {
    let has = |keywords| tokens.iter().any(|token| token.is(keywords));
    match tokens[0] {
        first if first.is(&["set", "reset"]) => {
            has(&["global", "@@global", "persist", "password", "master", "replica", "slave"])
        }
        first if first.is(&["pragma"]) => {
            tokens.contains(&Token::Symbol(b'='))
                || has(&["optimize", "wal_checkpoint", "incremental_vacuum", "writable_schema"])
        }
        first if first.is(&["start"]) => !has(&["transaction"]),
        _ => has(&["into"]) || has(SIDE_EFFECTS),
    }
}

pub fn client_command(command: &str) -> SqlKind {
    let name = command[1..].split([' ', '+']).next().unwrap_or_default();
    let is_bare_send = command.trim_end() == "\\g";
    let is_read = CLIENT_READS.contains(&name) || command.starts_with("\\d") || is_bare_send;
    if is_read && !command.contains('`') { SqlKind::Read } else { SqlKind::Other }
}
