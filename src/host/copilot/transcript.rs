//! Copilot CLI's event logs.

use serde_json::Value;

use super::{Copilot, NAME, translate};
use crate::host::transcript::{self, Archive, Calls, Past, Reader};
use crate::world::World;

const START: [&str; 2] = ["\"session.start\"", "\"data\""];
const FOLDER: &str = "/data/context/cwd";

impl Archive for Copilot {
    fn of_project(&self, roots: &[String], world: &World) -> Vec<String> {
        let files = transcript::files_below(&world.host_file(NAME, "session-state"), 2);
        files.filter(|file| transcript::starts_within(roots, file, FOLDER, world)).collect()
    }

    fn reader(&self, start: &[u8], _: Option<&str>, _: &World) -> Option<Box<dyn Reader>> {
        START.iter().all(|mark| transcript::opens_with(start, mark)).then(|| Log::default().fork())
    }
}

#[derive(Clone, Default)]
struct Log {
    cwd: String,
    branch: Option<String>,
}

impl Reader for Log {
    fn read(&mut self, row: &[u8], world: &World) -> Option<Calls> {
        let mut row: Value = serde_json::from_slice(row).ok()?;
        let time = transcript::time(&row["timestamp"]);
        let kind = row["type"].as_str()?.to_owned();
        let data = row.get_mut("data")?;
        if kind.starts_with("session.") {
            let context = data.get("context").unwrap_or(data);
            if let Some(cwd) = transcript::folder(&context["cwd"]) {
                (self.cwd, self.branch) = (cwd, context["branch"].as_str().map(str::to_owned));
            }
        }
        let past = (kind == "tool.execution_start").then(|| {
            let input = data.get_mut("arguments")?.take();
            let mut call = transcript::call(NAME, data["toolName"].as_str()?, input, &self.cwd);
            let translated = translate(&mut call, world);
            call.branch.clone_from(&self.branch);
            Some(translated.map(|()| Past { call, project: Some(self.cwd.clone()), time }))
        });
        Some(past.flatten().into_iter().collect())
    }

    fn fork(&self) -> Box<dyn Reader> {
        Box::new(self.clone())
    }

    fn skip(&mut self, rows: &[u8], world: &World) {
        let is_of_session =
            |row: &&[u8]| transcript::opens_with(&row[..row.len().min(40)], "\"session.");
        let rows = rows.split(|&byte| byte == b'\n').filter(is_of_session);
        rows.for_each(|row| drop(self.read(row, world)));
    }

    fn is_result(&self, start: &[u8]) -> bool {
        transcript::opens_with(&start[..start.len().min(40)], "\"tool.execution_complete\"")
    }
}
