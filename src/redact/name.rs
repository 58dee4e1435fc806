//! What the name of a variable, flag, header or field says about its value.

use super::generated::looks_generated;
use super::value;
use crate::words::listed;
use crate::words::secrets::{
    ABOUT_SECRETS, HANDLES, LIKELY, PASSWORD_ENDINGS, PLAIN_KEYS, POSSIBLE, SECRET_KEYS,
    SHORT_PASSWORDS, TOKEN_ENDINGS,
};

/// Names longer than this are data.
const MAX_NAME: usize = 100;

/// Nearly every word of every call is ruled out by this.
const ENDINGS: Endings =
    Endings::of(&[PASSWORD_ENDINGS, TOKEN_ENDINGS, SHORT_PASSWORDS, "key", LIKELY, POSSIBLE]);

/// A prefilter: a bit for each pair of letters that some word in the lines ends with.
struct Endings([u32; 32]);

impl Endings {
    const fn of(mut lines: &[&str]) -> Self {
        let mut bits = [0; 32];
        while let [line, others @ ..] = lines {
            let mut rest = line.as_bytes();
            while let [_, after @ ..] = rest {
                if let [one, other] | [one, other, b' ', ..] = rest {
                    bits[*one as usize % 32] |= 1 << (*other % 32);
                }
                rest = after;
            }
            lines = others;
        }
        Self(bits)
    }

    fn has(&self, word: &[u8]) -> bool {
        matches!(word, [.., one, other] if self.0[usize::from(one % 32)] & 1 << (other % 32) != 0)
    }
}

/// How likely a name is to label a secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Secrecy {
    /// Such as `key`: only a value that looks generated is one.
    Possible,
    /// Such as `auth`, which is also a word in prose.
    Likely,
    Token,
    /// Like a token, but it may hold spaces or look like a path.
    Password,
}

impl Secrecy {
    pub fn of(name: &str) -> Option<Self> {
        if name.len() > MAX_NAME || ["PWD", "OLDPWD", "NOPASSWD"].contains(&name) {
            return None;
        }
        let is_variable = !name.bytes().any(|byte| byte.is_ascii_lowercase());
        let (mut found, mut previous, mut is_last) = (None, "", false);
        for part in parts(name) {
            let secrecy = Self::of_part(part, previous, is_variable);
            (found, previous, is_last) = (found.max(secrecy), part, secrecy.is_some());
        }
        if listed("webhook url", previous) && parts(name).any(|part| listed("webhook", part)) {
            return Some(Self::Likely);
        }
        let found = found?;
        if is_last {
            Some(found)
        } else if previous.eq_ignore_ascii_case("id") && found == Self::Password {
            Some(Self::Possible) // Vault's `secret_id` is a secret, and AWS's is a name.
        } else if listed(ABOUT_SECRETS, previous) || found == Self::Possible {
            None
        } else if is_variable {
            Some(found)
        } else if found >= Self::Token && !name.contains('.') {
            Some(Self::Likely)
        } else {
            Some(Self::Possible)
        }
    }

    /// How far a word that has introduced a value shows it to be a credential.
    pub(super) fn as_evidence(word: &str) -> Self {
        let is_handle = parts(word).any(|part| listed(HANDLES, part))
            || parts(word).map(str::to_ascii_lowercase).eq(["next", "token"]);
        if is_handle { Self::Possible } else { Self::of(word).unwrap_or(Self::Token) }
    }

    fn of_part(part: &str, previous: &str, is_variable: bool) -> Option<Self> {
        let part = part.trim_end_matches(|c: char| c.is_ascii_digit());
        if !ENDINGS.has(part.as_bytes()) {
            return None;
        }
        let ends_with = |ending: &[u8]| {
            let start = part.len().checked_sub(ending.len());
            start.is_some_and(|start| part.as_bytes()[start..].eq_ignore_ascii_case(ending))
        };
        let ends_in = |list: &str| list.as_bytes().split(|&byte| byte == b' ').any(ends_with);
        let is_qualified = !previous.is_empty();
        if ends_in(PASSWORD_ENDINGS) {
            Some(Self::Password)
        } else if ends_in(TOKEN_ENDINGS) {
            Some(Self::Token)
        } else if listed(SHORT_PASSWORDS, part) {
            Some(if is_qualified { Self::Password } else { Self::Likely })
        } else if part.eq_ignore_ascii_case("key") && (is_qualified || is_variable) {
            let secrecy = if listed(SECRET_KEYS, previous) { Self::Token } else { Self::Likely };
            (!listed(PLAIN_KEYS, previous)).then_some(secrecy)
        } else if listed(LIKELY, part) {
            Some(Self::Likely)
        } else {
            listed(POSSIBLE, part).then_some(Self::Possible)
        }
    }

    /// Whether `text`, given under a name of this kind, is a secret.
    pub fn hides(self, text: &str) -> bool {
        let is_count = text.len() < 4 && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_plain = is_count
            || listed("true false null none nil undefined yes no on off string str", text)
            || value::is_placeholder(text)
            || (self != Self::Password && value::is_path(text));
        !is_plain && (self != Self::Possible || looks_generated(text))
    }
}

/// The words in `snake_case`, `kebab-case`, `dotted.names` and `camelCase`.
pub fn parts(name: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut at) = (name.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(u8::is_ascii_alphanumeric)?;
        let continues = |pair: &&[u8]| {
            pair[1].is_ascii_alphanumeric()
                && !(pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
        };
        at = start + 1 + bytes[start..].windows(2).take_while(continues).count();
        Some(&name[start..at])
    })
}
