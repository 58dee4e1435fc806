//! Whether a `DELETE` or an `UPDATE` chooses its rows.

use std::cmp::Ordering;

use super::token::{Token, find, is_at, outer};
use crate::value::Text;

/// A condition nested deeper than this is taken to choose nothing out.
const MAX_DEPTH: usize = 32;
const AFTER_CONDITION: [&str; 7] =
    ["returning", "order", "limit", "option", "select", "commit", "end"];

pub fn reaches_every_row(statement: &[Token<'_>]) -> bool {
    match find(statement, &["where"]) {
        Some(at) => {
            let rest = &statement[at + 1..];
            let condition = &rest[..find(rest, &AFTER_CONDITION).unwrap_or(rest.len())];
            value(condition, 0) == Some(true)
        }
        None => {
            find(statement, &["join"]).is_none() || find(statement, &["left", "cross"]).is_some()
        }
    }
}

/// What a condition comes to, if that is the same for every row.
fn value(condition: &[Token<'_>], depth: usize) -> Option<bool> {
    if depth > MAX_DEPTH {
        return Some(true);
    }
    for (operator, deciding) in [("or", true), ("and", false)] {
        let parts = split(condition, operator);
        if parts.len() > 1 {
            let values: Vec<_> = parts.iter().map(|part| value(part, depth + 1)).collect();
            return match values.contains(&Some(deciding)) {
                true => Some(deciding),
                false => (!values.contains(&None)).then_some(!deciding),
            };
        }
    }
    match condition {
        [Token::Group(length), inside @ ..] if *length == inside.len() => value(inside, depth + 1),
        [not, rest @ ..] if not.is(&["not"]) => value(rest, depth + 1).map(|value| !value),
        [_] => number(condition).map(|number| number != 0.0),
        _ => comparison(condition),
    }
}

fn split<'t, 'a>(tokens: &'t [Token<'a>], operator: &str) -> Vec<&'t [Token<'a>]> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in outer(tokens).filter(|(_, token)| token.is(&[operator])) {
        parts.push(&tokens[start..at]);
        start = at + 1;
    }
    parts.push(&tokens[start..]);
    parts
}

fn comparison(tokens: &[Token<'_>]) -> Option<bool> {
    let is_sign = |token: Token<'_>| matches!(token, Token::Symbol(b'=' | b'<' | b'>' | b'!'));
    let (at, _) =
        outer(tokens).find(|(_, token)| is_sign(*token) || token.is(&["like", "ilike", "is"]))?;
    let (left, rest) = tokens.split_at(at);
    let (signs, right) = rest.split_at(rest.iter().take_while(|token| is_sign(**token)).count());
    let has = |sign| signs.contains(&Token::Symbol(sign));
    // Keys are never null, and count up from 1.
    let is_key = matches!(left, [name] if name.is(&["id", "rowid"]));
    if signs.is_empty() {
        let is_not_null =
            right.len() == 3 && is_at(right, 1, &["not"]) && is_at(right, 2, &["null"]);
        let is_like_anything =
            matches!(right, [_, Token::Text("%" | "%%")]) && find(left, &["not"]).is_none();
        return (is_like_anything || is_not_null && (is_key || number(left).is_some()))
            .then_some(true);
    }
    let order = match (left, right, number(left), number(right)) {
        _ if left == right => Ordering::Equal,
        (.., Some(left), Some(right)) => left.total_cmp(&right),
        ([Token::Text(left)], [Token::Text(right)], ..)
            if [left, right].iter().all(|text| Text::from_marked(text).is_known()) =>
        {
            left.cmp(right)
        }
        (.., Some(bound)) if is_key && bound <= 0.0 => Ordering::Greater,
        _ => return None,
    };
    Some(match order {
        Ordering::Equal => has(b'=') && !has(b'!'),
        Ordering::Less => has(b'<') || has(b'!'),
        Ordering::Greater => has(b'>') || has(b'!'),
    })
}

fn number(tokens: &[Token<'_>]) -> Option<f64> {
    match *tokens {
        [token] if token.is(&["true"]) => Some(1.0),
        [token] if token.is(&["false"]) => Some(0.0),
        [Token::Word(word)] if word.starts_with(|c: char| c.is_ascii_digit()) => word.parse().ok(),
        [Token::Symbol(b'-'), word @ Token::Word(_)] => number(&[word]).map(|number| -number),
        _ => None,
    }
}
