//! What each host sends, and what it makes of an answer, as seen under the real clients.

use serde_json::{Value, json};

use crate::sandbox::{DEMUR, Sandbox, feed};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dialect {
    Codex,
    Gemini,
    Copilot,
    /// Copilot running the hook in Claude Code's settings, whose `args` it drops.
    Borrowed,
    OpenCode,
    Cursor,
}
use Dialect::*;

pub const DIALECTS: [Dialect; 6] = [Codex, Gemini, Copilot, Borrowed, OpenCode, Cursor];

#[derive(Debug, PartialEq)]
pub enum Heard {
    Silence,
    Note(String),
    Blocked(String),
}

impl Heard {
    /// `ask` for a denial that stands for a prompt.
    pub fn verdict(&self) -> &'static str {
        match self {
            Self::Blocked(reason) if reason.contains("needs a person's agreement") => "ask",
            Self::Blocked(_) => "deny",
            _ => "pass",
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Silence => "",
            Self::Note(text) | Self::Blocked(text) => text,
        }
    }
}

impl Dialect {
    pub fn host(self) -> &'static str {
        match self {
            Codex => "codex",
            Gemini => "gemini",
            Copilot | Borrowed => "copilot",
            OpenCode => "opencode",
            Cursor => "cursor",
        }
    }

    /// An event for a call of one of the host's own tools.
    pub fn event(self, cwd: &Value, tool: &str, input: Value) -> Value {
        match self {
            Codex => json!({
                "session_id": "s", "turn_id": "t", "cwd": cwd, "hook_event_name": "PreToolUse",
                "permission_mode": "default", "tool_name": tool, "tool_input": input, "tool_use_id": "c",
            }),
            Gemini => json!({
                "session_id": "s", "transcript_path": "", "cwd": cwd, "hook_event_name": "BeforeTool",
                "timestamp": "2027-01-02T17:21:30.377Z", "tool_name": tool, "tool_input": input,
            }),
            Copilot => json!({
                "sessionId": "s", "timestamp": 1_798_910_490_377_u64, "cwd": cwd,
                "toolName": tool, "toolArgs": input,
            }),
            Borrowed => json!({
                "hook_event_name": "PreToolUse", "session_id": "s", "cwd": cwd,
                "timestamp": "2027-01-02T17:21:30.377Z", "tool_name": tool, "tool_input": input,
            }),
            OpenCode => json!({
                "directory": cwd, "worktree": cwd, "output": { "args": input },
                "input": { "tool": tool, "sessionID": "s", "callID": "c" },
            }),
            Cursor => json!({
                "conversation_id": "s", "hook_event_name": "preToolUse", "cursor_version": "3",
                "workspace_roots": [cwd], "cwd": cwd, "tool_name": tool, "tool_input": input,
            }),
        }
    }

    /// The same call as one in a Claude Code event, if the host has a tool for it.
    pub fn express(self, claudes: &Value) -> Option<Value> {
        let (tool, input) = (claudes["tool_name"].as_str()?, &claudes["tool_input"]);
        let text = |field: &str| input[field].as_str();
        let (path, old, new) = (text("file_path"), text("old_string"), text("new_string"));
        let lines = |mark: &str, text: &str| -> String {
            text.lines().map(|line| format!("{mark}{line}\n")).collect()
        };
        let patch =
            |body: String| json!({ "command": format!("*** Begin Patch\n{body}*** End Patch\n") });
        let named = |own: &'static str| if self == Borrowed { tool } else { own };
        let (name, input) = match (tool, self) {
            ("Bash", _) => {
                let names = ["Bash", "run_shell_command", "bash", "Bash", "bash", "Shell"];
                (names[self as usize], input.clone())
            }
            ("Read", Codex) => ("view_image", json!({ "path": path? })),
            ("Read", Gemini) => ("read_file", json!({ "file_path": path? })),
            ("Read", Copilot | Borrowed) => (named("view"), json!({ "path": path? })),
            ("Read", OpenCode) => ("read", json!({ "filePath": path? })),
            ("Write", Codex) => {
                let body = format!("*** Add File: {}\n{}", path?, lines("+", text("content")?));
                ("apply_patch", patch(body))
            }
            ("Write", Gemini) => ("write_file", input.clone()),
            ("Write", Copilot | Borrowed) => {
                (named("create"), json!({ "path": path?, "file_text": text("content")? }))
            }
            ("Write", OpenCode) => {
                ("write", json!({ "filePath": path?, "content": text("content")? }))
            }
            ("Edit", Codex) => {
                let hunk = lines("-", old?) + &lines("+", new?);
                ("apply_patch", patch(format!("*** Update File: {}\n@@\n{hunk}", path?)))
            }
            ("Edit", Gemini) => ("replace", input.clone()),
            ("Edit", Copilot | Borrowed) => {
                (named("edit"), json!({ "path": path?, "old_str": old?, "new_str": new? }))
            }
            ("Edit", OpenCode) => {
                ("edit", json!({ "filePath": path?, "oldString": old?, "newString": new? }))
            }
            ("Read" | "Write", Cursor) => (tool, input.clone()),
            ("Grep", Copilot | Borrowed) => {
                let mut input = input.clone();
                input["paths"] = input.as_object_mut()?.remove("path").unwrap_or(json!("."));
                (named("grep"), input)
            }
            ("WebFetch", Gemini) => {
                ("web_fetch", json!({ "prompt": format!("Read {}", text("url")?) }))
            }
            ("WebFetch", Copilot | Borrowed) => (named("web_fetch"), input.clone()),
            ("WebFetch", OpenCode) => ("webfetch", input.clone()),
            _ => return self.express_mcp(claudes),
        };
        // Only in Codex can a call start anywhere but where the session did.
        let starts_in_project = claudes["cwd"].as_str()?.replace('\\', "/").ends_with("/project");
        (starts_in_project || self == Codex).then(|| self.event(&claudes["cwd"], name, input))
    }

    fn express_mcp(self, claudes: &Value) -> Option<Value> {
        let name = claudes["tool_name"].as_str()?;
        let (server, tool) = name.strip_prefix("mcp__")?.split_once("__")?;
        let name = match self {
            Codex => name.replace('-', "_"),
            Gemini => format!("mcp_{server}_{tool}"),
            Copilot | Borrowed => format!("{server}-{tool}"),
            OpenCode => format!("{server}_{tool}"),
            Cursor => return None,
        };
        let mut event = self.event(&claudes["cwd"], &name, claudes["tool_input"].clone());
        if self == Gemini {
            event["mcp_context"] = json!({ "server_name": server, "tool_name": tool });
        }
        Some(event)
    }

    pub fn arguments(self) -> Vec<&'static str> {
        if self == Borrowed { vec![] } else { vec!["hook", "--host", self.host()] }
    }

    pub fn hook(self, sandbox: &Sandbox, event: &Value) -> Heard {
        let mut command = sandbox.command(DEMUR);
        command.args(self.arguments()).env_remove("CLAUDE_PROJECT_DIR");
        self.hear(&feed(&mut command, event.to_string().as_bytes()))
    }

    /// A call from the project's folder, in which `/home/dev` stands for the scratch home.
    pub fn call(self, sandbox: &Sandbox, tool: &str, input: Value) -> Heard {
        let usual = sandbox.event(tool, input);
        self.hook(sandbox, &self.event(&usual["cwd"], tool, usual["tool_input"].clone()))
    }

    pub fn shell(self, sandbox: &Sandbox, command: &str) -> Heard {
        self.hook(
            sandbox,
            &self.express(&sandbox.event("Bash", json!({ "command": command }))).unwrap(),
        )
    }

    /// Panics on anything but silence, a plain denial or a plain note, so nothing can grant.
    pub fn hear(self, output: &std::process::Output) -> Heard {
        let is_fault = output.status.code() == Some(2) && !output.stderr.is_empty();
        assert!(output.status.success() || is_fault, "{output:?}");
        if output.stdout.is_empty() && !is_fault {
            return Heard::Silence;
        }
        let json: Value = serde_json::from_slice(&output.stdout).unwrap();
        let text =
            |keys: &[&str]| keys.iter().find_map(|key| json[key].as_str()).unwrap_or("").to_owned();
        let (reason, note) = (
            text(&["reason", "permissionDecisionReason", "agent_message"]),
            text(&["systemMessage", "additionalContext", "note"]),
        );
        let (denial, remark) = match self {
            Codex => (
                json!({ "decision": "block", "reason": reason, "hookSpecificOutput": {
                    "hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason,
                }}),
                json!({ "systemMessage": note, "hookSpecificOutput": {
                    "hookEventName": "PreToolUse", "additionalContext": note,
                }}),
            ),
            Gemini => {
                (json!({ "decision": "deny", "reason": reason }), json!({ "systemMessage": note }))
            }
            Copilot | Borrowed => (
                json!({ "permissionDecision": "deny", "permissionDecisionReason": reason }),
                json!({ "additionalContext": note }),
            ),
            OpenCode => (json!({ "decision": "deny", "reason": reason }), json!({ "note": note })),
            Cursor => (
                json!({ "permission": "deny", "user_message": reason, "agent_message": reason }),
                Value::Null,
            ),
        };
        assert!(!format!("{reason}{note}").contains(char::is_control), "{json}");
        match json {
            _ if json == denial && !reason.is_empty() => Heard::Blocked(reason),
            _ if json == remark && !is_fault => Heard::Note(note),
            _ => panic!("{self:?} would not accept {json}"),
        }
    }
}
