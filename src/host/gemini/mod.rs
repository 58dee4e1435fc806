//! Google's Gemini CLI.

mod paths;
mod tools;
mod transcript;
mod wiring;

use serde_json::{Value, json};

use super::Host;
use super::answer::Answer;
use super::event::{Event, Fields, Unreadable};
use super::transcript::Archive;
use super::wiring::Wiring;
use crate::world::World;

const NAME: &str = "gemini";
const EVENT: &str = "BeforeTool";

pub struct Gemini;

impl Host for Gemini {
    fn name(&self) -> &'static str {
        NAME
    }

    fn title(&self) -> &'static str {
        "Gemini CLI"
    }

    fn sent(&self, fields: &Fields, _: &World) -> bool {
        fields.event_name() == Some(EVENT)
    }

    fn read(&self, fields: &mut Fields, world: &World) -> Result<Option<Event>, Unreadable> {
        if !fields.is_named(EVENT) {
            return Ok(None);
        }
        let mut event = fields.usual(world)?;
        let mcp = fields.get("mcp_context");
        let mcp = mcp["server_name"].as_str().zip(mcp["tool_name"].as_str());
        tools::translate(&mut event.call, mcp, world)?;
        Ok(Some(event))
    }

    fn denial(&self) -> &'static str {
        r#"{"decision":"deny","reason":"{reason}"}"#
    }

    fn remark(&self, answer: &Answer) -> Option<Value> {
        Some(json!({ "systemMessage": answer.message()? }))
    }

    fn wiring(&self) -> &dyn Wiring {
        self
    }

    fn archive(&self) -> Option<&dyn Archive> {
        Some(self)
    }
}
