//! What each of Claude Code's tools asks for.

use serde_json::Value;

use super::event::Unreadable;
use crate::call::{Call, Lines, Request};

/// The tools that plan mode refuses.
pub const EDITORS: [&str; 4] = ["Write", "Edit", "MultiEdit", "NotebookEdit"];

/// A known tool without its main field is a fault: were the field renamed, silence would turn the
/// guard off unseen.
pub fn requests(call: &Call) -> Result<Vec<Request<'_>>, Unreadable> {
    let optional = |field: &str| call.input.get(field).and_then(Value::as_str);
    let required = |field| optional(field).ok_or(Unreadable::Missing(field));
    // A transcript has the fields as the model wrote them, before the client renames them.
    let file = || required("file_path").or_else(|missing| optional("path").ok_or(missing));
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
            lines: optional("pattern")
                .filter(|_| {
                    optional("output_mode") == Some("content") && optional("type").is_none()
                })
                .map(|pattern| Lines { pattern, ignores_case: call.input["-i"] == true }),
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
        "Artifact" | "Projects" | "SendUserFile" | "LSP" | "Workflow" | "ReadMcpResourceTool" => {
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
