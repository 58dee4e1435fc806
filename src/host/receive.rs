//! Finds the host that sent an event, and has it read.

use super::event::{Event, Fields, Unreadable, wiring_mark};
use super::{ALL, DEFAULT, Host};
use crate::call::Session;
use crate::world::World;

impl Fields {
    /// The host that sent the event, given the one that the wiring names.
    pub fn sender(&self, wired: &'static dyn Host, world: &World) -> &'static dyn Host {
        let is_lent = wired.name() == DEFAULT.name();
        ALL.into_iter().find(|host| is_lent && host.sent(self, world)).unwrap_or(wired)
    }

    /// `None` for an event that is about something else.
    pub fn read(mut self, host: &dyn Host, world: &World) -> Result<Option<Event>, Unreadable> {
        match host.read(&mut self, world)? {
            Some(mut event) => {
                host.name().clone_into(&mut event.call.host);
                let transcript = self.text("transcript_path");
                let session = |id| Session { id, transcript, turn_reader: host.turn_reader() };
                event.call.session = event.session_id.clone().map(session);
                event.wiring = event.wiring.or_else(|| wiring_mark(world));
                Ok(Some(event))
            }
            None if self.precedes_call() => Err(Unreadable::Unknown(host.title())),
            None => Ok(None),
        }
    }
}

/// Any host's event about a call that is still to be judged. `None` for other events.
pub fn parse(bytes: &[u8], world: &World) -> Result<Option<Event>, Unreadable> {
    let fields = Fields::parse(bytes)?;
    let host = fields.sender(DEFAULT, world);
    Ok(fields.read(host, world)?.filter(|event| !event.has_run))
}
