//! The coding agents that demur guards. Nothing outside this folder knows one.
//!
//! Policies speak of tools and their fields by Claude Code's names. Every other host's reader
//! translates a call into those, and the rest of demur sees one vocabulary.

pub mod answer;
mod claude;
mod codex;
mod copilot;
mod cursor;
pub mod event;
pub mod example;
mod gemini;
pub mod judge;
mod opencode;
mod patch;
pub mod tools;
pub mod transcript;
mod translate;
pub mod wiring;

use self::answer::{Answer, Asking};
pub use self::claude::native::{Conversion, NativeRule};
use self::event::{Event, Fields, Unreadable};
use self::transcript::Archive;
use self::wiring::{Scope, SettingsFile, Unusable, Wiring};
use crate::call::{Call, TurnReader};
use crate::world::World;

pub trait Host: Sync {
    /// Its name in `--host`, in the `host` condition and in records.
    fn name(&self) -> &'static str;

    /// Its name in a sentence.
    fn title(&self) -> &'static str;

    /// Whether an event has this host's marks. The wiring can't always tell, since hosts borrow
    /// each other's.
    fn sent(&self, fields: &Fields, world: &World) -> bool;

    /// `None` if the event is not one of the host's own about a call.
    fn read(&self, fields: &mut Fields, world: &World) -> Result<Option<Event>, Unreadable>;

    /// What becomes of a call that needs a person's agreement.
    fn asking(&self, _call: &Call, _world: &World) -> Asking {
        Asking::Unsafe
    }

    /// The JSON that blocks a call, with [`answer::REASON`] wherever the reason goes. It is a
    /// constant so that a signal handler and a shell can print it too.
    fn denial(&self) -> &'static str;

    /// The JSON that tells the agent and the user something and decides nothing, if there is any.
    fn remark(&self, answer: &Answer) -> Option<serde_json::Value>;

    /// The hook's standard output: one line of JSON, or nothing.
    fn render(&self, answer: &Answer) -> String {
        answer.without_prompt(self.denial(), || self.remark(answer))
    }

    fn wiring(&self) -> &dyn Wiring;

    /// `None` if its transcripts can't be read.
    fn archive(&self) -> Option<&dyn Archive>;

    /// `None` if its transcripts don't say when the user spoke.
    fn turn_reader(&self) -> Option<TurnReader> {
        None
    }

    /// The host's own permission rules in a settings file, as demur's.
    fn native_rules(&self, _file: &SettingsFile, _scope: Scope) -> Result<Conversion, Unusable> {
        Err(Unusable::NoRules)
    }
}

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
