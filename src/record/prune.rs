//! Removes old records from the start of a chain.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicBool, Ordering};

use jiff::Timestamp;
use serde::Deserialize;
use serde::de::IgnoredAny;
use tempfile::NamedTempFile;

use super::format::{Hash, PruneNote, Pruned, VERSION};
use super::read::{Lines, MAX_LINE};
use super::store;
use super::tail::Tail;
use crate::path;
use crate::world::World;

/// How much is copied between two looks at whether to stop.
const STRETCH: u64 = 8 << 20;

#[derive(Deserialize)]
struct Dated {
    hash: Hash,
    time: Timestamp,
    verdict: Option<IgnoredAny>,
}

/// Removes the records made before a time, and returns how many there were.
///
/// The rest is copied to a new file that then takes the old one's place, so a failure loses nothing.
/// It gives up, and leaves no copy, once `stop` is set.
pub fn prune(path: &str, before: Timestamp, stop: &AtomicBool, world: &World) -> io::Result<u64> {
    let mut lines = Lines::open(path, world)?;
    remove_abandoned_copies(path, world);
    let Some((pruned, start)) = old_part(&mut lines, before, stop)? else { return Ok(0) };
    let mut old = lines.into_file();
    store::survive_size_limit();
    let opened = old.metadata()?;
    let mut new = empty_copy(path, &opened)?;

    // Hooks won't wait long, so all but the end, which one may yet repair, is copied before locking.
    let settled = opened.len().saturating_sub(start + MAX_LINE as u64);
    old.seek(SeekFrom::Start(start))?;
    let mut rest = (&old).take(settled);
    while io::copy(&mut (&mut rest).take(STRETCH), new.as_file_mut())? > 0 {
        go_on(stop)?;
    }
    new.as_file().sync_data()?;

    let locked = store::lock(path)?;
    if !store::is_at(path, &old.metadata()?) {
        return Err(io::Error::other("another prune replaced it; run this one again"));
    }
    io::copy(&mut old, new.as_file_mut())?;
    add_note(new.as_file(), pruned)?;
    new.as_file().sync_data()?;
    go_on(stop)?;
    drop(old);
    locked.replace(path, new)?;
    Ok(pruned.records)
}

fn go_on(stop: &AtomicBool) -> io::Result<()> {
    if stop.load(Ordering::Relaxed) { Err(io::Error::other("interrupted")) } else { Ok(()) }
}

fn copy_prefix(path: &str) -> String {
    format!(".{}.pruning-", path::file_name(path))
}

/// A file to take the old one's place. It is locked for as long as its prune lives.
fn empty_copy(path: &str, old: &Metadata) -> io::Result<NamedTempFile> {
    let folder = path::parent(path).unwrap_or(".");
    let new = tempfile::Builder::new().prefix(&copy_prefix(path)).tempfile_in(folder)?;
    new.as_file().lock()?;
    // Run by root, it must not take the file from the user whose hooks write to it.
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if new.as_file().metadata()?.uid() != old.uid() {
            fchown(new.as_file(), Some(old.uid()), None)?;
        }
        // An owner can't give a file to a group that they are not in, and it is still theirs.
        let _ = fchown(new.as_file(), None, Some(old.gid()));
    }
    new.as_file().set_permissions(old.permissions())?;
    Ok(new)
}

/// Clears up after prunes that were killed outright.
fn remove_abandoned_copies(path: &str, world: &World) {
    let (folder, prefix) = (path::parent(path).unwrap_or("."), copy_prefix(path));
    for name in world.list(folder).filter(|name| name.starts_with(&prefix)) {
        let copy = path::join(folder, &name);
        if world.open(&copy).is_ok_and(|(file, _)| file.try_lock().is_ok()) {
            let _ = fs::remove_file(copy); // The next prune tries again.
        }
    }
}

/// The leading records that are older than `before`, and the offset at which they end.
fn old_part(
    lines: &mut Lines,
    before: Timestamp,
    stop: &AtomicBool,
) -> io::Result<Option<(Pruned, u64)>> {
    let (mut records, mut found) = (0, None);
    let horizon = before.max(Timestamp::now());
    while let Some(line) = lines.next()? {
        go_on(stop)?;
        match serde_json::from_slice::<Dated>(line) {
            // The clock was wrong. The record goes if an old one follows it.
            Ok(dated) if dated.time > horizon => records += u64::from(dated.verdict.is_some()),
            Ok(dated) if dated.time >= before => break,
            Ok(dated) => {
                records += u64::from(dated.verdict.is_some());
                found = Some((Pruned { head: dated.hash, records }, lines.position()));
            }
            // A damaged line goes only if an old record follows it.
            Err(_) => {}
        }
    }
    Ok(found.filter(|(pruned, _)| pruned.records > 0))
}

fn add_note(file: &File, pruned: Pruned) -> io::Result<()> {
    let tail = Tail::of(file, file.metadata()?.len())?;
    let prev = tail.head.or(Some(pruned.head));
    tail.write(file, &PruneNote { prev, pruned, time: Timestamp::now(), version: VERSION })
}
