//! The end of a locked file, where the next line goes.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use serde::Serialize;

use super::format::{self, Hash, Link, SEAL_LENGTH};
use super::read::MAX_LINE;

pub struct Tail {
    /// The hash of the last record.
    pub head: Option<Hash>,
    /// The length of an unfinished write at the end, which the next line replaces.
    pub torn: Option<u64>,
    end: u64,
    lacks_line_break: bool,
}

impl Tail {
    pub fn of(file: &File, length: u64) -> io::Result<Self> {
        let last = read_last(file, length, SEAL_LENGTH + 1)?;
        let head = last.strip_suffix(b"\n").and_then(format::unseal).map(|(_, hash)| hash);
        if head.is_some() || length == 0 {
            return Ok(Self { head, torn: None, end: length, lacks_line_break: false });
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
        })
    }

    /// Writes one whole line, or leaves the records as they were.
    pub fn write(&self, mut file: &File, record: &impl Serialize) -> io::Result<()> {
        let mut line = Vec::with_capacity(1024);
        line.extend(self.lacks_line_break.then_some(b'\n'));
        format::seal(record, &mut line)?;
        if self.torn.is_some() {
            file.set_len(self.end)?;
            file.seek(SeekFrom::Start(self.end))?;
        }
        file.write_all(&line).inspect_err(|_| {
            // If this fails too, the next writer finds a torn line and removes it.
            let _ = file.set_len(self.end);
        })
    }
}

/// Reads up to the file's end, and leaves its cursor there.
fn read_last(mut file: &File, length: u64, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length.min(most as u64) as usize];
    file.seek(SeekFrom::Start(length - bytes.len() as u64))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
