//! Whether the hook can write its records, found out without writing one.

use std::fs::File;
use std::io;

use super::finding::{Finding, Status};
use crate::world::{Entry, World};
use crate::{path, record};

pub fn check(world: &World, folder: &str) -> Finding {
    let file = record::file_of(&world.project_root(folder), world);
    match try_writing(world, &file) {
        Ok(()) => Status::Ok.finding("records", format!("records go to {file}")),
        Err(error) => Status::Failed
            .finding("records-unwritable", format!("records can't be written to {file}: {error}"))
            .fix("make that folder writable, or point XDG_STATE_HOME at one that is"),
    }
}

fn try_writing(world: &World, file: &str) -> io::Result<()> {
    match world.entry(file) {
        Entry::File => File::options().read(true).append(true).open(file).map(drop),
        Entry::Missing => {
            let nearest = path::ancestors(file).find(|path| world.entry(path) != Entry::Missing);
            // A byte is written so that a full disk shows.
            io::Write::write_all(&mut tempfile::tempfile_in(nearest.unwrap_or("/"))?, b"\n")
        }
        _ => Err(io::Error::other("it is not a regular file")),
    }
}
