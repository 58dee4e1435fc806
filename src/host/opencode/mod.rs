//! OpenCode. It has no command hooks, so a plugin of ours starts the hook and reads its answer.

mod transcript;
mod wiring;

use serde_json::{Value, json};

use super::answer::Answer;
use super::event::{Event, Fields, Unreadable};
use super::transcript::Archive;
use super::translate::{self, Tool};
use super::wiring::Wiring;
use super::{Host, patch};
use crate::call::Call;
use crate::world::World;

const NAME: &str = "opencode";
const FILE: (&str, &str) = ("filePath", "file_path");
const TOOLS: &[Tool] = &[
    ("bash", "Bash", &[]),
    ("read", "Read", &[FILE]),
    ("write", "Write", &[FILE]),
    (
        "edit",
        "Edit",
        &[
            FILE,
            ("oldString", "old_string"),
            ("newString", "new_string"),
            ("replaceAll", "replace_all"),
        ],
    ),
    ("grep", "Grep", &[("include", "glob")]),
    ("glob", "Glob", &[]),
    ("lsp", "LSP", &[]),
    ("webfetch", "WebFetch", &[]),
    ("websearch", "WebSearch", &[]),
    ("task", "Agent", &[]),
    ("skill", "Skill", &[("name", "skill")]),
    ("question", "AskUserQuestion", &[]),
    ("todowrite", "TodoWrite", &[]),
    ("plan_enter", "EnterPlanMode", &[]),
    ("plan_exit", "ExitPlanMode", &[]),
    ("list_mcp_resources", "ListMcpResourcesTool", &[]),
    ("read_mcp_resource", "ReadMcpResourceTool", &[]),
];

pub struct OpenCode;

impl Host for OpenCode {
    fn name(&self) -> &'static str {
        NAME
    }

    fn title(&self) -> &'static str {
        "OpenCode"
    }

    fn sent(&self, fields: &Fields, _: &World) -> bool {
        fields.get("input").get("tool").is_some()
    }

    /// The event is what OpenCode gives the plugin: its `directory`, and the hook's `input` and
    /// `output`.
    fn read(&self, fields: &mut Fields, world: &World) -> Result<Option<Event>, Unreadable> {
        if !self.sent(fields, world) {
            return Ok(None);
        }
        let input = fields.take("input");
        let text = |field: &str| input[field].as_str().map(str::to_owned);
        let project_dir = fields.folder("directory", world)?;
        let mut call = Call {
            cwd: project_dir.clone(),
            tool: text("tool").ok_or(Unreadable::Missing("input.tool"))?,
            input: fields.take("output").get_mut("args").map(Value::take).unwrap_or_default(),
            ..Call::default()
        };
        translate(&mut call, world)?;
        let (session_id, tool_use_id) = (text("sessionID"), text("callID"));
        Ok(Some(Event { call, project_dir, session_id, tool_use_id, ..Event::default() }))
    }

    fn denial(&self) -> &'static str {
        r#"{"decision":"deny","reason":"{reason}"}"#
    }

    fn remark(&self, answer: &Answer) -> Option<Value> {
        Some(json!({ "note": answer.message()? }))
    }

    fn wiring(&self) -> &dyn Wiring {
        self
    }

    fn archive(&self) -> Option<&dyn Archive> {
        Some(self)
    }
}

fn translate(call: &mut Call, world: &World) -> Result<(), Unreadable> {
    match call.tool.as_str() {
        "apply_patch" => {
            let input = call.input.take();
            return patch::translate(call, &input["patchText"]);
        }
        "bash" => translate::start_in(call, "workdir"),
        "grep" => {
            translate::ignore(call, &["glob", "type"]);
            translate::set(call, "output_mode", "content");
        }
        _ => {}
    }
    if translate::by_table(call, TOOLS) {
        translate::locate(call, world, translate::as_written);
    } else if call.tool.contains('_') {
        translate::mcp(call, &call.tool.clone(), '_');
    }
    Ok(())
}
