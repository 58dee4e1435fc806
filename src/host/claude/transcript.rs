//! The transcripts that Claude Code keeps of its sessions: where they are, and the calls in them.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use memchr::memmem;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Claude, EDITORS, NAME};
use crate::call::{Call, State};
use crate::host::transcript::{self, Archive, Calls, Past, Reader};
use crate::path;
use crate::world::World;

/// Claude Code cuts a longer folder name here, and adds a hash.
const MAX_SLUG: usize = 200;
/// How much of a transcript is searched for the folder that it started in.
const MAX_PREAMBLE: u64 = 8 << 20;

/// The fields of a row that a replay needs.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Row<'a> {
    #[serde(rename = "type")]
    kind: Cow<'a, str>,
    #[serde(borrow)]
    message: Option<Message<'a>>,
    cwd: Option<String>,
    timestamp: Option<Cow<'a, str>>,
    git_branch: Option<String>,
    attribution_agent: Option<String>,
}

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(borrow)]
    content: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Block<'a> {
    #[serde(borrow, rename = "type")]
    kind: Cow<'a, str>,
    name: Option<String>,
    #[serde(default)]
    input: Value,
}

impl Archive for Claude {
    fn of_project(&self, roots: &[String], world: &World) -> Vec<String> {
        of_project(roots, world)
    }
}

pub fn reader(file: Option<&str>, world: &World) -> Box<dyn Reader> {
    Box::new(Rows { project: file.and_then(|file| launch_folder(file, world)), mode: None })
}

#[derive(Clone)]
struct Rows {
    project: Option<String>,
    /// The permission mode that earlier rows left in force.
    mode: Option<String>,
}

impl Reader for Rows {
    fn read(&mut self, row: &[u8], world: &World) -> Option<Calls> {
        if memmem::find(row, b"\"assistant\"").is_some() {
            let row: Row<'_> = serde_json::from_slice(row).ok()?;
            if row.kind == "assistant" {
                let time = row.timestamp.as_ref().and_then(|time| time.parse().ok());
                let calls = row.calls(self.mode.as_deref(), world).ok()?.into_iter();
                return Some(calls.map(|call| Ok(Past { call, project: None, time })).collect());
            }
        }
        self.skip(row, world);
        Some(Vec::new())
    }

    fn fork(&self) -> Box<dyn Reader> {
        Box::new(self.clone())
    }

    fn skip(&mut self, rows: &[u8], _: &World) {
        self.mode = last_mode(rows).or(self.mode.take());
    }

    fn project(&self) -> Option<&str> {
        self.project.as_deref()
    }

    fn is_result(&self, start: &[u8]) -> bool {
        let find = |field: &[u8]| memmem::find(start, field);
        find(b"\"tool_result\"")
            .is_some_and(|at| find(b"\"tool_use\"").is_none_or(|other| at < other))
    }
}

impl Row<'_> {
    /// The calls in a row of type `assistant`, as the hook would have got them.
    fn calls(&self, mode: Option<&str>, world: &World) -> serde_json::Result<Vec<Call>> {
        let content = self.message.as_ref().and_then(|message| message.content);
        let Some(list) = content.map(RawValue::get).filter(|json| json.starts_with('[')) else {
            return Ok(Vec::new());
        };
        let blocks: Vec<Block<'_>> = serde_json::from_str(list)?;
        let uses = blocks.into_iter().filter(|block| block.kind == "tool_use");
        let call = |block: Block<'_>| {
            let cwd = self.cwd.as_deref().map(path::portable);
            let mut call = Call {
                host: NAME.to_owned(),
                tool: block.name.filter(|name| !name.is_empty())?,
                input: block.input,
                cwd: cwd.map(|cwd| path::normalize(&cwd)).or_else(|| world.current_dir().ok())?,
                mode: mode.map(str::to_owned),
                agent: self.attribution_agent.clone(),
                branch: self.git_branch.clone().filter(|name| !["", "HEAD"].contains(&&**name)),
                state: State::Past,
                ..Call::default()
            };
            normalize(&mut call, world);
            Some(call)
        };
        Ok(uses.filter_map(call).collect())
    }
}

/// A transcript has a call as the model wrote it. The client tidies it before the hook sees it.
fn normalize(call: &mut Call, world: &World) {
    if call.tool == "Task" {
        call.tool = "Agent".to_owned();
    }
    let Some(input) = call.input.as_object_mut() else { return };
    if call.tool == "Read" || EDITORS.contains(&call.tool.as_str()) {
        for (written, usual) in [("path", "file_path"), ("file_text", "content")] {
            if let Some(value) = input.remove(written) {
                input.entry(usual).or_insert(value);
            }
        }
        for field in ["file_path", "notebook_path"] {
            if let Some(Value::String(file)) = input.get_mut(field) {
                let written = path::portable(file.trim());
                *file = path::absolute(&call.cwd, &path::expand_home(&written, world.home()));
            }
        }
    } else if let ("Bash", Some(Value::String(command))) = (&*call.tool, input.get_mut("command")) {
        let in_cwd = command.strip_prefix("cd ").and_then(|rest| rest.strip_prefix(&call.cwd));
        if let Some(rest) = in_cwd.and_then(|rest| rest.strip_prefix(" && ")) {
            *command = rest.to_owned();
        }
    }
}

/// The last permission mode that some rows name. It holds for the calls after them.
fn last_mode(rows: &[u8]) -> Option<String> {
    const FIELD: &[u8] = b"\"permissionMode\":";
    let value = &rows[memmem::find_iter(rows, FIELD).last()? + FIELD.len()..];
    String::deserialize(&mut serde_json::Deserializer::from_slice(value)).ok()
}

/// The transcripts of the sessions that were started in one of `roots` or below, with their subagents'.
fn of_project(roots: &[String], world: &World) -> Vec<String> {
    let (projects, mut found) = (world.host_file(NAME, "projects"), Vec::new());
    for name in world.list(&projects) {
        let own = slug(&name);
        let is_exact = roots.iter().any(|root| own == slug(root));
        if !roots.iter().any(|root| own.starts_with(&slug(root))) {
            continue;
        }
        // `app-docs` may be `app/docs` or the project next door, and only the rows can tell.
        let is_ours = |file: &String| {
            let is_inside = |start: String| transcript::is_within(roots, &start);
            is_exact || launch_folder(file, world).is_some_and(is_inside)
        };
        found.extend(
            transcript::files_below(&path::join(&projects, &name), usize::MAX).filter(is_ours),
        );
    }
    found.sort();
    found
}

/// The folder that a transcript's session was started in.
fn launch_folder(file: &str, world: &World) -> Option<String> {
    #[derive(Deserialize)]
    struct Located {
        cwd: String,
    }
    let rows = BufReader::new(world.open(file).ok()?.0.take(MAX_PREAMBLE)).split(b'\n');
    let first = rows.map_while(Result::ok).find_map(|row| serde_json::from_slice(&row).ok());
    let cwd = first.map(|Located { cwd }| path::normalize(&path::portable(&cwd)))?;
    // A subagent starts wherever its parent has got to, but its file is under the launch's name.
    let is_named =
        |folder: &&str| path::components(file).any(|part| part.eq_ignore_ascii_case(&slug(folder)));
    Some(path::ancestors(&cwd).find(is_named).unwrap_or(&cwd).to_owned())
}

/// A folder's path as Claude Code names its transcripts' folder.
fn slug(folder: &str) -> String {
    let plain =
        |unit| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).map_or('-', char::from);
    let slug: String = folder.encode_utf16().take(MAX_SLUG).map(plain).collect();
    // Editors give a drive's letter in either case.
    if cfg!(windows) { slug.to_ascii_lowercase() } else { slug }
}
