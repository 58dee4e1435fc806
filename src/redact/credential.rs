//! The secrets that are certain enough to stop a call for.
//!
//! Redaction hides whatever may be a secret, since that costs nothing. This takes the same finds,
//! and keeps those that look issued: no published example, no placeholder, no word in a test.

use std::ops::Range;

use super::Secrecy;
use super::evidence::Evidence;
use super::generated::{self, is_uuid};
use super::scan::Secrets;
use crate::words::listed;
use crate::words::secrets::{PLACEHOLDER_WORDS, PUBLISHED, STOCK_PASSWORDS};

/// The shortest text that can be told to be random.
const MIN_RANDOM: usize = 12;
/// A real key's body is longer than this, and one that is elided or left to the reader is not.
const MIN_KEY_BODY: usize = 60;
const MAX_DEPTH: usize = 3;
const KEY_OPENS: &str = "-----BEGIN";

/// Where the keys, tokens and generated passwords in a file's text are.
pub fn credentials(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    suspects(text).into_iter().for_each(|stretch| search(text, stretch, 0, &mut found));
    found
}

fn search(text: &str, stretch: Range<usize>, depth: usize, found: &mut Vec<Range<usize>>) {
    let mut secrets = Secrets::new(&text[stretch.clone()]);
    while let Some((range, evidence)) = secrets.next_with_evidence(usize::MAX) {
        let range = stretch.start + range.start..stretch.start + range.end;
        if is_issued(&text[range.clone()], evidence) {
            found.push(range);
        } else if matches!(evidence, Evidence::Named(_)) && depth < MAX_DEPTH {
            // A name covers its whole value, in which there may be a token, a URL or more names.
            search(text, range, depth + 1, found);
        }
    }
}

/// Whether a variable's value is a secret. An environment holds no code, so the name is believed.
pub fn is_secret_setting(name: &str, value: &str) -> bool {
    let is_named = match Secrecy::of(name) {
        Some(secrecy @ (Secrecy::Token | Secrecy::Password)) => secrecy.hides(value),
        Some(secrecy @ Secrecy::Likely) => secrecy.hides(value) && has_random_run(value),
        Some(Secrecy::Possible) | None => false,
    };
    (is_named && !is_placeholder(value)) || !credentials(value).is_empty()
}

/// A prefilter: the lines that could hold one, each with the line before, which may name it.
fn suspects(text: &str) -> Vec<Range<usize>> {
    let (mut stretches, mut start, mut previous) = (Vec::<Range<usize>>::new(), 0, 0);
    let mut is_in_key = false;
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        is_in_key |= line.contains(KEY_OPENS);
        if is_in_key || may_hold_one(line.as_bytes()) {
            match stretches.last_mut().filter(|last| last.end >= previous) {
                Some(last) => last.end = end,
                None => stretches.push(previous..end),
            }
        }
        is_in_key = is_in_key && !line.contains("-----END");
        (previous, start) = (start, end);
    }
    stretches
}

fn may_hold_one(line: &[u8]) -> bool {
    let is_mixed = |run: &[u8]| {
        run.len() >= MIN_RANDOM
            && (run.iter().any(u8::is_ascii_digit)
                || (!run.contains(&b'_') && capitals(run) * 3 >= run.len())
                || changes(run) * 5 >= run.len())
    };
    let has_login = || line.contains(&b'@') && line.windows(3).any(|three| three == b"://");
    line.split(|byte| !byte.is_ascii_alphanumeric() && !b"_-+/".contains(byte)).any(is_mixed)
        || has_login()
}

fn capitals(text: &[u8]) -> usize {
    text.iter().filter(|byte| byte.is_ascii_uppercase()).count()
}

/// How often a capital follows a small letter, or a digit borders on a letter.
fn changes(text: &[u8]) -> usize {
    let is_change = |pair: &&[u8]| match (pair[0], pair[1]) {
        (b'a'..=b'z', b'A'..=b'Z') => true,
        (one, other) => {
            one.is_ascii_digit() != other.is_ascii_digit()
                && pair.iter().all(u8::is_ascii_alphanumeric)
        }
    };
    text.windows(2).filter(is_change).count()
}

fn is_issued(value: &str, evidence: Evidence) -> bool {
    let looks_real = match evidence {
        Evidence::Random | Evidence::Named(Secrecy::Possible) => false,
        Evidence::PrivateKey => {
            let runs = value.split(|c: char| !c.is_ascii_alphanumeric() && !"+/".contains(c));
            return runs.filter(|run| has_random_run(run)).map(str::len).sum::<usize>()
                >= MIN_KEY_BODY;
        }
        // This starts any JSON in Base64, and only with its three parts is it a JWT.
        Evidence::Token if value.starts_with("eyJ") && value.matches('.').count() < 2 => false,
        Evidence::Token => {
            value.len() >= 20
                && (has_random_run(value) || capitals(value.as_bytes()) == value.len())
        }
        Evidence::Login => has_random_run(value) || is_chosen_password(value),
        Evidence::Named(secrecy) => {
            let is_code = value.contains([' ', '(', '[', '{', '$', '\n'])
                || value.contains("://")
                || value.starts_with("0x");
            let least = if secrecy == Secrecy::Likely { 20 } else { MIN_RANDOM };
            !is_code && value.len() >= least && (has_random_run(value) || is_uuid(value))
        }
    };
    looks_real && !is_placeholder(value)
}

/// Whether letters and digits alternate as they do by chance, which they don't in a name.
pub fn has_random_run(text: &str) -> bool {
    let is_random = |run: &str| {
        let run = run.as_bytes();
        let longest_word = run.split(|byte| !byte.is_ascii_lowercase()).map(<[u8]>::len).max();
        let is_hex = run.iter().all(u8::is_ascii_hexdigit);
        let has_digit = run.iter().any(u8::is_ascii_digit);
        // Capitals make up a fifth of `camelCase` and nearly half of a random text.
        let is_scattered = changes(run) >= 2
            && (capitals(run) * 3 >= run.len() || (has_digit && changes(run) * 4 >= run.len()));
        run.len() >= MIN_RANDOM
            && (is_hex && changes(run) >= 3
                || is_scattered && longest_word <= Some(4 + run.len() / 3))
    };
    text.split(|c: char| !c.is_ascii_alphanumeric()).any(is_random)
        || generated::is_random(text.as_bytes())
}

/// A URL's password needn't be random, but one in a tutorial is a plain word.
fn is_chosen_password(password: &str) -> bool {
    let word = password.trim_end_matches(|c: char| !c.is_ascii_alphabetic()).to_ascii_lowercase();
    let is_stock = STOCK_PASSWORDS.split(' ').any(|stock| word.contains(stock));
    let has = |kind: fn(&u8) -> bool| password.as_bytes().iter().any(kind);
    password.len() >= 8
        && has(u8::is_ascii_digit)
        && has(u8::is_ascii_uppercase)
        && !is_stock
        && !password.contains(['{', '$', '<'])
}

fn is_placeholder(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    // Such as `xxxxxx`, `123456` and `abcdef`, or `a1b2c3d4`.
    let bytes = lower.as_bytes();
    let keeps_step = |run: &[u8], gap: usize, step: u8| {
        run.iter().zip(&run[gap..]).all(|(one, next)| one.wrapping_add(step) == *next)
    };
    let is_counted =
        |run: &[u8]| keeps_step(run, 1, 0) || keeps_step(run, 1, 1) || keeps_step(run, 2, 1);
    // Base64 has runs of `A` wherever its bytes are zero.
    let counted = bytes.windows(6).filter(|run| *run != b"aaaaaa" && is_counted(run)).count();
    counted * 40 > bytes.len()
        || listed(STOCK_PASSWORDS, value)
        || PLACEHOLDER_WORDS.split(' ').any(|word| lower.contains(word))
        || PUBLISHED.split(' ').any(|part| value.contains(part))
}
