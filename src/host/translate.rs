//! The steps that put another host's call into Claude Code's names.

use serde_json::Value;

use super::tools::OTHERS;
use crate::call::Call;
use crate::path;
use crate::world::World;

/// A name with more separators than this is not tried in every reading.
const MAX_SEPARATORS: usize = 8;

/// The shell of a host that has one tool for both.
pub const SHELL: &str = if cfg!(windows) { "PowerShell" } else { "Bash" };

/// A host's name for a built-in tool, Claude Code's name for it, and the same for its fields.
pub type Tool = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

/// Renames a tool and its fields by a host's table. Returns whether the table has it.
pub fn by_table(call: &mut Call, table: &[Tool]) -> bool {
    let Some((_, name, fields)) = table.iter().find(|(own, ..)| *own == call.tool) else {
        return false;
    };
    rename(call, name);
    if let Some(input) = call.input.as_object_mut() {
        for (own, usual) in *fields {
            if let Some(value) = input.shift_remove(*own) {
                input.insert((*usual).to_owned(), value);
            }
        }
    }
    true
}

/// The tool goes on answering to the name that it had.
pub fn rename(call: &mut Call, name: &str) {
    if call.tool != name {
        call.aliases.push(std::mem::replace(&mut call.tool, name.to_owned()));
    }
}

/// Sets a field, unless the input is no object.
pub fn set(call: &mut Call, field: &str, value: impl Into<Value>) {
    if let Some(input) = call.input.as_object_mut() {
        input.insert(field.to_owned(), value.into());
    }
}

/// Takes out the fields that mean something to demur and nothing to the host, which passes on
/// whatever the model wrote.
pub fn ignore(call: &mut Call, fields: &[&str]) {
    if let Some(input) = call.input.as_object_mut() {
        input.retain(|field, _| !fields.contains(&field.as_str()));
    }
}

/// Starts the call in the folder that a field names, if it names one.
pub fn start_in(call: &mut Call, field: &str) {
    if let Some(folder) = call.input[field].as_str() {
        call.cwd = path::absolute(&call.cwd, &path::portable(folder));
    }
}

/// Makes `targets` what the call acts on: the first in `field`, and the rest beside it.
pub fn act_on(call: &mut Call, field: &str, mut targets: Vec<String>) {
    targets.dedup();
    let mut targets = targets.into_iter();
    if let Some(first) = targets.next() {
        set(call, field, first);
    }
    if targets.len() > 0 {
        set(call, OTHERS, targets.collect::<Vec<_>>());
    }
}

/// Makes a file tool's paths absolute, as Claude Code does before it calls a hook. `readings`
/// gives the paths that the host may take one for.
pub fn locate(call: &mut Call, world: &World, readings: impl Fn(&str) -> Vec<String>) {
    let field = match call.tool.as_str() {
        "Read" | "Write" | "Edit" => "file_path",
        "Grep" => "path",
        _ => return,
    };
    let given = &call.input[field];
    let given = given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice);
    let mut paths = Vec::new();
    for reading in given.iter().filter_map(Value::as_str).flat_map(readings) {
        let reading = path::portable(&reading);
        paths.push(path::absolute(&call.cwd, &reading));
        // No host was seen to expand `~`, or to follow a link before `..`, but any might.
        if reading.starts_with('~') || reading.contains("..") {
            paths.push(path::join(&call.cwd, &path::expand_home(&reading, world.home())));
        }
    }
    act_on(call, field, paths);
}

/// The one reading of a path in a host that takes it as it is.
pub fn as_written(path: &str) -> Vec<String> {
    vec![path.to_owned()]
}

/// Names an MCP tool whose server and own name are `joined` by a separator that both may hold.
/// It answers to every way of splitting them.
pub fn mcp(call: &mut Call, joined: &str, separator: char) {
    let splits = joined.match_indices(separator).take(MAX_SEPARATORS);
    let names: Vec<_> = splits.map(|(at, _)| mcp_name(&joined[..at], &joined[at + 1..])).collect();
    if let [only] = &names[..] {
        return rename(call, only);
    }
    rename(call, &format!("mcp__{joined}"));
    call.aliases.extend(names);
}

pub fn mcp_name(server: &str, tool: &str) -> String {
    format!("mcp__{server}__{tool}").replace(['.', ' '], "_")
}

/// The ways in which `name` may have been spelled before its hyphens became underscores.
pub fn with_hyphens(name: &str) -> Vec<String> {
    let mut spellings = vec![name.to_owned()];
    for (at, _) in name.match_indices('_').take(MAX_SEPARATORS / 2) {
        let hyphenated = |it: &String| format!("{}-{}", &it[..at], &it[at + 1..]);
        spellings.extend(spellings.iter().map(hyphenated).collect::<Vec<_>>());
    }
    spellings
}
