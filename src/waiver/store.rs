//! The waivers on disk: one file each, named by a hash of its text and the user's key.
//!
//! Self-protection keeps the agent from writing the folder and from reading the key, so a file that
//! gets there by a route that demur can't see is still no waiver.

use std::fs;
use std::io::{self, Write};

use super::{LONGEST, Waiver, short};
use crate::path;
use crate::record::{self, Hash, WaiverChange, WaiverNote};
use crate::world::World;

const KEY_NAME: &str = "waivers.key";
const KEY_BYTES: usize = 32;
const MAX_WAIVER: usize = 64 << 10;

pub struct Store<'w> {
    folder: String,
    key: Vec<u8>,
    world: &'w World,
}

/// A waiver as it is kept.
pub struct Held {
    pub waiver: Waiver,
    seal: Hash,
    /// Who used it up, as given to [`Store::use_up`].
    pub(super) used_by: Option<String>,
}

impl Held {
    pub fn id(&self) -> &str {
        short(&self.seal)
    }
}

impl<'w> Store<'w> {
    /// Makes the key if there is none yet.
    pub fn open(world: &'w World) -> io::Result<Self> {
        let folder = path::join(&world.state_dir(), "waivers");
        let file = path::join(&folder, KEY_NAME);
        let key = match world.read(&file, KEY_BYTES) {
            Ok(key) if key.len() == KEY_BYTES => key,
            _ => new_key(&file, world)?,
        };
        Ok(Self { folder, key, world })
    }

    /// A hash that only this user can work out, so it tells nothing of a secret in `text`.
    pub(super) fn keyed(&self, text: &[u8]) -> Hash {
        Hash::of(&[&self.key, Hash::of(&[text]).as_str().as_bytes()])
    }

    fn file(&self, seal: &Hash, ending: &str) -> String {
        [&self.folder, "/", seal.as_str(), ".", ending].concat()
    }

    /// Those that have not run out, used or not, the oldest first.
    pub(super) fn all(&self) -> Vec<Held> {
        let read = |name: String| {
            let (seal, ending) = name.split_once('.')?;
            let seal = Hash::parse(seal.as_bytes())?;
            let text = self.world.read(&self.file(&seal, ending), MAX_WAIVER).ok()?;
            let waiver =
                serde_json::from_slice(&text).ok().filter(|_| self.keyed(&text) == seal)?;
            Some(Held { waiver, seal, used_by: (ending != "json").then(|| ending.to_owned()) })
        };
        let mut held: Vec<_> = self.world.list(&self.folder).filter_map(read).collect();
        held.retain(|held| held.waiver.is_in_force());
        held.sort_by_key(|held| held.waiver.granted);
        held
    }

    pub fn in_force(&self) -> Vec<Held> {
        self.all().into_iter().filter(|held| held.used_by.is_none()).collect()
    }

    /// The record comes first, so that there is no waiver without one.
    pub fn grant(&self, waiver: Waiver) -> io::Result<Held> {
        record::remove_older(
            &self.folder,
            LONGEST.unsigned_abs(),
            |name| name != KEY_NAME,
            self.world,
        );
        let text = serde_json::to_vec(&waiver)?;
        let held = Held { seal: self.keyed(&text), waiver, used_by: None };
        self.record(&held, WaiverChange::Granted)?;
        record::create(&self.file(&held.seal, "json"))?.write_all(&text)?;
        Ok(held)
    }

    pub fn revoke(&self, held: &Held) -> io::Result<()> {
        fs::remove_file(self.file(&held.seal, "json"))?;
        self.record(held, WaiverChange::Revoked)
    }

    /// Of any number of hooks that try at once, this is true for one.
    pub(super) fn use_up(&self, held: &Held, by: &str) -> bool {
        fs::rename(self.file(&held.seal, "json"), self.file(&held.seal, by)).is_ok()
    }

    fn record(&self, held: &Held, change: WaiverChange) -> io::Result<()> {
        let Waiver { project, lifts, why, expires, .. } = &held.waiver;
        let note = WaiverNote {
            change,
            expires: *expires,
            id: held.id().to_owned(),
            lifts: lifts.name().to_owned(),
            why: why.clone(),
        };
        record::note(project, record::Event::Waiver(note), self.world)
    }
}

/// The lock lets hooks that start together agree on one key.
#[cold]
fn new_key(path: &str, world: &World) -> io::Result<Vec<u8>> {
    let mut locked = record::lock(path)?;
    if locked.length != KEY_BYTES as u64 {
        let mut key = [0; KEY_BYTES];
        getrandom::fill(&mut key).map_err(|error| io::Error::other(error.to_string()))?;
        locked.file.set_len(0)?;
        locked.file.write_all(&key)?;
    }
    drop(locked);
    world.read(path, KEY_BYTES)
}
