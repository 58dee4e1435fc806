//! Cuts the input into batches of whole lines, so that memory doesn't grow with its size.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use anyhow::Context;
use serde_json::Value;
use walkdir::WalkDir;

use super::line::Lines;
use crate::host::{archives, event};
use crate::path;
use crate::world::{self, World};

/// The name that stands for standard input.
pub const STDIN: &str = "-";
const BATCH_BYTES: u64 = 256 << 10;
/// How much of a line is read before deciding whether the rest is worth holding.
const LONG_LINE: u64 = 1 << 20;

/// The files that a path on the command line stands for.
pub fn files_in(given: &str) -> anyhow::Result<Vec<String>> {
    if !std::path::Path::new(given).is_dir() {
        return Ok(vec![given.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(given).sort_by_file_name() {
        let entry = entry?;
        let file = path::portable(&entry.path().to_string_lossy()).into_owned();
        let name = file.to_ascii_lowercase();
        let holds_calls = [".jsonl", ".ndjson", ".json"].iter().any(|end| name.ends_with(end));
        if holds_calls && !name.ends_with(".meta.json") && entry.path().is_file() {
            files.push(file);
        }
    }
    Ok(files)
}

pub struct Batch {
    pub file_number: usize,
    /// A reader that knows what the file's earlier lines said.
    pub reader: Lines,
    /// How many bytes of input it stands for.
    pub size: u64,
    first_line: u64,
    text: Vec<u8>,
}

impl Batch {
    /// Each line that isn't blank, with its number.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &[u8])> {
        let mut start = 0;
        let ends = memchr::memchr_iter(b'\n', &self.text).chain([self.text.len()]);
        let lines = ends.map(move |end| &self.text[std::mem::replace(&mut start, end + 1)..end]);
        (self.first_line..).zip(lines.map(<[u8]>::trim_ascii)).filter(|(_, line)| !line.is_empty())
    }
}

pub struct Batches<'a> {
    files: &'a [String],
    /// The project's working trees.
    roots: Vec<String>,
    file_number: usize,
    open: Option<Open>,
}

struct Open {
    reader: Box<dyn BufRead + Send>,
    lines: Lines,
    next_line: u64,
}

impl<'a> Batches<'a> {
    pub fn new(files: &'a [String], roots: Vec<String>) -> Self {
        Self { files, roots, file_number: 0, open: None }
    }

    pub fn next(&mut self, world: &World) -> anyhow::Result<Option<Batch>> {
        while let Some(file) = self.files.get(self.file_number) {
            match self.read(file, world) {
                Ok(batch) if batch.size > 0 => return Ok(Some(batch)),
                Ok(_) => (self.open, self.file_number) = (None, self.file_number + 1),
                Err(error) => {
                    self.files = &[]; // The other threads have nothing more to do.
                    return Err(error).with_context(|| format!("cannot read {file}"));
                }
            }
        }
        Ok(None)
    }

    fn read(&mut self, file: &str, world: &World) -> io::Result<Batch> {
        let open = match &mut self.open {
            Some(open) => open,
            closed => closed.insert(Open::new(file, &self.roots, world)?),
        };
        let (text, size) = open.whole_lines()?;
        let batch = Batch {
            file_number: self.file_number,
            reader: open.lines.fork(),
            size,
            first_line: open.next_line,
            text,
        };
        open.next_line += memchr::memchr_iter(b'\n', &batch.text).count() as u64;
        open.lines.rows.skip(&batch.text, world);
        Ok(batch)
    }
}

impl Open {
    fn new(file: &str, roots: &[String], world: &World) -> io::Result<Self> {
        let source: Box<dyn Read + Send> =
            if file == STDIN { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
        let mut reader = BufReader::new(source);
        if let Some(exported) = archives::export(reader.fill_buf()?, file, roots, world) {
            reader = BufReader::new(exported?);
        }
        let mark = encoding_rs::Encoding::for_bom(reader.fill_buf()?);
        let is_wide = mark.is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8);
        reader.consume(mark.filter(|_| !is_wide).map_or(0, |(_, length)| length));
        let mut reader: Box<dyn BufRead + Send> = if is_wide || is_document(reader.fill_buf()?) {
            Box::new(Cursor::new(as_lines(reader)?))
        } else {
            Box::new(reader)
        };
        // Opening a pipe a second time would take its data or wait.
        let is_file = file != STDIN && std::path::Path::new(file).is_file();
        let lines = Lines::new(reader.fill_buf()?, is_file.then_some(file), world);
        Ok(Self { reader, lines, next_line: 1 })
    }

    /// The next lines, and how many bytes were read for them.
    fn whole_lines(&mut self) -> io::Result<(Vec<u8>, u64)> {
        let mut text = Vec::with_capacity(2 * BATCH_BYTES as usize);
        let reader = &mut self.reader;
        reader.take(BATCH_BYTES).read_to_end(&mut text)?;
        let last_line = memchr::memrchr(b'\n', &text).map_or(0, |at| at + 1);
        let is_finished =
            |read: usize, most: u64, text: &[u8]| (read as u64) < most || text.ends_with(b"\n");
        let read = reader.take(LONG_LINE).read_until(b'\n', &mut text)?;
        if is_finished(read, LONG_LINE, &text) {
            let size = text.len() as u64;
            return Ok((text, size));
        }
        let is_result = self.lines.rows.is_result(&text[last_line..]);
        let most = if is_result { 0 } else { event::MAX_BYTES as u64 };
        let read = reader.take(most).read_until(b'\n', &mut text)?;
        let mut size = text.len() as u64;
        if !is_finished(read, most, &text) {
            size += reader.skip_until(b'\n')? as u64;
            // What is left of a result is blank. What is left of another line counts as broken.
            text.truncate(last_line + usize::from(!is_result));
            text.push(b'\n');
        }
        Ok((text, size))
    }
}

/// Whether a file starts as a list or as indented JSON, and not as JSON lines.
fn is_document(start: &[u8]) -> bool {
    let first_line = start.trim_ascii_start().split(|&byte| byte == b'\n').next();
    first_line.is_some_and(|line| line.starts_with(b"[") || line.trim_ascii() == b"{")
}

/// A file that has to be read whole, as JSON lines. What doesn't parse is left to be counted.
fn as_lines(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(event::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? > event::MAX_BYTES {
        return Err(io::Error::other(
            "a file over 64 MiB must be UTF-8, with one JSON object a line",
        ));
    }
    let text = world::decode(&bytes);
    let mut values = serde_json::Deserializer::from_str(&text).into_iter();
    let mut lines = Vec::new();
    while let Some(Ok(value)) = values.next() {
        for item in if let Value::Array(items) = value { items } else { vec![value] } {
            serde_json::to_writer(&mut lines, &item)?;
            lines.push(b'\n');
        }
    }
    lines.extend_from_slice(text[values.byte_offset()..].trim_start().as_bytes());
    Ok(lines)
}
