//! Mistakes in tool names.

use super::flaw::{Flaw, flaw, literal, unmarked_regex};
use crate::policy::format::syntax::Pattern;
use crate::words::check::TOOLS;

pub fn check(pattern: &Pattern) -> Option<Flaw> {
    if let Pattern::Regex(_) = pattern {
        return None;
    }
    let text = pattern.text();
    let is_mcp = text.starts_with("mcp__");
    if let Some(flaw) = unmarked_regex(pattern) {
        Some(flaw)
    } else if text.contains('|') || (text.contains(',') && !text.contains('{')) {
        let names: Vec<_> = text.split(['|', ',']).map(str::trim).collect();
        flaw(
            "this is one name, and no tool has it",
            format!("write a list: `[{}]`", names.join(", ")),
        )
    } else if text.contains(".*") {
        flaw(
            "in a glob, `.*` needs a dot, and no tool's name has one",
            format!("write \"{}\"", text.replace(".*", "*")),
        )
    } else if is_mcp && text.contains('.') {
        flaw(
            "Claude Code turns the dots in an MCP name into `_`",
            format!("write `{}`", text.replace('.', "_")),
        )
    } else if !is_mcp && text.to_lowercase().starts_with("mcp_") && !text.starts_with("mcp_*") {
        flaw(
            "no tool's name starts like this",
            "write `mcp__SERVER__TOOL`, with two underscores each time",
        )
    } else {
        name(literal(pattern)?)
    }
}

fn name(name: &str) -> Option<Flaw> {
    if let Some(rest) = name.strip_prefix("mcp__") {
        let server = rest.trim_end_matches('_');
        (!server.contains("__")).then_some(())?;
        return flaw(
            "this names an MCP server and none of its tools",
            format!("write \"mcp__{server}__*\""),
        );
    }
    if name == "Task" {
        return flaw("`Task` reaches a hook as `Agent`", "write `Agent`");
    }
    let folded = name.to_lowercase().replace(['_', '-', ' '], "");
    let is_close = |known: &&str| strsim::damerau_levenshtein(&folded, &known.to_lowercase()) <= 1;
    match TOOLS.iter().copied().find(is_close) {
        _ if TOOLS.contains(&name) => None,
        Some(known) => flaw(
            format!("no tool is named `{name}`"),
            format!("did you mean `{known}`? Letter case counts"),
        ),
        None if name.contains(' ') => {
            flaw("no tool has a space in its name", "for a command, write `run` in place of `tool`")
        }
        None => None,
    }
}
