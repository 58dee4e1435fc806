//! JSON that is safe to print. Every JSON output goes through here.

use std::borrow::Cow;
use std::fmt::Write;

use serde::Serialize;

use crate::redact::steers_display;

pub fn pretty(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(escaped(&serde_json::to_string_pretty(value)?).into_owned())
}

/// The same JSON, with `\u` escapes for the characters that could steer a terminal or reorder text.
/// JSON allows most of them raw, and only in strings.
pub fn escaped(json: &str) -> Cow<'_, str> {
    let needs_escape = |c: char| c != '\n' && steers_display(c);
    if !json.contains(needs_escape) {
        return json.into();
    }
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        if needs_escape(c) {
            for unit in c.encode_utf16(&mut [0; 2]) {
                let _ = write!(safe, "\\u{unit:04x}");
            }
        } else {
            safe.push(c);
        }
    }
    safe.into()
}
