//! Finds the calls in one line of a transcript, of records or of hook events.

use std::borrow::Cow;

use jiff::Timestamp;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::call::{Call, State};
use crate::host::claude::transcript;
use crate::host::event;
use crate::record::Record;
use crate::world::World;
use crate::{host, path};

/// A call that was once made.
pub struct Past {
    pub call: Call,
    /// The folder that the agent was started in, if the line tells.
    pub project: Option<String>,
    pub time: Option<Timestamp>,
}

pub enum Line {
    Calls(Vec<Past>),
    /// A sound line that is about something else.
    Other,
    /// A record of a call that wasn't kept whole.
    Incomplete,
    Broken,
}

/// The fields that tell the kinds of line apart.
#[derive(Deserialize)]
struct Kind<'a> {
    #[serde(borrow, rename = "type")]
    row: Option<Cow<'a, str>>,
    tool_name: Option<IgnoredAny>,
    hook_event_name: Option<IgnoredAny>,
    project_dir: Option<String>,
    verdict: Option<IgnoredAny>,
    hash: Option<IgnoredAny>,
}

/// `mode` is the permission mode that a transcript's earlier rows gave.
pub fn read(line: &[u8], mode: Option<&str>, world: &World) -> Line {
    let known = || {
        let line = std::str::from_utf8(line).ok().filter(|line| line.starts_with('{'))?;
        match serde_json::from_str(line).ok()? {
            Kind { tool_name: Some(_), project_dir, .. } => of_event(line, project_dir, world),
            Kind { row: Some(kind), .. } if kind == "assistant" => of_row(line, mode, world),
            Kind { row: None, verdict: Some(_), .. } => of_record(line),
            Kind { row: Some(_), .. } | Kind { hash: Some(_), .. } => Some(Line::Other),
            Kind { hook_event_name, .. } => hook_event_name.map(|_| Line::Other),
        }
    };
    known().unwrap_or(Line::Broken)
}

fn of_event(line: &str, project: Option<String>, world: &World) -> Option<Line> {
    let Some(event) = event::parse(line.as_bytes(), world).ok()? else { return Some(Line::Other) };
    let project = project.map(|folder| path::absolute(&event.call.cwd, &path::portable(&folder)));
    Some(Line::Calls(vec![Past { call: event.call, project, time: None }]))
}

fn of_row(line: &str, mode: Option<&str>, world: &World) -> Option<Line> {
    let row: transcript::Row<'_> = serde_json::from_str(line).ok()?;
    let time = row.timestamp.as_ref().and_then(|time| time.parse().ok());
    let calls = row.calls(mode, world).ok()?;
    Some(Line::Calls(calls.into_iter().map(|call| Past { call, project: None, time }).collect()))
}

fn of_record(line: &str) -> Option<Line> {
    let record: Record<'_, Value> = serde_json::from_str(line).ok()?;
    let (Some(tool), Some(cwd), false) = (record.tool, record.cwd, record.cut) else {
        return Some(Line::Incomplete);
    };
    let call = Call {
        host: record.host.as_deref().unwrap_or(host::DEFAULT.name()).to_owned(),
        aliases: record.aliases.into_iter().map(Cow::into_owned).collect(),
        tool: tool.into_owned(),
        input: record.input,
        cwd: cwd.into_owned(),
        mode: record.mode.map(Cow::into_owned),
        agent: record.agent.map(Cow::into_owned),
        branch: record.branch.map(Cow::into_owned),
        state: State::Past,
        ..Call::default()
    };
    let (project, time) = (Some(record.project.into_owned()), Some(record.time));
    Some(Line::Calls(vec![Past { call, project, time }]))
}
