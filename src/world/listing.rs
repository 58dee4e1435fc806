//! What is in a folder. One call may go through a tree for its policies, its secrets and its
//! unsaved work, and lists each folder once.

use std::fs::{self, DirEntry, FileType};
use std::io;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::memory::MAX_REMEMBERED;

/// Below this many folders or files, starting threads costs more than it saves.
const PARALLEL_FROM: usize = 128;

/// In no order.
pub type Listing = Arc<[(String, FileType)]>;

#[derive(Default)]
pub struct Listings {
    by_folder: HashMap<String, Listing>,
    names: usize,
}

impl Listings {
    pub fn get(&self, folder: &str) -> Option<&Listing> {
        self.by_folder.get(folder)
    }

    /// The listings of many folders at once. One that can't be read is empty.
    pub(super) fn of_all(&mut self, folders: &[&str]) -> Vec<Listing> {
        let listed =
            map_all(folders, |folder| self.get(folder).cloned().or_else(|| read(folder).ok()));
        let kept = |(folder, listing): (&&str, Option<Listing>)| {
            listing.inspect(|it| self.keep(folder, it)).unwrap_or_default()
        };
        folders.iter().zip(listed).map(kept).collect()
    }

    fn keep(&mut self, folder: &str, listing: &Listing) {
        if self.names + listing.len() < MAX_REMEMBERED && self.get(folder).is_none() {
            self.names += listing.len() + 1;
            self.by_folder.insert(folder.to_owned(), listing.clone());
        }
    }
}

pub(super) fn name_of(entry: &DirEntry) -> String {
    entry.file_name().into_string().unwrap_or_else(|name| name.to_string_lossy().into_owned())
}

fn read(folder: &str) -> io::Result<Listing> {
    let with_kind = |entry: DirEntry| Ok((name_of(&entry), entry.file_type()?));
    fs::read_dir(folder)?.map(|entry| entry.and_then(with_kind)).collect()
}

/// On all threads, if there are enough.
pub(super) fn map_all<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync + Send,
) -> Vec<R> {
    match items.len() < PARALLEL_FROM {
        true => items.iter().map(work).collect(),
        false => items.par_iter().map(work).collect(),
    }
}
