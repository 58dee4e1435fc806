//! Slips in tool names.

use super::{Slip, literal, slip, unmarked_regex};
use crate::policy::format::syntax::Pattern;
use crate::words::check::TOOLS;

pub fn check(pattern: &Pattern) -> Option<Slip> {
    if let Pattern::Regex(_) = pattern {
        return None;
    }
    let text = pattern.text();
    let is_mcp = text.starts_with("mcp__");
    if let Some(slip) = unmarked_regex(pattern) {
        Some(slip)
    } else if text.contains('|') || (text.contains(',') && !text.contains('{')) {
        let names: Vec<_> = text.split(['|', ',']).map(str::trim).collect();
        slip(
            "this is one name, and no tool has it",
            format!("write a list: `[{}]`", names.join(", ")),
        )
    } else if text.contains(".*") {
        slip(
            "in a glob, `.*` needs a dot, and no tool's name has one",
            format!("write \"{}\"", text.replace(".*", "*")),
        )
    } else if is_mcp && text.contains('.') {
        slip(
            "Claude Code turns the dots in an MCP name into `_`",
            format!("write `{}`", text.replace('.', "_")),
        )
    } else if !is_mcp && text.to_lowercase().starts_with("mcp_") && !text.starts_with("mcp_*") {
        slip(
            "no tool's name starts like this",
            "write `mcp__SERVER__TOOL`, with two underscores each time",
        )
    } else {
        name(literal(pattern)?)
    }
}

fn name(name: &str) -> Option<Slip> {
    if let Some(rest) = name.strip_prefix("mcp__") {
        let server = rest.trim_end_matches('_');
        (!server.contains("__")).then_some(())?;
        return slip(
            "this names an MCP server and none of its tools",
            format!("write \"mcp__{server}__*\""),
        );
    }
    if name == "Task" {
        return slip("`Task` reaches a hook as `Agent`", "write `Agent`");
    }
    let folded = name.to_lowercase().replace(['_', '-', ' '], "");
    let is_close = |known: &&str| strsim::damerau_levenshtein(&folded, &known.to_lowercase()) <= 1;
    match TOOLS.iter().copied().find(is_close) {
        _ if TOOLS.contains(&name) => None,
        Some(known) => slip(
            format!("no tool is named `{name}`"),
            format!("did you mean `{known}`? Letter case counts"),
        ),
        None if name.contains(' ') => {
            slip("no tool has a space in its name", "for a command, write `run` in place of `tool`")
        }
        None => None,
    }
}
