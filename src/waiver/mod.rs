//! A person's leave for the agent to go on: one rule lifted for a while, or one call let through.
//!
//! A waiver only ever takes an objection away, so the host's own permissions still decide. A call
//! with no objection never looks for one.

mod apply;
mod store;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

pub use self::apply::{Waived, apply};
pub use self::store::Store;
use crate::record::Hash;

/// How long a waiver can last.
pub const LONGEST: SignedDuration = SignedDuration::from_hours(24);
/// How many digits of a hash a person types: a call's code, or a waiver's id.
const SHORT: usize = 8;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Waiver {
    /// The root of the project that it holds in.
    pub project: String,
    pub lifts: Lifts,
    pub why: Option<String>,
    pub granted: Timestamp,
    pub expires: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lifts {
    /// The rule with this id, for every call.
    Rule(String),
    /// Every objection to the call with this fingerprint, once.
    Call(Hash),
}

impl Waiver {
    fn is_in_force(&self) -> bool {
        (self.granted..self.expires).contains(&Timestamp::now())
            && self.expires.duration_since(self.granted) <= LONGEST
    }
}

impl Lifts {
    /// What was given to `demur waive`.
    pub fn name(&self) -> &str {
        match self {
            Self::Rule(id) => id,
            Self::Call(fingerprint) => short(fingerprint),
        }
    }
}

/// The code of the call with this fingerprint, or the id of the waiver with this seal.
pub fn short(hash: &Hash) -> &str {
    &hash.as_str()[..SHORT]
}

pub fn is_code(text: &str) -> bool {
    text.len() == SHORT && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
