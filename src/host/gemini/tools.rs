//! Gemini CLI's tools in Claude Code's names.

use serde_json::Value;

use super::paths;
use crate::call::Call;
use crate::host::event::Unreadable;
use crate::host::translate::{self, SHELL, Tool};
use crate::world::World;

const TOOLS: &[Tool] = &[
    ("run_shell_command", SHELL, &[("is_background", "run_in_background")]),
    ("read_file", "Read", &[]),
    ("read_many_files", "Grep", &[]),
    ("write_file", "Write", &[]),
    ("replace", "Edit", &[("allow_multiple", "replace_all")]),
    ("grep_search", "Grep", &[("dir_path", "path"), ("include_pattern", "glob")]),
    ("glob", "Glob", &[("dir_path", "path")]),
    ("list_directory", "Glob", &[("dir_path", "path")]),
    ("web_fetch", "WebFetch", &[]),
    ("google_web_search", "WebSearch", &[]),
    ("invoke_agent", "Agent", &[("agent_name", "subagent_type")]),
    ("activate_skill", "Skill", &[("name", "skill")]),
    ("ask_user", "AskUserQuestion", &[]),
    ("enter_plan_mode", "EnterPlanMode", &[]),
    ("exit_plan_mode", "ExitPlanMode", &[]),
    ("list_mcp_resources", "ListMcpResourcesTool", &[]),
    ("read_mcp_resource", "ReadMcpResourceTool", &[]),
    ("write_todos", "TodoWrite", &[]),
];

/// `mcp` is the server's name and the tool's, where the event has them.
pub fn translate(
    call: &mut Call,
    mcp: Option<(&str, &str)>,
    world: &World,
) -> Result<(), Unreadable> {
    let own = call.tool.clone();
    if let Some((server, tool)) = mcp {
        translate::rename(call, &translate::mcp_name(server, tool));
        return Ok(());
    } else if let Some(joined) = own.strip_prefix("mcp_") {
        translate::mcp(call, joined, '_');
        return Ok(());
    }
    if ["grep_search", "read_many_files"].contains(&own.as_str()) {
        translate::ignore(call, &["path", "glob", "type"]);
    }
    translate::by_table(call, TOOLS);
    let mut namesakes = Vec::new();
    match own.as_str() {
        "run_shell_command" => start_in_folder(call, world),
        "grep_search" => search(call),
        "read_many_files" => read_many(call),
        "web_fetch" => fetch(call),
        "replace" => namesakes = paths::namesakes(call, world)?,
        _ => {}
    }
    translate::locate(call, world, |path| [namesakes.clone(), paths::readings(path)].concat());
    Ok(())
}

/// The folder must exist, so of its readings the first that does is the one.
fn start_in_folder(call: &mut Call, world: &World) {
    if let Some(folder) = call.input["dir_path"].as_str() {
        call.cwd = paths::folder(&call.cwd, folder, world);
    }
}

fn search(call: &mut Call) {
    let shows = if call.input["names_only"] == true { "files_with_matches" } else { "content" };
    let ignores_case = call.input["case_sensitive"] != true;
    let literal = call.input["pattern"].as_str().filter(|_| call.input["fixed_strings"] == true);
    if let Some(pattern) = literal.map(regex_lite::escape) {
        translate::set(call, "pattern", pattern);
    }
    translate::set(call, "output_mode", shows);
    translate::set(call, "-i", ignores_case);
    for (own, usual) in [("context", "-C"), ("after", "-A"), ("before", "-B")] {
        if let Some(lines) = call.input[own].as_u64() {
            translate::set(call, usual, lines);
        }
    }
}

/// It shows every line of the files that its globs name.
fn read_many(call: &mut Call) {
    let included = call.input["include"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let (globs, paths): (Vec<_>, Vec<_>) =
        included.partition(|it| it.contains(['*', '?', '[', '{']));
    let folders = globs.iter().map(|_| ".");
    let paths: Vec<_> = paths.into_iter().chain(folders).map(str::to_owned).collect();
    let globs = globs.join(" ");
    translate::set(call, "path", paths);
    if !globs.is_empty() {
        translate::set(call, "glob", globs);
    }
    let includes_ignored = call.input["file_filtering_options"]["respect_git_ignore"] == false;
    translate::set(call, "no_ignore", includes_ignored);
    translate::set(call, "pattern", ".");
    translate::set(call, "output_mode", "content");
    call.aliases.push("Read".to_owned());
}

/// The URLs are words of the prompt. With none, it is a question for a search engine.
fn fetch(call: &mut Call) {
    let words = call.input["prompt"].as_str().unwrap_or_default().split(is_space);
    let named = words.filter(|word| word.contains("://")).map(without_punctuation);
    let urls: Vec<_> =
        call.input["url"].as_str().into_iter().chain(named).map(Into::into).collect();
    if urls.is_empty() && call.input["prompt"].is_string() {
        return translate::rename(call, "WebSearch");
    }
    translate::act_on(call, "url", urls);
}

/// As JavaScript has it.
fn is_space(c: char) -> bool {
    (c.is_whitespace() && c != '\u{85}') || c == '\u{feff}'
}

/// The model behind the tool reads the prompt too, and finds a URL inside brackets or quotes.
fn without_punctuation(word: &str) -> &str {
    let scheme = word.split("://").next().unwrap_or_default();
    let start = scheme.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    word[start..].trim_end_matches([')', ']', '>', '"', '\'', '`', ',', '.', ';'])
}
