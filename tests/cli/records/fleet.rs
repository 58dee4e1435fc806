//! Who made a record, whether its call ran, and many people's records together.

use std::fs;

use serde_json::{Value, json};

use super::{assert_log, chained, file, hash_of, log, parsed, records, sandbox, text};
use crate::sandbox::{DEMUR, Sandbox, feed};

fn send(sandbox: &Sandbox, name: &str, id: &str, command: &str) {
    let mut event = sandbox.event("Bash", json!({ "command": command }));
    (event["hook_event_name"], event["tool_use_id"]) = (name.into(), id.into());
    let output =
        feed(sandbox.command(DEMUR).arg("hook").env("USER", "ann"), event.to_string().as_bytes());
    assert!(name == "PreToolUse" || (output.status.success() && output.stdout.is_empty()));
}

/// An approved prompt, a refused one and a pass.
fn with_outcomes() -> Sandbox {
    let sandbox = sandbox();
    send(&sandbox, "PreToolUse", "approved", "git push a");
    send(&sandbox, "PreToolUse", "refused", "git push b");
    send(&sandbox, "PreToolUse", "passed", "ls");
    for id in ["passed", "approved", "approved"] {
        send(&sandbox, "PostToolUse", id, "");
    }
    sandbox
}

fn sheet(sandbox: &Sandbox, args: &[&str], column: &str) -> Vec<String> {
    let (_, text) = log(sandbox, &[&["--format", "csv"], args].concat());
    let mut sheet = csv::Reader::from_reader(text.as_bytes());
    let at = sheet.headers().unwrap().iter().position(|name| name == column).unwrap();
    sheet.records().map(|row| row.unwrap()[at].to_owned()).collect()
}

#[test]
fn a_record_names_its_user_machine_release_and_host() {
    let record = &records(&with_outcomes())[0];
    assert_eq!([&record["user"], &record["host"]], ["ann", "claude"]);
    assert_eq!(record["demur"], env!("CARGO_PKG_VERSION"));
    assert!(!record["machine"].as_str().unwrap().is_empty());
}

#[test]
fn a_repository_has_one_name_however_it_was_cloned() {
    let sandbox = sandbox();
    let remotes = [
        "git@example.com:acme/app.git",
        "https://me:hunter2@Example.com/acme/app/",
        "ssh://git@example.com:2222/acme/app.git",
    ];
    for (session, remote) in remotes.iter().enumerate() {
        sandbox.git(&["config", "remote.origin.url", remote]);
        // The second call takes the name from the first one's record, whatever its input holds.
        for _ in 0..2 {
            let mut event = sandbox.event("mcp__a__b", json!({ "a": 1, "repository": "other" }));
            event["session_id"] = session.to_string().into();
            sandbox.hook(&event);
        }
    }
    assert_eq!(sheet(&sandbox, &[], "repository"), ["example.com/acme/app"; 6]);
    sandbox.git(&["config", "remote.origin.url", "git@example.com:acme/moved"]);
    sandbox.bash("ls");
    assert_eq!(records(&sandbox)[6]["repository"], "example.com/acme/moved");
}

#[test]
fn an_approved_prompt_and_a_refused_one_differ() {
    let sandbox = with_outcomes();
    let lines = records(&sandbox);
    assert_eq!(lines.len(), 4);
    assert_eq!(json!([lines[3]["ran"], lines[3]["tool_use_id"]]), json!([true, "approved"]));
    assert_eq!(lines[3]["hash"], hash_of(&lines[3]));
    assert_log(&sandbox, &["verify"], 0, "3 records, intact");
    for args in [&[][..], &["-n", "9"]] {
        assert_eq!(sheet(&sandbox, args, "ran"), ["true", "false", ""]);
    }
    assert_eq!(log(&sandbox, &["--verdict", "ask"]).1.matches("ask, ran").count(), 1);
    assert_eq!(parsed(&log(&sandbox, &["--format", "json"]).1).len(), 3);
    assert_eq!(parsed(&log(&sandbox, &["--format", "json", "--notes"]).1), lines);
    let replayed = sandbox.demur(&["replay", "--format", "json", file(&sandbox).to_str().unwrap()]);
    assert_eq!(String::from_utf8_lossy(&replayed.stderr), "");
}

#[test]
fn a_folder_of_many_peoples_files() {
    let sandbox = with_outcomes();
    sandbox.write("fleet/ann/app.jsonl", text(&sandbox));
    let of_bo = records(&sandbox).into_iter().take(2).map(|mut record| {
        (record["user"], record["demur"]) = ("bo".into(), "0.0.1".into());
        record
    });
    sandbox.write("fleet/bo/laptop/app.jsonl", chained(of_bo));
    sandbox.write("fleet/README.md", "Not records.");
    assert_log(&sandbox, &["verify", "../fleet"], 0, "2 records, intact");
    assert_log(&sandbox, &["../fleet"], 0, "USER");
    assert_eq!(sheet(&sandbox, &["../fleet", "--user", "B*"], "user"), ["bo", "bo"]);
    let stats: Value =
        serde_json::from_str(&log(&sandbox, &["stats", "../fleet", "--format", "json"]).1).unwrap();
    assert_eq!([&stats["users"]["ann"]["ask"], &stats["versions"]["0.0.1"]["ask"]], [2, 2]);
    assert_eq!(stats["policies"].as_object().unwrap().len(), 1);
    assert_eq!(stats["ran"], json!({ "pushes": 1 }));
    assert_log(&sandbox, &["../Documents"], 2, "holds no .jsonl files");
}

#[test]
fn stats_leave_out_idle_built_in_rules() {
    let sandbox = Sandbox::new();
    sandbox.bash("ls");
    assert!(!log(&sandbox, &["stats"]).1.contains("NEVER FIRED"));
}

#[test]
fn a_spreadsheet_takes_no_cell_for_a_formula() {
    let sandbox = sandbox();
    let calls = ["=1+1", " @SUM(1)", "+a", "-a", "\t=a", "ls;=a", "echo \"a,b\"\nls \u{1b}[2J"];
    calls.iter().for_each(|call| _ = sandbox.bash(call));
    let expected = ["'=1+1", "' @SUM(1)", "'+a", "'-a", "' =a", "ls;'=a", "echo \"a,b\" ⏎ ls  [2J"];
    assert_eq!(sheet(&sandbox, &[], "call"), expected);
}

#[test]
fn new_records_continue_the_chain_of_an_earlier_release() {
    let sandbox = sandbox();
    sandbox.bash("ls");
    fs::write(file(&sandbox), include_str!("../../data/records/version-1.jsonl")).unwrap();
    send(&sandbox, "PreToolUse", "approved", "git push");
    send(&sandbox, "PostToolUse", "approved", "");
    assert_log(&sandbox, &["verify"], 0, "9 records, intact");
    assert_eq!(sheet(&sandbox, &[], "user").concat(), "ann");
    assert_log(&sandbox, &["stats"], 0, "unknown");
}
