//! Claude Code's settings, and the ways in which it skips the hooks in them.

use serde_json::{Value, json};

use super::client::{Client, FIRST_WITH_ON_FAILURE};
use super::sources::{self, SETTINGS};
use super::{Claude, EVENT};
use crate::host::wiring::{Finding, Format, Handler, Scope, Session, Source, Status, Wiring};
use crate::world::World;

/// With one of these set, in the environment or in the user's settings, only managed hooks run.
const HOOKLESS_MODES: [&str; 2] = ["CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE"];

impl Wiring for Claude {
    fn format(&self) -> &'static dyn Format {
        &SETTINGS
    }

    fn user_file(&self, world: &World) -> String {
        sources::file(Scope::User, "", world)
    }

    fn files(&self, is_user: bool, root: &str, world: &World) -> Vec<String> {
        match is_user {
            true => vec![self.user_file(world)],
            false => vec![self.project_file(root), sources::file(Scope::Local, root, world)],
        }
    }

    fn sources(&self, folder: &str, world: &World) -> Vec<Source> {
        sources::all(folder, world)
    }

    fn committed(&self) -> &'static [&'static str] {
        &[".claude/settings.json", ".claude/settings.local.json"]
    }

    fn turns_off(&self, source: &Source) -> bool {
        source.value(&["disableAllHooks"]) == Some(true)
    }

    fn signs(&self) -> &'static [&'static str] {
        &[".claude", "CLAUDE.md"]
    }

    fn obstacle(&self, source: &Source, session: &Session) -> Option<Finding> {
        let switch = sources::switched_off(&session.sources, source.scope);
        let (key, place) = match switch {
            Some((switch, key)) => (key, switch.path.as_str()),
            None => hookless_mode(session).filter(|_| source.scope != Scope::Managed)?,
        };
        let message = format!("\"{key}\" in {place} turns off the hook in {}", source.path);
        let finding = Status::Failed.finding("hooks-disabled", message);
        Some(finding.fix("remove it, or wire the hook in managed settings"))
    }

    fn objection(&self, source: &Source) -> std::io::Result<Option<String>> {
        // Managed settings and plugins have formats of their own, and an old `claude doctor` is
        // interactive.
        let is_ordinary = !matches!(source.scope, Scope::Managed | Scope::Plugin);
        let client = Client::find().filter(|client| client.version >= FIRST_WITH_ON_FAILURE);
        match (client, source.valid()) {
            (Some(client), Ok(file)) if is_ordinary => client.objection(file),
            _ => Ok(None),
        }
    }

    fn remarks(&self, guards: &[(Scope, Handler)]) -> Vec<Finding> {
        let first = FIRST_WITH_ON_FAILURE;
        let needs_on_failure = guards.iter().any(|(_, handler)| !handler.launch.exits_on_failure());
        vec![match Client::find() {
            None => Status::Warning
                .finding("client-unknown", "no `claude` on PATH, so the client was not checked")
                .fix(format!("make sure that Claude Code is {first} or newer")),
            Some(Client { version, .. }) if *version < first && needs_on_failure => {
                let message = format!(
                    "Claude Code {version} is too old for \"onFailure\", so calls go through if \
                     demur dies"
                );
                let fix = format!("upgrade to {first} or newer: `claude update`");
                Status::Failed.finding("client-too-old", message).fix(fix)
            }
            Some(client) => Status::Ok.finding("client", format!("Claude Code {}", client.version)),
        }]
    }

    fn search_path(&self, sources: &[Source]) -> Option<String> {
        sources.iter().rev().find_map(|source| source.value(&["env", "PATH"]))
    }

    fn write_event(&self, cwd: &str, file: &str) -> Value {
        json!({
            "session_id": "demur-doctor",
            "cwd": cwd,
            "permission_mode": "default",
            "hook_event_name": EVENT,
            "tool_name": "Write",
            "tool_input": { "file_path": file, "content": "" },
            "tool_use_id": "demur-doctor",
        })
    }
}

/// A variable that turns hooks off, and where it is set.
fn hookless_mode<'a>(session: &'a Session) -> Option<(&'static str, &'a str)> {
    let is_on =
        |value: &str| ["1", "true", "yes", "on"].contains(&value.trim().to_lowercase().as_str());
    HOOKLESS_MODES.into_iter().find_map(|name| {
        let sets = |source: &&Source| {
            let value = source.value::<Value>(&["env", name]).unwrap_or_default();
            source.scope == Scope::User && is_on(value.to_string().trim_matches('"'))
        };
        let inherited =
            session.world.var(name).filter(|value| is_on(value)).map(|_| "the environment");
        Some((name, inherited.or_else(|| Some(&session.sources.iter().find(sets)?.path))?))
    })
}
