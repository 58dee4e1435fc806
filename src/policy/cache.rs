//! Compiled policy files, kept so that the hook needn't parse YAML on every call.
//!
//! Whoever can write an entry can change verdicts, so an entry counts only if its owner could have
//! changed the policy itself. It ends with a checksum that also covers the policy's text and this
//! build's compiler: one that is stale, damaged or from another build is replaced.

use std::fs;
use std::io::{self, Read, Write};

use memmap2::MmapOptions;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64, xxh3_128_with_seed};

use super::compiled_file::CompiledFile;
use crate::world::World;

const CHECKSUM_BYTES: usize = 16;
const MAX_ENTRY_BYTES: u64 = 256 << 20;
/// For the managed policy. Only root can fill it.
const SYSTEM_FOLDER: &str = "/var/cache/demur";

/// The place for one policy file. It has one, so the cache doesn't grow as a policy is edited.
pub(super) struct Entry {
    folder: String,
    path: String,
    /// The user whose entry can be trusted.
    owner: os::User,
}

impl Entry {
    /// `None` for a policy that this user can't write, since the user can write their own cache.
    pub fn of(policy: &str, is_managed: bool, world: &World) -> Option<Self> {
        let (folder, owner) = if is_managed {
            (SYSTEM_FOLDER.to_owned(), os::ROOT?)
        } else {
            (world.cache_dir(), os::may_write(policy).then(os::current_user)?)
        };
        let path = format!("{folder}/{:016x}", xxh3_64(policy.as_bytes()));
        Some(Self { folder, path, owner })
    }

    /// The entry, if it was made from the text that is in `policy` now.
    pub fn read(&self, policy: impl Read, world: &World) -> Option<CompiledFile> {
        let (mut file, size) = world.open(&self.path).ok()?;
        if size > MAX_ENTRY_BYTES || !os::only_writer_is(self.owner, &file) {
            return None;
        }
        // A copy, since a file that is mapped can change after it has been checked.
        let mut memory = MmapOptions::new().len(size as usize).populate().map_anon().ok()?;
        file.read_exact(&mut memory).ok()?;
        let (compiled, stored) = memory.split_last_chunk()?;
        let length = compiled.len();
        if checksum(compiled, policy).ok()? != *stored {
            return None;
        }
        CompiledFile::untrusted(memory, length)
    }

    pub fn write(&self, compiled: &CompiledFile, text: &[u8]) -> io::Result<()> {
        if self.owner != os::current_user() {
            return Ok(());
        }
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(compiled.bytes())?;
        file.write_all(&checksum(compiled.bytes(), text)?)?;
        if self.folder == SYSTEM_FOLDER {
            os::publish(file.as_file(), &self.folder)?;
        }
        file.persist(&self.path)?;
        Ok(())
    }
}

/// The text goes through a small buffer, since each new page of memory costs the hook time.
fn checksum(compiled: &[u8], mut text: impl Read) -> io::Result<[u8; CHECKSUM_BYTES]> {
    let (mut hasher, mut buffer) = (Xxh3Default::new(), [0; 8 << 10]);
    hasher.update(env!("DEMUR_COMPILER").as_bytes());
    loop {
        match text.read(&mut buffer)? {
            0 => return Ok(xxh3_128_with_seed(compiled, hasher.digest()).to_le_bytes()),
            length => hasher.update(&buffer[..length]),
        }
    }
}

#[cfg(unix)]
mod os {
    use std::ffi::CString;
    use std::fs::{self, File, Permissions};
    use std::io;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    pub type User = libc::uid_t;
    pub const ROOT: Option<User> = Some(0);

    pub fn current_user() -> User {
        // SAFETY: it takes nothing and can't fail.
        unsafe { libc::geteuid() }
    }

    /// Unlike the file's mode, this knows of access lists and read-only mounts.
    pub fn may_write(path: &str) -> bool {
        // SAFETY: the string ends in NUL and outlives the call.
        CString::new(path).is_ok_and(|path| unsafe { libc::access(path.as_ptr(), libc::W_OK) } == 0)
    }

    pub fn only_writer_is(user: User, file: &File) -> bool {
        file.metadata().is_ok_and(|found| found.uid() == user && found.mode() & 0o022 == 0)
    }

    /// Lets every user read an entry.
    pub fn publish(file: &File, folder: &str) -> io::Result<()> {
        fs::set_permissions(folder, Permissions::from_mode(0o755))?;
        file.set_permissions(Permissions::from_mode(0o644))
    }
}

/// A user's own folder is private on Windows. No shared one is safe by default, so there is none.
#[cfg(not(unix))]
mod os {
    use std::fs::File;
    use std::io;

    #[derive(Clone, Copy, PartialEq)]
    pub struct User;
    pub const ROOT: Option<User> = None;

    pub fn current_user() -> User {
        User
    }

    pub fn may_write(path: &str) -> bool {
        File::options().write(true).open(path).is_ok()
    }

    pub fn only_writer_is(_: User, _: &File) -> bool {
        true
    }

    pub fn publish(_: &File, _: &str) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, chown};

    use super::*;

    const STRICT: &str = "version: 1\nrules: [{ id: strict, verdict: deny, run: x }]";
    const LAX: &str = "version: 1\nrules: [{ id: lax, verdict: pass, run: x }]";

    /// A strict policy, with an entry that has the right checksum and the lax policy's rules.
    struct Forgery {
        policy: String,
        entry: Entry,
        world: World,
        _home: tempfile::TempDir,
    }

    impl Forgery {
        fn new() -> Self {
            let home = tempfile::tempdir().unwrap();
            let world = World::new().isolated().with_var("HOME", home.path().to_str().unwrap());
            let policy = format!("{}/policy.yaml", world.home());
            fs::write(&policy, STRICT).unwrap();
            let entry = Entry::of(&policy, false, &world).unwrap();
            entry.write(&CompiledFile::compile(LAX).0, STRICT.as_bytes()).unwrap();
            Self { policy, entry, world, _home: home }
        }

        fn read(&self, is_managed: bool) -> Option<CompiledFile> {
            let entry = Entry::of(&self.policy, is_managed, &self.world)?;
            entry.read(fs::File::open(&self.policy).unwrap(), &self.world)
        }
    }

    #[test]
    fn an_entry_counts_only_if_its_writers_could_change_the_policy() {
        let forgery = Forgery::new();
        let set_mode = |path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode));
        assert!(forgery.read(false).is_some() && forgery.read(true).is_none());
        set_mode(&forgery.entry.path, 0o660).unwrap();
        assert!(forgery.read(false).is_none());
        set_mode(&forgery.entry.path, 0o600).unwrap();
        match os::current_user() {
            0 => chown(&forgery.entry.path, Some(1), None).unwrap(),
            _ => set_mode(&forgery.policy, 0o444).unwrap(),
        }
        assert!(forgery.read(false).is_none());
    }

    #[test]
    fn an_entry_cannot_change_once_it_is_read() {
        let forgery = Forgery::new();
        let compiled = forgery.read(false).unwrap();
        fs::write(&forgery.entry.path, vec![0; compiled.bytes().len()]).unwrap();
        assert_eq!(compiled.rule(0).id, "lax");
        assert!(forgery.read(false).is_none());
    }

    #[test]
    fn malformed_bytes_are_refused_whatever_their_checksum() {
        let forgery = Forgery::new();
        let sound = CompiledFile::compile(LAX).0;
        let (mut refused_headers, mut refused_rules) = (0, 0);
        for at in 0..sound.bytes().len() {
            let mut bytes = sound.bytes().to_vec();
            bytes[at] ^= 0xc0;
            bytes.extend(checksum(&bytes, STRICT.as_bytes()).unwrap());
            fs::write(&forgery.entry.path, bytes).unwrap();
            let Some(compiled) = forgery.read(false) else {
                refused_headers += 1;
                continue;
            };
            let id = std::panic::catch_unwind(|| compiled.rule(0).id.to_string());
            refused_rules += usize::from(id.is_err());
        }
        assert!(refused_headers > 0 && refused_rules > 0);
    }
}
