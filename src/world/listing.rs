//! What is in a folder. One call may go through a tree for its policies, its secrets and its
//! unsaved work, and lists each folder once.

use std::cell::Ref;
use std::fs::{self, DirEntry, FileType};
use std::io;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{MAX_REMEMBERED, World};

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

    fn keep(&mut self, folder: &str, listing: &Listing) {
        if self.names + listing.len() < MAX_REMEMBERED && self.get(folder).is_none() {
            self.names += listing.len() + 1;
            self.by_folder.insert(folder.to_owned(), listing.clone());
        }
    }
}

impl World {
    /// The names in a folder, read as they are asked for. A folder that can't be read is empty.
    pub(crate) fn list(&self, folder: &str) -> impl Iterator<Item = String> + use<> {
        let entries = self.reach(folder).and_then(fs::read_dir).into_iter().flatten().flatten();
        entries.map(|entry| name_of(&entry))
    }

    /// All of them, with what each is.
    pub(crate) fn list_kinds(
        &self,
        folder: &str,
    ) -> impl Iterator<Item = (String, FileType)> + use<> {
        let listing = self.reach(folder).ok().and_then(|it| self.list_all(&[it]).pop());
        listing.into_iter().flat_map(|names| (0..names.len()).map(move |at| names[at].clone()))
    }

    /// The same for many folders at once.
    pub(super) fn list_all(&self, folders: &[&str]) -> Vec<Listing> {
        let mut known = self.listings.borrow_mut();
        let listed = map_all(folders, {
            let known = &*known;
            move |folder| known.get(folder).cloned().or_else(|| read(folder).ok())
        });
        let kept = |(folder, listing): (&&str, Option<Listing>)| {
            listing.inspect(|it| known.keep(folder, it)).unwrap_or_default()
        };
        folders.iter().zip(listed).map(kept).collect()
    }

    /// The folders that have been listed so far.
    pub(crate) fn listed(&self) -> Ref<'_, Listings> {
        self.listings.borrow()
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
