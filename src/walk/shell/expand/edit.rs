//! The edits that `${name…}` makes to a value. `None` is a result that can't be known.

use crate::glob;
use crate::value::{Text, TextBuf, text};

fn boundaries(text: &Text) -> impl DoubleEndedIterator<Item = usize> {
    text.marked().char_indices().map(|(at, _)| at).chain([text.len()])
}

/// Known even for a wild value, if the shortest match lies in its known end.
pub fn trimmed(value: &Text, pattern: &Text, from_end: bool, longest: bool) -> Option<TextBuf> {
    let removed_and_kept = |at: usize| {
        let (start, end) = value.split_at(at);
        if from_end { (end, start) } else { (start, end) }
    };
    let matches = |at: &usize| glob::matches(pattern.marked(), removed_and_kept(*at).0.marked());
    let cut = if from_end == longest {
        boundaries(value).find(matches)
    } else {
        boundaries(value).rfind(matches)
    };
    let (removed, kept) = cut.map_or((Text::EMPTY, value), removed_and_kept);
    let is_certain = !value.is_wild() || (cut.is_some() && !longest && removed.is_known());
    (is_certain && pattern.is_known()).then(|| kept.to_owned())
}

pub fn replaced(
    value: &Text,
    pattern: &Text,
    replacement: &Text,
    everywhere: bool,
) -> Option<TextBuf> {
    if !value.is_known()
        || !pattern.is_known()
        || pattern.starts_with(['#', '%'])
        || replacement.contains('&')
    {
        return None;
    }
    let (mut result, mut rest) = (TextBuf::new(), value);
    while let Some(next) = boundaries(rest).nth(1) {
        let end = match glob::has_wildcard(pattern.marked()) {
            true => {
                boundaries(rest).rfind(|end| glob::matches(pattern.marked(), rest[..*end].marked()))
            }
            false => rest.starts_with(pattern.marked()).then_some(pattern.len()),
        };
        match end.filter(|end| *end > 0) {
            Some(end) if !everywhere => return Some(text![result, replacement, &rest[end..]]),
            Some(end) => {
                result.push(replacement);
                rest = &rest[end..];
            }
            None => {
                result.push(&rest[..next]);
                rest = &rest[next..];
            }
        }
    }
    Some(result)
}

pub fn with_case(value: &Text, upper: bool, all: bool) -> TextBuf {
    let (changed, rest) =
        value.split_at(if all { value.len() } else { value.marked().ceil_char_boundary(1) });
    text![if upper { changed.to_uppercase() } else { changed.to_lowercase() }, rest]
}

/// `bounds` are an offset, and maybe a length. A negative one counts from the end.
pub fn sliced<'a, T>(items: &'a [T], bounds: &[i64]) -> &'a [T] {
    let (count, offset) = (items.len() as i64, bounds.first().copied().unwrap_or(0));
    let start = if offset < 0 { count + offset } else { offset };
    let end = match bounds.get(1) {
        Some(length) if *length < 0 => count + length,
        Some(length) => start.saturating_add(*length).min(count),
        None => count,
    };
    match (usize::try_from(start), usize::try_from(end)) {
        (Ok(start), Ok(end)) => items.get(start..end).unwrap_or_default(),
        _ => &[],
    }
}
