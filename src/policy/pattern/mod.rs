//! Matching compiled patterns against values that may be partly unknown.

pub mod command;
pub mod path;
mod regex;
mod roots;
mod rule;
pub mod text;
pub mod url;

use std::ops::Not;

pub use self::roots::{PolicyFiles, Roots, project_at};
use crate::verdict::Verdict;

/// Three-valued logic: `min` is "and", and `max` is "or".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    No,
    /// It depends on a value that can't be known.
    Maybe,
    Yes,
}

impl Truth {
    pub fn any<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> Self) -> Self {
        let mut best = Self::No;
        for item in items {
            best = best.max(test(item));
            if best == Self::Yes {
                break;
            }
        }
        best
    }

    pub fn all<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> Self) -> Self {
        !Self::any(items, |item| !test(item))
    }

    pub fn and(self, other: impl FnOnce() -> Self) -> Self {
        if self == Self::No { self } else { self.min(other()) }
    }

    pub fn maybe_if(is_possible: bool) -> Self {
        if is_possible { Self::Maybe } else { Self::No }
    }
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Maybe => Self::Maybe,
            Self::Yes => Self::No,
        }
    }
}

/// What a match would do. Doubt never exempts, so the two are tested differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Restrict,
    Exempt,
}

impl Stance {
    pub fn of(verdict: Verdict) -> Self {
        if verdict == Verdict::Pass { Self::Exempt } else { Self::Restrict }
    }

    /// Tests a value that has several forms: any one restricts, and it takes all to exempt.
    pub fn over<T>(
        self,
        forms: impl IntoIterator<Item = T>,
        test: impl FnMut(T) -> Truth,
    ) -> Truth {
        let mut forms = forms.into_iter().peekable();
        match self {
            Self::Exempt if forms.peek().is_some() => Truth::all(forms, test),
            _ => Truth::any(forms, test),
        }
    }
}

impl Not for Stance {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Restrict { Self::Exempt } else { Self::Restrict }
    }
}
