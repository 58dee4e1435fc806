//! `doctor` finds each way in which a guard can be absent.

use super::*;

const LOCAL: &str = "project/.claude/settings.local.json";

fn wired() -> Sandbox {
    let sandbox = machine();
    run(&sandbox, &["init"], 0);
    sandbox
}

#[cfg(unix)]
pub fn script(sandbox: &Sandbox, name: &str, body: &str) {
    // `bin/demur` starts as a link to the real binary, which must not be written through.
    let _ = fs::remove_file(sandbox.home.join(name));
    sandbox.write(name, format!("#!/bin/sh\n{body}\n"));
    set_mode(sandbox, name, 0o755);
}

/// The codes of the failed findings, which must agree with the exit status.
#[track_caller]
pub fn failures_of(doctor: &mut Command) -> Vec<String> {
    let output = doctor.args(["--format", "json"]).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let findings = report["findings"].as_array().unwrap().iter();
    let failed = findings.filter(|finding| finding["status"] == "failed");
    let codes: Vec<_> = failed.map(|finding| finding["code"].as_str().unwrap().into()).collect();
    printed(&output, i32::from(!codes.is_empty()));
    codes
}

#[track_caller]
fn failures(sandbox: &Sandbox) -> String {
    failures_of(&mut command(sandbox, &["doctor"])).join(" ")
}

fn with_handler(sandbox: &Sandbox, change: impl FnOnce(&mut Value)) {
    let mut group = guard();
    change(&mut group["hooks"][0]);
    sandbox.write(SETTINGS, settings_with(&[group]).to_string());
}

#[test]
fn it_passes_under_any_policy_and_leaves_no_record() {
    assert_eq!(failures(&machine()), "not-wired");
    let sandbox = wired();
    let report = run(&sandbox, &["doctor"], 0);
    assert!(report.contains("denied a test call") && report.contains(".demur.yaml"), "{report}");
    sandbox
        .write(POLICY, "version: 1\nrules: [{ id: all, verdict: pass, tool: '*', write: '**' }]");
    assert_eq!(failures(&sandbox), "");
    assert!(!exists(&sandbox, ".local"));
}

#[test]
fn a_missing_or_wrong_binary_fails() {
    let sandbox = wired();
    fs::remove_file(sandbox.home.join(INSTALLED)).unwrap();
    assert_eq!(failures(&sandbox), "binary-missing");
    #[cfg(unix)]
    for body in ["exit 0", "echo oops >&2; exit 2", "echo '{}'", "while :; do :; done"] {
        script(&sandbox, "bin/demur", body);
        with_handler(&sandbox, |handler| handler["timeout"] = json!(0.2));
        assert_eq!(failures(&sandbox), "hook-broken", "{body}");
    }
}

#[test]
fn the_hook_is_started_as_claude_code_starts_it() {
    let sandbox = wired();
    install(&sandbox, &INSTALLED.replace("bin", "project"));
    for (program, expected) in
        [("${CLAUDE_PROJECT_DIR}/demur", ""), ("~/bin/demur", "binary-missing")]
    {
        with_handler(&sandbox, |handler| handler["command"] = json!(program));
        assert_eq!(failures(&sandbox), expected);
    }
    #[cfg(unix)]
    for (line, expected) in
        [("~/bin/demur hook || exit 2", ""), ("/gone/demur hook", "binary-missing gap")]
    {
        with_handler(&sandbox, |handler| *handler = json!({ "type": "command", "command": line }));
        assert_eq!(failures(&sandbox), expected);
    }
    with_handler(&sandbox, |_| {});
    sandbox.write(LOCAL, r#"{"env": {"PATH": "/nowhere"}}"#);
    assert_eq!(failures(&sandbox), "binary-missing");
}

#[test]
fn a_gap_fails_until_init_mends_it() {
    let sandbox = wired();
    let gaps =
        [("if", json!("Bash(git *)")), ("async", json!(true)), ("onFailure", json!("continue"))];
    for (key, value) in gaps {
        with_handler(&sandbox, |handler| handler[key] = value);
        assert_eq!(failures(&sandbox), "gap");
        run(&sandbox, &["init"], 0);
        assert_eq!(failures(&sandbox), "");
    }
    for (matcher, expected) in [("", ""), (".*", ""), ("Bash|Write", "gap")] {
        let group = json!({ "matcher": matcher, "hooks": guard()["hooks"] });
        sandbox.write(SETTINGS, settings_with(&[group]).to_string());
        assert_eq!(failures(&sandbox), expected);
    }
    run(&sandbox, &["init", "--user"], 0);
    assert!(run(&sandbox, &["doctor"], 0).contains("Bash|Write"));
}

#[test]
fn a_file_that_claude_code_drops_fails() {
    let sandbox = wired();
    for line in include_str!("../../data/install/validity.txt").lines() {
        let Some((label @ ("loads" | "void"), text)) = line.split_once(' ') else { continue };
        sandbox.write(SETTINGS, text.replace("GUARD", &guard().to_string()));
        assert_eq!(failures(&sandbox).is_empty(), label == "loads", "{line}");
    }
}

#[test]
fn disable_all_hooks_fails_unless_a_local_file_lifts_it() {
    let sandbox = wired();
    sandbox.write(USER_SETTINGS, r#"{"disableAllHooks": true}"#);
    assert_eq!(failures(&sandbox), "hooks-disabled");
    sandbox.write(LOCAL, r#"{"disableAllHooks": false}"#);
    assert_eq!(failures(&sandbox), "");
}

#[test]
fn a_mode_without_hooks_fails() {
    let sandbox = wired();
    let mut doctor = command(&sandbox, &["doctor"]);
    assert_eq!(failures_of(doctor.env("CLAUDE_CODE_SIMPLE", "1")), ["hooks-disabled"]);
    for (value, expected) in [("1", "hooks-disabled"), ("0", "")] {
        sandbox
            .write(USER_SETTINGS, json!({ "env": { "CLAUDE_CODE_SAFE_MODE": value } }).to_string());
        assert_eq!(failures(&sandbox), expected);
    }
}

#[test]
fn a_skill_can_hold_the_hook() {
    let sandbox = machine();
    sandbox.write(".claude/skills/guard/hooks/hooks.json", wiring().to_string());
    assert_eq!(failures(&sandbox), "");
}

#[cfg(unix)]
#[test]
fn an_old_client_fails() {
    let sandbox = wired();
    for (version, expected) in [("2.1.294", "client-too-old"), ("2.1.295", ""), ("2.10.0", "")] {
        script(&sandbox, "bin/claude", &format!("echo '{version} (Claude Code)'"));
        assert_eq!(failures(&sandbox), expected);
    }
}

#[test]
fn a_broken_policy_is_not_taken_for_a_denial() {
    let sandbox = wired();
    sandbox.write(POLICY, "version: 1\nrules:\n  - id: a\n    verdict: allow\n    run: ls\n");
    assert_eq!(failures(&sandbox), "hook-fault policy-broken");
    assert!(run(&sandbox, &["doctor"], 1).contains(".demur.yaml:4"));
}

#[test]
fn a_policy_that_is_never_read_fails() {
    let names = [
        "project/demur.yaml",
        "project/.demur.json",
        "project/.Demur.yaml.txt",
        "project/.demurr.yaml",
        "project/.claude/.demur.yaml",
        ".config/demur/config.yaml",
    ];
    for name in names {
        let sandbox = machine();
        run(&sandbox, &["init", "--user"], 0);
        sandbox.write(name, "version: 1\n");
        assert_eq!(failures(&sandbox), "policy-ignored", "{name}");
    }
    let sandbox = wired();
    sandbox.write("project/demur.yaml", "version: 1\n");
    sandbox.write(POLICY, "version: 1\nrules: [include: demur.yaml]\n");
    assert_eq!(failures(&sandbox), "");
    sandbox.write("other.yaml", "version: 1\n");
    with_handler(&sandbox, |handler| {
        handler["args"] = json!(["hook", "--policy", "../other.yaml"])
    });
    assert!(failures(&sandbox).contains("policy-ignored"));
}

#[test]
fn unwritable_records_fail() {
    let sandbox = wired();
    sandbox.write(".local/state", "a file, where a folder belongs");
    assert_eq!(failures(&sandbox), "records-unwritable");
}

#[test]
fn a_subfolder_is_unguarded_until_the_user_settings_are_wired() {
    let sandbox = wired();
    assert!(run(&sandbox, &["doctor"], 0).contains("demur init --user"));
    let from_subfolder =
        || failures_of(command(&sandbox, &["doctor"]).current_dir(sandbox.project.join("src")));
    assert_eq!(from_subfolder(), ["subfolder"]);
    run(&sandbox, &["init", "--user"], 0);
    assert!(from_subfolder().is_empty());
    assert!(!run(&sandbox, &["doctor"], 0).contains("subfolder"));
}
