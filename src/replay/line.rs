//! Finds the calls in one line of a transcript, of records or of hook events.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::call::{Call, State};
use crate::host::event::Event;
use crate::host::transcript::{Calls, Past, Reader};
use crate::host::{archives, receive};
use crate::record::Record;
use crate::world::World;
use crate::{host, path};

pub enum Line {
    /// None, in a sound line that is about something else.
    Calls(Calls),
    /// A record of a call that wasn't kept whole.
    Incomplete,
    Broken,
}

/// The fields that tell the kinds of line apart.
#[derive(Deserialize)]
struct LineMarks {
    #[serde(rename = "type")]
    row: Option<IgnoredAny>,
    project_dir: Option<String>,
    verdict: Option<IgnoredAny>,
    hash: Option<IgnoredAny>,
}

/// Reads one file's lines, in order.
pub struct Lines {
    pub rows: Box<dyn Reader>,
    /// Whether the file may also hold events and records.
    is_mixed: bool,
}

impl Lines {
    /// `file` is the path of what begins with `start`, unless that is a pipe.
    pub fn new(start: &[u8], file: Option<&str>, world: &World) -> Self {
        match archives::reader(start, file, world) {
            Some(rows) => Self { rows, is_mixed: false },
            None => Self { rows: archives::unmarked_reader(file, world), is_mixed: true },
        }
    }

    pub fn fork(&self) -> Self {
        Self { rows: self.rows.fork(), is_mixed: self.is_mixed }
    }

    pub fn read(&mut self, line: &[u8], world: &World) -> Line {
        let mut known = || {
            if !self.is_mixed {
                return self.rows.read(line, world).map(Line::Calls);
            }
            let text = std::str::from_utf8(line).ok().filter(|text| text.starts_with('{'))?;
            match serde_json::from_str(text).ok()? {
                LineMarks { row: Some(_), .. } => self.rows.read(line, world).map(Line::Calls),
                LineMarks { verdict: Some(_), hash: Some(_), .. } => of_record(text),
                LineMarks { hash: Some(_), .. } => Some(Line::Calls(Vec::new())),
                LineMarks { project_dir, .. } => {
                    of_event(line, project_dir, world).or_else(|| of_record(text))
                }
            }
        };
        known().unwrap_or(Line::Broken)
    }
}

fn of_event(line: &[u8], project: Option<String>, world: &World) -> Option<Line> {
    let past = receive::parse(line, world).ok()?.map(|Event { call, .. }| {
        let project = project.map(|folder| path::absolute(&call.cwd, &path::portable(&folder)));
        Ok(Past { call, project, time: None })
    });
    Some(Line::Calls(past.into_iter().collect()))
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
    Some(Line::Calls(vec![Ok(Past { call, project, time })]))
}
