//! Names, globs and regexes.

use std::cell::RefCell;
use std::collections::HashMap;

use regex::Regex;

use super::{Stance, Truth};
use crate::policy::format::compiled::ArchivedText as TextPattern;
use crate::value::Text;
use crate::{glob, words};

impl TextPattern {
    /// Whether the value matches as it stands.
    pub fn matches(&self, value: &str) -> bool {
        match self {
            Self::Exact(name) => name == value,
            Self::Substring(part) => value.contains(part.as_str()),
            Self::Glob(pattern) => glob::matches(pattern, value),
            Self::Regex { source, needs } => {
                words::may_hold_any(value, needs) && regex_matches(source, value)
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

pub fn any(patterns: &[TextPattern], value: &Text, stance: Stance) -> Truth {
    Truth::any(patterns, |pattern| pattern.test(value, stance))
}

fn regex_matches(source: &str, value: &str) -> bool {
    thread_local! {
        static BUILT: RefCell<HashMap<String, Regex>> = RefCell::default();
    }
    BUILT.with_borrow_mut(|built| {
        // A panic is a denial, which is right if a regex can't be built after all.
        let build =
            || Regex::new(source).expect("the regex was checked when the policy was compiled");
        built.entry(source.to_owned()).or_insert_with(build).is_match(value)
    })
}
