//! What each tool asks for, once a call is in Claude Code's names.

use serde_json::Value;

use super::event::Unreadable;
use crate::call::{Call, Lines, Request};

/// The field for further paths or URLs that a translated call may act on in the same way.
pub(super) const OTHERS: &str = "others";
/// The field for the files of a patch. Each has `file_path`, and `delete`, or `content`, or
/// `old_string`, `new_string` and maybe `move_to`.
pub(super) const CHANGES: &str = "changes";

/// A known tool without its main field is a fault: were the field renamed, silence would turn the
/// guard off unseen.
pub fn requests(call: &Call) -> Result<Vec<Request<'_>>, Unreadable> {
    let list = |field| call.input[field].as_array().into_iter().flatten();
    let is_patch = call.tool == "Edit" && call.input[CHANGES].is_array();
    if is_patch && call.input.get("new_string").is_none() {
        return Ok(list(CHANGES).filter_map(change).flatten().collect());
    }
    let mut requests = main_requests(call)?;
    if let Some(first) = requests.first() {
        let others = list(OTHERS).filter_map(|other| first.at(other.as_str()?));
        requests.extend(others.collect::<Vec<_>>());
    }
    Ok(requests)
}

/// The field that a built-in tool can't do without.
pub fn main_field(tool: &str) -> Option<&'static str> {
    match tool {
        "Bash" | "PowerShell" | "Monitor" => Some("command"),
        "Read" | "Write" | "Edit" | "MultiEdit" => Some("file_path"),
        "NotebookEdit" => Some("notebook_path"),
        "WebFetch" => Some("url"),
        _ => None,
    }
}

fn change(change: &Value) -> Option<Vec<Request<'_>>> {
    let text = |field: &str| change[field].as_str();
    let path = text("file_path")?;
    if change["delete"] == true {
        return Some(vec![Request::Delete(path)]);
    }
    let moved = text("move_to").map(|to| Request::Move { from: path, to });
    let write = Request::Write {
        path: text("move_to").unwrap_or(path),
        content: text("content").or(text("new_string")).into_iter().collect(),
        replaced: text("old_string").map(|old| vec![old]),
    };
    Some(moved.into_iter().chain([write]).collect())
}

fn main_requests(call: &Call) -> Result<Vec<Request<'_>>, Unreadable> {
    let optional = |field: &str| call.input.get(field).and_then(Value::as_str);
    let required = |field| optional(field).ok_or(Unreadable::Missing(field));
    // A transcript has the fields as the model wrote them, before the client renames them.
    let file = || required("file_path").or_else(|missing| optional("path").ok_or(missing));
    // In an example, and as a model may write it, a switch is text.
    let is_on = |field: &str| call.input[field] == true || call.input[field] == "true";
    let added = |fields: &[&str]| fields.iter().filter_map(|field| optional(field)).collect();
    Ok(match call.tool.as_str() {
        "Bash" => vec![Request::Bash(required("command")?)],
        "PowerShell" => vec![Request::PowerShell(required("command")?)],
        "Monitor" => match call.input.pointer("/ws/url").and_then(Value::as_str) {
            Some(url) => [Request::Fetch(url)]
                .into_iter()
                .chain(optional("command").map(Request::Bash))
                .collect(),
            None => vec![Request::Bash(required("command")?)],
        },
        "Read" => vec![Request::Read(file()?)],
        "Grep" => vec![Request::Search {
            path: optional("path").filter(|path| !path.is_empty()).unwrap_or("."),
            glob: optional("glob"),
            lines: optional("pattern").filter(|_| optional("output_mode") == Some("content")).map(
                |pattern| Lines {
                    pattern,
                    ignores_case: is_on("-i"),
                    is_multiline: is_on("multiline"),
                    includes_ignored: is_on("no_ignore"),
                    has_context: ["-A", "-B", "-C", "context"]
                        .iter()
                        .any(|name| call.input.get(name).is_some()),
                    file_type: optional("type").filter(|name| !name.is_empty()),
                },
            ),
        }],
        "Write" => {
            vec![Request::Write {
                path: file()?,
                content: added(&["content", "file_text"]),
                replaced: None,
            }]
        }
        "Edit" => vec![Request::Write {
            path: file()?,
            content: added(&["new_string"]),
            replaced: Some(added(&["old_string"])),
        }],
        "MultiEdit" => {
            let edits = call.input.get("edits").and_then(Value::as_array).into_iter().flatten();
            let each = |field| edits.clone().filter_map(|edit| edit.get(field)?.as_str()).collect();
            vec![Request::Write {
                path: file()?,
                content: each("new_string"),
                replaced: Some(each("old_string")),
            }]
        }
        "NotebookEdit" => vec![Request::Write {
            path: required("notebook_path")?,
            content: added(&["new_source"]),
            replaced: Some(Vec::new()),
        }],
        "WebFetch" => vec![Request::Fetch(required("url")?)],
        "CronCreate" if is_on("durable") => vec![Request::Write {
            path: ".claude/scheduled_tasks.json",
            content: added(&["prompt"]),
            replaced: Some(Vec::new()),
        }],
        "Artifact"
        | "Projects"
        | "SendUserFile"
        | "SendUserMessage"
        | "LSP"
        | "Workflow"
        | "ReadMcpResourceTool" => {
            vec![Request::Foreign { operation: "read" }]
        }
        name => {
            let operation = name
                .strip_prefix("mcp__")
                .map(|rest| rest.split_once("__").map_or(rest, |(_, tool)| tool));
            operation.map(|operation| Request::Foreign { operation }).into_iter().collect()
        }
    })
}
