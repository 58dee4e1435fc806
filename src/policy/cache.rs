//! Compiled policy files, kept so that the hook needn't parse YAML on every call.
//!
//! An entry ends with a hash of the compiled bytes, seeded with the policy's text and this build's
//! compiler. So one that is stale, damaged or from another build fails the same test, and is
//! replaced. Writers rename a whole file into place.

use std::io::Write;
use std::{fs, io};

use memmap2::{Mmap, MmapOptions};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed, xxh3_128_with_seed};

use crate::world::World;

const SEAL_BYTES: usize = 16;
const MAX_ENTRY_BYTES: u64 = 256 << 20;

pub struct Entry {
    folder: String,
    /// There is one entry for each policy file, so the cache doesn't grow as a policy is edited.
    path: String,
    seed: u64,
}

/// Bytes that have passed the test.
#[derive(Debug)]
pub struct Verified(Mmap);

impl Verified {
    pub fn bytes(&self) -> &[u8] {
        &self.0[..self.0.len() - SEAL_BYTES]
    }
}

impl Entry {
    pub fn new(policy_path: &str, text: &[u8], world: &World) -> Self {
        let folder = world.cache_dir();
        let path = format!("{folder}/{:016x}", xxh3_64(policy_path.as_bytes()));
        Self {
            folder,
            path,
            seed: xxh3_64_with_seed(text, xxh3_64(env!("DEMUR_COMPILER").as_bytes())),
        }
    }

    fn seal(&self, compiled: &[u8]) -> [u8; SEAL_BYTES] {
        xxh3_128_with_seed(compiled, self.seed).to_le_bytes()
    }

    pub fn read(&self, world: &World) -> Option<Verified> {
        let (file, size) =
            world.open(&self.path).ok().filter(|(_, size)| *size <= MAX_ENTRY_BYTES)?;
        // SAFETY: entries are replaced by renaming and never changed in place.
        let mapped = unsafe { MmapOptions::new().len(size as usize).populate().map(&file) }.ok()?;
        let (compiled, seal) = mapped.split_last_chunk()?;
        (self.seal(compiled) == *seal).then_some(Verified(mapped))
    }

    pub fn write(&self, compiled: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(compiled)?;
        file.write_all(&self.seal(compiled))?;
        file.persist(&self.path)?;
        Ok(())
    }
}
