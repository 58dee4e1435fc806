//! OpenCode's sessions. They are in SQLite, which `opencode db` reads for us, or in what
//! `opencode export` prints.

use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};

use jiff::Timestamp;
use serde_json::Value;

use super::{NAME, OpenCode, translate};
use crate::host::transcript::{self, Archive, Calls, Past, Reader};
use crate::path;
use crate::world::{Entry, World};

const SQLITE: &[u8] = b"SQLite format 3\0";
/// One line of JSON for each call, without its result. The first marks the output as ours.
const QUERY: &str = "select json_object('opencode_folder', s.directory, 'type', 'tool', \
    'tool', p.data ->> 'tool', 'state', json_object('input', p.data -> '$.state.input', \
    'time', json_object('start', p.time_created))) as '{\"opencode_folder\":null}' \
    from part p join session s on s.id = p.session_id where p.data ->> 'type' = 'tool'";

fn database(world: &World) -> String {
    let data = world
        .folder_var("XDG_DATA_HOME")
        .unwrap_or_else(|| path::join(world.home(), ".local/share"));
    path::join(&data, "opencode/opencode.db")
}

impl Archive for OpenCode {
    /// One database has every project's sessions, so [`Archive::export`] picks among them.
    fn of_project(&self, _: &[String], world: &World) -> Vec<String> {
        let is_readable =
            |file: &String| world.target(file) == Entry::File && which::which("opencode").is_ok();
        Some(database(world)).filter(is_readable).into_iter().collect()
    }

    fn reader(&self, start: &[u8], _: Option<&str>, _: &World) -> Option<Box<dyn Reader>> {
        let marks = ["{\"opencode_folder\":", "{\"info\":{\"id\":\"ses_"];
        marks.iter().any(|mark| start.starts_with(mark.as_bytes())).then(|| Sessions.fork())
    }

    fn export(
        &self,
        start: &[u8],
        file: &str,
        roots: &[String],
        world: &World,
    ) -> Option<io::Result<Box<dyn Read + Send>>> {
        let roots = if file == database(world) { roots } else { &[] };
        start.starts_with(SQLITE).then(|| calls_in(file, roots))
    }
}

fn calls_in(database: &str, roots: &[String]) -> io::Result<Box<dyn Read + Send>> {
    let within = |root: &String| {
        format!(
            "instr(replace(s.directory, '\\', '/') || '/', '{}/') = 1",
            root.replace('\'', "''")
        )
    };
    let filter: Vec<_> = roots.iter().map(within).collect();
    let filter = if roots.is_empty() { "1".to_owned() } else { filter.join(" or ") };
    let program = which::which("opencode")
        .map_err(|_| io::Error::other("it takes `opencode` on PATH to read this database"))?;
    let mut rows = tempfile::tempfile()?;
    let mut command = Command::new(program);
    command.args(["db", "--pure", &format!("{QUERY} and ({filter}) order by p.time_created")]);
    command
        .env("OPENCODE_DB", std::path::absolute(database)?)
        .env("OPENCODE_DISABLE_MODELS_FETCH", "1");
    let output =
        command.stdin(Stdio::null()).stdout(rows.try_clone()?).stderr(Stdio::piped()).output()?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(format!("`opencode db` failed: {}", said.trim())));
    }
    rows.rewind()?;
    Ok(Box::new(rows))
}

struct Sessions;

impl Reader for Sessions {
    /// A row is one call from the database, or a whole export.
    fn read(&mut self, row: &[u8], world: &World) -> Option<Calls> {
        let row = serde_json::from_slice(row).ok().filter(Value::is_object)?;
        let folder = row.get("opencode_folder").unwrap_or(&row["info"]["directory"]);
        let Some(folder) = transcript::folder(folder) else { return Some(Vec::new()) };
        let messages = row["messages"].as_array().into_iter().flatten();
        let parts = messages.filter_map(|message| message["parts"].as_array()).flatten();
        let past = |part: &Value| {
            let state = &part["state"];
            let mut call =
                transcript::call(NAME, part["tool"].as_str()?, state["input"].clone(), &folder);
            let translated = translate(&mut call, world);
            let time =
                state["time"]["start"].as_i64().and_then(|it| Timestamp::from_millisecond(it).ok());
            Some(translated.map(|()| Past { call, project: Some(folder.clone()), time }))
        };
        Some(parts.chain([&row]).filter(|part| part["type"] == "tool").filter_map(past).collect())
    }

    fn fork(&self) -> Box<dyn Reader> {
        Box::new(Self)
    }

    fn skip(&mut self, _: &[u8], _: &World) {}
}
