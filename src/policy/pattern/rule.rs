//! How a rule's patterns are tested, and until when.

use std::time::{SystemTime, UNIX_EPOCH};

use super::Stance;
use crate::policy::format::compiled::ArchivedRule;

impl ArchivedRule {
    pub fn stance(&self) -> Stance {
        Stance::of(self.verdict)
    }

    pub fn has_expired(&self) -> bool {
        let now = || {
            SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .map_or(i64::MAX, |time| time.as_secs() as i64)
        };
        self.expires.as_ref().is_some_and(|end| now() >= end.to_native())
    }
}
