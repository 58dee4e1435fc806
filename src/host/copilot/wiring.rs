//! Copilot CLI's hooks, and those that it borrows from Claude Code's settings.

use serde_json::{Value, json};

use super::{Copilot, NAME};
use crate::host::claude;
use crate::host::wiring::command::Wrapper;
use crate::host::wiring::hooks::{FLAT, Hooks};
use crate::host::wiring::{
    Finding, Format, Handler, Scope, Session, Source, Status, Wiring, project_root,
};
use crate::path;
use crate::world::World;

const HOOKS: Hooks = Hooks {
    allows_comments: true,
    command_keys: &["bash", "command"],
    timeout_keys: &["timeoutSec", "timeout"],
    // Each shell has a key of its own, and any failure under `powershell` blocks the call.
    windows_wrapper: Some(Wrapper::Limited),
    blank: r#"{"type": "command", "powershell": "demur hook --host copilot"}"#,
    ..FLAT
};
const BORROWED: Hooks = Hooks { takes_args: false, marks: &[], ..claude::sources::SETTINGS };
const MANAGED_FOLDER: &str = "/etc/github-copilot/policy.d";
const TRUST_STEP: &str = "start `copilot` here, and trust the folder for future sessions";

impl Wiring for Copilot {
    fn format(&self) -> &'static dyn Format {
        &HOOKS
    }

    fn user_file(&self, world: &World) -> String {
        world.host_file(NAME, "hooks/demur.json")
    }

    /// Any file in the folder of hooks may hold demur's.
    fn files(&self, is_user: bool, root: &str, world: &World) -> Vec<String> {
        let ours = if is_user { self.user_file(world) } else { self.project_file(root) };
        let folder = path::parent(&ours).unwrap_or(root);
        let all =
            Source::all(world, &HOOKS, Source::places_in(world, Scope::Project, folder, ".json"));
        let wired = all.into_iter().filter(|source| !source.handlers().is_empty());
        let mut files: Vec<_> = wired.map(|source| source.path).collect();
        files.extend((!files.contains(&ours)).then_some(ours));
        files
    }

    fn sources(&self, folder: &str, world: &World) -> Vec<Source> {
        let root = project_root(world, folder);
        let each_in = |scope, folder: &str| Source::places_in(world, scope, folder, ".json");
        let own = [
            vec![(Scope::User, world.host_file(NAME, "settings.json"))],
            each_in(Scope::User, &world.host_file(NAME, "hooks")),
            vec![(Scope::Project, path::join(&root, ".github/copilot/settings.json"))],
            vec![(Scope::Local, path::join(&root, ".github/copilot/settings.local.json"))],
            each_in(Scope::Project, &path::join(&root, ".github/hooks")),
            each_in(Scope::Managed, MANAGED_FOLDER),
        ];
        let borrowed =
            claude::Claude.files(false, &root, world).into_iter().map(|it| (Scope::Borrowed, it));
        let mut sources = Source::all(world, &HOOKS, own.concat());
        sources.extend(Source::all(world, &BORROWED, borrowed.collect()));
        sources
    }

    fn committed(&self) -> &'static [&'static str] {
        &[".github/hooks/demur.json", ".github/copilot/settings.json", ".claude/settings.json"]
    }

    fn turns_off(&self, source: &Source) -> bool {
        source.value(&["disableAllHooks"]) == Some(true)
    }

    fn signs(&self) -> &'static [&'static str] {
        &[
            ".github/copilot-instructions.md",
            ".github/copilot",
            ".github/hooks",
            ".github/instructions",
        ]
    }

    fn trust_step(&self, is_user: bool) -> Option<&'static str> {
        (!is_user).then_some(TRUST_STEP)
    }

    fn obstacle(&self, source: &Source, session: &Session) -> Option<Finding> {
        let path = &source.path;
        let turns_off = |other: &&Source| {
            // In a file of hooks, it is about that file alone.
            let is_settings = path::file_name(&other.path).starts_with("settings");
            other.value(&["disableAllHooks"]) == Some(true)
                && (other.path == *path || (is_settings && source.scope != Scope::Managed))
        };
        if let Some(switch) = session.sources.iter().find(turns_off) {
            let message =
                format!("\"disableAllHooks\" in {} turns off the hook in {path}", switch.path);
            return Some(Status::Failed.finding("hooks-disabled", message).fix("remove it"));
        }
        let is_loaded = matches!(source.scope, Scope::User | Scope::Managed) || is_trusted(session);
        let message =
            format!("Copilot CLI doesn't trust this folder, so it skips {path} without a word");
        (!is_loaded).then(|| Status::Failed.finding("untrusted", message).fix(TRUST_STEP))
    }

    fn remarks(&self, guards: &[(Scope, Handler)]) -> Vec<Finding> {
        let is_borrowed =
            !guards.is_empty() && guards.iter().all(|(scope, _)| *scope == Scope::Borrowed);
        let message = "the hook is Claude Code's, so a call goes through if demur can't keep its own deadline";
        let finding =
            Status::Note.finding("borrowed", message).fix("run `demur init --host copilot`");
        is_borrowed.then_some(finding).into_iter().collect()
    }

    fn write_event(&self, cwd: &str, file: &str) -> Value {
        json!({
            "sessionId": "demur-doctor",
            "cwd": cwd,
            "toolName": "create",
            "toolArgs": { "path": file, "file_text": "" },
        })
    }
}

fn is_trusted(session: &Session) -> bool {
    let Session { world, folder, .. } = *session;
    let config = Source::read(world, &HOOKS, Scope::User, world.host_file(NAME, "config.json"));
    let trusted: Vec<String> =
        config.and_then(|it| it.value(&["trustedFolders"])).unwrap_or_default();
    trusted.iter().any(|top| {
        path::below(&world.resolve(&path::portable(top)), &world.resolve(folder)).is_some()
    })
}
