//! Marks a file of settings. Only its names, and values from a closed list, are plainly no secret.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

use super::marked::{Exposure, Marked, range_in};
use crate::redact::{self, Secrecy};
use crate::words::listed;
use crate::words::secrets::PLAIN_VALUES;

const MAX_DEPTH: usize = 32;
/// A longer comment could be a passphrase.
const MAX_COMMENT_WORDS: usize = 8;

pub fn marked(text: &str) -> Marked {
    let mut unclear = Vec::new();
    let json = text.trim_start_matches('\u{feff}').trim();
    match serde_json::from_str::<&RawValue>(json).ok().filter(|_| json.starts_with('{')) {
        Some(value) => json_values(value, "", 0, &mut unclear),
        None => unclear = line_values(text),
    }
    let mut marked = Marked::new(text, Exposure::Plain);
    unclear.into_iter().for_each(|part| marked.raise(range_in(text, part), Exposure::Unclear));
    redact::credentials(text).into_iter().for_each(|range| marked.raise(range, Exposure::Secret));
    marked
}

/// One variable, as `NAME=value`.
pub fn variable(name: &str, value: &str) -> Marked {
    let mark = match () {
        () if redact::is_secret_setting(name, value) => Exposure::Secret,
        () if is_plain(name, value) => Exposure::Plain,
        () => Exposure::Unclear,
    };
    Marked::joined([Marked::new(name, Exposure::Plain), Marked::new(value, mark)], "=")
}

/// Whether a line gives a secret's name a value that is no placeholder.
pub fn sets_secret(line: &str) -> bool {
    setting(line.trim())
        .is_some_and(|(name, value)| redact::is_secret_setting(name, unquoted(value)))
}

fn is_plain(name: &str, value: &str) -> bool {
    let is_port = value.parse::<u16>().is_ok();
    let is_known = || listed(PLAIN_VALUES, value) || is_port || is_bare_url(value);
    value.is_empty() || (Secrecy::of(name).is_none() && is_known())
}

/// A URL with no login, no query, and nothing in its host or path that could be a token.
fn is_bare_url(value: &str) -> bool {
    let Some((scheme, rest)) = value.split_once("://") else { return false };
    let is_word = |word: &str| {
        let is_lower = word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
        word.len() <= 5 || (is_lower && word.len() <= 20)
    };
    scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+:".contains(&byte))
        && rest.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"./:-_".contains(&byte))
        && rest.split(|c: char| !c.is_ascii_alphanumeric()).all(is_word)
        && redact::redact(value) == value
}

/// Collects the values that are not plain. Under a secret's name, that name counts all the way down.
fn json_values<'t>(value: &'t RawValue, name: &str, depth: usize, unclear: &mut Vec<&'t str>) {
    let text = value.get();
    let fields = || serde_json::from_str::<BTreeMap<String, &RawValue>>(text).ok();
    let items = || serde_json::from_str::<Vec<&RawValue>>(text).ok();
    if depth > MAX_DEPTH {
        unclear.push(text);
    } else if let Some(fields) = fields() {
        // All that lies between the values is keys, or the value of a key that comes again.
        let mut parts: Vec<Range<usize>> =
            fields.values().map(|it| range_in(text, it.get())).collect();
        parts.sort_by_key(|part| part.start);
        let starts = [0].into_iter().chain(parts.iter().map(|part| part.end));
        let between = starts.zip(&parts).map(|(start, part)| &text[start..part.start]);
        unclear.extend(between.filter(|gap| gap.matches('"').count() != 2));
        for (key, value) in fields {
            let name = if Secrecy::of(name).is_some() { name } else { &key };
            json_values(value, name, depth + 1, unclear);
        }
    } else if let Some(items) = items() {
        items.into_iter().for_each(|item| json_values(item, name, depth + 1, unclear));
    } else if text != "null" && !is_plain(name, unquoted(text)) {
        unclear.push(text);
    }
}

/// The same for lines such as `NAME=value`, `name = value` and `name: value`.
fn line_values(text: &str) -> Vec<&str> {
    let (mut unclear, mut open_quote, mut secret_block) = (Vec::new(), None, None);
    for whole in text.split('\n') {
        let line = whole.trim_start_matches('\u{feff}').trim();
        if let Some(quote) = open_quote {
            open_quote = open_quote.filter(|_| !line.contains(quote));
            unclear.push(line);
            continue;
        }
        let indent = whole.len() - whole.trim_start().len();
        secret_block = secret_block.filter(|(depth, _)| indent > *depth || line.is_empty());
        let uncommented = line.trim_start_matches(['#', ';', ' ']);
        let Some((name, value)) = setting(uncommented) else {
            let section = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            let is_header = section.is_some_and(|words| words.split(' ').all(is_name));
            let is_comment = uncommented.len() < line.len() && is_prose(uncommented);
            unclear.extend((!is_header && !is_comment).then_some(line));
            continue;
        };
        let quote = value.chars().next().filter(|c| "\"'`".contains(*c) && uncommented == line);
        open_quote = quote.filter(|quote| !value[1..].contains(*quote));
        if secret_block.is_none() && Secrecy::of(name).is_some() {
            secret_block = Some((indent, name));
        }
        let (bare, comment) = value.split_once(" #").unwrap_or((value, ""));
        let name = secret_block.map_or(name, |(_, name)| name);
        if !is_plain(name, unquoted(bare.trim()))
            || !is_prose(comment)
            || (bare.is_empty() && !comment.is_empty())
        {
            unclear.push(value);
        }
    }
    unclear
}

fn setting(line: &str) -> Option<(&str, &str)> {
    let line = line.strip_prefix("export ").unwrap_or(line);
    let at = line.find(['=', ':'])?;
    let (name, value) = (unquoted(line[..at].trim()), &line[at + 1..]);
    let is_linked = line[at..].starts_with('=') || value.is_empty() || value.starts_with(' ');
    // The last line of some Base64 also ends in `=`.
    let is_one_case = name == name.to_uppercase() || name == name.to_lowercase();
    let is_padding = line.ends_with('=') && value.len() <= 1 && !is_one_case;
    (is_name(name) && is_linked && !is_padding).then(|| (name, value.trim()))
}

fn is_name(text: &str) -> bool {
    let is_part = |part: &str| {
        part.len() <= 24
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !redact::has_random_run(part)
    };
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.split(['_', '-', '.']).all(is_part)
}

/// A few plain words, none of which speaks of a secret.
fn is_prose(comment: &str) -> bool {
    let words =
        || comment.split([' ', '-', '=', '#', ',', '.', '(', ')']).filter(|word| !word.is_empty());
    let is_word = |word: &str| {
        let rest = || word.bytes().skip(1);
        let is_one_case =
            rest().all(|b| b.is_ascii_lowercase()) || rest().all(|b| b.is_ascii_uppercase());
        word.len() <= 14 && is_one_case && Secrecy::of(word).is_none()
    };
    words().count() <= MAX_COMMENT_WORDS && words().all(is_word)
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}
