//! The end of a locked file, where the next line goes.

use std::fs::File;
use std::io;
#[cfg(unix)]
use std::os::unix::fs::FileExt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Entry;
use super::format::{self, Hash, Link};
use super::read::MAX_LINE;

/// This much holds the last few records, or at least the last fields of one.
const USUAL_END: usize = 4096;

pub struct Tail {
    /// The hash of the last record.
    pub head: Option<Hash>,
    /// The length of an unfinished write at the end, which the next line replaces.
    pub torn: Option<u64>,
    end: u64,
    lacks_line_break: bool,
    /// The file's end. It is searched as text, since `memchr` would first ask the processor for its
    /// features, which in a virtual machine takes 30 µs.
    last: String,
}

/// The last fields of a record.
#[derive(Deserialize)]
struct Ending {
    repository: Option<String>,
    session_id: String,
}

/// The fields that tell a call's two records apart, or not.
#[derive(Deserialize)]
struct Twin {
    policy: Option<String>,
    session_id: Option<String>,
    tool_use_id: Option<String>,
    wiring: Option<String>,
}

impl Tail {
    pub fn of(file: &File, length: u64) -> io::Result<Self> {
        let last = read_last(file, length, USUAL_END)?;
        let head = last.strip_suffix(b"\n").and_then(format::unseal).map(|(_, hash)| hash);
        if head.is_some() || length == 0 {
            let last = String::from_utf8_lossy(&last).into_owned();
            return Ok(Self { head, torn: None, end: length, lacks_line_break: false, last });
        }
        Self::of_damaged(file, length)
    }

    /// Anything but a torn write stays in place, for `verify` to report.
    #[cold]
    fn of_damaged(file: &File, length: u64) -> io::Result<Self> {
        let last = read_last(file, length, 2 * MAX_LINE)?;
        let unfinished =
            &last[last.iter().rposition(|byte| *byte == b'\n').map_or(0, |at| at + 1)..];
        let is_torn = (1..=MAX_LINE).contains(&unfinished.len()) && format::is_torn(unfinished);
        let torn = if is_torn { unfinished.len() } else { 0 };
        let mut lines = last[..last.len() - torn].rsplit(|&byte| byte == b'\n');
        Ok(Self {
            head: lines.find_map(|line| Some(serde_json::from_slice::<Link>(line).ok()?.hash)),
            torn: is_torn.then_some(torn as u64),
            end: length - torn as u64,
            lacks_line_break: !is_torn && !unfinished.is_empty(),
            last: String::new(),
        })
    }

    /// The last line's `repository`, if it is of this session. That spares most calls from reading
    /// git's configuration.
    pub fn repository_in(&self, session_id: &str) -> Option<Option<String>> {
        let ending: Ending = fields_from(self.last.lines().next_back()?, ",\"repository\":")?;
        (ending.session_id == session_id).then_some(ending.repository)
    }

    /// Whether another wiring has just recorded the same call under the same policy.
    pub fn has_twin_of(&self, entry: &Entry<'_>) -> bool {
        let Some(id) = entry.tool_use_id else { return false };
        let is_twin = |line: &str| {
            let twin: Twin = fields_from(line, ",\"policy\":")?;
            let is_same = [twin.policy, twin.session_id, twin.tool_use_id]
                .iter()
                .map(Option::as_deref)
                .eq([entry.policy, entry.session_id, Some(id)]);
            Some(is_same && twin.wiring.as_deref() != entry.wiring)
        };
        self.last.contains(id) && self.last.lines().any(|line| is_twin(line) == Some(true))
    }

    /// Writes one whole line, or leaves the records as they were.
    pub fn write(&self, file: &File, record: &impl Serialize) -> io::Result<()> {
        let mut line = Vec::with_capacity(1024);
        line.extend(self.lacks_line_break.then_some(b'\n'));
        format::seal(record, &mut line)?;
        if self.torn.is_some() {
            file.set_len(self.end)?;
        }
        file.write_all_at(&line, self.end).inspect_err(|_| {
            // If this fails too, the next writer finds a torn line and removes it.
            let _ = file.set_len(self.end);
        })
    }
}

/// A record's fields from `key` on. The line's start may be cut off, and inside a string the key's
/// quotes would be escaped.
fn fields_from<T: DeserializeOwned>(line: &str, key: &str) -> Option<T> {
    serde_json::from_str(&["{", &line[line.rfind(key)? + 1..]].concat()).ok()
}

fn read_last(file: &File, length: u64, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length.min(most as u64) as usize];
    let start = length - bytes.len() as u64;
    file.read_exact_at(&mut bytes, start)?;
    Ok(bytes)
}

/// Unix's way to read and write at an offset, which saves the hook a seek.
#[cfg(not(unix))]
trait FileExt {
    fn read_exact_at(&self, bytes: &mut [u8], offset: u64) -> io::Result<()>;
    fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()>;
}

#[cfg(not(unix))]
impl FileExt for File {
    fn read_exact_at(&self, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        io::Seek::seek(&mut &*self, io::SeekFrom::Start(offset))?;
        io::Read::read_exact(&mut &*self, bytes)
    }

    fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
        io::Seek::seek(&mut &*self, io::SeekFrom::Start(offset))?;
        io::Write::write_all(&mut &*self, bytes)
    }
}
