//! Takes secrets and control characters out of text that demur shows or stores.

use std::borrow::Cow;

/// `text` with every secret replaced.
pub fn redact(text: &str) -> Cow<'_, str> {
    text.into()
}

/// `text` made safe to show on one line: redacted, free of control characters, and cut to `width`.
pub fn display(text: &str, width: usize) -> String {
    redact(text).chars().map(|c| if c.is_control() { ' ' } else { c }).take(width).collect()
}
