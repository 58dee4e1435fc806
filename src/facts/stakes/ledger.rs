//! What each file was like before a session wrote to it.
//!
//! Editors replace a file, which gives it a new birth time. So the hook keeps a line for each write,
//! and a file of the user's stays theirs. The lines hold paths, sizes and times, and no content.

use std::io::Write;
use std::time::{Duration, SystemTime};

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::deed::Deed;
use super::deeds;
use crate::call::Call;
use crate::trace::Actions;
use crate::world::{Stamp, World};

const MAX_BYTES: usize = 256 << 20;
/// Three times as long as Claude Code keeps a session to resume.
const KEPT_FOR: Duration = Duration::from_secs(90 * 86_400);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Note {
    /// `before` is absent for a new file.
    Write {
        path: String,
        before: Option<Stamp>,
    },
    Move {
        from: String,
        to: String,
    },
    /// Files beneath a folder were written anew, and which ones can't be known.
    Rewrite {
        beneath: String,
        at: SystemTime,
    },
}

pub fn file_of(session: &str, world: &World) -> String {
    format!("{}/sessions/{}", world.state_dir(), hex::encode(&Sha256::digest(session)[..16]))
}

/// Notes the writes of a call that may now run. If that fails, so will [`read`], and nothing is fresh.
pub fn note_writes(call: &Call, actions: &Actions<'_>, world: &World) {
    let Some(session) = &call.session else { return };
    let deeds = if deeds::may_write(actions) { deeds::all(actions, world) } else { Vec::new() };
    let notes = deeds.into_iter().flat_map(|deed| notes(deed, world));
    // A loop may write one file many times.
    let mut seen = HashSet::default();
    let notes = notes
        .filter(|note| !matches!(note, Note::Write { path, .. } if !seen.insert(path.clone())));
    let lines: String =
        notes.filter_map(|note| serde_json::to_string(&note).ok()).map(|it| it + "\n").collect();
    // With no transcript, the ledger's own birth says when the session began.
    if !lines.is_empty() || session.transcript.is_none() {
        let _ = world
            .append_to(&file_of(&session.id, world), KEPT_FOR)
            .and_then(|mut file| file.write_all(lines.as_bytes()));
    }
}

fn notes(deed: Deed, world: &World) -> Vec<Note> {
    let write = |path: String| Note::Write { before: world.stamp(&path), path };
    let rewrite = |beneath| Note::Rewrite { beneath, at: SystemTime::now() };
    match deed {
        Deed::Edits(paths) if paths.glob.is_some() => vec![rewrite(paths.top)],
        Deed::Edits(paths) => vec![write(paths.top)],
        Deed::Replaces(file) | Deed::Copies { to: file, .. } => vec![write(file)],
        // A file that is moved over another is taken for its next version.
        Deed::Moves { from, to, .. } if world.stamp(&to).is_some() => {
            vec![write(to.clone()), Note::Move { from, to }]
        }
        Deed::Moves { from, to, .. } => vec![write(from.clone()), Note::Move { from, to }],
        Deed::Git(git) if deeds::unstashes(&git) => vec![rewrite(world.project_root(&git.cwd))],
        _ => Vec::new(),
    }
}

pub fn read(file: &str, world: &World) -> Option<Vec<Note>> {
    world.append_to(file, KEPT_FOR).ok()?;
    let text = world.read_text(file, MAX_BYTES).ok()?;
    text.lines().map(|line| serde_json::from_str(line).ok()).collect()
}
