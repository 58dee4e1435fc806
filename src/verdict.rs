//! What a policy makes of an action.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a policy makes of a call, from mildest to strictest. There is no "allow".
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    rkyv::Portable,
)]
#[serde(rename_all = "lowercase")]
#[derive(rkyv::Archive, rkyv::Serialize)]
#[rkyv(as = Self)]
#[derive(rkyv::bytecheck::CheckBytes)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum Verdict {
    /// No objection: the host's own permission flow decides.
    #[default]
    Pass,
    /// Show the user a warning.
    Warn,
    /// Have the user confirm the call.
    Ask,
    /// Refuse the call.
    Deny,
}

impl Verdict {
    /// The verdict as a policy spells it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Warn => "warn",
            Self::Ask => "ask",
            Self::Deny => "deny",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
