//! The JSON that Claude Code writes to a hook's standard input.

use serde::Deserialize;
use serde_json::Value;

use crate::call::{Call, Session};
use crate::path;
use crate::world::{self, World};

pub const MAX_BYTES: usize = 64 << 20;
/// A value takes many times its size once parsed, so their number is bounded too.
const MAX_VALUES: usize = 1_000_000;

#[derive(Debug)]
pub struct Event {
    pub call: Call,
    pub session_id: Option<String>,
    pub tool_use_id: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(
        "the event is larger than 64 MiB, or has over a million values. Split the call into smaller ones"
    )]
    TooLarge,
    #[error(
        "standard input is empty. `demur hook` reads a PreToolUse event there; to try a command, use `demur explain`"
    )]
    Empty,
    /// Serde's own message may quote the input.
    #[error("the event is not the JSON of a tool call (line {}, column {}). `demur doctor` checks the wiring", .0.line(), .0.column())]
    Malformed(#[from] serde_json::Error),
    #[error("the event has no `{0}` of the usual type. If Claude Code has changed, upgrade demur")]
    Missing(&'static str),
}

/// Every field is loosely typed, so that a change to one that doesn't matter is no fault.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    hook_event_name: Value,
    tool_name: Value,
    tool_input: Value,
    cwd: Value,
    permission_mode: Value,
    agent_type: Value,
    session_id: Value,
    transcript_path: Value,
    tool_use_id: Value,
}

/// `None` for another hook's event.
pub fn parse(bytes: &[u8], world: &World) -> Result<Option<Event>, Unreadable> {
    if bytes.len() > MAX_BYTES || (bytes.len() > 2 * MAX_VALUES && count_values(bytes) > MAX_VALUES)
    {
        return Err(Unreadable::TooLarge);
    }
    let json = world::decode(bytes);
    if json.trim_start().is_empty() {
        return Err(Unreadable::Empty);
    } else if json.trim_start().starts_with('[') {
        return Err(Unreadable::Missing("tool_name"));
    }
    let fields: Fields = serde_json::from_str(&json)?;
    if fields.hook_event_name.as_str().is_some_and(|name| !name.eq_ignore_ascii_case("PreToolUse"))
    {
        return Ok(None);
    }
    let text = |value| if let Value::String(text) = value { Some(text) } else { None };
    let cwd = match text(fields.cwd).map(|cwd| path::portable(&cwd).into_owned()) {
        Some(cwd) if path::is_absolute(&cwd) => path::normalize(&cwd),
        cwd => path::absolute(
            &world.current_dir().map_err(|_| Unreadable::Missing("cwd"))?,
            &cwd.unwrap_or_default(),
        ),
    };
    let (session_id, transcript) = (text(fields.session_id), text(fields.transcript_path));
    let call = Call {
        tool: text(fields.tool_name)
            .filter(|name| !name.is_empty())
            .ok_or(Unreadable::Missing("tool_name"))?,
        input: fields.tool_input,
        cwd,
        mode: text(fields.permission_mode),
        agent: text(fields.agent_type),
        session: session_id.clone().map(|id| Session { id, transcript }),
        ..Call::default()
    };
    Ok(Some(Event { call, session_id, tool_use_id: text(fields.tool_use_id) }))
}

/// The folder that Claude Code was started in, as a hook's environment gives it.
pub fn project_dir(cwd: &str, world: &World) -> String {
    world.folder_var("CLAUDE_PROJECT_DIR").unwrap_or_else(|| cwd.to_owned())
}

/// About how many values some JSON holds: its commas and brackets outside strings.
fn count_values(json: &[u8]) -> usize {
    let (mut count, mut in_string, mut is_escaped) = (0, false, false);
    for byte in json {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => in_string = !in_string,
            b',' | b'[' | b'{' if !in_string => count += 1,
            _ => {}
        }
    }
    count
}
