//! What demur must know about a host.

use super::answer::{Answer, Asking};
use super::claude::native::Conversion;
use super::event::{Event, Fields, Unreadable};
use super::transcript::Archive;
use super::wiring::{Scope, SettingsFile, Unusable, Wiring};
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

    /// The JSON that blocks a call, with [`super::answer::REASON`] wherever the reason goes. It is a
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
