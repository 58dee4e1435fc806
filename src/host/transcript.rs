//! The calls in the transcripts that the hosts keep of their sessions.

use std::io::{self, BufRead, BufReader, Read};

use jiff::Timestamp;
use serde_json::Value;
use walkdir::WalkDir;

use super::event::Unreadable;
use crate::call::{Call, State};
use crate::path;
use crate::world::World;

/// How much of a transcript is searched for the end of its first row.
const MAX_FIRST_ROW: u64 = 8 << 20;

/// A call that was once made.
pub struct Past {
    pub call: Call,
    /// The folder that the agent was started in, if that is known.
    pub project: Option<String>,
    pub time: Option<Timestamp>,
}

/// The calls in one row, each unless its input makes no sense.
pub type Calls = Vec<Result<Past, Unreadable>>;

/// Where a host keeps its transcripts.
pub trait Archive {
    /// The transcripts of the sessions that were started in one of `roots` or below.
    fn of_project(&self, roots: &[String], world: &World) -> Vec<String>;

    /// A reader for a file that starts with `start`, if that is one of the host's transcripts.
    /// `file` is its path, unless it is a pipe.
    fn reader(
        &self,
        _start: &[u8],
        _file: Option<&str>,
        _world: &World,
    ) -> Option<Box<dyn Reader>> {
        None
    }

    /// The rows of a file that isn't text, as JSON lines, if it is the host's.
    /// `roots` picks the sessions, where the file is the user's own and has every project's.
    fn export(
        &self,
        _start: &[u8],
        _file: &str,
        _roots: &[String],
        _world: &World,
    ) -> Option<io::Result<Box<dyn Read + Send>>> {
        None
    }
}

/// Reads one transcript's rows, in order.
pub trait Reader: Send {
    /// The calls in a row, or `None` if it is no row of a transcript.
    fn read(&mut self, row: &[u8], world: &World) -> Option<Calls>;

    /// A reader that goes on from here, for another thread.
    fn fork(&self) -> Box<dyn Reader>;

    /// Takes note of rows that a fork reads.
    fn skip(&mut self, rows: &[u8], world: &World);

    /// The folder that the session was started in, for calls that don't tell.
    fn project(&self) -> Option<&str> {
        None
    }

    /// Whether the start of a row shows it to be a tool's result, which may be huge and holds no call.
    fn is_result(&self, _start: &[u8]) -> bool {
        false
    }
}

/// A call of one of a host's own tools, still to be translated.
pub(super) fn call(host: &str, tool: &str, input: Value, cwd: &str) -> Call {
    Call {
        host: host.to_owned(),
        cwd: cwd.to_owned(),
        state: State::Past,
        ..Call::new(tool, input)
    }
}

/// Whether the first row in `start` has a piece of text. The row may go on beyond `start`.
pub(super) fn opens_with(start: &[u8], text: &str) -> bool {
    let first = start.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    memchr::memmem::find(first, text.as_bytes()).is_some()
}

/// A folder as a row gives it.
pub(super) fn folder(value: &Value) -> Option<String> {
    Some(path::normalize(&path::portable(value.as_str()?)))
}

pub(super) fn time(value: &Value) -> Option<Timestamp> {
    value.as_str()?.parse().ok()
}

pub(super) fn is_within(roots: &[String], folder: &str) -> bool {
    roots.iter().any(|root| path::below(root, folder).is_some())
}

/// The `.jsonl` files in and below a folder, in order.
pub(super) fn files_below(folder: &str, depth: usize) -> impl Iterator<Item = String> + use<> {
    let entries = WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter().flatten();
    let files = entries.map(|entry| path::portable(&entry.path().to_string_lossy()).into_owned());
    files.filter(|file| file.ends_with(".jsonl"))
}

/// Whether the folder at `pointer` in a file's first row is within `roots`.
pub(super) fn starts_within(roots: &[String], file: &str, pointer: &str, world: &World) -> bool {
    let started = || {
        let mut rows = BufReader::new(world.open(file).ok()?.0.take(MAX_FIRST_ROW)).split(b'\n');
        let first: Value = serde_json::from_slice(&rows.next()?.ok()?).ok()?;
        folder(first.pointer(pointer)?)
    };
    started().is_some_and(|folder| is_within(roots, &folder))
}
