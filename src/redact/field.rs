//! What the fields of a tool's input say about each other.

use serde_json::{Map, Value};

use super::Secrecy;
use super::word::is_word_byte;
use crate::words::listed;
use crate::words::secrets::{FIELD_LABELS, FIELD_VALUES};

/// How much of a field's description is read.
const MAX_LABEL: usize = 200;

/// What a field's own name says of its value, or what the fields beside it do, as in
/// `{"name": "TOKEN", "value": …}` and `{"element": "Password field", "text": …}`.
pub fn secrecy(key: &str, object: &Map<String, Value>) -> Option<Secrecy> {
    if !listed(FIELD_VALUES, key) {
        return Secrecy::of(key);
    }
    let labels = FIELD_LABELS.split(' ').filter_map(|label| object.get(label)?.as_str());
    labels.map(of_label).max().flatten().max(Secrecy::of(key))
}

/// What a name, a selector or a few words say of a form's field.
pub fn of_label(label: &str) -> Option<Secrecy> {
    let label = &label[..label.floor_char_boundary(MAX_LABEL)];
    if label.bytes().all(is_word_byte) {
        return Secrecy::of(label);
    }
    let words: Vec<_> =
        label.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let pairs = words.windows(2).filter_map(|pair| Secrecy::of(&pair.join("_")));
    let single = words.iter().filter_map(|word| Secrecy::of(word));
    single.chain(pairs.filter(|secrecy| *secrecy >= Secrecy::Token)).max()
}
