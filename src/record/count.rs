//! How many calls got each verdict.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::verdict::Verdict;

#[derive(Debug, Default, Clone, Copy)]
pub struct Verdicts([u64; 4]);

impl Verdicts {
    pub const STRICTEST_FIRST: [Verdict; 4] =
        [Verdict::Deny, Verdict::Ask, Verdict::Warn, Verdict::Pass];

    pub fn add(&mut self, verdict: Verdict) {
        self.0[verdict as usize] += 1;
    }

    pub fn of(&self, verdict: Verdict) -> u64 {
        self.0[verdict as usize]
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl Serialize for Verdicts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Self::STRICTEST_FIRST.map(|verdict| (verdict, self.of(verdict))))
    }
}

/// Such as `2 deny, 7 pass`.
impl fmt::Display for Verdicts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given = Self::STRICTEST_FIRST.into_iter().filter(|&verdict| self.of(verdict) > 0);
        let parts: Vec<_> =
            given.map(|verdict| format!("{} {verdict}", self.of(verdict))).collect();
        f.write_str(&if parts.is_empty() { "none".to_owned() } else { parts.join(", ") })
    }
}
