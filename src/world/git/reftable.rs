//! The refs in git's reftable format, which gitoxide doesn't read. Reflogs and indexes are skipped.
//!
//! The format is in `Documentation/technical/reftable` in git's source.

use std::collections::BTreeMap;

use gix_hash::ObjectId;

use super::layout::MAX_GIT_FILE;
use crate::path;
use crate::world::Machine;

/// What the file `HEAD` names in such a repository.
pub const PLACEHOLDER: &str = "refs/heads/.invalid";
const MAX_TABLE_BYTES: usize = 256 << 20;

#[derive(Clone)]
pub enum Pointer {
    Id(ObjectId),
    Name(String),
}

pub type Table = BTreeMap<String, Pointer>;

/// The refs in a git folder's stack of tables.
pub fn read(machine: &Machine, git_dir: &str) -> Option<Table> {
    let folder = path::join(git_dir, "reftable");
    let mut refs = Table::new();
    for name in machine.read_text(&path::join(&folder, "tables.list"), MAX_GIT_FILE).ok()?.lines() {
        add_table(&machine.read(&path::join(&folder, name), MAX_TABLE_BYTES).ok()?, &mut refs)?;
    }
    Some(refs)
}

fn add_table(file: &[u8], refs: &mut Table) -> Option<()> {
    let (header_length, id_length) = match file.strip_prefix(b"REFT")?.first()? {
        1 => (24, 20),
        2 => (28, if file.get(24..28)? == b"s256" { 32 } else { 20 }),
        _ => return None,
    };
    // The first block's length counts the file's header.
    let (mut block, mut start) = (0, header_length);
    while *file.get(start)? == b'r' {
        let end = block + big_endian(file.get(start + 1..start + 4)?);
        let restarts = big_endian(file.get(end.checked_sub(2)?..end)?);
        let mut records = Cursor(file.get(start + 4..end.checked_sub(2 + 3 * restarts)?)?);
        let mut name = Vec::new();
        while !records.0.is_empty() {
            let pointer = records.record(&mut name, id_length)?;
            let name = String::from_utf8_lossy(&name).into_owned();
            match pointer {
                Some(pointer) => refs.insert(name, pointer),
                None => refs.remove(&name),
            };
        }
        block = end + file[end..].iter().take_while(|padding| **padding == 0).count();
        start = block;
    }
    Some(())
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, byte| number << 8 | usize::from(*byte))
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    /// Turns `name` from the last record's into this one's. The inner `None` is a deletion.
    fn record(&mut self, name: &mut Vec<u8>, id_length: usize) -> Option<Option<Pointer>> {
        name.truncate(self.varint()?);
        let length_and_kind = self.varint()?;
        name.extend(self.take(length_and_kind >> 3)?);
        let _update_index = self.varint()?;
        Some(match length_and_kind & 7 {
            0 => None,
            // A tag is followed by the id that it peels to.
            ids @ (1 | 2) => {
                let id = &self.take(ids * id_length)?[..id_length];
                Some(Pointer::Id(ObjectId::try_from(id).ok()?))
            }
            3 => {
                let length = self.varint()?;
                Some(Pointer::Name(String::from_utf8_lossy(self.take(length)?).into_owned()))
            }
            _ => return None,
        })
    }

    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn varint(&mut self) -> Option<usize> {
        let mut number = 0usize;
        loop {
            let byte = self.take(1)?[0];
            number |= usize::from(byte & 0x7f);
            if byte < 0x80 {
                return Some(number);
            }
            number = number.checked_add(1)?.checked_mul(0x80)?;
        }
    }
}
