//! Adds the hook's decision to its project's chain.

use std::borrow::Cow;
use std::io;

use jiff::Timestamp;
use serde::Serialize;

use super::format::{Event, Note, Record, RecordedRule, VERSION};
use super::input::{self, Stored};
use super::tail::Tail;
use super::{Entry, Match, identity, outcome, store};
use crate::call::Call;
use crate::redact;
use crate::world::World;

const MAX_TEXT: usize = 4096;
const MAX_IDENTIFIER: usize = 256;
const MAX_RULES: usize = 100;

/// Adds one record to the project's chain.
pub fn append(entry: &Entry<'_>, world: &World) -> io::Result<()> {
    let record = record(entry, world);
    write(entry.project, world, |tail| {
        if tail.has_twin_of(entry) {
            return None;
        }
        let carried = entry.session_id.and_then(|session| tail.repository_in(session));
        let repository =
            carried.map_or_else(|| repository(entry.project, world), |name| name.map(Cow::from));
        Some(Record {
            prev: tail.head,
            torn: tail.torn,
            time: Timestamp::now(),
            repository,
            ..record
        })
    })?;
    match entry.tool_use_id.filter(|_| entry.answer == "ask") {
        Some(id) => outcome::expect(entry.project, entry.session_id, id, world),
        None => Ok(()),
    }
}

/// Notes that a call has run, if it was asked about.
pub fn ran(session_id: Option<&str>, tool_use_id: &str, world: &World) -> io::Result<()> {
    match outcome::take(session_id, tool_use_id, world) {
        Some(project) => note(&project, Event::Ran { session_id, tool_use_id }, world),
        None => Ok(()),
    }
}

/// Adds a line that is no decision to the project's chain.
pub fn note(project: &str, event: Event<'_>, world: &World) -> io::Result<()> {
    let note = Note {
        demur: identity::RELEASE.into(),
        machine: identity::machine(world).map(Cow::from),
        project: redact::excerpt(project, 0, MAX_TEXT).text,
        repository: repository(project, world),
        user: user(world),
        version: VERSION,
        ..Note::default()
    };
    let note = match event {
        Event::Ran { session_id, tool_use_id } => Note {
            ran: true,
            session_id: session_id.map(identifier),
            tool_use_id: Some(identifier(tool_use_id)),
            ..note
        },
        Event::Waiver(waiver) => Note { waiver: Some(waiver), ..note },
    };
    write(project, world, |tail| {
        Some(Note { prev: tail.head, torn: tail.torn, time: Timestamp::now(), ..note })
    })
}

/// `line` runs under the lock, so that the file is in time order.
fn write<L: Serialize>(
    project: &str,
    world: &World,
    line: impl FnOnce(&Tail) -> Option<L>,
) -> io::Result<()> {
    let path = store::file_of(project, world);
    let written = store::lock(&path).and_then(|locked| {
        let tail = Tail::of(&locked.file, locked.length)?;
        line(&tail).map_or(Ok(()), |line| tail.write(&locked.file, &line))
    });
    written.map_err(|error| io::Error::new(error.kind(), format!("{path}: {error}")))
}

fn user(world: &World) -> Cow<'static, str> {
    let mut user = identity::user(world);
    user.truncate(user.floor_char_boundary(MAX_IDENTIFIER));
    user.into()
}

fn repository(project: &str, world: &World) -> Option<Cow<'static, str>> {
    Some(redact::display(&identity::repository(project, world)?, MAX_IDENTIFIER).into())
}

fn record<'a>(entry: &'a Entry<'_>, world: &World) -> Record<'a, Stored<'a>> {
    let text = |text: &'a str| redact::excerpt(text, 0, MAX_TEXT).text;
    let call = entry.call;
    let (input, cut) = call.map_or((Stored::Null, false), |call| {
        input::stored(&call.tool, &call.input, &entry.secrets)
    });
    Record {
        agent: call.and_then(|call| call.agent.as_deref()).map(text),
        aliases: call.iter().flat_map(|call| &call.aliases).map(|name| text(name)).collect(),
        answer: entry.answer.into(),
        branch: call.and_then(|call| branch(call, world)),
        cut,
        cwd: call.map(|call| text(&call.cwd)),
        demur: Some(identity::RELEASE.into()),
        fault: entry.fault,
        fingerprint: entry.fingerprint,
        host: call.map(|call| identifier(&call.host)),
        input,
        machine: identity::machine(world).map(Cow::from),
        mode: call.and_then(|call| call.mode.as_deref()).map(text),
        policy: entry.policy.map(Cow::from),
        prev: None,
        project: text(entry.project),
        reason: entry.reason.map(text),
        repository: None,
        rules: rules(&entry.rules),
        session_id: entry.session_id.map(identifier),
        time: Timestamp::UNIX_EPOCH,
        tool: call.map(|call| text(&call.tool)),
        tool_use_id: entry.tool_use_id.map(identifier),
        torn: None,
        trials: rules(&entry.trials),
        user: Some(user(world)),
        verdict: entry.verdict,
        version: VERSION,
        waived: entry.waived.iter().take(MAX_RULES).cloned().collect(),
        wiring: entry.wiring.map(identifier),
    }
}

/// A replay can't tell later which branch was checked out.
fn branch(call: &Call, world: &World) -> Option<Cow<'static, str>> {
    let branch = world.repository(&call.cwd)?.branch(world)?;
    Some(redact::excerpt(&branch, 0, MAX_TEXT).text.into_owned().into())
}

/// Identifiers are not redacted: a random one would look like a secret.
fn identifier(text: &str) -> Cow<'_, str> {
    text[..text.floor_char_boundary(MAX_IDENTIFIER)].into()
}

/// Each rule once, however many actions it matched.
fn rules<'a>(matches: &[Match<'a>]) -> Vec<RecordedRule<'a>> {
    let mut rules = Vec::new();
    for found in matches {
        let rule = RecordedRule {
            class: found.class.map(identifier),
            id: identifier(found.id),
            layer: identifier(found.layer),
            verdict: found.verdict,
        };
        if rules.len() < MAX_RULES && !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    rules
}
