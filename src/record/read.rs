//! Reads a file of records a line at a time, from either end, in bounded memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Take};

use crate::world::World;

/// No record is this long.
pub const MAX_LINE: usize = 4 << 20;
const BLOCK: usize = 256 << 10;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// The lines that a file had when it was opened. Hooks may go on adding to it.
pub struct Lines {
    reader: BufReader<Take<File>>,
    length: u64,
    line: Vec<u8>,
}

impl Lines {
    pub fn open(path: &str, world: &World) -> io::Result<Self> {
        let (file, length) = world.open(path)?;
        let mut reader = BufReader::with_capacity(BLOCK, file.take(length));
        if let Some((encoding, mark)) = encoding_rs::Encoding::for_bom(reader.fill_buf()?) {
            if encoding != encoding_rs::UTF_8 {
                return Err(io::Error::other("it was saved as UTF-16; convert it back to UTF-8"));
            }
            reader.consume(mark);
        }
        Ok(Self { reader, length, line: Vec::new() })
    }

    /// The next line with its line break, if it has one. An overlong line comes in pieces.
    pub fn next(&mut self) -> io::Result<Option<&[u8]>> {
        self.line.clear();
        (&mut self.reader).take(MAX_LINE as u64).read_until(b'\n', &mut self.line)?;
        Ok((!self.line.is_empty()).then_some(&self.line))
    }

    /// The offset of the next line.
    pub fn position(&self) -> u64 {
        self.length - self.reader.get_ref().limit() - self.reader.buffer().len() as u64
    }

    pub fn into_file(self) -> File {
        self.reader.into_inner().into_inner()
    }

    /// Shows `visit` each line, last first, for as long as it returns true.
    pub fn backwards(self, mut visit: impl FnMut(&[u8]) -> bool) -> io::Result<()> {
        let mut unread = self.length;
        let (mut file, mut partial) = (self.into_file(), Vec::new());
        while unread > 0 {
            let mut block = vec![0; unread.min(BLOCK as u64) as usize];
            unread -= block.len() as u64;
            file.seek(SeekFrom::Start(unread))?;
            file.read_exact(&mut block)?;
            block.append(&mut partial);
            let mut end = block.len();
            for line_break in memchr::memrchr_iter(b'\n', &block) {
                let line = &block[line_break + 1..end];
                if !line.is_empty() && !visit(line) {
                    return Ok(());
                }
                end = line_break;
            }
            block.truncate(end.min(MAX_LINE));
            partial = block;
        }
        if !partial.is_empty() {
            visit(partial.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&partial));
        }
        Ok(())
    }
}
