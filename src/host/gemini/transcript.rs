//! Gemini CLI's chat files.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::{Gemini, NAME, tools};
use crate::host::transcript::{self, Archive, Calls, Past, Reader};
use crate::path;
use crate::world::World;

/// A subagent's chats are in a folder of their own.
const DEPTH: usize = 3;
const MAX_REGISTRY_BYTES: usize = 16 << 20;

/// Each project's folder, with the name of the folder that has its chats.
fn projects(registry: &str, world: &World) -> BTreeMap<String, String> {
    let read = || {
        let text = world.read_text(registry, MAX_REGISTRY_BYTES).ok()?;
        serde_json::from_value(
            serde_json::from_str::<Value>(&text).ok()?.get_mut("projects")?.take(),
        )
        .ok()
    };
    read().unwrap_or_default()
}

impl Archive for Gemini {
    fn of_project(&self, roots: &[String], world: &World) -> Vec<String> {
        let all = projects(&world.host_file(NAME, "projects.json"), world);
        let ours =
            all.iter().filter(|(folder, _)| transcript::is_within(roots, &path::portable(folder)));
        let chats = ours.map(|(_, slug)| world.host_file(NAME, &format!("tmp/{slug}/chats")));
        chats.flat_map(|folder| transcript::files_below(&folder, DEPTH)).collect()
    }

    fn reader(&self, start: &[u8], file: Option<&str>, world: &World) -> Option<Box<dyn Reader>> {
        if !transcript::opens_with(start, "\"projectHash\":") {
            return None;
        }
        // No row names a folder. A file that has left its place is taken to be this project's.
        let here = world.current_dir().ok()?;
        let registered = file.and_then(|file| {
            let file = path::absolute(&here, &path::portable(file));
            let (home, slug) = file.rsplit_once("/chats/")?.0.rsplit_once("/tmp/")?;
            let mut all = projects(&path::join(home, "projects.json"), world).into_iter();
            all.find(|(_, name)| name == slug)
                .map(|(folder, _)| path::portable(&folder).into_owned())
        });
        Some(Box::new(Chat { project: registered.unwrap_or(here), seen: HashSet::new() }))
    }
}

#[derive(Clone)]
struct Chat {
    project: String,
    /// The hashes of the calls' ids, since a row is written again on each change.
    seen: HashSet<u64>,
}

impl Chat {
    fn new_calls<'r>(&mut self, row: &'r Value) -> Vec<&'r Value> {
        let calls = row["toolCalls"].as_array().into_iter().flatten();
        let id = |call: &Value| xxh3_64(format!("{}{}", row["id"], call["id"]).as_bytes());
        calls.filter(|call| self.seen.insert(id(call))).collect()
    }
}

impl Reader for Chat {
    fn read(&mut self, row: &[u8], world: &World) -> Option<Calls> {
        let row = serde_json::from_slice(row).ok().filter(Value::is_object)?;
        let made = self.new_calls(&row);
        let past = |made: &Value| {
            let mut call =
                transcript::call(NAME, made["name"].as_str()?, made["args"].clone(), &self.project);
            let translated = tools::translate(&mut call, None, world);
            Some(translated.map(|()| Past {
                call,
                project: Some(self.project.clone()),
                time: transcript::time(&made["timestamp"]),
            }))
        };
        Some(made.into_iter().filter_map(past).collect())
    }

    fn fork(&self) -> Box<dyn Reader> {
        Box::new(self.clone())
    }

    fn skip(&mut self, rows: &[u8], _: &World) {
        let rows =
            rows.split(|&byte| byte == b'\n').filter_map(|row| serde_json::from_slice(row).ok());
        rows.for_each(|row| drop(self.new_calls(&row)));
    }
}
