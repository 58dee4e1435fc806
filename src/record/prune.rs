//! Removes old records from the start of a chain.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use jiff::Timestamp;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::format::{Hash, PruneNote, Pruned, VERSION};
use super::read::{Lines, MAX_LINE};
use super::store;
use super::tail::Tail;
use crate::path;
use crate::world::World;

#[derive(Deserialize)]
struct Dated {
    hash: Hash,
    time: Timestamp,
    pruned: Option<IgnoredAny>,
}

/// Removes the records made before a time, and returns how many there were.
///
/// The rest is copied to a new file that then takes the old one's place, so a failure loses nothing.
pub fn prune(path: &str, before: Timestamp, world: &World) -> io::Result<u64> {
    let mut lines = Lines::open(path, world)?;
    let Some((pruned, start)) = old_part(&mut lines, before)? else { return Ok(0) };
    let mut old = lines.into_file();
    store::survive_size_limit();
    let mut new = tempfile::NamedTempFile::new_in(path::parent(path).unwrap_or("."))?;

    // Hooks won't wait long, so all but the end, which one may yet repair, is copied before locking.
    let opened = old.metadata()?;
    let settled = opened.len().saturating_sub(start + MAX_LINE as u64);
    old.seek(SeekFrom::Start(start))?;
    io::copy(&mut (&old).take(settled), new.as_file_mut())?;
    new.as_file().sync_data()?;

    let _lock = store::lock(path)?;
    if !store::is_at(path, &opened) {
        return Err(io::Error::other("another prune replaced it; run this one again"));
    }
    io::copy(&mut old, new.as_file_mut())?;
    add_note(new.as_file(), pruned)?;
    new.as_file().sync_data()?;
    new.persist(path)?;
    Ok(pruned.records)
}

/// The leading records that are older than `before`, and the offset at which they end.
fn old_part(lines: &mut Lines, before: Timestamp) -> io::Result<Option<(Pruned, u64)>> {
    let (mut records, mut found) = (0, None);
    while let Some(line) = lines.next()? {
        match serde_json::from_slice::<Dated>(line) {
            Ok(dated) if dated.time >= before => break,
            Ok(dated) => {
                records += u64::from(dated.pruned.is_none());
                found = Some((Pruned { head: dated.hash, records }, lines.position()));
            }
            // A damaged line goes only if an old record follows it.
            Err(_) => {}
        }
    }
    Ok(found.filter(|_| records > 0))
}

fn add_note(file: &File, pruned: Pruned) -> io::Result<()> {
    let tail = Tail::of(file, file.metadata()?.len())?;
    let prev = tail.head.or(Some(pruned.head));
    tail.write(file, &PruneNote { prev, pruned, time: Timestamp::now(), version: VERSION })
}
