//! When a file came about and last changed, and demur's own small files.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::Machine;
use crate::path;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Stamp {
    /// Some file systems don't keep it.
    pub born: Option<SystemTime>,
    pub modified: SystemTime,
    pub size: u64,
}

impl Machine {
    pub(crate) fn stamp(&self, path: &str) -> Option<Stamp> {
        let found = self.reach(path).and_then(fs::symlink_metadata).ok()?;
        Some(Stamp {
            born: found.created().ok(),
            modified: found.modified().ok()?,
            size: found.len(),
        })
    }

    /// Opens a private file to add to. Making a new one removes those beside it that are older than `kept_for`.
    pub(crate) fn append_to(&self, file: &str, kept_for: Duration) -> io::Result<File> {
        let mut options = File::options();
        #[cfg(unix)]
        {
            use std::os::unix::fs::OpenOptionsExt;
            options.mode(0o600).custom_flags(libc::O_NONBLOCK);
        }
        match options.append(true).open(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            opened => return opened,
        }
        let folder = path::parent(file).unwrap_or(file);
        create_private_folder(folder)?;
        for name in self.list(folder) {
            let other = path::join(folder, &name);
            if self
                .stamp(&other)
                .and_then(|it| it.modified.elapsed().ok())
                .is_some_and(|age| age > kept_for)
            {
                let _ = fs::remove_file(other);
            }
        }
        options.create(true).open(file)
    }
}

pub fn create_private_folder(folder: &str) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
