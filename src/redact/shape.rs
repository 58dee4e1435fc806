//! Secrets that their own form gives away: vendors' tokens, private keys, passwords in URLs.

use std::ops::Range;

use super::evidence::{Evidence, Find};
use super::generated::{MIN_TOKEN, is_random, looks_generated};
use super::value;
use super::word::{Word, is_word_byte};
use crate::words::secrets::{PREFIXES, SHORT_PREFIXES, WEBHOOKS};

/// The shortest text that is taken for a secret only because it looks random.
const MIN_RANDOM: usize = 32;
/// How much of a candidate is examined. The rest is taken on trust.
const SAMPLE: usize = 128;
const MAX_USER_INFO: usize = 1024;

pub fn secret(word: &Word<'_>) -> Option<Find> {
    let with = |evidence| move |found| (found, evidence);
    let plain = token(word).map(with(Evidence::Token));
    plain.or_else(|| random(word).map(with(Evidence::Random))).or_else(|| {
        match word.byte(word.end) {
            b':' => url_password(word).map(with(Evidence::Login)),
            b'/' => webhook(word).map(with(Evidence::Token)),
            _ => private_key(word).map(with(Evidence::PrivateKey)),
        }
    })
}

fn token(word: &Word<'_>) -> Option<Range<usize>> {
    let bytes = word.as_str().as_bytes();
    let is_start = |&at: &usize| {
        at == 0 || !bytes[at - 1].is_ascii_alphanumeric() || (at == 2 && bytes[0] == b'-')
    };
    let is_token = |&at: &usize| {
        let text = &bytes[at..bytes.len().min(at + SAMPLE)];
        let tail = |prefixes: &'static str| {
            let prefixes = prefixes.as_bytes().split(|&byte| byte == b' ');
            prefixes.filter(|prefix| prefix[0] == text[0]).find_map(|p| text.strip_prefix(p))
        };
        let is_opaque = |tail: &[u8]| {
            let mut runs = tail.split(|byte| !byte.is_ascii_alphanumeric());
            runs.any(|run| run.len() >= MIN_TOKEN) || is_random(tail)
        };
        tail(PREFIXES).is_some_and(|tail| tail.len() >= 8)
            || tail(SHORT_PREFIXES).is_some_and(is_opaque)
    };
    let start = (0..(bytes.len() + 1).saturating_sub(MIN_TOKEN)).filter(is_start).find(is_token)?;
    let end = word.skip(word.end, |byte| is_word_byte(byte) || matches!(byte, b'+' | b'='));
    Some(word.start + start..word.start + word.text[word.start..end].trim_end_matches('.').len())
}

/// A long run of Base64 that is no name or path, such as an AWS secret key.
fn random(word: &Word<'_>) -> Option<Range<usize>> {
    let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/_-".contains(&byte);
    let is_long_and_random = |run: &[u8]| run.len() >= MIN_RANDOM && is_random(run);
    let sample = word.window(word.start, SAMPLE).as_bytes();
    let run = &sample[..sample.iter().take_while(|&&byte| is_base64(byte)).count()];
    let start = if is_long_and_random(run) && !starts_with_name(run) {
        word.start
    } else {
        let mut pieces = word.as_str().as_bytes().split(|byte| matches!(byte, b'.'));
        pieces.any(is_long_and_random).then_some(word.start)?
    };
    let end = word.skip(word.end, is_base64);
    let padding = word.window(end, 2).bytes().take_while(|&byte| byte == b'=').count();
    Some(start..end + padding)
}

/// Keeps the folders before a random name readable.
fn starts_with_name(run: &[u8]) -> bool {
    let first = run.split(|&byte| byte == b'/').next().unwrap_or_default();
    first.len() >= 3 && first.iter().all(|byte| byte.is_ascii_lowercase() || b"_-".contains(byte))
}

/// The password in `scheme://user:password@host`, a proxy's `user:password@host:8080` or Go's `user:password@tcp(host)`.
fn url_password(word: &Word<'_>) -> Option<Range<usize>> {
    let has_scheme = word.after().starts_with("://");
    let start = if has_scheme { word.end + 3 } else { word.start };
    let window = word.window(start, if has_scheme { MAX_USER_INFO } else { SAMPLE });
    let ends_url =
        |c: char| c.is_ascii_whitespace() || word.quote.is_some_and(|q| c == char::from(q));
    let url = window.split(ends_url).next()?;
    let colon = url.find(':');
    let at_sign = if has_scheme {
        let authority = url.split(['/', '?', '#']).next()?;
        // People leave `/`, `?` and `#` in passwords unescaped, but `host:80/a@b` has none.
        let is_port = |port: &str| {
            let is_number = !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
            (is_number || port.starts_with('$')) && !url[authority.len()..].starts_with('#')
        };
        let may_continue = authority.rsplit_once(':').is_some_and(|(_, port)| !is_port(port));
        authority.rfind('@').or_else(|| url.rfind('@').filter(|_| may_continue))?
    } else {
        let (login, host) = url.rsplit_once('@')?;
        let port = host.split('/').next()?.rsplit_once(':').map(|(_, port)| port.parse::<u16>());
        (host.starts_with("tcp(") || port.is_some_and(|port| port.is_ok()))
            .then_some(login.len())?
    };
    let found = match colon.filter(|&colon| colon < at_sign) {
        Some(colon) if looks_generated(&url[..colon]) => 0..at_sign,
        Some(colon) => colon + 1..at_sign,
        None => looks_generated(&url[..at_sign]).then_some(0..at_sign)?,
    };
    Some(start + found.start..start + found.end).filter(|found| value::is_literal(word, found))
}

fn webhook(word: &Word<'_>) -> Option<Range<usize>> {
    let path_here = |prefix: &'static str| {
        let (host, path) = prefix.split_at(prefix.find('/')?);
        (word.as_str().ends_with(host) && word.after().starts_with(path)).then_some(path)
    };
    let is_host = word.as_str().as_bytes().contains(&b'.');
    let start = word.end + is_host.then(|| WEBHOOKS.split(' ').find_map(path_here))??.len();
    Some(start..word.skip(start, |byte| is_word_byte(byte) || b"/:@".contains(&byte)))
}

/// The body of a PEM or PGP private key. Its first and last lines stay, to say what it was.
fn private_key(word: &Word<'_>) -> Option<Range<usize>> {
    const RULE: &str = "-----";
    if !word.as_str().ends_with("-----BEGIN") {
        return None;
    }
    let (label, _) = word.window(word.end, 64).split_once(RULE)?;
    let start = label.contains("PRIVATE KEY").then_some(word.end + label.len() + RULE.len())?;
    let rest = &word.text[start..];
    let end = match rest.find(RULE).filter(|&rule| rest[rule..].starts_with("-----END")) {
        Some(rule) => start + rule,
        None => word.skip(start, |b| b.is_ascii_alphanumeric() || b"+/=\\\r\n\t ".contains(&b)),
    };
    let body = &word.text[start..end];
    body.contains(|c: char| c.is_ascii_alphanumeric()).then_some(start..end)
}
