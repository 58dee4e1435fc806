//! Names, globs and regexes.

use super::{Stance, Truth, regex};
use crate::policy::format::compiled::ArchivedTextPattern;
use crate::value::Text;
use crate::{glob, words};

impl ArchivedTextPattern {
    /// Whether the value matches as it stands.
    pub fn matches(&self, value: &str) -> bool {
        match self {
            Self::Exact(name) => name == value,
            Self::Substring(part) => value.contains(part.as_str()),
            Self::Glob(pattern) => glob::matches(pattern, value),
            Self::Regex { source, all_of, any_of } => {
                all_of.iter().all(|literal| words::may_hold_any(value, &[literal.as_str()]))
                    && words::may_hold_any(value, any_of)
                    && regex::matches(source, value)
            }
        }
    }

    pub fn matches_in_any_case(&self, value: &str) -> bool {
        match self {
            Self::Exact(name) => name.eq_ignore_ascii_case(value),
            Self::Glob(pattern) if !glob::may_match(pattern, value) => false,
            Self::Glob(pattern)
                if pattern.bytes().chain(value.bytes()).any(|byte| byte.is_ascii_uppercase()) =>
            {
                glob::matches(pattern, value)
                    || glob::matches(&pattern.to_ascii_lowercase(), &value.to_ascii_lowercase())
            }
            _ => self.matches(value),
        }
    }

    pub fn is_catch_all(&self) -> bool {
        matches!(self, Self::Glob(pattern) if pattern.bytes().all(|byte| byte == b'*'))
    }

    /// Tests a value that may have unknown parts.
    pub fn test(&self, value: &Text, stance: Stance) -> Truth {
        let matches = || self.matches(&value.known().unwrap_or(value.marked().into()));
        if !value.is_wild() {
            return matches().into();
        }
        if stance == Stance::Restrict && matches() {
            return Truth::Yes;
        }
        let (start, end) = (value.known_start().marked(), value.known_end().marked());
        Truth::maybe_if(match self {
            Self::Exact(name) => name.starts_with(start) && name.ends_with(end),
            Self::Glob(pattern) => {
                let (first, last) = glob::literal_ends(pattern);
                (first.starts_with(start) || start.starts_with(first))
                    && (last.ends_with(end) || end.ends_with(last))
            }
            Self::Substring(_) | Self::Regex { .. } => true,
        })
    }
}

pub fn any(patterns: &[ArchivedTextPattern], value: &Text, stance: Stance) -> Truth {
    match value.known() {
        Some(value) => patterns.iter().any(|pattern| pattern.matches(&value)).into(),
        None => Truth::any(patterns, |pattern| pattern.test(value, stance)),
    }
}
