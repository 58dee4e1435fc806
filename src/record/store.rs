//! Where the files are, and how one is opened for writing.

use std::fs::{self, File, Metadata, TryLockError};
use std::io;
use std::time::{Duration, Instant, SystemTime};

use tempfile::NamedTempFile;

use super::format::Hash;
use crate::path;
use crate::world::World;

/// How long to sleep in all for a lock whose holder writes nothing.
const STALLED: Duration = Duration::from_millis(400);
/// How long to queue behind other writers that do make progress.
const BUSY: Duration = Duration::from_secs(3);
const LONGEST_NAP: Duration = Duration::from_millis(4);

/// The file for a project: its folder's name for people, and a digest of its path to be unique.
pub fn file_of(project: &str, world: &World) -> String {
    let is_plain = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    let name: String = path::file_name(project).chars().filter(is_plain).take(40).collect();
    let name = if name.is_empty() { "project" } else { &name };
    let digest = Hash::of(&[project.as_bytes()]);
    [&world.state_dir(), "/", name, "-", &digest.as_str()[..16], ".jsonl"].concat()
}

/// The files of all projects.
pub fn all_files(world: &World) -> Vec<String> {
    let folder = world.state_dir();
    let names = world.list(&folder).filter(|name| name.ends_with(".jsonl"));
    let mut files: Vec<_> = names.map(|name| path::join(&folder, &name)).collect();
    files.sort();
    files
}

/// A file of records that no other process is writing to.
pub struct Locked {
    pub file: File,
    pub length: u64,
    /// On Windows, the file that holds the lock in its place.
    _sentinel: Option<File>,
}

/// Opens a file of records, made if need be, with its lock held.
#[cfg(unix)]
pub fn lock(path: &str) -> io::Result<Locked> {
    for _ in 0..3 {
        let file = create(path)?;
        wait_for_lock(&file)?;
        let found = regular(&file)?;
        // `prune` may have put a new file in its place while this one waited.
        if is_at(path, &found) {
            keep_private(&file, &found);
            return Ok(Locked { file, length: found.len(), _sentinel: None });
        }
    }
    Err(io::Error::other("it keeps being replaced"))
}

/// Windows lets nobody else read a locked file, or replace an open one. So the lock is on an empty
/// file beside it.
#[cfg(windows)]
pub fn lock(path: &str) -> io::Result<Locked> {
    let sentinel = create(&format!("{path}.lock"))?;
    wait_for_lock(&sentinel)?;
    // This tells those who wait that the queue is moving.
    sentinel.set_modified(SystemTime::now())?;
    let file = create(path)?;
    Ok(Locked { length: regular(&file)?.len(), file, _sentinel: Some(sentinel) })
}

impl Locked {
    /// Puts `new` in the file's place, and then lets the next writer in.
    pub fn replace(self, path: &str, new: NamedTempFile) -> io::Result<()> {
        let mut name = new.into_temp_path();
        #[cfg(windows)]
        drop(self.file);
        // Unlike `persist`, this works on Windows while a log shipper has the file open.
        fs::rename(&name, path)?;
        name.disable_cleanup(true);
        Ok(())
    }
}

fn regular(file: &File) -> io::Result<Metadata> {
    let found = file.metadata()?;
    if found.is_file() { Ok(found) } else { Err(io::Error::other("it is not a regular file")) }
}

/// Opens a file that only the user can read, made with its folder if need be.
pub fn create(path: &str) -> io::Result<File> {
    open(path).or_else(|error| match path::parent(path) {
        Some(folder) if error.kind() == io::ErrorKind::NotFound => {
            crate::world::create_private_folder(folder).and_then(|()| open(path))
        }
        _ => Err(error),
    })
}

/// Clears away a folder's files that have served their time. One that can't be removed does no harm.
pub fn remove_older(folder: &str, age: Duration, may_go: impl Fn(&str) -> bool, world: &World) {
    for file in world.list(folder).filter(|name| may_go(name)).map(|name| path::join(folder, &name))
    {
        let changed = fs::symlink_metadata(&file).and_then(|found| found.modified());
        if changed.is_ok_and(|time| time.elapsed().is_ok_and(|elapsed| elapsed > age)) {
            let _ = fs::remove_file(file);
        }
    }
}

fn open(path: &str) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    {
        use std::os::unix::fs::OpenOptionsExt;
        options.mode(0o600).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK | libc::O_NOCTTY);
    }
    options.read(true).write(true).create(true).truncate(false).open(path)
}

/// Counts naps and not the clock, so that a loaded machine waits longer before it gives up.
fn wait_for_lock(file: &File) -> io::Result<()> {
    let (mut started, mut last) = (None, None);
    let (mut nap, mut stalled) = (Duration::from_micros(50), Duration::ZERO);
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {}
            outcome => return Ok(outcome?),
        }
        let now = state(&file.metadata()?);
        if last.replace(now) != Some(now) {
            stalled = Duration::ZERO;
        }
        if stalled >= STALLED || started.get_or_insert_with(Instant::now).elapsed() >= BUSY {
            return Err(io::Error::new(io::ErrorKind::TimedOut, "another process holds its lock"));
        }
        std::thread::sleep(nap);
        stalled += nap;
        nap = LONGEST_NAP.min(nap * 2);
    }
}

/// What changes when a file is written.
fn state(found: &Metadata) -> (u64, Option<SystemTime>) {
    (found.len(), found.modified().ok())
}

/// Whether `path` still names the file that was opened.
#[cfg(unix)]
pub fn is_at(path: &str, opened: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).is_ok_and(|now| (now.dev(), now.ino()) == (opened.dev(), opened.ino()))
}

/// A file that takes another's name also takes its time of creation, so that tells nothing.
#[cfg(windows)]
pub fn is_at(path: &str, opened: &Metadata) -> bool {
    fs::metadata(path).is_ok_and(|now| state(&now) == state(opened))
}

#[cfg(unix)]
fn keep_private(file: &File, found: &Metadata) {
    use std::os::unix::fs::PermissionsExt;
    if found.permissions().mode() & 0o077 != 0 {
        // Some mounts have no modes to set, and that is no reason to lose the record.
        let _ = file.set_permissions(fs::Permissions::from_mode(0o600));
    }
}

/// Makes a write past `ulimit -f` an error. By default it kills the process.
pub fn survive_size_limit() {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no handler and touches no memory.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}
