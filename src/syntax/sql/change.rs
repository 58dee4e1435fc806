//! Where a change starts among tokens, and what kind it is.

use super::filter;
use super::token::{Token, find, is_at, outer};
use crate::catalog::kind::SqlKind;
use crate::words::sql::{HOLDS_DATA, HOLDS_NO_DATA, READS};

pub const CHANGES: &[&str] =
    &["delete", "update", "truncate", "drop", "alter", "create", "grant", "revoke"];
/// After these, a word such as `UPDATE` names an event, a lock or a branch, and starts nothing.
const BEFORE_MENTION: &[&str] = &["for", "on", "key", "do", "of", "or", "before", "after", "show"];
pub const ACCOUNTS: &[&str] = &["user", "role", "login", "group", "privileges", "policy"];

pub fn starts_change(tokens: &[Token<'_>], at: usize) -> bool {
    let (token, next) = (tokens[at], tokens.get(at + 1).copied());
    let is_mentioned = at.checked_sub(1).is_some_and(|before| {
        tokens[before].is(BEFORE_MENTION) || matches!(tokens[before], Token::Symbol(b'.' | b','))
    });
    let is_before_name = matches!(
        next,
        Some(Token::Word(_) | Token::Name(_) | Token::Text(_) | Token::Symbol(b'%' | b'?' | b':'))
    );
    match is_mentioned || !is_before_name {
        true => false,
        false if token.is(&["insert", "merge"]) => true,
        false if at == 0 => token.is(CHANGES),
        // Some of these words may also name a column.
        false if token.is(&["delete"]) => !is_at(tokens, at - 1, &["select", "as"]),
        false => {
            token.is(CHANGES)
                && !token.is(&["grant", "revoke"])
                && !is_at(tokens, at + 1, &["from", "as", "is", "in"])
        }
    }
}

/// Whether the keyword at `at` is a clause of the `ALTER` that the tokens start with.
pub fn continues_alter(tokens: &[Token<'_>], at: usize) -> bool {
    tokens[0].is(&["alter"]) && !is_at(tokens, at + 1, &["table", "database", "schema", "from"])
}

/// Prose such as "delete old notes" starts the same way, but doesn't go on as SQL does.
pub fn row_change(tokens: &[Token<'_>]) -> SqlKind {
    let is_whole = match (tokens[0].is(&["update"]), find(tokens, &["from"])) {
        (true, _) => find(tokens, &["set"]).is_some() && tokens.contains(&Token::Symbol(b'=')),
        // `DELETE FROM #temporary` is cut short where `#` starts a comment.
        (false, Some(at)) => at + 1 < tokens.len(),
        (false, None) => {
            !matches!(tokens.get(2), Some(Token::Word(_)))
                || find(tokens, &["where", "output"]).is_some()
                || is_at(tokens, 2, READS)
        }
    };
    if is_whole { by_reach(tokens) } else { SqlKind::Other }
}

fn by_reach(tokens: &[Token<'_>]) -> SqlKind {
    match (tokens[0].is(&["update"]), filter::reaches_every_row(tokens)) {
        (true, true) => SqlKind::UpdateAll,
        (true, false) => SqlKind::Update,
        (false, true) => SqlKind::DeleteAll,
        (false, false) => SqlKind::Delete,
    }
}

pub fn drop_kind(tokens: &[Token<'_>]) -> SqlKind {
    let at = 1 + usize::from(is_at(tokens, 1, &["external", "pluggable", "iceberg"]));
    // With a type go the columns that have it.
    let takes_columns =
        is_at(tokens, at, &["type", "domain", "extension"]) && find(tokens, &["cascade"]).is_some();
    if is_at(tokens, at, HOLDS_DATA) || takes_columns { SqlKind::Drop } else { SqlKind::Schema }
}

pub fn alter(tokens: &[Token<'_>]) -> SqlKind {
    if !is_at(tokens, 1, &["table"]) {
        return if is_at(tokens, 1, ACCOUNTS) { SqlKind::Access } else { SqlKind::Schema };
    }
    let mut clauses = outer(tokens).filter(|(at, _)| *at > 2 && !is_at(tokens, at - 1, &["on"]));
    let found = clauses.find_map(|(at, token)| match token {
        _ if token.is(&["drop"]) && !is_at(tokens, at + 1, HOLDS_NO_DATA) => Some(SqlKind::Drop),
        _ if token.is(&["truncate"]) => Some(SqlKind::Truncate),
        // ClickHouse changes rows this way.
        _ if token.is(&["delete", "update"]) => Some(by_reach(&tokens[at..])),
        _ => None,
    });
    found.unwrap_or(SqlKind::Schema)
}
