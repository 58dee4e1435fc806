//! Glob matching that builds an automaton only when plain comparisons can't decide.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use globset::{Glob, GlobBuilder, GlobMatcher};

const WILDCARDS: [char; 3] = ['*', '?', '['];

pub fn has_wildcard(pattern: &str) -> bool {
    pattern.contains(WILDCARDS)
}

pub fn parse(pattern: &str) -> Result<Glob, globset::Error> {
    // Braces are expanded before a pattern gets here, so any that are left are literal.
    let pattern = pattern.replace('{', "[{]").replace('}', "[}]");
    // To globset `**/` may also match nothing. Here stars cross slashes anyway, and two are one.
    let mut letters: Vec<_> = pattern.chars().collect();
    letters.dedup_by(|next, last| (*last, *next) == ('*', '*'));
    let pattern = String::from_iter(letters);
    GlobBuilder::new(&without_backslashes(&pattern)).backslash_escape(false).build()
}

/// On Windows globset takes a backslash for a slash, but these texts need not be paths.
fn without_backslashes(text: &str) -> Cow<'_, str> {
    if cfg!(windows) { text.replace('\\', "\u{1}").into() } else { text.into() }
}

/// A pattern that matches `text` alone.
pub fn escape(text: &str) -> String {
    text.replace('[', "[[]").replace('*', "[*]").replace('?', "[?]")
}

/// The literal text that every match starts with and ends with.
pub fn literal_ends(pattern: &str) -> (&str, &str) {
    let start = pattern.split(WILDCARDS).next().unwrap_or_default();
    (start, pattern.rsplit(['*', '?', '[', ']']).next().unwrap_or_default())
}

/// Whether the first and last bytes allow a match in any letter case. Nearly every test ends here.
pub fn may_match(pattern: &str, text: &str) -> bool {
    let fits = |wanted: Option<&u8>, found: Option<&u8>| match wanted {
        Some(b'*' | b'?' | b'[' | b']') => true,
        _ => wanted.map(u8::to_ascii_lowercase) == found.map(u8::to_ascii_lowercase),
    };
    let (pattern, text) = (pattern.as_bytes(), text.as_bytes());
    fits(pattern.first(), text.first()) && fits(pattern.last(), text.last())
}

/// Whether all of `text` matches. `*` crosses slashes, and a broken pattern is literal, as in bash.
pub fn matches(pattern: &str, text: &str) -> bool {
    if !may_match(pattern, text) {
        return false;
    }
    if !pattern.bytes().any(|byte| byte == b'?' || byte == b'[') {
        return matches_stars(pattern, text);
    }
    let (start, end) = literal_ends(pattern);
    text.starts_with(start) && text.ends_with(end) && matches_automaton(pattern, text)
}

fn matches_stars(pattern: &str, text: &str) -> bool {
    let is_star = |byte: u8| byte == b'*';
    let Some((first, last)) =
        pattern.bytes().position(is_star).zip(pattern.bytes().rposition(is_star))
    else {
        return pattern == text;
    };
    let middle = text
        .strip_prefix(&pattern[..first])
        .and_then(|rest| rest.strip_suffix(&pattern[last + 1..]));
    middle.is_some_and(|middle| {
        let mut pieces = pattern[first..last].split('*').skip(1);
        first == last
            || pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
    })
}

fn matches_automaton(pattern: &str, text: &str) -> bool {
    const MAX_REMEMBERED: usize = 2000;
    /// globset panics when its automaton outgrows the regex engine's size limit.
    const MAX_LENGTH: usize = 4096;
    thread_local! {
        static BUILT: RefCell<HashMap<String, Option<GlobMatcher>>> = RefCell::default();
    }
    BUILT.with_borrow_mut(|built| {
        if built.len() >= MAX_REMEMBERED {
            built.clear();
        }
        let build = || parse(pattern).ok().filter(|_| pattern.len() <= MAX_LENGTH);
        match built.entry(pattern.to_owned()).or_insert_with(|| Some(build()?.compile_matcher())) {
            Some(matcher) => matcher.is_match(&*without_backslashes(text)),
            None => pattern == text,
        }
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_fast_paths_agree_with_globset() {
        const LETTERS: [&str; 7] = ["a", "b", "A", "/", ".", "é", "]"];
        const SIGNS: [&str; 8] = ["*", "*", "**", "?", "[ab]", "[!a]", "{", "\\"];
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |parts: &[&str]| -> String {
            (0..random.usize(..6)).map(|_| parts[random.usize(..parts.len())]).collect()
        };
        let mut matched = 0;
        for _ in 0..600 {
            let pattern = text(&[&LETTERS[..], &SIGNS].concat());
            let reference = super::parse(&pattern).unwrap().compile_matcher();
            for candidate in (0..60).map(|_| text(&LETTERS)) {
                let expected = reference.is_match(&candidate);
                assert_eq!(super::matches(&pattern, &candidate), expected, "{pattern} {candidate}");
                matched += usize::from(expected);
            }
        }
        assert!(matched > 500);
    }
}
