//! The regular expressions that every grep, sed and awk reads as we do.

use regex_lite::{Regex, RegexBuilder};

use crate::world::search::Syntax;

const MAX_REGEX_BYTES: usize = 64 << 10;

/// The pattern in our syntax, or `None` if programs differ on what it means.
pub fn translated(pattern: &str, syntax: Syntax) -> Option<String> {
    (pattern.is_ascii() && !pattern.contains('\n')).then_some(())?;
    if syntax == Syntax::Literal {
        return Some(regex_lite::escape(pattern));
    }
    let (mut source, mut rest) = (String::new(), pattern);
    let is_swapped = |c: char| syntax == Syntax::Basic && "|(){}+?".contains(c);
    while let Some(c) = rest.chars().next() {
        let length = match (c, rest[1..].chars().next()) {
            ('[', _) => bracket(rest)?,
            ('\\', Some(next)) if ".*[]^$/\\|(){}+?sSwWb".contains(next) => 2,
            ('\\', _) => return None,
            _ => 1,
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        let is_inner = match piece {
            "^" => !source.is_empty() && !source.ends_with(['(', '|']),
            "$" => !rest.is_empty() && !rest.trim_start_matches('\\').starts_with([')', '|']),
            _ => false,
        };
        match piece.strip_prefix('\\') {
            _ if is_inner => return None,
            Some(escaped) if escaped.starts_with(is_swapped) || escaped == "/" => source += escaped,
            None if is_swapped(c) => source.extend(['\\', c]),
            _ => source += piece,
        }
    }
    // Lazy repeats and flags are Perl's, and a leading `*` is a letter to some.
    (!["*?", "+?", "??", "}?", "(?", "^*"].iter().any(|form| source.contains(form)))
        .then_some(source)
}

/// The length of the bracket expression at the start of `text`.
fn bracket(text: &str) -> Option<usize> {
    let mut at = 1;
    loop {
        let rest = &text[at..];
        at += match rest.chars().next()? {
            ']' if matches!(&text[..at], "[" | "[^") => return None,
            ']' => return Some(at + 1),
            '[' if rest.starts_with("[:") => rest.find(":]")? + 2,
            '[' | '\\' | '&' | '~' => return None,
            _ => 1,
        };
    }
}

pub fn compiled(source: &str, ignores_case: bool) -> Option<Regex> {
    RegexBuilder::new(source)
        .case_insensitive(ignores_case)
        .size_limit(MAX_REGEX_BYTES)
        .build()
        .ok()
}

/// The text before the next `delimiter` that no backslash escapes, and the text after it.
pub fn until(text: &str, delimiter: char) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    text.split_once(|c| {
        let ends = c == delimiter && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    })
}
