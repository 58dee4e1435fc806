//! When the user and the agent spoke, by Claude Code's transcript.

use std::time::UNIX_EPOCH;

use serde::Deserialize;

use crate::call::Turn;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Row<'a> {
    r#type: &'a str,
    timestamp: jiff::Timestamp,
    #[serde(default)]
    is_meta: bool,
}

pub fn of_row(line: &str) -> Option<Turn> {
    let row: Row<'_> = serde_json::from_str(line).ok()?;
    let is_prompt = row.r#type == "user" && !line.contains(r#""tool_result""#);
    (["user", "assistant"].contains(&row.r#type) && !row.is_meta)
        .then(|| Turn { at: UNIX_EPOCH + row.timestamp.as_duration().unsigned_abs(), is_prompt })
}
