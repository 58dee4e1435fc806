//! The transcripts of all hosts together.

use std::io::{self, Read};

use super::transcript::{Archive, Reader};
use super::{ALL, Host, claude};
use crate::world::World;

fn archives() -> impl Iterator<Item = &'static dyn Archive> {
    ALL.into_iter().filter_map(Host::archive)
}

/// Every host's transcripts of the sessions in `roots`.
pub fn of_project(roots: &[String], world: &World) -> Vec<String> {
    archives().flat_map(|archive| archive.of_project(roots, world)).collect()
}

/// A reader for a file whose first row shows it to be a host's transcript.
pub fn reader(start: &[u8], file: Option<&str>, world: &World) -> Option<Box<dyn Reader>> {
    archives().find_map(|archive| archive.reader(start, file, world))
}

/// A reader for the rows with a `type` in any other file. Claude Code's start with no mark.
pub fn unmarked_reader(file: Option<&str>, world: &World) -> Box<dyn Reader> {
    claude::transcript::reader(file, world)
}

pub fn export(
    start: &[u8],
    file: &str,
    roots: &[String],
    world: &World,
) -> Option<io::Result<Box<dyn Read + Send>>> {
    archives().find_map(|archive| archive.export(start, file, roots, world))
}
