//! OpenAI's Codex CLI.

mod transcript;
mod wiring;

use serde_json::Value;

use super::answer::Answer;
use super::event::{Event, Fields, Unreadable};
use super::transcript::Archive;
use super::translate::{self, SHELL, Tool};
use super::wiring::Wiring;
use super::{Host, claude, patch};
use crate::call::Call;
use crate::world::World;

const NAME: &str = "codex";
const EVENT: &str = "PreToolUse";

/// It reads and searches through the shell, which it calls `Bash` in a hook's event.
const TOOLS: &[Tool] = &[
    ("Bash", SHELL, &[]),
    ("view_image", "Read", &[("path", "file_path")]),
    ("spawn_agent", "Agent", &[("message", "prompt"), ("agent_type", "subagent_type")]),
    ("read_mcp_resource", "ReadMcpResourceTool", &[]),
    ("list_mcp_resources", "ListMcpResourcesTool", &[]),
    ("request_user_input", "AskUserQuestion", &[]),
    ("tool_search", "ToolSearch", &[]),
    ("update_plan", "TodoWrite", &[]),
];

pub struct Codex;

impl Host for Codex {
    fn name(&self) -> &'static str {
        NAME
    }

    fn title(&self) -> &'static str {
        "Codex"
    }

    fn sent(&self, fields: &Fields, _: &World) -> bool {
        fields.has("turn_id")
    }

    fn read(&self, fields: &mut Fields, world: &World) -> Result<Option<Event>, Unreadable> {
        if !fields.is_named(EVENT) {
            return Ok(None);
        }
        let mut event = fields.usual(world)?;
        // `cwd` is wherever the model chose to run the call. The hook starts where the session did.
        event.project_dir = fields.folder("workspace_cwd", world)?;
        translate(&mut event.call, world)?;
        Ok(Some(event))
    }

    /// An unknown key would void it.
    fn denial(&self) -> &'static str {
        claude::answer::DENIAL
    }

    fn remark(&self, answer: &Answer) -> Option<Value> {
        claude::answer::remark(answer)
    }

    fn wiring(&self) -> &dyn Wiring {
        self
    }

    fn archive(&self) -> Option<&dyn Archive> {
        Some(self)
    }
}

fn translate(call: &mut Call, world: &World) -> Result<(), Unreadable> {
    if call.tool == "apply_patch" {
        let patch = call.input.get_mut("command").map(Value::take).unwrap_or_default();
        return patch::translate(call, &patch);
    }
    if let Some((server, tool)) = call.tool.strip_prefix("mcp__").and_then(|it| it.split_once("__"))
    {
        let tools = translate::with_hyphens(tool);
        for server in translate::with_hyphens(server) {
            call.aliases.extend(tools.iter().map(|tool| translate::mcp_name(&server, tool)));
        }
        call.aliases.retain(|alias| *alias != call.tool);
    }
    // Codex applies a patch in a here-document itself, even where its shell is PowerShell.
    let is_patch = |command: &str| command.starts_with("apply_patch <<");
    if call.tool != "Bash" || !call.input["command"].as_str().is_some_and(is_patch) {
        translate::by_table(call, TOOLS);
    }
    translate::locate(call, world, translate::as_written);
    Ok(())
}
