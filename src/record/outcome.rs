//! Whether a call that was asked about then ran.
//!
//! An ask leaves a marker, so that after any other call the hook only fails to open one file.

use std::io::{self, Write};
use std::time::Duration;

use super::format::Hash;
use super::store;
use crate::path;
use crate::world::World;

/// The marker of a refused call is cleared away after this long.
const KEPT_FOR: Duration = Duration::from_secs(7 * 24 * 3600);
const MAX_MARKER: usize = 64 << 10;

fn folder(world: &World) -> String {
    path::join(&world.state_dir(), "asked")
}

fn marker(session_id: Option<&str>, tool_use_id: &str, world: &World) -> String {
    let ids = Hash::of(&[session_id.unwrap_or_default().as_bytes(), b"\0", tool_use_id.as_bytes()]);
    path::join(&folder(world), &ids.as_str()[..32])
}

pub fn expect(
    project: &str,
    session_id: Option<&str>,
    tool_use_id: &str,
    world: &World,
) -> io::Result<()> {
    store::remove_older(&folder(world), KEPT_FOR, |_| true, world);
    let mut file = store::create(&marker(session_id, tool_use_id, world))?;
    file.set_len(0)?;
    file.write_all(project.as_bytes())
}

/// The project of a call that was asked about. Of two hooks that are told of one call, one gets it.
pub fn take(session_id: Option<&str>, tool_use_id: &str, world: &World) -> Option<String> {
    let marker = marker(session_id, tool_use_id, world);
    let project = world.read_text(&marker, MAX_MARKER).ok()?;
    std::fs::remove_file(&marker).ok().map(|()| project)
}
