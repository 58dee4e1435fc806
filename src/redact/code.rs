//! Secrets among a call's arguments and in an `INSERT`'s rows: `set_password('…')`.

use std::ops::Range;

use super::word::Word;
use super::{Secrecy, field, name, value};
use crate::words::listed;
use crate::words::secrets::{FILLERS, GETTERS, PASSWORD_CALLS};

/// How far back the field that is filled, or a list of columns, may start.
const LOOK_BACK: usize = 1024;

/// The items of a list in parentheses.
struct List {
    items: Vec<Range<usize>>,
    /// The offset after its closing parenthesis.
    end: usize,
}

impl List {
    fn at(word: &Word<'_>, open: usize) -> Option<Self> {
        (word.byte(open) == b'(').then_some(())?;
        let (mut items, mut depth) = (Vec::new(), 0);
        let (mut start, mut at) = (open + 1, open + 1);
        loop {
            if let Some((_, end)) = value::string(word, at) {
                at = end;
                continue;
            }
            match word.byte(at) {
                0 => return None,
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' if depth > 0 => depth -= 1,
                byte @ (b',' | b')') if depth == 0 => {
                    items.push(word.skip(start, |byte| byte.is_ascii_whitespace()).min(at)..at);
                    if byte == b')' {
                        return Some(Self { items, end: at + 1 });
                    }
                    start = at + 1;
                }
                _ => {}
            }
            at += 1;
        }
    }
}

/// What is inside an item that is a string, maybe with a prefix as in `b"…"`.
fn literal(word: &Word<'_>, item: &Range<usize>) -> Option<Range<usize>> {
    let at = item.start + usize::from(word.byte(item.start).is_ascii_alphabetic());
    Some(value::string(word, at)?.0)
}

/// The last string among the arguments of a function that takes a secret.
pub fn argument(word: &Word<'_>) -> Option<Range<usize>> {
    (word.byte(word.end) == b'(').then_some(())?;
    let path = word.as_str();
    let function = path.rsplit('.').next()?;
    let is_filler = listed(FILLERS, function);
    let is_getter = || name::parts(function).any(|part| listed(GETTERS, part));
    let is_known = listed(PASSWORD_CALLS, function) || listed(PASSWORD_CALLS, path);
    let named = || Secrecy::of(function).filter(|it| *it >= Secrecy::Token && !is_getter());
    let secrecy = if is_filler || is_known { Secrecy::Password } else { named()? };
    let list = List::at(word, word.end)?;
    let found = list.items.iter().rev().find_map(|item| literal(word, item))?;
    if is_filler {
        let before = &word.text[word.text.ceil_char_boundary(word.start.saturating_sub(100))..];
        let statement = before[..before.len() - word.text[found.start..].len()].rsplit([';', '\n']);
        statement.take(1).find(|it| field::of_label(it) >= Some(Secrecy::Token))?;
    }
    secrecy.hides(&word.text[found.clone()]).then_some(found)
}

/// The values under secret columns, if the word is the `VALUES` of an `INSERT`. Also returns how
/// far it has read.
pub fn cells(word: &Word<'_>) -> Option<(Vec<Range<usize>>, usize)> {
    word.as_str().eq_ignore_ascii_case("values").then_some(())?;
    let before =
        &word.before()[word.text.ceil_char_boundary(word.start.saturating_sub(LOOK_BACK))..];
    let (_, names) = before.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    let secrecy = |name: &str| Secrecy::of(name.trim_matches(|c: char| !c.is_alphanumeric()));
    let columns: Vec<_> = names.split(',').map(secrecy).collect();
    columns.iter().any(Option::is_some).then_some(())?;

    let (mut found, mut at) = (Vec::new(), word.end);
    loop {
        at = word.skip(at, |byte| byte.is_ascii_whitespace() || byte == b',');
        let Some(row) = List::at(word, at) else {
            return Some((found, if word.byte(at) == b'(' { word.text.len() } else { at }));
        };
        for (item, secrecy) in row.items.iter().zip(&columns) {
            // The string may be inside a call, as in `crypt('…', gen_salt('bf'))`.
            let text = item.clone().find_map(|at| value::string(word, at));
            let text = text.map(|(inside, _)| inside);
            found
                .extend(text.filter(|it| secrecy.is_some_and(|s| s.hides(&word.text[it.clone()]))));
        }
        at = row.end;
    }
}
