//! The value of `expires`.

use jiff::Timestamp;
use jiff::civil::{DateTime, date};

/// The Unix time at which a rule ends. A bare day is included whole, and a time with no offset is UTC.
pub fn parse(text: &str) -> Option<i64> {
    let text = text.trim();
    if let Ok(instant) = text.parse::<Timestamp>() {
        return Some(instant.as_second());
    }
    // The parser would drop a zone's name.
    let civil: DateTime = text.parse().ok().filter(|_| !text.contains('['))?;
    let has_time = text.contains(['T', 't', ' ']);
    let end = if has_time { civil } else { civil.tomorrow().ok()? };
    Some(end.duration_since(date(1970, 1, 1).into()).as_secs())
}
