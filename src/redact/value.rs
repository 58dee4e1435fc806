//! Where a value ends, and whether it only refers to a secret that is kept elsewhere.

use std::ops::Range;

use super::generated::looks_generated;
use super::word::Word;

/// How far before a password the quote around `user:password` may open.
const MAX_LOGIN: usize = 128;

/// A quote as it is written: JSON inside a shell string has `\"`.
#[derive(Clone, Copy)]
struct Quote {
    mark: u8,
    backslashes: usize,
}

impl Quote {
    fn at(word: &Word<'_>, at: usize) -> Option<Self> {
        let backslashes = (0..8).find(|offset| word.byte(at + offset) != b'\\')?;
        let mark = word.byte(at + backslashes);
        matches!(mark, b'"' | b'\'').then_some(Self { mark, backslashes })
    }

    fn len(self) -> usize {
        self.backslashes + 1
    }

    /// Where the matching quote starts.
    fn closed(self, word: &Word<'_>, from: usize) -> Option<usize> {
        let mut backslashes = 0;
        for (at, &byte) in word.text.as_bytes().iter().enumerate().skip(from) {
            let is_literal = self.mark == b'\'' && !word.byte(at + 1).is_ascii_alphanumeric();
            let matches = || backslashes % (2 * self.len()) == self.backslashes;
            if byte == self.mark && (matches() || is_literal || backslashes < self.backslashes) {
                return Some(at - self.backslashes.min(backslashes));
            }
            backslashes = if byte == b'\\' { backslashes + 1 } else { 0 };
        }
        None
    }
}

/// The offset after the quote at `at`, or `at` if there is none.
pub fn skip_quote(word: &Word<'_>, at: usize) -> usize {
    at + Quote::at(word, at).map_or(0, Quote::len)
}

pub fn is_quoted(word: &Word<'_>, at: usize) -> bool {
    Quote::at(word, at).is_some()
}

/// What is inside the string at `at`, and the offset after it. SQL's `''` doesn't end one.
pub fn string(word: &Word<'_>, at: usize) -> Option<(Range<usize>, usize)> {
    let quote = Quote::at(word, at)?;
    let mut close = quote.closed(word, at + quote.len())?;
    while word.text[close..].starts_with("''") {
        close = quote.closed(word, close + 2)?;
    }
    Some((at + quote.len()..close, skip_quote(word, close)))
}

fn ends_word(byte: u8) -> bool {
    byte <= b' ' || matches!(byte, b';' | b'&' | b'|' | b'<' | b'>' | b')' | b'`')
}

fn follows_string(byte: u8) -> bool {
    ends_word(byte) || matches!(byte, b',' | b'}' | b']' | b':' | b'"' | b'\'')
}

/// The shell word or string at `at`, without the quotes around it. It is `None` for a reference.
pub fn word(word: &Word<'_>, at: usize) -> Option<Range<usize>> {
    let at = at + usize::from(matches!(word.byte(at), b'$' | b'b') && word.byte(at + 1) == b'\'');
    let opening = Quote::at(word, at);
    let inside = at + opening.map_or(0, Quote::len);
    if ["$(", "`", "{{", "${{", MARK].iter().any(|code| word.text[inside..].starts_with(code)) {
        return None;
    }
    let (mut end, mut parentheses, mut closing) = (at, 0, None);
    loop {
        let byte = word.byte(end);
        if let Some(quote) = Quote::at(word, end) {
            let content = end + quote.len();
            let is_outer = word.quote == Some(quote.mark) && quote.backslashes == 0;
            let is_spliced = closing.is_some() && word.byte(content) == b'\'';
            if is_spliced && quote.backslashes > 0 {
                end = content; // The middle of 'it'\''s'.
                continue;
            }
            if (is_outer || end > at) && !is_spliced && follows_string(word.byte(content)) {
                break;
            }
            let Some(close) = quote.closed(word, content) else {
                let rest = word.skip(content, |byte| byte != b'\n');
                return Some(inside..rest);
            };
            (closing, end) = (Some(close), skip_quote(word, close));
            if matches!(word.byte(end), b',' | b'}' | b']') {
                break;
            }
        } else if byte == b',' && is_quoted(word, end + 1) {
            break;
        } else if byte == b'\\' && !matches!(word.byte(end + 1), b'|' | b'\n' | 0) {
            end += 2;
        } else if byte == b'\\' || (ends_word(byte) && (byte != b')' || parentheses == 0)) {
            break;
        } else {
            parentheses += i32::from(byte == b'(') - i32::from(byte == b')');
            end += 1;
        }
    }
    // Both quotes stay or both go, so that a redacted command still parses.
    let found = match closing.filter(|&close| skip_quote(word, close) == end) {
        Some(close) if opening.is_some_and(|quote| quote.mark == word.byte(end - 1)) => {
            inside..close
        }
        _ if word.text[at..end].contains(['{', '[']) => at..end,
        _ => at..at + word.text[at..end].trim_end_matches([',', '}', ']']).len(),
    };
    is_literal(word, &found).then_some(found)
}

/// Whether a part of the text stands for itself. In single quotes `$name` does, though `$NAME`
/// is likely meant for a shell further on.
pub fn is_literal(word: &Word<'_>, found: &Range<usize>) -> bool {
    let (before, text) = (&word.text[..found.start], &word.text[found.clone()]);
    let mut argument = before.bytes().rev().take(MAX_LOGIN).take_while(|&byte| byte != b' ');
    let is_unexpanded = word.quote == Some(b'\'') || argument.any(|byte| byte == b'\'');
    let has = |kind: fn(&u8) -> bool| text.as_bytes().iter().any(kind);
    let is_no_name =
        has(u8::is_ascii_uppercase) && has(u8::is_ascii_digit) && !text.contains([':', '/', '{']);
    (has(u8::is_ascii_lowercase) && (is_unexpanded || is_no_name))
        || !is_reference(text.trim_matches('"'))
}

/// The words from `at` to the end of the line or of the string around them.
pub fn phrase(word: &Word<'_>, at: usize) -> Option<Range<usize>> {
    if is_quoted(word, at) || matches!(word.byte(at), b'$' | b'`' | b'\\' | b'[') {
        return self::word(word, at);
    }
    let mut end = word.skip(at, |byte| !matches!(byte, b'\n' | b'\r') && Some(byte) != word.quote);
    while word.byte(end) == b'"' && word.byte(end - 1) == b'\\' && word.quote == Some(b'"') {
        end = word.skip(end + 1, |byte| !matches!(byte, b'\n' | b'"'));
    }
    while word.quote == Some(b'\'') && word.text[end..].starts_with(r"'\''") {
        end = word.skip(end + 4, |byte| byte != b'\'');
    }
    Some(at..end)
}

/// `$NAME`, `${NAME}` or `%NAME%`, alone, before a path or joined to others.
fn is_reference(text: &str) -> bool {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if let Some(name) = text.strip_prefix('%').and_then(|rest| rest.strip_suffix('%')) {
        return name.chars().all(is_name);
    }
    let is_variable = |part: &str| match part.strip_prefix('{') {
        Some(braced) => braced.split_once(":-").is_none_or(|(_, default)| default.len() < 2),
        None => {
            let rest = part.trim_start_matches("env:").trim_start_matches(is_name);
            let is_named = !part.starts_with(|c: char| c.is_ascii_digit()) || part.len() == 1;
            is_named && (rest.starts_with('/') || !rest.contains(is_name))
        }
    };
    text.strip_prefix('$').is_some_and(|rest| rest.split('$').all(is_variable))
}

/// Text that stands where a secret would: a mark, `<your token>`, or code that looks one up.
pub fn is_placeholder(text: &str) -> bool {
    let lookups = "os.environ os.getenv os.Getenv process.env import.meta.env ENV[ env( op://";
    text == MARK
        || (text.starts_with('<') && text.ends_with('>'))
        || text.bytes().all(|byte| b"*.[]{}()^+?\\".contains(&byte))
        || lookups.split(' ').any(|lookup| text.starts_with(lookup))
}

pub fn is_path(text: &str) -> bool {
    let is_rooted = ["/", "./", "../", "~/"].iter().any(|root| text.starts_with(root));
    let is_key_file = [".pem", ".key", ".json"].iter().any(|ending| text.ends_with(ending));
    // Few paths are one name at the root, and fewer still have more than lower-case letters.
    let is_lone = |name: &str| !name.contains('/') && !name.bytes().all(|b| b.is_ascii_lowercase());
    let is_rooted = is_rooted && !text.strip_prefix('/').is_some_and(is_lone);
    is_key_file || (is_rooted && !text.split('/').any(looks_generated))
}

/// What stands in for a secret.
pub const MARK: &str = "[redacted]";
