//! The list of hosts.

use super::{Host, claude, codex, copilot, cursor, gemini, opencode};
use crate::call::Call;

/// The host where none is named.
pub const DEFAULT: &dyn Host = &claude::Claude;

pub const ALL: [&dyn Host; 6] = [
    DEFAULT,
    &codex::Codex,
    &gemini::Gemini,
    &copilot::Copilot,
    &opencode::OpenCode,
    &cursor::Cursor,
];

pub fn named(name: &str) -> Option<&'static dyn Host> {
    ALL.into_iter().find(|host| host.name() == name)
}

pub fn names() -> [&'static str; ALL.len()] {
    ALL.map(Host::name)
}

/// The host that a call is made in.
pub fn of(call: &Call) -> &'static dyn Host {
    named(&call.host).unwrap_or(DEFAULT)
}
