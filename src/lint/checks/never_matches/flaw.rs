//! What the checks of each kind of pattern share.

use crate::policy::format::syntax::Pattern;

/// A message and its fix.
pub type Flaw = (String, String);

pub fn flaw(message: impl Into<String>, fix: impl Into<String>) -> Option<Flaw> {
    Some((message.into(), fix.into()))
}

pub fn literal(pattern: &Pattern) -> Option<&str> {
    match pattern {
        Pattern::Exact(text) => Some(text),
        Pattern::Plain(text) if !text.contains(['*', '?', '[', '{']) => Some(text),
        _ => None,
    }
}

/// A plain string with signs that only a regex gives a meaning.
pub fn unmarked_regex(pattern: &Pattern) -> Option<Flaw> {
    let Pattern::Plain(text) = pattern else { return None };
    let is_regex = text.starts_with('^')
        || ["\\.", "\\s", "\\b", "\\w", "\\d", "(?"].iter().any(|sign| text.contains(sign));
    is_regex.then_some(())?;
    flaw(
        "this looks like a regex, and a plain string is a name or a glob",
        "write `{ regex: '…' }`",
    )
}
