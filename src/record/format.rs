//! The stored form of a record, and its hash.
//!
//! A line is the record's RFC 8785 form with `hash` added at the end. A general canonicaliser
//! would cost the hook more than all the rest of recording, so records are canonical as built:
//! fields are declared in sorted order, and the input has sorted keys and only small integers.

use std::borrow::Cow;
use std::fmt;

use jiff::Timestamp;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::verdict::Verdict;

pub const VERSION: u32 = 1;

const HASH_OPENS: &[u8] = b",\"hash\":\"";
const HASH_CLOSES: &[u8] = b"\"}";
/// The length of the `hash` member and the brace after it.
pub const SEAL_LENGTH: usize = HASH_OPENS.len() + 64 + HASH_CLOSES.len();

/// A SHA-256 in lower-case hex.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hash([u8; 64]);

impl Hash {
    pub fn of(parts: &[&[u8]]) -> Self {
        let mut hasher = Sha256::new();
        parts.iter().for_each(|part| hasher.update(part));
        let mut digits = [0; 64];
        hex::encode_to_slice(hasher.finalize(), &mut digits).expect("32 bytes are 64 digits");
        Self(digits)
    }

    pub fn parse(digits: &[u8]) -> Option<Self> {
        let is_hex = digits.iter().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
        digits.try_into().ok().filter(|_| is_hex).map(Self)
    }

    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).expect("hex digits are ASCII")
    }
}

impl Serialize for Hash {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Hash {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Text<'a>(#[serde(borrow)] Cow<'a, str>);
        let Text(digits) = Text::deserialize(deserializer)?;
        Self::parse(digits.as_bytes()).ok_or_else(|| serde::de::Error::custom("not a SHA-256"))
    }
}

/// One decision. `Input` is how the tool's input is held, since most readers needn't parse it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record<'a, Input> {
    pub agent: Option<Cow<'a, str>>,
    /// The host's own names for the tool.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Cow<'a, str>>,
    #[serde(borrow)]
    pub answer: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<Cow<'a, str>>,
    /// Whether the input was too long to keep whole.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cut: bool,
    pub cwd: Option<Cow<'a, str>>,
    /// The release that wrote it. This and the other names were absent before 0.2.
    pub demur: Option<Cow<'a, str>>,
    pub fault: bool,
    /// Present if the call can be waived. Its first digits are the code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<Hash>,
    pub host: Option<Cow<'a, str>>,
    pub input: Input,
    pub machine: Option<Cow<'a, str>>,
    pub mode: Option<Cow<'a, str>>,
    pub policy: Option<Cow<'a, str>>,
    pub prev: Option<Hash>,
    #[serde(borrow)]
    pub project: Cow<'a, str>,
    pub reason: Option<Cow<'a, str>>,
    pub repository: Option<Cow<'a, str>>,
    pub rules: Vec<RecordedRule<'a>>,
    pub session_id: Option<Cow<'a, str>>,
    #[serde(serialize_with = "to_the_millisecond")]
    pub time: Timestamp,
    pub tool: Option<Cow<'a, str>>,
    pub tool_use_id: Option<Cow<'a, str>>,
    /// How many bytes of an unfinished write this record replaced.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub torn: Option<u64>,
    pub trials: Vec<RecordedRule<'a>>,
    pub user: Option<Cow<'a, str>>,
    pub verdict: Verdict,
    pub version: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waived: Vec<WaivedRule>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wiring: Option<Cow<'a, str>>,
}

/// A rule that would have objected, and the id of the waiver that lifted it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WaivedRule {
    pub rule: String,
    pub waiver: String,
}

/// Something other than a decision that the records tell of.
pub enum Event<'a> {
    /// A call that was asked about has run.
    Ran {
        session_id: Option<&'a str>,
        tool_use_id: &'a str,
    },
    Waiver(WaiverNote),
}

/// The line for an [`Event`].
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Note<'a> {
    pub demur: Cow<'a, str>,
    pub machine: Option<Cow<'a, str>>,
    pub prev: Option<Hash>,
    pub project: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ran: bool,
    pub repository: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub session_id: Option<Cow<'a, str>>,
    #[serde(serialize_with = "to_the_millisecond")]
    pub time: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool_use_id: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub torn: Option<u64>,
    pub user: Cow<'a, str>,
    pub version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waiver: Option<WaiverNote>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct WaiverNote {
    pub change: WaiverChange,
    #[serde(serialize_with = "to_the_millisecond")]
    pub expires: Timestamp,
    pub id: String,
    /// A rule's id or a call's code.
    pub lifts: String,
    pub why: Option<String>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WaiverChange {
    Granted,
    Revoked,
}

impl fmt::Display for WaiverChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordedRule<'a> {
    pub class: Option<Cow<'a, str>>,
    pub id: Cow<'a, str>,
    pub layer: Cow<'a, str>,
    pub verdict: Verdict,
}

/// The line that `prune` adds, so that the chain itself explains its missing start.
#[derive(Debug, Serialize)]
pub struct PruneNote {
    pub prev: Option<Hash>,
    pub pruned: Pruned,
    #[serde(serialize_with = "to_the_millisecond")]
    pub time: Timestamp,
    pub version: u32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Pruned {
    /// The hash of the last line removed.
    pub head: Hash,
    pub records: u64,
}

/// What every line has, in every version of the format.
#[derive(Deserialize)]
pub struct Link {
    pub hash: Hash,
    pub prev: Option<Hash>,
    pub pruned: Option<Pruned>,
    pub torn: Option<u64>,
    verdict: Option<IgnoredAny>,
}

impl Link {
    pub fn is_decision(&self) -> bool {
        self.verdict.is_some()
    }
}

/// A fixed number of digits lets times be compared as text.
fn to_the_millisecond<S: serde::Serializer>(time: &Timestamp, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(&format_args!("{time:.3}"))
}

/// Adds the line for a record to `out`.
pub fn seal(record: &impl Serialize, out: &mut Vec<u8>) -> serde_json::Result<()> {
    let start = out.len();
    serde_json::to_writer(&mut *out, record)?;
    let hash = Hash::of(&[&out[start..]]);
    out.pop();
    for part in [HASH_OPENS, &hash.0, HASH_CLOSES, b"\n"] {
        out.extend_from_slice(part);
    }
    Ok(())
}

/// Splits a line as [`seal`] wrote it into the hashed text, less its last brace, and the hash.
pub fn unseal(line: &[u8]) -> Option<(&[u8], Hash)> {
    let (body, seal) = line.split_at(line.len().checked_sub(SEAL_LENGTH)?);
    Some((body, Hash::parse(seal.strip_prefix(HASH_OPENS)?.strip_suffix(HASH_CLOSES)?)?))
}

/// Whether a last line with no line break is the start of a record whose write was cut short.
pub fn is_torn(line: &[u8]) -> bool {
    // After a power cut, a file can end in zeros where its last write should be.
    let written = &line[..line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let parsed = serde_json::from_slice::<IgnoredAny>(written);
    matches!(written.first(), None | Some(b'{'))
        && parsed
            .map_or_else(|error| error.is_eof() || written.ends_with(b"-"), |_| written != line)
}
