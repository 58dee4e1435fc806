//! GitHub's Copilot CLI. It also runs the hooks in Claude Code's project settings, and sends those
//! an event with Claude Code's tool names and its own field names.

mod transcript;
mod wiring;

use jiff::Timestamp;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::answer::Answer;
use super::event::{Event, Fields, Unreadable};
use super::transcript::Archive;
use super::translate::{self, Tool};
use super::wiring::Wiring;
use super::{Host, claude, patch};
use crate::call::Call;
use crate::world::World;

const NAME: &str = "copilot";
const TOOLS: &[Tool] = &[
    ("bash", "Bash", &[]),
    ("powershell", "PowerShell", &[]),
    ("view", "Read", &[("path", "file_path")]),
    ("create", "Write", &[("path", "file_path"), ("file_text", "content")]),
    (
        "edit",
        "Edit",
        &[("path", "file_path"), ("old_str", "old_string"), ("new_str", "new_string")],
    ),
    ("grep", "Grep", &[("paths", "path")]),
    ("rg", "Grep", &[("paths", "path")]),
    ("glob", "Glob", &[("paths", "path")]),
    ("web_fetch", "WebFetch", &[]),
    ("web_search", "WebSearch", &[]),
    ("task", "Agent", &[("agent_type", "subagent_type")]),
    ("skill", "Skill", &[]),
    ("ask_user", "AskUserQuestion", &[]),
    ("update_todo", "TodoWrite", &[]),
];

pub struct Copilot;

impl Host for Copilot {
    fn name(&self) -> &'static str {
        NAME
    }

    fn title(&self) -> &'static str {
        "Copilot CLI"
    }

    fn sent(&self, fields: &Fields, world: &World) -> bool {
        let lacks_claudes = ["tool_use_id", "transcript_path"].iter().all(|key| !fields.has(key));
        fields.has("toolName")
            || (lacks_claudes && (fields.has("timestamp") || world.var("COPILOT_CLI").is_some()))
    }

    fn read(&self, fields: &mut Fields, world: &World) -> Result<Option<Event>, Unreadable> {
        let mut event = if !fields.is_named(claude::EVENT) {
            return Ok(None);
        } else if fields.has("toolName") {
            own_dialect(fields, world)?
        } else {
            claudes_dialect(fields, world)?
        };
        // Some versions send the arguments as JSON in a string.
        let quoted = event.call.input.as_str().and_then(|text| serde_json::from_str(text).ok());
        event.call.input = quoted.filter(Value::is_object).unwrap_or(event.call.input);
        event.tool_use_id = call_id(fields.get("timestamp"), &event.call.input);
        translate(&mut event.call, world)?;
        Ok(Some(event))
    }

    fn denial(&self) -> &'static str {
        r#"{"permissionDecision":"deny","permissionDecisionReason":"{reason}"}"#
    }

    fn remark(&self, answer: &Answer) -> Option<Value> {
        Some(json!({ "additionalContext": answer.message()? }))
    }

    fn wiring(&self) -> &dyn Wiring {
        self
    }

    fn archive(&self) -> Option<&dyn Archive> {
        Some(self)
    }
}

fn own_dialect(fields: &mut Fields, world: &World) -> Result<Event, Unreadable> {
    let call = Call {
        cwd: fields.folder("cwd", world)?,
        tool: fields.text("toolName").ok_or(Unreadable::Missing("toolName"))?,
        input: fields.take("toolArgs"),
        agent: fields.text("agentType"),
        ..Call::default()
    };
    Ok(Event {
        project_dir: call.cwd.clone(),
        call,
        has_run: fields.has("toolResult"),
        session_id: fields.text("sessionId"),
        ..Event::default()
    })
}

fn claudes_dialect(fields: &mut Fields, world: &World) -> Result<Event, Unreadable> {
    let mut event = fields.usual(world)?;
    if let Some((own, ..)) = TOOLS.iter().find(|(_, name, _)| *name == event.call.tool) {
        (*own).clone_into(&mut event.call.tool);
    }
    Ok(Event { wiring: Some("borrowed".to_owned()), ..event })
}

/// An event has no id, but every hook gets the same time and arguments for one call.
fn call_id(timestamp: &Value, input: &Value) -> Option<String> {
    let written = || Some(timestamp.as_str()?.parse::<Timestamp>().ok()?.as_millisecond());
    let time = timestamp.as_i64().or_else(written)?;
    Some(format!("{time}-{:016x}", xxh3_64(input.to_string().as_bytes())))
}

fn translate(call: &mut Call, world: &World) -> Result<(), Unreadable> {
    if call.tool == "apply_patch" || (call.tool == "edit" && call.input.is_string()) {
        let input = call.input.take();
        "apply_patch".clone_into(&mut call.tool);
        return patch::translate(call, input.get("input").or(input.get("patch")).unwrap_or(&input));
    }
    if translate::by_table(call, TOOLS) {
        translate::locate(call, world, translate::as_written);
    } else if call.tool.contains('-') {
        translate::mcp(call, &call.tool.clone(), '-');
    }
    Ok(())
}
