//! Cursor, as its documentation describes it. It also runs the hooks in Claude Code's settings.

mod wiring;

use serde_json::{Value, json};

use super::Host;
use super::answer::Answer;
use super::event::{Event, Fields, Unreadable};
use super::tools::CHANGES;
use super::transcript::Archive;
use super::translate::{self, SHELL, Tool};
use super::wiring::Wiring;
use crate::call::Call;
use crate::path;
use crate::world::World;

const NAME: &str = "cursor";
const EVENT: &str = "preToolUse";

const FILE: (&str, &str) = ("path", "file_path");
const TOOLS: &[Tool] = &[
    ("Shell", SHELL, &[]),
    ("Read", "Read", &[FILE]),
    ("Write", "Write", &[FILE, ("contents", "content")]),
    ("Delete", "Edit", &[FILE]),
    ("Grep", "Grep", &[]),
    ("Task", "Agent", &[]),
];

pub struct Cursor;

impl Host for Cursor {
    fn name(&self) -> &'static str {
        NAME
    }

    fn title(&self) -> &'static str {
        "Cursor"
    }

    fn sent(&self, fields: &Fields, _: &World) -> bool {
        fields.has("cursor_version") || fields.has("workspace_roots")
    }

    fn read(&self, fields: &mut Fields, world: &World) -> Result<Option<Event>, Unreadable> {
        let Some(mut call) = call(fields)? else { return Ok(None) };
        let root = fields.get("workspace_roots")[0]
            .as_str()
            .map(|it| path::normalize(&path::portable(it)));
        let has_cwd = fields.get("cwd").as_str().is_some_and(|cwd| !cwd.is_empty());
        call.cwd = match &root {
            Some(root) if !has_cwd => root.clone(),
            _ => fields.folder("cwd", world)?,
        };
        let project_dir = root.unwrap_or_else(|| call.cwd.clone());
        translate(&mut call, world)?;
        let (session_id, tool_use_id) =
            (fields.text("conversation_id"), fields.text("tool_use_id"));
        Ok(Some(Event { call, project_dir, session_id, tool_use_id, ..Event::default() }))
    }

    fn denial(&self) -> &'static str {
        r#"{"permission":"deny","user_message":"{reason}","agent_message":"{reason}"}"#
    }

    /// The only documented way to say something and not block is `allow`.
    fn remark(&self, _: &Answer) -> Option<Value> {
        None
    }

    fn wiring(&self) -> &dyn Wiring {
        self
    }

    fn archive(&self) -> Option<&dyn Archive> {
        None
    }
}

/// The call in the general event, or in one of the narrower ones.
fn call(fields: &mut Fields) -> Result<Option<Call>, Unreadable> {
    let (tool, input) = match fields.event_name() {
        Some("beforeShellExecution") => {
            ("Shell".into(), json!({ "command": fields.take("command") }))
        }
        Some("beforeReadFile" | "beforeTabFileRead") => {
            ("Read".into(), json!({ "file_path": fields.take("file_path") }))
        }
        Some("beforeMCPExecution") => {
            let tool = fields.text("tool_name").ok_or(Unreadable::Missing("tool_name"))?;
            let tool = match fields.text("mcp_server_name") {
                Some(server) => translate::mcp_name(&server, &tool),
                None => format!("MCP:{tool}"),
            };
            (tool, fields.take("tool_input"))
        }
        _ if fields.is_named(EVENT) => {
            let tool = fields.text("tool_name").ok_or(Unreadable::Missing("tool_name"))?;
            (tool, fields.take("tool_input"))
        }
        _ => return Ok(None),
    };
    let input = match input.as_str() {
        Some(quoted) => {
            serde_json::from_str(quoted).map_err(|_| Unreadable::Missing("tool_input"))?
        }
        None => input,
    };
    Ok(Some(Call::new(&tool, input)))
}

fn translate(call: &mut Call, world: &World) -> Result<(), Unreadable> {
    let own = call.tool.clone();
    if let Some(tool) = own.strip_prefix("MCP:") {
        translate::rename(call, &format!("mcp__{tool}"));
    }
    translate::by_table(call, TOOLS);
    translate::locate(call, world, translate::as_written);
    match own.as_str() {
        "Shell" => translate::start_in(call, "working_directory"),
        "Grep" if call.input["output_mode"].is_null() => {
            translate::set(call, "output_mode", "content")
        }
        "Delete" => {
            let file = call.input["file_path"].as_str().ok_or(Unreadable::Missing("file_path"))?;
            call.input =
                json!({ "file_path": file, CHANGES: [{ "file_path": file, "delete": true }] });
        }
        _ => {}
    }
    Ok(())
}
