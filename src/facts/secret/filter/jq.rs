//! jq's paths, and the builtins that tell only a value's form.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::command::Filter;
use super::stream::{Fidelity, Stream};
use crate::facts::secret::marked::Marked;

const SUMMARIES: [&str; 5] = ["keys", "keys[]", "keys_unsorted", "length", "type"];
const MAX_VALUES: usize = 100_000;

pub fn apply(filter: &Filter, input: &Stream) -> Option<Stream> {
    filter.has_only("-r -c -e -S -j")?;
    (input.fidelity == Fidelity::Exact).then_some(())?;
    let document = Marked::joined(input.lines.iter().cloned(), "\n");
    let mut values = vec![
        serde_json::from_str::<&RawValue>(document.text().trim_start_matches('\u{feff}')).ok()?,
    ];
    let stages: Vec<_> = filter.operands.first()?.split('|').map(str::trim).collect();
    for (at, stage) in stages.iter().enumerate() {
        let is_last = at + 1 == stages.len();
        // An error quotes the value, so only objects and lists may be summed up.
        if is_last && SUMMARIES.contains(stage) {
            let are_containers = values.iter().all(|value| value.get().starts_with(['{', '[']));
            (are_containers || !stage.starts_with("keys")).then_some(())?;
            values.clear();
            break;
        }
        let paths: Vec<_> = match stage.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            Some(names) if is_last => {
                names.split(',').map(|name| format!(".{}", name.trim())).collect()
            }
            _ => stage.split(',').map(|path| path.trim().to_owned()).collect(),
        };
        let mut found = Vec::new();
        for path in paths {
            found.extend(follow(values.clone(), &path)?);
            (found.len() <= MAX_VALUES).then_some(())?;
        }
        values = found;
    }
    let mut parts: Vec<_> = values.iter().map(|value| document.range_of(value.get())).collect();
    parts.sort_by_key(|part| (part.start, part.end));
    parts.dedup();
    // jq lays its output out anew, so no later filter can be followed.
    let shown = Marked::joined(parts.into_iter().map(|part| document.part(part)), " ");
    Some(Stream { lines: vec![shown], fidelity: Fidelity::None })
}

fn follow<'t>(mut values: Vec<&'t RawValue>, mut path: &str) -> Option<Vec<&'t RawValue>> {
    path.starts_with('.').then_some(())?;
    while !path.is_empty() && path != "." {
        let rest = path.strip_prefix('.').unwrap_or(path);
        let key;
        (key, path) = match rest.strip_prefix('[') {
            Some(inside) => inside.split_once(']')?,
            None if !path.starts_with('.') => return None,
            None if rest.starts_with('"') => rest.split_at(rest[1..].find('"')? + 2),
            None => {
                let end = rest
                    .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                    .unwrap_or(rest.len());
                rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
                    .then(|| rest.split_at(end))?
            }
        };
        let is_word = |key: &str| !key.contains(['"', '\\']);
        let quoted = key.strip_prefix('"').and_then(|key| key.strip_suffix('"'));
        let step = match (quoted, key.parse::<usize>()) {
            (Some(name), _) if is_word(name) => Step::Field(name),
            _ if !rest.starts_with('[') && is_word(key) => Step::Field(key),
            (_, Ok(index)) => Step::Item(index),
            _ if key.is_empty() => Step::Each,
            _ => return None,
        };
        values =
            values.into_iter().map(|value| step.from(value)).collect::<Option<Vec<_>>>()?.concat();
    }
    Some(values)
}

enum Step<'p> {
    Field(&'p str),
    Item(usize),
    Each,
}

impl Step<'_> {
    fn from<'t>(&self, value: &'t RawValue) -> Option<Vec<&'t RawValue>> {
        let fields = || serde_json::from_str::<BTreeMap<String, &RawValue>>(value.get()).ok();
        let items = || serde_json::from_str::<Vec<&RawValue>>(value.get()).ok();
        Some(match self {
            _ if value.get() == "null" => Vec::new(),
            Self::Field(name) => Vec::from_iter(fields()?.remove(*name)),
            Self::Item(index) => Vec::from_iter(items()?.get(*index).copied()),
            Self::Each => items().or_else(|| Some(fields()?.into_values().collect()))?,
        })
    }
}
