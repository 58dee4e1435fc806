//! The real task runners judge what demur says that they run.
//!
//! A file in `tests/data/tasks/` has a project's files, each after `== NAME`, and then calls. The
//! only program in a task is `note`, which writes down its arguments. After `$`, demur must find
//! exactly the `note` commands that run. After `~`, where a condition is in doubt, it may find more.
//! A runner that isn't installed is skipped, unless `DEMUR_REQUIRE_RUNNERS` is set.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::sandbox::{Sandbox, feed};

const RUNNERS: [&str; 10] =
    ["make", "just", "task", "mise", "poe", "npm", "pnpm", "yarn", "bun", "turbo"];

fn project(files: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    let note = format!("bin/note\n#!/bin/sh\necho \"$*\" >> '{}/notes'\n", sandbox.home.display());
    let named =
        files.strip_prefix("== ").unwrap().split("\n== ").map(|file| format!("project/{file}\n"));
    for file in named.chain([note]) {
        let (name, text) = file.split_once('\n').unwrap();
        fs::set_permissions(sandbox.write(name, text), PermissionsExt::from_mode(0o755)).unwrap();
    }
    sandbox
}

fn really_run(sandbox: &Sandbox, call: &str) -> BTreeSet<String> {
    let notes = sandbox.write("notes", "");
    let path = format!("{}/bin:{}", sandbox.home.display(), std::env::var("PATH").unwrap());
    let mut shell = sandbox.command("sh");
    shell.args(["-c", call]).env("PATH", path).env("MISE_TRUSTED_CONFIG_PATHS", &sandbox.home);
    for switch in
        ["MISE_OFFLINE", "DO_NOT_TRACK", "TURBO_NO_UPDATE_NOTIFIER", "SKIP_YARN_COREPACK_CHECK"]
    {
        shell.env(switch, "1");
    }
    let output = feed(shell.env("npm_config_update_notifier", "false"), b"");
    assert!(output.status.success(), "{call}: {output:?}");
    fs::read_to_string(notes).unwrap().lines().map(str::to_owned).collect()
}

fn foreseen(sandbox: &Sandbox, call: &str) -> BTreeSet<String> {
    let output = sandbox.demur(&["explain", "--format", "json", call]);
    let explained: Value = serde_json::from_slice(&output.stdout).unwrap();
    let actions = explained["actions"].as_array().unwrap().iter();
    let notes = actions.filter_map(|action| action["object"].as_str()?.strip_prefix("note "));
    notes.map(|words| shlex::split(words).unwrap().join(" ")).collect()
}

fn agree(text: &str) {
    let (files, calls) = text.split_at(text.find("\n$ ").unwrap() + 1);
    let (sandbox, mut wrong) = (project(files), Vec::new());
    for (mark, call) in calls.lines().map(|line| line.split_at(2)) {
        let runner = call.split(' ').find(|word| RUNNERS.contains(word)).unwrap();
        if which::which(runner).is_err() && std::env::var_os("DEMUR_REQUIRE_RUNNERS").is_none() {
            eprintln!("skipped, since {runner} isn't installed: {call}");
            continue;
        }
        let (foreseen, run) = (foreseen(&sandbox, call), really_run(&sandbox, call));
        if !(foreseen == run || mark == "~ " && foreseen.is_superset(&run)) {
            wrong.push(format!("{call}\n  ran {run:?}\n  foreseen {foreseen:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn make() {
    agree(include_str!("../data/tasks/make.txt"));
}

#[test]
fn just() {
    agree(include_str!("../data/tasks/just.txt"));
}

#[test]
fn task() {
    agree(include_str!("../data/tasks/task.txt"));
}

#[test]
fn mise() {
    agree(include_str!("../data/tasks/mise.txt"));
}

#[test]
fn poe() {
    agree(include_str!("../data/tasks/poe.txt"));
}

#[test]
fn workspaces() {
    agree(include_str!("../data/tasks/workspace.txt"));
}
