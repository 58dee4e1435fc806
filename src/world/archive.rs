//! The files in a zip or tar archive.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};

use sirocco::{Format, inflate};

use super::Machine;

/// A tar archive has no index, so its list costs as much as unpacking it.
const MAX_TAR_BYTES: u64 = 128 << 20;
const MAX_MEMBERS: usize = 200_000;
const MAX_COMPARED_BYTES: u64 = 64 << 20;

/// A member that isn't a folder.
pub struct Member {
    pub name: String,
    size: u64,
    checksum: u32,
}

impl Machine {
    /// `None` for another format, and for an archive that is broken or too large.
    pub(crate) fn members(&self, archive: &str) -> Option<Vec<Member>> {
        let mut file = BufReader::new(self.open(archive).ok()?.0);
        match file.fill_buf().ok()? {
            [b'P', b'K', 3, 4, ..] => of_zip(file.into_inner()),
            [0x1f, 0x8b, ..] => of_tar(inflate::Reader::new(Format::Gzip, file)),
            _ => of_tar(file),
        }
    }

    /// Whether a file has a member's content already.
    pub(crate) fn is_copy_of(&self, file: &str, member: &Member) -> bool {
        self.open(file).is_ok_and(|(file, size)| {
            size == member.size
                && size <= MAX_COMPARED_BYTES
                && checksum(file) == Some(member.checksum)
        })
    }
}

fn checksum(mut content: impl Read) -> Option<u32> {
    let (mut sum, mut buffer) = (crc32fast::Hasher::new(), [0; 8 << 10]);
    loop {
        match content.read(&mut buffer).ok()? {
            0 => return Some(sum.finalize()),
            length => sum.update(&buffer[..length]),
        }
    }
}

fn of_zip(file: File) -> Option<Vec<Member>> {
    let (mut buffer, mut members) = (vec![0; rawzip::RECOMMENDED_BUFFER_SIZE], Vec::new());
    let archive = rawzip::ZipArchive::from_file(file, &mut buffer).ok()?;
    (archive.entries_hint() <= MAX_MEMBERS as u64).then_some(())?;
    let mut entries = archive.entries(&mut buffer);
    while let Some(entry) = entries.next_entry().ok()? {
        members.extend((!entry.is_dir()).then(|| Member {
            name: String::from_utf8_lossy(entry.file_path().as_ref()).replace('\\', "/"),
            size: entry.uncompressed_size_hint(),
            checksum: entry.crc32(),
        }));
    }
    Some(members)
}

fn of_tar(bytes: impl Read) -> Option<Vec<Member>> {
    let (mut archive, mut members) = (tar::Archive::new(bytes.take(MAX_TAR_BYTES)), Vec::new());
    for entry in archive.entries().ok()? {
        let entry = entry.ok()?;
        if !entry.header().entry_type().is_dir() {
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            members.push(Member { name, size: entry.size(), checksum: checksum(entry)? });
        }
    }
    (archive.into_inner().limit() > 0).then_some(members)
}
