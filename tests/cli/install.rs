//! `init`, `uninstall` and `doctor`.

mod doctor;
mod from_settings;
mod hosts;
mod init;
#[cfg(unix)]
mod shells;

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::sandbox::{DEMUR, Sandbox, has_links};

const INSTALLED: &str = if cfg!(windows) { "bin/demur.exe" } else { "bin/demur" };
const SETTINGS: &str = "project/.claude/settings.json";
const USER_SETTINGS: &str = ".claude/settings.json";
const POLICY: &str = "project/.demur.yaml";

/// What `init` writes, which is also the plugin's.
fn wiring() -> Value {
    serde_json::from_str(include_str!("../../hooks/hooks.json")).unwrap()
}

/// The entry that 0.1.1 wrote.
fn guard() -> Value {
    let handler = json!({
        "type": "command", "command": "demur", "args": ["hook"], "timeout": 10, "onFailure": "block"
    });
    json!({ "matcher": "*", "hooks": [handler] })
}

fn settings_with(groups: &[Value]) -> Value {
    json!({ "hooks": { "PreToolUse": groups } })
}

/// A sandbox whose `PATH` is one folder, with demur in it.
fn machine() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.home.join("bin")).unwrap();
    install(&sandbox, INSTALLED);
    sandbox
}

fn install(sandbox: &Sandbox, name: &str) {
    if has_links() {
        sandbox.link(name, DEMUR);
    } else {
        fs::copy(DEMUR, sandbox.home.join(name)).unwrap();
    }
}

fn command(sandbox: &Sandbox, args: &[&str]) -> Command {
    let mut command = sandbox.command(DEMUR);
    command.args(args).env("PATH", sandbox.home.join("bin")).env_remove("CLAUDE_PROJECT_DIR");
    command
}

/// Everything that demur printed, once it has exited with `status`.
#[track_caller]
fn run(sandbox: &Sandbox, args: &[&str], status: i32) -> String {
    printed(&command(sandbox, args).output().unwrap(), status)
}

#[track_caller]
fn printed(output: &Output, status: i32) -> String {
    let text = String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    text
}

fn read(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.home.join(name)).unwrap()
}

fn read_json(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_slice(&read(sandbox, name)).unwrap()
}

fn exists(sandbox: &Sandbox, name: &str) -> bool {
    sandbox.home.join(name).symlink_metadata().is_ok()
}

fn set_mode(sandbox: &Sandbox, name: &str, mode: u32) {
    crate::sandbox::set_mode(&sandbox.home.join(name), mode);
}
