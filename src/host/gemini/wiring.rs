//! Gemini CLI's settings, and the trust that their hooks need.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use super::{EVENT, Gemini, NAME};
use crate::host::wiring::hooks::{GROUPED, Hooks};
use crate::host::wiring::{Finding, Format, Handler, Scope, Session, Source, Status, Wiring};
use crate::path;
use crate::world::World;

const SETTINGS: Hooks = Hooks {
    event: EVENT,
    allows_comments: true,
    marks: &["UTF-8"],
    timeout_unit: Duration::from_millis(1),
    blank: r#"{"name": "demur", "type": "command"}"#,
    ..GROUPED
};
const MANAGED_FILE: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/GeminiCli/settings.json"
} else if cfg!(windows) {
    "C:/ProgramData/gemini-cli/settings.json"
} else {
    "/etc/gemini-cli/settings.json"
};
const TRUST_STEP: &str = "start `gemini` here, and trust the folder";

impl Wiring for Gemini {
    fn format(&self) -> &'static dyn Format {
        &SETTINGS
    }

    fn user_file(&self, world: &World) -> String {
        world.host_file(NAME, "settings.json")
    }

    fn sources(&self, folder: &str, world: &World) -> Vec<Source> {
        let places = vec![
            (Scope::User, self.user_file(world)),
            (Scope::Project, self.project_file(folder)),
            (Scope::Managed, MANAGED_FILE.to_owned()),
        ];
        Source::all(world, &SETTINGS, places)
    }

    fn committed(&self) -> &'static [&'static str] {
        &[".gemini/settings.json"]
    }

    fn turns_off(&self, source: &Source) -> bool {
        source.value(&["hooksConfig", "enabled"]) == Some(false) || lists_as_disabled(source)
    }

    fn signs(&self) -> &'static [&'static str] {
        &[".gemini", "GEMINI.md"]
    }

    fn trust_step(&self, _: bool) -> Option<&'static str> {
        Some(TRUST_STEP)
    }

    fn obstacle(&self, source: &Source, session: &Session) -> Option<Finding> {
        let path = &source.path;
        let mut switches = session.sources.iter().rev();
        let switch =
            switches.find_map(|it| Some((it, it.value::<bool>(&["hooksConfig", "enabled"])?)));
        let off = switch.filter(|(_, is_on)| !is_on).map(|(settings, _)| settings);
        if let Some(settings) =
            off.or_else(|| session.sources.iter().find(|it| lists_as_disabled(it)))
        {
            let message =
                format!("\"hooksConfig\" in {} turns off the hook in {path}", settings.path);
            return Some(Status::Failed.finding("hooks-disabled", message).fix("remove it"));
        }
        let message =
            format!("Gemini CLI doesn't trust this folder, so it skips the hook in {path}");
        (!is_trusted(session)).then(|| Status::Failed.finding("untrusted", message).fix(TRUST_STEP))
    }

    fn remarks(&self, _: &[(Scope, Handler)]) -> Vec<Finding> {
        vec![
            Status::Note
                .finding("unseen", "`gemini --skip-trust` runs without the project's hooks"),
        ]
    }

    fn write_event(&self, cwd: &str, file: &str) -> Value {
        json!({
            "session_id": "demur-doctor",
            "cwd": cwd,
            "hook_event_name": EVENT,
            "tool_name": "write_file",
            "tool_input": { "file_path": file, "content": "" },
        })
    }
}

fn lists_as_disabled(settings: &Source) -> bool {
    let names: Vec<String> = settings.value(&["hooksConfig", "disabled"]).unwrap_or_default();
    names.iter().any(|name| name.contains("demur"))
}

/// The rule for the nearest folder decides.
fn is_trusted(session: &Session) -> bool {
    let Session { world, folder, .. } = *session;
    let mut own = session.sources.iter().rev().filter(|source| source.scope != Scope::Project);
    let is_asked = own.find_map(|it| it.value(&["security", "folderTrust", "enabled"]));
    if let Some(stated) = world.var("GEMINI_CLI_TRUST_WORKSPACE") {
        return stated == "true";
    } else if is_asked == Some(false) {
        return true;
    }
    let file =
        Source::read(world, &SETTINGS, Scope::User, world.host_file(NAME, "trustedFolders.json"));
    let rules: BTreeMap<String, String> = file.and_then(|file| file.value(&[])).unwrap_or_default();
    let applies = |(named, level): &(&String, &String)| {
        let named = world.resolve(&path::portable(named));
        let top =
            if *level == "TRUST_PARENT" { path::parent(&named).unwrap_or("/") } else { &named };
        path::below(top, &world.resolve(folder)).is_some()
    };
    let nearest = rules.iter().filter(applies).max_by_key(|(named, _)| named.len());
    nearest.is_some_and(|(_, level)| level != "DO_NOT_TRUST")
}
