//! Listing and counting.

use serde_json::{Value, json};

use super::{assert_log, log, parsed, sandbox};
use crate::sandbox::{DEMUR, Sandbox, feed, stdout};

fn with_calls() -> Sandbox {
    let sandbox = sandbox();
    for command in ["ls", "npm publish", "git push", "git commit -m x"] {
        sandbox.bash(command);
    }
    let mut read = sandbox.event("Read", json!({ "file_path": "/home/dev/project/README.md" }));
    read["session_id"] = "other-session".into();
    sandbox.hook(&read);
    sandbox
}

#[test]
fn filters_pick_records() {
    let sandbox = with_calls();
    let cases: [(&[&str], &str); 11] = [
        (&[], "pass deny ask pass pass"),
        (&["--verdict", "deny,ASK"], "deny ask"),
        (&["--rule", "no-*"], "deny"),
        (&["--rule", "commits"], "pass"),
        (&["--tool", "read"], "pass"),
        (&["--session", "session"], "pass deny ask pass"),
        (&["--since", "1h", "-n", "3"], "ask pass pass"),
        (&["--since", "2999-01-01"], ""),
        (&["--until", "2 days ago"], ""),
        (&["--until", "2999-01-01T00:00Z", "--verdict", "ask"], "ask"),
        (&["--all", "-n", "1", "--tool", "Bash", "--verdict", "deny"], "deny"),
    ];
    for (filter, expected) in cases {
        let found = parsed(&log(&sandbox, &[&["--format", "json"], filter].concat()).1);
        let verdicts: Vec<_> = found.iter().map(|it| it["verdict"].as_str().unwrap()).collect();
        assert_eq!(verdicts.join(" "), expected, "{filter:?}");
    }
    assert_log(&sandbox, &["--since", "01/02/2027"], 2, "2027-01-31");
}

#[test]
fn the_table_is_one_plain_line_a_call() {
    let sandbox = with_calls();
    sandbox.bash("echo '\u{1b}[2J\u{9b}\u{202e}'\nls");
    let (_, table) = log(&sandbox, &[]);
    let words = |row: usize| table.lines().nth(row).unwrap().split_whitespace().skip(3);
    assert!(words(2).eq(["deny", "no-publish", "Bash", "npm", "publish"]), "{table}");
    assert_eq!(table.lines().count(), 7);
    for output in [table, log(&sandbox, &["--format", "json"]).1] {
        assert!(!output.contains(['\u{1b}', '\u{9b}', '\u{202e}']));
    }
    assert_log(&sandbox, &["-n", "2"], 0, "These are the last 2");
}

#[test]
fn each_project_has_its_own_records() {
    let sandbox = with_calls();
    let from = |folder: &str, args: &[&str]| {
        let mut command = sandbox.command(DEMUR);
        command.env_remove("CLAUDE_PROJECT_DIR").current_dir(sandbox.home.join(folder));
        feed(command.args(["log", "--format", "json"]).args(args), b"")
    };
    assert_eq!(stdout(&from("project/src", &[])).lines().count(), 5);
    assert_eq!(stdout(&from("Documents", &["--all"])).lines().count(), 5);
    let elsewhere = from("Documents", &[]);
    assert!(elsewhere.stdout.is_empty());
    assert!(String::from_utf8_lossy(&elsewhere.stderr).contains("No records for this project"));
}

#[test]
fn stats_count_days_rules_and_trials() {
    let sandbox = with_calls();
    let stats: Value =
        serde_json::from_str(&log(&sandbox, &["stats", "--format", "json"]).1).unwrap();
    assert_eq!(stats["verdicts"], json!({ "deny": 1, "ask": 1, "warn": 0, "pass": 3 }));
    assert_eq!(stats["rules"]["pushes"]["ask"], 1);
    assert_eq!(stats["trials"]["commits"]["would"]["warn"], 1);
    assert_eq!(stats["trials"]["commits"]["stricter"], 1);
    assert_eq!(stats["never_fired"], json!(["idle"]));
    for part in ["5 calls: 1 deny, 1 ask, 3 pass", "██", "no-publish", "1 warn", "idle"] {
        assert_log(&sandbox, &["stats"], 0, part);
    }
}
