//! Claude Code.

pub(super) mod answer;
mod client;
pub mod native;
pub(super) mod sources;
pub mod transcript;
mod turn;
mod validity;
mod wiring;

use serde_json::Value;

pub(super) use self::answer::EVENT;
use self::native::Conversion;
use super::Host;
use super::answer::{Answer, Asking};
use super::event::{self, Event, Fields, Unreadable};
use super::transcript::Archive;
use super::wiring::{Scope, SettingsFile, Unusable, Wiring};
use crate::call::{Call, TurnReader};
use crate::world::World;

const NAME: &str = "claude";
/// One of these follows each call that ran.
const EVENTS_AFTER: [&str; 2] = ["PostToolUse", "PostToolUseFailure"];
/// The tools that plan mode refuses.
const EDITORS: [&str; 4] = ["Write", "Edit", "MultiEdit", "NotebookEdit"];

pub struct Claude;

impl Host for Claude {
    fn name(&self) -> &'static str {
        NAME
    }

    fn title(&self) -> &'static str {
        "Claude Code"
    }

    fn sent(&self, fields: &Fields, _: &World) -> bool {
        fields.has("prompt_id")
    }

    fn read(&self, fields: &mut Fields, world: &World) -> Result<Option<Event>, Unreadable> {
        let event = if fields.is_named(EVENT) {
            Some(fields.usual(world)?)
        } else if EVENTS_AFTER.iter().any(|name| fields.is_named(name)) {
            // It is too late to object, even to an event that can't be read.
            fields.usual(world).ok().map(|event| Event { has_run: true, ..event })
        } else {
            None
        };
        Ok(event.map(|event| Event {
            project_dir: event::project_dir(&event.call.cwd, world),
            ..event
        }))
    }

    fn asking(&self, call: &Call, world: &World) -> Asking {
        match call.mode.as_deref() {
            Some("dontAsk") => Asking::Loosens("dontAsk"),
            Some("plan") if EDITORS.contains(&call.tool.as_str()) => Asking::Loosens("plan"),
            _ if world.var("CLAUDE_CODE_SESSION_ATTENDED").as_deref() == Some("0") => {
                Asking::Unattended
            }
            _ => Asking::Prompts,
        }
    }

    fn denial(&self) -> &'static str {
        answer::DENIAL
    }

    fn remark(&self, answer: &Answer) -> Option<Value> {
        answer::remark(answer)
    }

    fn native_rules(&self, file: &SettingsFile, scope: Scope) -> Result<Conversion, Unusable> {
        native::convert(file, scope)
    }

    fn render(&self, answer: &Answer) -> String {
        answer::render(answer)
    }

    fn wiring(&self) -> &dyn Wiring {
        self
    }

    fn turn_reader(&self) -> Option<TurnReader> {
        Some(turn::of_row)
    }

    fn archive(&self) -> Option<&dyn Archive> {
        Some(self)
    }
}
