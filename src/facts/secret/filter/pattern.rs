//! The regular expressions that every grep, sed and awk reads as we do.

use regex_lite::{Regex, RegexBuilder};

use crate::world::search::{Syntax, translate};

const MAX_REGEX_BYTES: usize = 64 << 10;

/// The pattern in our syntax, or `None` if programs differ on what it means.
pub fn translated(pattern: &str, syntax: Syntax) -> Option<String> {
    let translation = translate(pattern, syntax);
    translation.is_exact.then_some(translation.source)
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
