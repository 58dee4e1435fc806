//! Values in other programs' settings files.

use crate::syntax::document::{self, Value};

/// The value at a path of keys. In a list, `name=x` is the item with that name.
pub fn at_keys(file: &str, text: &str, keys: &[String]) -> Option<String> {
    let document = document::parse(file, text)?;
    let found = keys.iter().try_fold(&document, |value, key| match (value, key.split_once('=')) {
        (Value::Array(items), Some((field, wanted))) => {
            items.iter().find(|item| document::scalar(&item[field]).as_deref() == Some(wanted))
        }
        _ => value.get(key),
    });
    document::scalar(found?)
}

/// A variable in a file such as `.env`. Its last line counts.
pub fn variable(text: &str, name: &str) -> Option<String> {
    let variables = dotenvy::from_read_iter(text.as_bytes()).flatten();
    variables.filter(|(known, _)| known == name).map(|(_, value)| value).last()
}
