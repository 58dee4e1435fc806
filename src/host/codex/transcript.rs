//! Codex's rollout files.

use serde_json::{Value, json};
use url::Url;

use super::{Codex, NAME, translate};
use crate::call::Call;
use crate::host::transcript::{self, Archive, Calls, Past, Reader};
use crate::path;
use crate::world::World;

/// Sessions are filed by year, month and day.
const DEPTH: usize = 4;
/// These reach no hook: one runs a script whose own calls do, and one types into a shell.
const UNHOOKED: [&str; 3] = ["exec", "wait", "write_stdin"];
/// How the id of a call from such a script starts.
const FROM_SCRIPT: &str = "exec-";

impl Archive for Codex {
    fn of_project(&self, roots: &[String], world: &World) -> Vec<String> {
        let folders = ["sessions", "archived_sessions"].map(|name| world.host_file(NAME, name));
        let files = folders.iter().flat_map(|folder| transcript::files_below(folder, DEPTH));
        files.filter(|file| transcript::starts_within(roots, file, "/payload/cwd", world)).collect()
    }

    fn reader(&self, start: &[u8], _: Option<&str>, _: &World) -> Option<Box<dyn Reader>> {
        let marks = ["\"session_meta\"", "\"payload\""];
        marks
            .iter()
            .all(|mark| transcript::opens_with(start, mark))
            .then(|| Rollout::default().fork())
    }
}

#[derive(Clone, Default)]
struct Rollout {
    project: Option<String>,
    cwd: String,
    branch: Option<String>,
}

impl Reader for Rollout {
    fn read(&mut self, row: &[u8], world: &World) -> Option<Calls> {
        let row: Value = serde_json::from_slice(row).ok()?;
        let payload = row.get("payload")?;
        let call = match row["type"].as_str()? {
            kind @ ("session_meta" | "turn_context") => {
                self.cwd = transcript::folder(&payload["cwd"])?;
                if kind == "session_meta" {
                    self.project = Some(self.cwd.clone());
                    self.branch = payload["git"]["branch"].as_str().map(str::to_owned);
                }
                None
            }
            "response_item" => self.requested(payload),
            "event_msg" if payload["type"] == "item_completed" => self.scripted(&payload["item"]),
            _ => None,
        };
        let patch = call.as_ref().filter(|_| row["type"] == "response_item").and_then(inner_patch);
        let past = call.into_iter().chain(patch).map(|mut call| {
            translate(&mut call, world)?;
            call.branch.clone_from(&self.branch);
            Ok(Past {
                call,
                project: self.project.clone(),
                time: transcript::time(&row["timestamp"]),
            })
        });
        Some(past.collect())
    }

    fn fork(&self) -> Box<dyn Reader> {
        Box::new(self.clone())
    }

    fn skip(&mut self, rows: &[u8], world: &World) {
        let rows = rows.split(|&byte| byte == b'\n');
        let sets_folder = |row: &&[u8]| {
            let start = &row[..row.len().min(200)];
            ["\"session_meta\"", "\"turn_context\""]
                .iter()
                .any(|kind| transcript::opens_with(start, kind))
        };
        rows.filter(sets_folder).for_each(|row| drop(self.read(row, world)));
    }

    fn is_result(&self, start: &[u8]) -> bool {
        transcript::opens_with(&start[..start.len().min(200)], "_call_output\"")
    }
}

impl Rollout {
    /// A call as the model made it, whether or not it was blocked.
    fn requested(&self, item: &Value) -> Option<Call> {
        let name = item["name"].as_str().filter(|name| !UNHOOKED.contains(name))?;
        let input = match item["type"].as_str()? {
            "custom_tool_call" => json!({ "command": item["input"] }),
            "function_call" => serde_json::from_str(item["arguments"].as_str()?).ok()?,
            _ => return None,
        };
        Some(match item["namespace"].as_str().filter(|it| it.starts_with("mcp__")) {
            Some(server) => self.call(&format!("{}__{name}", server.trim_end_matches('_')), input),
            None if name == "exec_command" => {
                self.command(input["cmd"].as_str()?, input["workdir"].as_str().unwrap_or("."))
            }
            None => self.call(name, input),
        })
    }

    /// A call that a script made. Only those that ran have a row.
    fn scripted(&self, item: &Value) -> Option<Call> {
        item["id"].as_str().filter(|id| id.starts_with(FROM_SCRIPT))?;
        match item["type"].as_str()? {
            "CommandExecution" => {
                let cwd = item["cwd"].as_str()?;
                let file = Url::parse(cwd).ok().and_then(|url| url.to_file_path().ok());
                let cwd = file.as_ref().map_or(cwd.into(), |file| file.to_string_lossy());
                Some(self.command(item["command"].as_array()?.last()?.as_str()?, &cwd))
            }
            "FileChange" => {
                let patch: String = item["changes"].as_object()?.iter().map(as_patch).collect();
                Some(self.call("apply_patch", json!({ "command": patch })))
            }
            "McpToolCall" => {
                let name = format!("mcp__{}__{}", item["server"].as_str()?, item["tool"].as_str()?);
                Some(self.call(&name.replace('-', "_"), item["arguments"].clone()))
            }
            _ => None,
        }
    }

    fn call(&self, tool: &str, input: Value) -> Call {
        transcript::call(NAME, tool, input, &self.cwd)
    }

    fn command(&self, command: &str, folder: &str) -> Call {
        let cwd = path::absolute(&self.cwd, &path::portable(folder));
        Call { cwd, ..self.call("Bash", json!({ "command": command })) }
    }
}

/// Codex applies a command such as `cd src && apply_patch <<EOF` itself, as a second call.
fn inner_patch(call: &Call) -> Option<Call> {
    let (first, patch) = call.input["command"].as_str()?.trim_start().split_once('\n')?;
    let words = shlex::split(first.split_once("<<").filter(|_| call.tool == "Bash")?.0)?;
    let folder = match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["apply_patch" | "applypatch"] => ".",
        ["cd", folder, "&&", "apply_patch" | "applypatch"] => folder,
        _ => return None,
    };
    let cwd = path::absolute(&call.cwd, folder);
    Some(transcript::call(NAME, "apply_patch", json!({ "command": patch }), &cwd))
}

/// What was done to a file, as the part of a patch that did it.
fn as_patch((file, change): (&String, &Value)) -> String {
    let text = |field: &str| change[field].as_str().unwrap_or_default();
    match text("type") {
        "add" => {
            let lines: String =
                text("content").lines().flat_map(|line| ["+", line, "\n"]).collect();
            format!("*** Add File: {file}\n{lines}")
        }
        "delete" => format!("*** Delete File: {file}\n"),
        _ => {
            let moved = change["move_path"].as_str().map(|to| format!("*** Move to: {to}\n"));
            format!(
                "*** Update File: {file}\n{}{}\n",
                moved.unwrap_or_default(),
                text("unified_diff")
            )
        }
    }
}
