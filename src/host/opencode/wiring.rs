//! The plugin through which OpenCode runs the hook.

use serde_json::{Value, json};

use super::{NAME, OpenCode};
use crate::host::wiring::launch::Launch;
use crate::host::wiring::{
    Finding, Format, Gap, Handler, Plan, Scope, Session, SettingsFile, Source, Status, Unusable,
    Wiring, command, project_root,
};
use crate::world::World;

const PLUGIN: &str = include_str!("plugin.js");
/// How the first line starts, in every version.
const SIGNATURE: &str = "// Written by `demur init";
/// How the one line starts that `init` fills in.
const MESSAGE_LINE: &str = "const FAILED = ";
const FILE: &str = "plugins/demur.js";
/// With one of these set, the project's plugins are skipped, or all.
const SWITCHES: [(&str, &[Scope]); 2] = [
    ("OPENCODE_PURE", &[Scope::Project, Scope::User]),
    ("OPENCODE_DISABLE_PROJECT_CONFIG", &[Scope::Project]),
];

struct Plugin;

impl Plugin {
    fn text(file: &SettingsFile) -> Option<&str> {
        file.text.as_deref().filter(|text| text.starts_with(SIGNATURE))
    }

    /// The message in a plugin.
    fn message(text: &str) -> Option<String> {
        serde_json::from_str(text.lines().find_map(|line| line.strip_prefix(MESSAGE_LINE))?).ok()
    }

    fn with_message(message: &str) -> String {
        PLUGIN.replacen("MESSAGE", &Value::from(message).to_string(), 1)
    }

    /// Whatever its line endings.
    fn is_current(text: &str) -> bool {
        Self::message(text)
            .is_some_and(|message| Self::with_message(&message).lines().eq(text.lines()))
    }
}

impl Format for Plugin {
    fn handlers(&self, file: &SettingsFile) -> Vec<Handler> {
        let handler = |text| Handler {
            launch: Launch {
                command: "demur".to_owned(),
                args: Some(["hook", "--host", NAME].map(str::to_owned).into()),
            },
            timeout: None,
            gaps: (!Self::is_current(text)).then_some(Gap::Edited).into_iter().collect(),
            is_dated: false,
        };
        Self::text(file).map(handler).into_iter().collect()
    }

    fn validate(&self, _: &SettingsFile) -> Result<(), String> {
        Ok(())
    }

    fn wired(&self, file: &SettingsFile, plan: &Plan) -> Result<Option<String>, Unusable> {
        let old = Self::text(file);
        if old.is_none() && file.text.as_ref().is_some_and(|text| !text.trim().is_empty()) {
            return Err(Unusable::Foreign);
        }
        let kept = old.and_then(Self::message).filter(|_| plan.install_hint.is_none());
        let new = Self::with_message(&kept.unwrap_or_else(|| command::message(plan)));
        Ok(Some(new).filter(|new| !old.is_some_and(|old| old.lines().eq(new.lines()))))
    }

    fn unwired(&self, file: &SettingsFile) -> Result<Option<String>, Unusable> {
        Ok(Self::text(file).map(|_| String::new()))
    }
}

impl Wiring for OpenCode {
    fn format(&self) -> &'static dyn Format {
        &Plugin
    }

    fn user_file(&self, world: &World) -> String {
        world.host_file(NAME, FILE)
    }

    fn sources(&self, folder: &str, world: &World) -> Vec<Source> {
        let root = project_root(world, folder);
        Source::all(
            world,
            &Plugin,
            vec![(Scope::User, self.user_file(world)), (Scope::Project, self.project_file(&root))],
        )
    }

    fn committed(&self) -> &'static [&'static str] {
        &[".opencode/plugins/demur.js"]
    }

    fn signs(&self) -> &'static [&'static str] {
        &[".opencode", "opencode.json", "opencode.jsonc"]
    }

    fn obstacle(&self, source: &Source, session: &Session) -> Option<Finding> {
        let is_set = |name| {
            session.world.var(name).is_some_and(|it| it == "1" || it.eq_ignore_ascii_case("true"))
        };
        let (name, _) = SWITCHES
            .iter()
            .find(|(name, scopes)| scopes.contains(&source.scope) && is_set(name))?;
        let message = format!("{name} in the environment turns off {}", source.path);
        Some(Status::Failed.finding("hooks-disabled", message).fix("unset it"))
    }

    fn remarks(&self, _: &[(Scope, Handler)]) -> Vec<Finding> {
        vec![Status::Note.finding("unseen", "`opencode --pure` runs without plugins")]
    }

    fn write_event(&self, cwd: &str, file: &str) -> Value {
        json!({
            "directory": cwd,
            "input": { "tool": "write", "sessionID": "demur-doctor" },
            "output": { "args": { "filePath": file, "content": "" } },
        })
    }
}
