//! `demur replay`.

mod against;
mod hosts;
mod inputs;

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, portable, stdout};

const POLICY: &str = "version: 1
rules:
  - { id: no-publish, verdict: deny, run: npm publish }
  - { id: pushes, verdict: ask, run: git push }
  - { id: schema, verdict: ask, write: ./db }
  - { id: reviewers, verdict: deny, run: make, when: { agent: reviewer } }
  - { id: planning, verdict: warn, tool: Agent, when: { mode: plan } }
  - { id: commits, verdict: warn, run: git commit, when: { branch: main }, trial: true }
";

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/replay");
const SESSION: &str = include_str!("../data/replay/-home-dev-project/session.jsonl");
const SUBAGENT: &str =
    include_str!("../data/replay/-home-dev-project/session/subagents/agent-1.jsonl");

/// Saves a transcript where Claude Code would, for a session started in `folder` under home.
fn save(sandbox: &Sandbox, folder: &str, name: &str, rows: &str) -> PathBuf {
    let launched = portable(&sandbox.home.join(folder));
    let slug = launched.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    sandbox.write(
        &format!(".claude/projects/{slug}/{name}"),
        rows.replace("/home/dev/project", &launched),
    )
}

fn with_history() -> Sandbox {
    let sandbox = Sandbox::with_policy(POLICY);
    save(&sandbox, "project", "session.jsonl", SESSION);
    save(&sandbox, "project", "session/subagents/agent-1.jsonl", SUBAGENT);
    sandbox
}

fn text(sandbox: &Sandbox, args: &[&str]) -> String {
    stdout(&sandbox.demur(&[&["replay"], args].concat()))
}

#[track_caller]
fn report(sandbox: &Sandbox, args: &[&str]) -> Value {
    let output = sandbox.demur(&[&["replay", "--format", "json"], args].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, args: &[&str], cause: &str) {
    let output = sandbox.demur(&[&["replay"], args].concat());
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && message.contains(cause), "{message}");
}

/// How many calls each rule in a list has.
fn counts(rules: &Value) -> Value {
    let count = |row: &Value| (row["id"].as_str().unwrap().to_owned(), row["calls"].clone());
    rules.as_array().unwrap().iter().map(count).collect()
}

fn each_rule_once() -> Value {
    json!({ "no-publish": 1, "pushes": 1, "schema": 1, "reviewers": 1, "planning": 1 })
}

#[test]
fn this_projects_transcripts_are_replayed_as_the_hook_saw_them() {
    let sandbox = with_history();
    let report = report(&sandbox, &[]);
    assert_eq!(counts(&report["rules"]), each_rule_once());
    assert_eq!(counts(&report["trials"]), json!({ "commits": 1 }));
    let expected = json!({
        "calls": 7, "days": 2, "interruptions": 5, "prompts": 3, "prompts_per_day": 1.5,
        "broken_lines": 1, "incomplete_calls": 1,
    });
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&report[key], value, "{key}"));

    let text = text(&sandbox, &[]);
    for part in
        ["71.43 interruptions per 100 calls", "API_TOKEN=[redacted] git push", "session.jsonl:13"]
    {
        assert!(text.contains(part), "{text}");
    }
    assert!(!text.contains("PLANTED") && !text.contains("PRIVATE"));
    assert!(!sandbox.home.join(".local").exists() && !sandbox.home.join(".cache").exists());
}

#[test]
fn subfolders_count_and_the_project_next_door_does_not() {
    let sandbox = Sandbox::with_policy(POLICY);
    save(&sandbox, "project/src", "inside.jsonl", SESSION);
    save(&sandbox, "project-src", "beside.jsonl", SESSION);
    assert_eq!(report(&sandbox, &[])["files"], 1);
}

#[test]
fn another_projects_calls_are_judged_from_their_own_root() {
    let sandbox = Sandbox::with_policy(POLICY);
    assert_eq!(counts(&report(&sandbox, &[SAMPLES])["rules"]), each_rule_once());
}

#[test]
fn a_policy_in_a_subfolder_applies_there() {
    let sandbox = with_history();
    sandbox.write("project/.demur.yaml", "version: 1\nrules: []");
    sandbox.write(
        "project/src/.demur.yaml",
        "version: 1\nrules: [{ id: all, verdict: deny, tool: '*' }]",
    );
    assert_eq!(counts(&report(&sandbox, &[])["rules"]), json!({ "all": 1 }));
}

#[test]
fn a_long_command_is_sampled_by_its_offending_part() {
    let sandbox = Sandbox::with_policy(POLICY);
    let event = sandbox.event("Bash", json!({ "command": "ls; ".repeat(50) + "npm publish" }));
    sandbox.write("project/event.json", event.to_string());
    assert_eq!(report(&sandbox, &["event.json"])["rules"][0]["samples"], json!(["… npm publish"]));
}

#[test]
fn a_sample_hides_a_secret_that_only_its_use_gives_away() {
    let sandbox = Sandbox::with_policy(POLICY);
    let event = |end| {
        let command = format!("X=kq7vTz2x; mysql -p$X; {end}");
        sandbox.event("Bash", json!({ "command": command })).to_string() + "\n"
    };
    let events = ["git push", "git switch main && git commit", "git reset --hard"].map(event);
    sandbox.write("project/events.jsonl", events.concat());
    for args in [&[][..], &["--against", "builtin:default"], &["--policy", "builtin:default"]] {
        let report = report(&sandbox, &[&["events.jsonl"], args].concat()).to_string();
        assert!(report.contains("X=[redacted]") && !report.contains("kq7vTz2x"), "{report}");
    }
}

#[test]
fn a_note_is_no_interruption() {
    let sandbox = with_history();
    sandbox
        .write("other.yaml", "version: 1\nwarn: note\nrules: [{ id: a, verdict: warn, run: ls }]");
    let report = report(&sandbox, &["--policy", "../other.yaml"]);
    assert_eq!([&report["verdicts"]["note"], &report["interruptions"]], [1, 0]);
}

#[test]
fn mistakes_are_named() {
    let sandbox = Sandbox::with_policy(POLICY);
    assert_refused(&sandbox, &["missing.jsonl"], "cannot read missing.jsonl");
    assert_refused(&sandbox, &["--against", "nothing"], "neither a policy file nor a commit");
    assert!(String::from_utf8_lossy(&sandbox.demur(&["replay"]).stderr).contains("No transcripts"));
    sandbox.write("project/.demur.yaml", "version: 1\nrules: [{ id: a, verdict: allow, run: ls }]");
    assert_refused(&sandbox, &[], ".demur.yaml:2");
}
