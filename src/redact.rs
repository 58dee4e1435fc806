//! Takes secrets and control characters out of text that demur shows or stores.
//!
//! This runs in every hook, where compiling one regex would cost more than the whole
//! decision. So it is one pass over the words of the text, with a few detectors tried at each.

mod code;
mod credential;
mod evidence;
pub mod field;
mod generated;
mod known;
mod labelled;
mod name;
mod program;
mod scan;
mod shape;
mod value;
mod word;

use std::borrow::Cow;

pub use self::credential::{credentials, has_random_run, is_secret_setting};
pub use self::known::Known;
pub use self::name::Secrecy;
use self::scan::Secrets;
pub use self::value::MARK;

/// The start of a text, with every secret replaced.
pub struct Excerpt<'a> {
    pub text: Cow<'a, str>,
    /// Whether there was more.
    pub is_cut: bool,
}

/// `text` with every secret replaced.
pub fn redact(text: &str) -> Cow<'_, str> {
    excerpt(text, 0, usize::MAX).text
}

/// Up to `limit` bytes of `text[from..]`, redacted.
///
/// What lies outside is still read as context, so a cut never exposes half of a secret.
pub fn excerpt(text: &str, from: usize, limit: usize) -> Excerpt<'_> {
    let mut secrets = Secrets::new(text);
    let (mut shown, mut done) = (String::new(), from);
    while let Some(secret) =
        secrets.next_before(done.saturating_add(limit.saturating_sub(shown.len())))
    {
        if secret.end > done {
            shown.push_str(&text[done..secret.start.max(done)]);
            shown.push_str(MARK);
            done = secret.end;
        }
    }
    let rest = &text[done..];
    let kept = &rest[..rest.floor_char_boundary(limit.saturating_sub(shown.len()))];
    let is_cut = kept.len() < rest.len() || shown.len() > limit;
    shown.truncate(shown.floor_char_boundary(limit));
    Excerpt { text: if done == from { kept.into() } else { (shown + kept).into() }, is_cut }
}

/// `text` made safe to show on one line: redacted, free of control characters, and cut to `width`.
pub fn display(text: &str, width: usize) -> String {
    let Excerpt { text, is_cut } = excerpt(text, 0, width.saturating_mul(char::MAX_LEN_UTF8));
    let mut characters = text.chars().map(|c| if steers_display(c) { ' ' } else { c });
    let mut line: String = characters.by_ref().take(width).collect();
    if (is_cut || characters.next().is_some()) && line.pop().is_some() {
        line.push('…');
    }
    line
}

/// A command's words as one line. Words that need them get quotes, which show where a secret ends.
pub fn quoted<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let quote = |word: &'a str| -> Cow<'a, str> {
        if word.contains(|c: char| c.is_whitespace() || ";&|<>()`\"'".contains(c)) {
            crate::words::in_quotes(word).into()
        } else {
            word.into()
        }
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// Control characters, and those that hide or reorder the text around them.
pub fn steers_display(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}')
}

#[cfg(test)]
mod tests;
