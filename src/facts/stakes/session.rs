//! Whether something came about in the agent's session.

use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::files::moved;
use super::ledger::{self, Note};
use super::loss::{Commits, Loss, LostFile};
use crate::call::{Call, Turn, TurnReader};
use crate::path;
use crate::world::git::Status;
use crate::world::{Stamp, World};

/// How long after a command is let through it may still be writing.
const COMMAND_TIME: Duration = Duration::from_secs(120);

pub struct Session {
    start: SystemTime,
    /// While the agent waits for a prompt, what changes is the user's doing.
    pauses: Vec<Range<SystemTime>>,
    notes: Vec<Note>,
}

impl Session {
    pub fn of(call: &Call, world: &World) -> Option<Self> {
        let session = call.session.as_ref()?;
        let ledger = ledger::file_of(&session.id, world);
        let notes = ledger::read(&ledger, world)?;
        let transcript = session.transcript.as_deref();
        let turns = transcript
            .zip(session.turn_reader)
            .map_or_else(Vec::new, |(file, read)| turns(file, read, world));
        let births =
            transcript.into_iter().chain([&*ledger]).filter_map(|file| world.stamp(file)?.born);
        let start = turns.first().map(|turn| turn.at).or_else(|| births.min())?;
        // A subagent may work on while the main agent waits.
        let pauses = turns.windows(2).filter(|pair| pair[1].is_prompt && call.agent.is_none());
        Some(Self { start, pauses: pauses.map(|pair| pair[0].at..pair[1].at).collect(), notes })
    }

    pub fn made(&self, loss: &Loss, world: &World) -> bool {
        loss.doubt.is_none()
            && loss.commits.iter().all(|commits| self.made_commits(commits, world))
            && loss.files.iter().all(|file| self.made_file(file, world))
    }

    fn is_pause(&self, time: SystemTime) -> bool {
        self.pauses.iter().any(|pause| pause.contains(&time))
    }

    /// File times are coarse, so one that equals the start may be from before it.
    fn covers(&self, time: Option<SystemTime>) -> bool {
        time.is_some_and(|time| time > self.start && !self.is_pause(time))
    }

    fn made_folder(&self, folder: &str, world: &World) -> bool {
        self.covers(world.stamp(folder).and_then(|it| it.born))
    }

    fn made_commits(&self, commits: &Commits, world: &World) -> bool {
        match &commits.repository {
            Some(root) => self.made_folder(root, world),
            None => self.covers(
                commits.oldest.try_into().ok().map(|it| UNIX_EPOCH + Duration::from_secs(it)),
            ),
        }
    }

    fn made_file(&self, file: &LostFile, world: &World) -> bool {
        let Some(now) = world.stamp(&file.path) else { return false };
        let versions = self.versions(&file.path, now);
        let repository = world.repository(&file.path).filter(|_| file.status == Status::Tracked);
        // All that came after a version that git has is the session's.
        let is_in_index = |version: &Option<Stamp>| {
            let had = |stamp: &Stamp| {
                let repository = repository.as_ref()?;
                Some(
                    repository
                        .work_tree(world)?
                        .had(path::below(&repository.root, &file.path)?, stamp),
                )
            };
            version.as_ref().and_then(had) == Some(true)
        };
        let saved = versions[..versions.len() - 1].iter().rposition(is_in_index);
        let is_own = match versions[0] {
            _ if saved.is_some() => true,
            None => true,
            // Git writes a tracked file anew all the time, so its birth tells nothing.
            Some(_) if repository.as_ref().is_some_and(|it| !self.made_folder(&it.root, world)) => {
                false
            }
            Some(first) => self.covers(first.born) && !self.may_be_rewrite(&file.path, first),
        };
        let mut unsaved = versions[saved.map_or(0, |at| at + 1)..].iter().flatten();
        is_own && !unsaved.any(|version| self.is_pause(version.modified))
    }

    /// What a file was like before each write that the ledger has, under any of its names, and then now.
    fn versions(&self, file: &str, now: Stamp) -> Vec<Option<Stamp>> {
        let (mut names, mut versions) = (vec![file.to_owned()], vec![Some(now)]);
        for note in self.notes.iter().rev() {
            match note {
                Note::Write { path, before } if names.contains(path) => {
                    versions.push(*before);
                    // What had the name before a new file did is another file.
                    names.retain(|name| before.is_some() || name != path);
                }
                Note::Move { from, to } => {
                    let old: Vec<_> =
                        names.iter().filter_map(|name| moved(name, to, from)).collect();
                    names.retain(|name| !old.contains(name));
                    names.extend(old);
                }
                _ => {}
            }
        }
        versions.reverse();
        // A new file that took an older one's place carries that one on.
        let first_found = versions
            .iter()
            .position(|it| it.is_some_and(|it| it.born.is_some_and(|born| born < self.start)));
        versions.split_off(first_found.unwrap_or(0))
    }

    fn may_be_rewrite(&self, file: &str, stamp: Stamp) -> bool {
        self.notes.iter().any(|note| match (note, stamp.born) {
            (Note::Rewrite { beneath, at }, Some(born)) => {
                // File times lag the clock a little.
                let during = *at - Duration::from_millis(20)..*at + COMMAND_TIME;
                path::below(beneath, file).is_some() && during.contains(&born)
            }
            _ => false,
        })
    }
}

fn turns(transcript: &str, read: TurnReader, world: &World) -> Vec<Turn> {
    let Ok((file, _)) = world.open(transcript) else { return Vec::new() };
    BufReader::new(file).lines().map_while(Result::ok).filter_map(|line| read(&line)).collect()
}
