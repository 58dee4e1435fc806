//! The JSON that a host writes to a hook's standard input.

use memchr::memmem;
use serde_json::{Map, Value};

use crate::call::Call;
use crate::path;
use crate::world::{self, World};

pub const MAX_BYTES: usize = 64 << 20;
/// A value takes many times its size once parsed, so their number is bounded too.
const MAX_VALUES: usize = 1_000_000;

/// An event about one call.
#[derive(Debug, Default)]
pub struct Event {
    pub call: Call,
    /// Whether the call is over. Otherwise it waits for the hook's answer.
    pub has_run: bool,
    /// The folder that the session was started in.
    pub project_dir: String,
    pub session_id: Option<String>,
    pub tool_use_id: Option<String>,
    /// Tells it from the event that another wiring gets for the same call.
    pub wiring: Option<String>,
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
    #[error(
        "the event has no `{0}` of the usual type. If the agent's client has changed, upgrade demur"
    )]
    Missing(&'static str),
    #[error(
        "the event is about a tool call, and is not one that {0} is known to send. Check the hook's `--host`, or upgrade demur"
    )]
    Unknown(&'static str),
    #[error("the patch names no file. Start each part with a line such as `*** Update File: PATH`")]
    EmptyPatch,
    #[error(
        "there is no file at that path, and too many folders to look for one. Give the file's full path"
    )]
    Unfound,
}

/// An event's fields. They are loosely typed, so that a change to one that doesn't matter is no
/// fault.
#[derive(Debug)]
pub struct Fields(Map<String, Value>);

impl Fields {
    pub fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        let is_crowded = bytes.len() > 2 * MAX_VALUES && count_values(bytes) > MAX_VALUES;
        if bytes.len() > MAX_BYTES || is_crowded {
            return Err(Unreadable::TooLarge);
        }
        let json = world::decode(bytes);
        match json.trim_start().chars().next() {
            None => Err(Unreadable::Empty),
            Some('[') => Err(Unreadable::Missing("tool_name")),
            Some(_) => Ok(Self(serde_json::from_str(&json)?)),
        }
    }

    /// Whether an event that no reader knows may be asking leave for a call.
    pub(super) fn precedes_call(&self) -> bool {
        const LATER: [&str; 4] = ["post", "after", "permission", "beforetoolselection"];
        const ACTS: [&str; 8] =
            ["tool", "shell", "command", "exec", "file", "write", "edit", "mcp"];
        let Some(name) = self.event_name().map(str::to_ascii_lowercase) else { return true };
        let is_before = name.starts_with("pre") || name.contains("before");
        let is_about_tool = self.0.keys().any(|key| key.starts_with("tool"));
        !LATER.iter().any(|start| name.starts_with(start))
            && !name.ends_with("after")
            && (is_about_tool || (is_before && ACTS.iter().any(|act| name.contains(act))))
    }

    pub(super) fn event_name(&self) -> Option<&str> {
        self.get("hook_event_name").as_str()
    }

    /// Whether the event has this name. One without a name is taken to be what is wired.
    pub(super) fn is_named(&self, name: &str) -> bool {
        self.event_name().is_none_or(|given| given.eq_ignore_ascii_case(name))
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub(super) fn get(&self, key: &str) -> &Value {
        self.0.get(key).unwrap_or(&Value::Null)
    }

    pub(super) fn take(&mut self, key: &str) -> Value {
        self.0.get_mut(key).map(Value::take).unwrap_or_default()
    }

    /// Takes a field that holds text, unless that is empty.
    pub(super) fn text(&mut self, key: &str) -> Option<String> {
        match self.take(key) {
            Value::String(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    /// Takes a field that names a folder. Without it, that is the hook's own.
    pub(super) fn folder(
        &mut self,
        key: &'static str,
        world: &World,
    ) -> Result<String, Unreadable> {
        let given = self.text(key).unwrap_or_default();
        let given = path::portable(&given);
        if path::is_absolute(&given) {
            return Ok(path::normalize(&given));
        }
        let here = world.current_dir().map_err(|_| Unreadable::Missing(key))?;
        Ok(path::absolute(&here, &given))
    }

    /// Takes the fields that most hosts have copied from Claude Code's event.
    pub(super) fn usual(&mut self, world: &World) -> Result<Event, Unreadable> {
        let call = Call {
            cwd: self.folder("cwd", world)?,
            tool: self.text("tool_name").ok_or(Unreadable::Missing("tool_name"))?,
            input: self.take("tool_input"),
            mode: self.text("permission_mode"),
            agent: self.text("agent_type"),
            ..Call::default()
        };
        Ok(Event {
            project_dir: call.cwd.clone(),
            call,
            session_id: self.text("session_id"),
            tool_use_id: self.text("tool_use_id"),
            ..Event::default()
        })
    }
}

/// Whether an event that can't be parsed comes after its call, as one with a huge result may.
pub fn is_about_past_call(bytes: &[u8]) -> bool {
    // Whatever the model wrote comes after the tool's name.
    let start = &bytes[..memmem::find(bytes, b"\"tool").unwrap_or(0)];
    memmem::find(start, br#""hook_event_name":"PostToolUse"#).is_some()
}

/// What a wiring that may be one of two says about itself.
pub fn wiring_mark(world: &World) -> Option<String> {
    world.var("DEMUR_WIRING")
}

/// The folder that the agent was started in, as a hook's environment gives it. The hosts that set
/// any such variable also set this one.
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
