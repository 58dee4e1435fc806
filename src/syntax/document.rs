//! Other programs' settings files, read into one form.

pub use serde_json::Value;

use super::brackets;

/// The YAML parser's time for each token grows with the brackets that are open.
const MAX_OPEN_BRACKETS: usize = 500;

/// JSON, TOML or YAML, as the file's name says.
pub fn parse(name: &str, text: &str) -> Option<Value> {
    match name.rsplit_once('.') {
        Some((_, "json")) => serde_json::from_str(text).ok(),
        Some((_, "toml")) => toml::from_str(text).ok(),
        _ if brackets::too_deep(text, MAX_OPEN_BRACKETS).is_some() => None,
        _ => {
            let mut document: serde_yaml::Value = serde_yaml::from_str(text).ok()?;
            document.apply_merge().ok()?;
            serde_json::to_value(document).ok()
        }
    }
}

/// A list's items, or one value that stands for a list of one.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

/// The items that are text.
pub fn texts(value: &Value) -> impl Iterator<Item = &str> {
    items(value).iter().filter_map(Value::as_str)
}

/// A mapping's entries. Any other value has none.
pub fn entries(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

/// Text, a number or a boolean, as text.
pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
