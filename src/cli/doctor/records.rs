//! Whether the hook can write its records, found out without writing one.

use std::fs::File;
use std::io::{self, Write};

use crate::host::wiring::{Finding, Status};
use crate::world::{Entry, World};
use crate::{path, record};

/// About what the largest record takes.
const ROOM: usize = 64 << 10;

pub fn check(world: &World, folder: &str) -> Finding {
    let file = record::file_of(&world.project_root(folder), world);
    match try_writing(world, &file) {
        Ok(()) => Status::Ok.finding("records", format!("records go to {file}")),
        Err(error) => Status::Failed
            .finding("records-unwritable", format!("records can't be written to {file}: {error}"))
            .fix("make that folder writable, with room to spare, or point XDG_STATE_HOME at one that is"),
    }
}

fn try_writing(world: &World, file: &str) -> io::Result<()> {
    let exists = match world.entry(file) {
        Entry::File => File::options().read(true).append(true).open(file).map(|_| true)?,
        Entry::Missing => false,
        _ => return Err(io::Error::other("it is not a regular file")),
    };
    // A full disk only shows once something is written to it.
    let nearest = path::ancestors(file).skip(1).find(|path| world.entry(path) != Entry::Missing);
    match tempfile::tempfile_in(nearest.unwrap_or("/")) {
        Err(error) if exists && error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
        scratch => {
            scratch.and_then(|mut it| it.write_all(&[b'\n'; ROOM]).and_then(|()| it.sync_all()))
        }
    }
}
