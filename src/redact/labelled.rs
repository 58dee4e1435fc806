//! Secrets that the text before them gives away: `TOKEN=…`, `--password …`, `Bearer …`.

use std::ops::Range;

use super::generated::is_commit;
use super::name::Secrecy;
use super::value;
use super::word::{Word, is_word_byte};
use crate::words::listed;
use crate::words::secrets::{ADDERS, SCHEMES, SETTERS};

/// What stands between a name and its value.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    Equals,
    Colon,
    Space,
    /// `==`, or the comma in `setenv("TOKEN", "…")`. Only a string after these is a value.
    Loose,
    /// `<password>…</password>`
    Element,
}

pub fn secret(word: &Word<'_>) -> Option<Range<usize>> {
    let (link, at) = link(word)?;
    let name = word.as_str();
    if link == Link::Space && !name.starts_with('-') {
        return after_keyword(word, at);
    }
    let secrecy = Secrecy::of(name)?;
    if listed("name key", word.previous)
        && let Some(found) = paired_value(word)
    {
        return found.filter(|found| secrecy.hides(&word.text[found.clone()]));
    }
    let found = match link {
        Link::Space if word.byte(at) == b'-' || name.starts_with("--no-") => return None,
        Link::Loose if !value::is_quoted(word, at) => return None,
        Link::Element => at..word.skip(at, |byte| !matches!(byte, b'<' | b'\n')),
        _ => assigned(word, secrecy, link, at)?,
    };
    let text = &word.text[found.clone()];
    let is_word = !text.contains(|c: char| c.is_ascii_digit() || c == ':') || value::is_path(text);
    let may_be_prose =
        link == Link::Colon && secrecy == Secrecy::Likely && !name.contains(['-', '_']);
    let is_doubtful =
        is_word && (link == Link::Loose || (may_be_prose && !value::is_quoted(word, at)));
    (!is_doubtful && secrecy.hides(text)).then_some(found)
}

/// How the word is tied to what follows it, and where that starts.
fn link(word: &Word<'_>) -> Option<(Link, usize)> {
    let unquoted = value::skip_quote(word, word.end);
    let was_quoted = unquoted > word.end;
    let name_end = unquoted + usize::from(was_quoted && word.byte(unquoted) == b']');
    let at = word.skip_blanks(name_end);
    let is_expanded = word.before().ends_with("${");
    let (link, length) = match (word.byte(at), word.byte(at + 1)) {
        (b':', b'-' | b'=') if is_expanded => (Link::Equals, 2),
        (b':', _) if is_expanded || word.before().ends_with(['$', '/']) && !is_setting(word) => {
            return None;
        }
        (b':', b':') => return None,
        (b':', b'/') if word.byte(at + 2) == b'/' => return None,
        (b'=' | b'!', b'=') => (Link::Loose, 2 + usize::from(word.byte(at + 2) == b'=')),
        (b':' | b'?' | b'+', b'=') | (b'=', b'>') => (Link::Equals, 2),
        (b'=', b' ') if at == name_end && !value::is_quoted(word, at + 2) => return None,
        (b'=', _) => (Link::Equals, 1),
        (b'%', b'3') if word.byte(at + 2).eq_ignore_ascii_case(&b'd') => (Link::Equals, 3),
        (b':', _) => (Link::Colon, 1),
        (b',', _) if was_quoted && word.as_str().starts_with('-') => (Link::Space, 1),
        (b',', _) if was_quoted => (Link::Loose, 1),
        (b'>', _) if word.before().ends_with('<') => (Link::Element, 1),
        (b'\n' | b'\r', _) if word.previous == "name" => (Link::Loose, 0),
        _ if at > name_end && was_quoted && !word.as_str().starts_with('-') => (Link::Loose, 0),
        _ if at > name_end => (Link::Space, 0),
        _ => return None,
    };
    Some((link, word.skip_blanks(at + length)))
}

/// Tells `/password:x`, a Windows switch, from `lib/token:12`, a path.
fn is_setting(word: &Word<'_>) -> bool {
    word.before().ends_with(" /")
}

fn assigned(word: &Word<'_>, secrecy: Secrecy, link: Link, at: usize) -> Option<Range<usize>> {
    let name = word.as_str();
    let inside = value::skip_quote(word, at);
    let scheme_end = word.skip(inside, |byte| byte.is_ascii_alphabetic());
    if word.byte(scheme_end) == b' ' && listed(SCHEMES, &word.text[inside..scheme_end]) {
        let credential = word.skip_blanks(scheme_end);
        let has_fields = word.text[inside..scheme_end].eq_ignore_ascii_case("digest");
        return if has_fields {
            value::phrase(word, credential)
        } else {
            value::word(word, credential)
        };
    }
    // The type in `token: string = "…"`.
    let type_end = word.skip(at, |byte| is_word_byte(byte) || byte == b'&');
    if link == Link::Colon && word.text[type_end..].starts_with(" = ") {
        return value::word(word, type_end + 3);
    }
    match (word.byte(at), word.byte(at + 1)) {
        (open @ (b'[' | b'{' | b'('), _)
            if secrecy > Secrecy::Possible && holds_string(word, at) =>
        {
            return Some(bracketed(word, at, open));
        }
        (b'{' | b'[', b' ' | b'\n' | b'"' | b'\'' | b'\\') if link == Link::Colon => return None,
        (b'|' | b'>', b'\n' | b'-') if link == Link::Colon => {
            return Some(indented_block(word, at));
        }
        _ => {}
    }
    let is_script = word.previous.starts_with('-') && word.previous.ends_with('c');
    let opens_line =
        || word.before().trim_end_matches([' ', '\t']).ends_with('\n') || word.start == 0;
    let is_header = link == Link::Colon && listed("cookie set-cookie authorization", name);
    let has_spaces = match link {
        _ if is_header => word.quote.is_some() || word.byte(at - 1) == b' ',
        _ if secrecy < Secrecy::Token || value::is_quoted(word, word.end) => false,
        Link::Equals | Link::Colon if word.opens_string() => !is_script,
        _ if secrecy != Secrecy::Password => false,
        Link::Equals => word.byte(word.end) == b' ' && opens_line(),
        Link::Colon => opens_line(),
        _ => false,
    };
    if has_spaces { value::phrase(word, at) } else { value::word(word, at) }
}

fn holds_string(word: &Word<'_>, bracket: usize) -> bool {
    value::is_quoted(word, word.skip(bracket + 1, |byte| byte.is_ascii_whitespace()))
}

/// A list, object or tuple, from its opening bracket to the matching one.
fn bracketed(word: &Word<'_>, at: usize, open: u8) -> Range<usize> {
    let close = match open {
        b'[' => b']',
        b'{' => b'}',
        _ => b')',
    };
    let mut depth = 0;
    let is_last = |byte| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth == 0
    };
    at..word.text[at..].bytes().position(is_last).map_or(word.text.len(), |last| at + last + 1)
}

/// The lines of a YAML block scalar whose marker is at `at`.
fn indented_block(word: &Word<'_>, at: usize) -> Range<usize> {
    let line_end = |from| word.skip(from, |byte| byte != b'\n');
    let indent = |newline: usize| (1..).take_while(|n| word.byte(newline + n) == b' ').count();
    let mut end = line_end(at);
    let (start, depth) = (end + 1 + indent(end), indent(end).max(1));
    while indent(end) >= depth {
        end = line_end(end + 1);
    }
    start.min(end)..end
}

/// The value in `name: DB_PASSWORD, value: …` and its JSON and XML forms, if the word is such a name.
fn paired_value(word: &Word<'_>) -> Option<Option<Range<usize>>> {
    let start = word.skip(word.end, |byte| byte.is_ascii_whitespace() || b"\\\"',".contains(&byte));
    let field = Word { start, end: word.skip(start, is_word_byte), ..*word };
    let (_, at) = link(&field).filter(|_| field.as_str().eq_ignore_ascii_case("value"))?;
    Some(value::word(&field, at))
}

/// A secret after a plain word and a space.
fn after_keyword(word: &Word<'_>, at: usize) -> Option<Range<usize>> {
    let name = word.as_str();
    let is = |keyword: &str| name.eq_ignore_ascii_case(keyword);
    let is_quoted = value::is_quoted(word, at);
    let secrecy = if is("bearer") || name == "Basic" {
        let found = value::word(word, at)?;
        let text = &word.text[found.clone()];
        let is_word =
            text.bytes().skip(1).all(|byte| byte.is_ascii_lowercase() || b"-.,".contains(&byte));
        let is_secret = if is_word { text.len() >= 20 } else { text.len() >= 8 };
        return (is_secret && Secrecy::Token.hides(text)).then_some(found);
    } else if is("by") && is_quoted && is_sql_password(word.previous) {
        Secrecy::Password
    } else if is("password") || is("requirepass") {
        // SQL and .netrc, but also prose.
        let is_netrc = word.before().rsplit(' ').take(4).any(|earlier| earlier.ends_with("login"));
        let found = value::word(word, at)?;
        let has_digit = word.text[found].contains(|c: char| c.is_ascii_digit());
        (is_quoted || is_netrc || has_digit || is("requirepass")).then_some(Secrecy::Password)?
    } else if is("token") || is("secret") || is("key") {
        Secrecy::Possible
    } else if listed(SETTERS, word.previous) || listed("ENV ARG", word.previous) || is_key(name) {
        let is_set =
            listed(SETTERS, word.previous) || word.previous == "ENV" || name == "_authToken";
        let secrecy = Secrecy::of(name).filter(|_| is_key(name) && word.byte(at) != b'-')?;
        // After `add`, a plain word is more often a place, as in `env add TOKEN staging`.
        let is_plain =
            || word.skip(at, |byte| byte.is_ascii_lowercase()) == word.skip(at, |byte| byte > b' ');
        let is_added = listed(ADDERS, word.previous)
            && secrecy >= Secrecy::Token
            && !name.contains('.')
            && !is_plain();
        if is_set || is_added { secrecy } else { Secrecy::Possible }
    } else {
        return None;
    };
    let found = value::word(word, at)?;
    let text = &word.text[found.clone()];
    let is_file = secrecy == Secrecy::Possible && (text.contains(['/', '.']) || is_commit(text));
    (!is_file && secrecy.hides(text)).then_some(found)
}

fn is_sql_password(previous: &str) -> bool {
    previous.eq_ignore_ascii_case("identified") || previous.ends_with("_password")
}

/// Whether a word is spelled like a setting and not like prose.
pub fn is_key(name: &str) -> bool {
    name.contains(['_', '.']) || !name.bytes().any(|byte| byte.is_ascii_lowercase())
}
