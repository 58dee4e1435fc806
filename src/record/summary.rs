//! A call on one line, for reports.

use serde_json::Value;

use super::input;
use crate::call::Call;
use crate::redact;

/// The fields that say most about a built-in tool's call, best first.
const TELLING: [&str; 7] =
    ["command", "file_path", "notebook_path", "url", "query", "skill", "description"];

/// A record's input in at most `width` characters.
pub fn of_stored(input: &Value, width: usize) -> String {
    let text = match TELLING.iter().find_map(|field| input[field].as_str()) {
        Some(text) => redact::excerpt(text, 0, 8 * width).text.trim_end().replace('\n', " ⏎ "),
        None if input.is_null() => String::new(),
        None => input.to_string(),
    };
    redact::display(&text, width)
}

/// A call as its record would show it: without secrets or file contents.
pub fn of_call(call: &Call, secrets: &redact::Known, width: usize) -> String {
    let (stored, _) = input::stored(&call.tool, &call.input, secrets);
    of_stored(&serde_json::to_value(stored).unwrap_or_default(), width)
}
