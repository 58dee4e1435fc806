//! Where the text of policy files comes from.

use std::{fmt, io};

use crate::world::World;

/// The most that a policy may weigh, with its includes.
pub const MAX_BYTES: usize = 4 << 20;

#[derive(Debug, Clone, Copy)]
pub enum Reader {
    /// The disk, by way of the cache of compiled files.
    Cached,
    Disk,
    /// A snapshot for the files that it covers, and the disk for the rest.
    Snapshot(&'static dyn Snapshot),
}

/// Files as they once were, such as in a git commit.
pub trait Snapshot: fmt::Debug + Sync {
    /// `None` for a path that it doesn't cover.
    fn read(&self, file: &str) -> Option<io::Result<Vec<u8>>>;
}

impl Reader {
    fn in_snapshot(self, file: &str) -> Option<io::Result<Vec<u8>>> {
        if let Self::Snapshot(snapshot) = self { snapshot.read(file) } else { None }
    }

    pub fn read(self, file: &str, world: &World) -> io::Result<Vec<u8>> {
        self.in_snapshot(file).unwrap_or_else(|| world.read(file, MAX_BYTES))
    }

    /// Only "not found" means that there is no policy. One that can't be reached fails to load.
    pub fn may_have(self, file: &str, world: &World) -> bool {
        match self.in_snapshot(file) {
            Some(read) => !read.is_err_and(|error| error.kind() == io::ErrorKind::NotFound),
            None => !world.is_absent(file),
        }
    }
}
