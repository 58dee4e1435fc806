//! Cursor's hooks. `failClosed` would count silence as a failure, so a wrapper does its job.

use serde_json::{Value, json};

use super::{Cursor, EVENT, NAME};
use crate::host::wiring::hooks::{FLAT, Hooks};
use crate::host::wiring::{Finding, Format, Handler, Scope, Source, Status, Wiring, project_root};
use crate::world::World;

const HOOKS: Hooks = Hooks { blank: "{}", ..FLAT };
const MANAGED_FILE: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/Cursor/hooks.json"
} else if cfg!(windows) {
    "C:/ProgramData/Cursor/hooks.json"
} else {
    "/etc/cursor/hooks.json"
};

impl Wiring for Cursor {
    fn format(&self) -> &'static dyn Format {
        &HOOKS
    }

    fn user_file(&self, world: &World) -> String {
        world.host_file(NAME, "hooks.json")
    }

    fn sources(&self, folder: &str, world: &World) -> Vec<Source> {
        let root = project_root(world, folder);
        let places = vec![
            (Scope::User, self.user_file(world)),
            (Scope::Project, self.project_file(&root)),
            (Scope::Managed, MANAGED_FILE.to_owned()),
        ];
        Source::all(world, &HOOKS, places)
    }

    fn committed(&self) -> &'static [&'static str] {
        &[".cursor/hooks.json"]
    }

    fn signs(&self) -> &'static [&'static str] {
        &[".cursor", ".cursorrules"]
    }

    fn trust_step(&self, is_user: bool) -> Option<&'static str> {
        (!is_user).then_some("open the project in Cursor, and trust the workspace")
    }

    fn remarks(&self, _: &[(Scope, Handler)]) -> Vec<Finding> {
        let message =
            "demur has never been run under Cursor, and can't see whether it trusts this workspace";
        let fix = "have its agent try a call that the policy denies, and one that it doesn't";
        vec![Status::Warning.finding("untested", message).fix(fix)]
    }

    fn write_event(&self, cwd: &str, file: &str) -> Value {
        json!({
            "conversation_id": "demur-doctor",
            "hook_event_name": EVENT,
            "workspace_roots": [cwd],
            "tool_name": "Write",
            "tool_input": { "file_path": file, "content": "" },
        })
    }
}
