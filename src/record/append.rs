//! Adds the hook's decision to its project's chain.

use std::borrow::Cow;
use std::io;

use jiff::Timestamp;

use super::format::{Record, Rule, VERSION};
use super::input::{self, Stored};
use super::tail::Tail;
use super::{Entry, Match, store};
use crate::call::Call;
use crate::redact;
use crate::world::World;

const MAX_TEXT: usize = 4096;
const MAX_IDENTIFIER: usize = 256;
const MAX_RULES: usize = 100;

/// Adds one record to the project's chain.
pub fn append(entry: &Entry<'_>, world: &World) -> io::Result<()> {
    let path = store::file_of(entry.project, world);
    write(&path, record(entry, world))
        .map_err(|error| io::Error::new(error.kind(), format!("{path}: {error}")))
}

fn write(path: &str, mut record: Record<'_, Stored<'_>>) -> io::Result<()> {
    store::survive_size_limit();
    let (file, length) = store::lock(path)?;
    let tail = Tail::of(&file, length)?;
    // The time is read under the lock, so that the file is in time order.
    (record.prev, record.torn, record.time) = (tail.head, tail.torn, Timestamp::now());
    tail.write(&file, &record)
}

fn record<'a>(entry: &'a Entry<'_>, world: &World) -> Record<'a, Stored<'a>> {
    let text = |text: &'a str| redact::excerpt(text, 0, MAX_TEXT).text;
    let call = entry.call;
    let (input, cut) =
        call.map_or((Stored::Null, false), |call| input::stored(&call.tool, &call.input));
    Record {
        agent: call.and_then(|call| call.agent.as_deref()).map(text),
        answer: entry.answer.into(),
        branch: call.and_then(|call| branch(call, world)),
        cut,
        cwd: call.map(|call| text(&call.cwd)),
        fault: entry.fault,
        input,
        mode: call.and_then(|call| call.mode.as_deref()).map(text),
        policy: entry.policy.map(Cow::from),
        prev: None,
        project: text(entry.project),
        reason: entry.reason.map(text),
        rules: rules(&entry.rules),
        session_id: entry.session_id.map(identifier),
        time: Timestamp::UNIX_EPOCH,
        tool: call.map(|call| text(&call.tool)),
        tool_use_id: entry.tool_use_id.map(identifier),
        torn: None,
        trials: rules(&entry.trials),
        verdict: entry.verdict,
        version: VERSION,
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
fn rules<'a>(matches: &[Match<'a>]) -> Vec<Rule<'a>> {
    let mut rules = Vec::new();
    for found in matches {
        let rule = Rule {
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
