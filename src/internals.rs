//! Doors for the tests and the fuzz targets. They are no part of the public API.

use std::rc::Rc;

use crate::call::{Call, Request};
use crate::catalog::Catalogs;
use crate::host::answer::Answer;
use crate::host::event::Fields;
use crate::host::judge::judge;
use crate::host::{self, archives, receive};
use crate::policy::format::compile::compile;
use crate::policy::load::Reader;
use crate::policy::{Layers, Search};
pub use crate::redact::redact;
use crate::syntax::sql;
use crate::trace::{Effect, Setting};
use crate::value::{Piece, Text};
use crate::walk::analyze;
use crate::world::{self, World};

/// Stands for each unknown part of a word or folder.
pub const UNKNOWN: char = '\0';

/// What demur takes a script to run.
#[derive(Debug, Default)]
pub struct Reading {
    /// Each command's folder and words.
    pub commands: Vec<(String, Vec<String>)>,
    pub opaque: Vec<String>,
}

/// `None` if the script passes a limit.
pub fn read_shell(script: &str, shell: &str, cwd: &str, home: &str) -> Option<Reading> {
    let (call, world) = (
        Call { cwd: cwd.to_owned(), ..Call::default() },
        World::new().with_var("HOME", home).with_var("SHELL", shell),
    );
    let marked = |text: &Text| -> String {
        let pieces = text.pieces().map(|piece| match piece {
            Piece::Known(known) => known.into_owned(),
            Piece::Unknown(_) => UNKNOWN.into(),
        });
        pieces.collect()
    };
    let mut reading = Reading::default();
    let (requests, watched) = ([Request::Bash(script)], Rc::new(|_: &str, _: &str| false));
    let setting = Setting { world: &world, catalogs: Catalogs::default(), watched, branch: None };
    for action in analyze(&call, &requests, setting).ok()?.list {
        match &action.effect {
            Effect::Run(command) => reading.commands.push((
                marked(&action.place.cwd),
                command.argv.iter().map(|word| marked(word)).collect(),
            )),
            Effect::Opaque(kind, _) => reading.opaque.push(format!("{kind:?}")),
            _ => {}
        }
    }
    Some(reading)
}

/// The call in an event, as each host that can read it does.
pub fn read_event(bytes: &[u8]) -> Vec<Call> {
    let read = |wired| {
        let (fields, world) = (Fields::parse(bytes).ok()?, World::new());
        let sender = fields.sender(wired, &world);
        Some(fields.read(sender, &world).ok()??.call)
    };
    host::ALL.into_iter().filter_map(read).collect()
}

/// How many calls any host's transcript has.
pub fn read_transcript(bytes: &[u8]) -> usize {
    let world = World::new();
    let mut reader = archives::reader(bytes, None, &world)
        .unwrap_or_else(|| archives::unmarked_reader(None, &world));
    reader.fork().skip(bytes, &world);
    bytes.split(|byte| *byte == b'\n').filter_map(|row| reader.read(row, &world)).flatten().count()
}

/// What the hook would answer to an event, in a process with only these variables. It is `Err` for a
/// fault. Nothing is recorded or waived.
pub fn answer(event: &[u8], variables: &[(&str, &str)]) -> Result<String, String> {
    let world = variables
        .iter()
        .fold(World::new().isolated(), |world, (name, value)| world.with_var(name, value));
    let fault = |cause: &dyn std::fmt::Display| host::DEFAULT.render(&Answer::fault(cause));
    let Some(event) = receive::parse(event, &world).map_err(|cause| fault(&cause))? else {
        return Ok(String::new());
    };
    let search = Search { project_dir: &event.project_dir, policy: None, reader: Reader::Cached };
    let layers = Layers::discover(search, &world);
    let decision = judge(&event.call, &layers, &world).map_err(|cause| fault(&cause))?;
    Ok(host::of(&event.call).render(&Answer::of(&decision)))
}

/// Whether the text is a policy with no problems.
pub fn read_policy(bytes: &[u8]) -> bool {
    compile(&world::decode(bytes)).1.is_empty()
}

/// How many statements the text has.
pub fn read_sql(text: &str) -> usize {
    sql::kinds(text).len()
}
