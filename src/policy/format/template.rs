//! The placeholders in `reason` and `instead`.

/// The names that may stand in braces.
pub const PLACEHOLDERS: [&str; 12] = [
    "tool", "command", "program", "path", "url", "host", "branch", "cwd", "id", "loss", "holders",
    "target",
];

/// Splits a reason into text and placeholders' names. `{{` is a literal brace, and so is one that
/// doesn't enclose a word or that follows `$`.
pub fn parts(mut rest: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    std::iter::from_fn(move || {
        let Some(at) = rest.find(['{', '}']) else {
            return Some((std::mem::take(&mut rest), None)).filter(|(text, _)| !text.is_empty());
        };
        let (text, after) = (&rest[..at], &rest[at + 1..]);
        let length = after.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(0);
        if rest[at..].starts_with('{')
            && length > 0
            && after[length..].starts_with('}')
            && !text.ends_with(['$', '@'])
        {
            rest = &after[length + 1..];
            return Some((text, Some(&after[..length])));
        }
        let literal = &rest[..=at];
        rest = after.strip_prefix(&literal[at..]).unwrap_or(after);
        Some((literal, None))
    })
}
