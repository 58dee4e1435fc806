//! Codex's hooks, and the trust that they need.

use serde_json::{Map, Value, json};

use super::{Codex, EVENT, NAME};
use crate::host::wiring::command::Wrapper;
use crate::host::wiring::hooks::{GROUPED, Hooks};
use crate::host::wiring::{
    Finding, Format, Handler, Scope, Session, Source, Status, Wiring, project_root,
};
use crate::path;
use crate::world::World;

const HOOKS: Hooks =
    Hooks { wrapper: Some(Wrapper::Complaining), windows_wrapper: None, ..GROUPED };
const MANAGED_FOLDER: &str = "/etc/codex";
const TRUST_STEP: &str =
    "start `codex` here, trust the folder, and approve the hook under `/hooks`";

impl Wiring for Codex {
    fn format(&self) -> &'static dyn Format {
        &HOOKS
    }

    fn user_file(&self, world: &World) -> String {
        world.host_file(NAME, "hooks.json")
    }

    fn sources(&self, folder: &str, world: &World) -> Vec<Source> {
        let root = project_root(world, folder);
        let mut folders: Vec<_> =
            path::ancestors(folder).filter(|it| path::below(&root, it).is_some()).collect();
        folders.reverse();
        let layers = [(Scope::User, world.host_file(NAME, ""))]
            .into_iter()
            .chain(folders.iter().map(|folder| (Scope::Project, path::join(folder, ".codex"))))
            .chain([(Scope::Managed, MANAGED_FOLDER.to_owned())]);
        let files = |(scope, layer): (Scope, String)| {
            let config = if scope == Scope::Managed { "requirements.toml" } else { "config.toml" };
            ["hooks.json", config].map(|name| (scope, path::join(&layer, name)))
        };
        Source::all(world, &HOOKS, layers.flat_map(files).collect())
    }

    fn committed(&self) -> &'static [&'static str] {
        &[".codex/hooks.json", ".codex/config.toml"]
    }

    fn turns_off(&self, source: &Source) -> bool {
        source.value(&["features", "hooks"]) == Some(false)
    }

    fn signs(&self) -> &'static [&'static str] {
        &[".codex", "AGENTS.md"]
    }

    fn trust_step(&self, _: bool) -> Option<&'static str> {
        Some(TRUST_STEP)
    }

    fn obstacle(&self, source: &Source, session: &Session) -> Option<Finding> {
        let path = &source.path;
        let mut switches = session
            .sources
            .iter()
            .rev()
            .filter_map(|config| Some((config, config.value::<bool>(&["features", "hooks"])?)));
        if let Some((config, false)) = switches.next() {
            let message = format!(
                "`[features] hooks = false` in {} turns off the hook in {path}",
                config.path
            );
            return Some(Status::Failed.finding("hooks-disabled", message).fix("remove it"));
        }
        let message = match source.scope {
            Scope::Managed => return None,
            Scope::Project if !is_folder_trusted(session) => {
                format!("Codex doesn't trust this folder, so it skips {path}")
            }
            _ if is_reviewed(path, session) => return None,
            _ => format!(
                "the hook in {path} has not been approved, so Codex skips it without a word"
            ),
        };
        Some(Status::Failed.finding("untrusted", message).fix(TRUST_STEP))
    }

    fn remarks(&self, _: &[(Scope, Handler)]) -> Vec<Finding> {
        let message = "Codex skips a hook that changed since it was approved, and every hook under \
                       `--disable hooks`. No hook sees what it types into a running shell";
        vec![Status::Note.finding("unseen", message)]
    }

    fn write_event(&self, cwd: &str, file: &str) -> Value {
        json!({
            "session_id": "demur-doctor",
            "turn_id": "demur-doctor",
            "cwd": cwd,
            "hook_event_name": EVENT,
            "tool_name": "apply_patch",
            "tool_input": { "command": format!("*** Begin Patch\n*** Add File: {file}\n*** End Patch\n") },
        })
    }
}

/// An entry in one of the user's tables whose keys are paths, however the system spells them.
fn users_entry(session: &Session, table: &[&str], key: &str) -> Option<Value> {
    let own = session.sources.iter().filter(|source| source.scope == Scope::User);
    let mut entries = own.filter_map(|it| it.value::<Map<_, _>>(table)).flatten();
    let found = entries.find(|(name, _)| path::below(&path::portable(name), key) == Some(""));
    found.map(|(_, entry)| entry)
}

fn is_folder_trusted(session: &Session) -> bool {
    let root = project_root(session.world, session.folder);
    // A linked working tree is trusted along with the main one.
    let repository = session.world.repository(&root);
    let others = repository.as_ref().map(|it| it.other_roots(session.world)).unwrap_or_default();
    let mut folders = [session.folder, &root].into_iter().chain(others.iter().map(String::as_str));
    let level =
        folders.find_map(|it| users_entry(session, &["projects"], it)?.get("trust_level").cloned());
    level.is_some_and(|level| level == "trusted")
}

/// Each approval is kept under the file, the event, and the handler's place there.
fn is_reviewed(file: &str, session: &Session) -> bool {
    let groups = session.sources.iter().find(|source| source.path == file);
    let groups: Vec<Value> = groups.and_then(|it| it.value(&["hooks", EVENT])).unwrap_or_default();
    groups.iter().enumerate().any(|(group_index, group)| {
        let handlers = group["hooks"].as_array().into_iter().flatten().enumerate();
        let is_ours =
            |handler: &Value| handler["command"].as_str().is_some_and(|it| it.contains("demur"));
        handlers.filter(|(_, handler)| is_ours(handler)).any(|(index, _)| {
            let key = format!("{file}:pre_tool_use:{group_index}:{index}");
            let state = users_entry(session, &["hooks", "state"], &key).unwrap_or_default();
            state["trusted_hash"].is_string() && state["enabled"] != false
        })
    })
}
