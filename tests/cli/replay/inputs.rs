//! The kinds of file that a replay reads.

use serde_json::{Value, json};

use super::{POLICY, SESSION, counts, report, save, text};
use crate::sandbox::{DEMUR, Sandbox, feed};

fn events(sandbox: &Sandbox) -> [Value; 2] {
    ["ls", "npm publish"].map(|command| sandbox.event("Bash", json!({ "command": command })))
}

#[test]
fn events_are_read_however_they_were_saved() {
    let sandbox = Sandbox::with_policy(POLICY);
    let [a, b] = events(&sandbox);
    let wide = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let forms = [
        format!("{a}\n{b}").into_bytes(),
        format!("\u{feff}{a}\r\n\r\n{b}\r\n").into_bytes(),
        format!("{a:#}\n{b:#}\n").into_bytes(),
        format!("\u{feff}{:#}", json!([a, b])).into_bytes(),
        format!("{a}\n{{\"hook_event_name\":\"Stop\"}}\n{b}\n").into_bytes(),
        wide(format!("\u{feff}{a}\r\n{b}\r\n")),
    ];
    for form in forms {
        sandbox.write("project/events.json", &form);
        let piped = feed(sandbox.command(DEMUR).args(["replay", "-", "--format", "json"]), &form);
        for report in
            [report(&sandbox, &["events.json"]), serde_json::from_slice(&piped.stdout).unwrap()]
        {
            let found = [&report["calls"], &report["interruptions"], &report["broken_lines"]];
            assert_eq!(found, [2, 1, 0], "{}", String::from_utf8_lossy(&form));
        }
    }
}

#[test]
fn a_line_can_name_its_project() {
    let sandbox = Sandbox::with_policy(POLICY);
    let line = json!({
        "tool_name": "Bash", "tool_input": { "command": "echo > ../db/a" },
        "cwd": "/srv/app/src", "project_dir": "/srv/app",
    });
    sandbox.write("project/calls.jsonl", format!("{line}\n{{}}\n[1]\nnull\n"));
    let report = report(&sandbox, &["calls.jsonl"]);
    assert_eq!(counts(&report["rules"]), json!({ "schema": 1 }));
    assert_eq!(report["broken_lines"], 3);
}

#[test]
fn records_replay_to_the_verdicts_that_they_hold() {
    let sandbox = Sandbox::with_policy(&POLICY.replace("branch: main", "branch: feature"));
    let commands =
        ["TOKEN='a b' git push", "cat > db/a <<E\nit's\nE\nnpm publish", "git commit", "ls"];
    let verdicts = commands.map(|command| sandbox.bash(command).verdict().to_owned());
    assert_eq!(verdicts, ["ask", "deny", "pass", "pass"]);
    sandbox.bash(&"echo x; ".repeat(3000));
    sandbox.write("project/.git/HEAD", "ref: refs/heads/other\n");
    let report = report(&sandbox, &["../.local/state/demur"]);
    assert_eq!(counts(&report["rules"]), json!({ "pushes": 1, "no-publish": 1 }));
    assert_eq!(counts(&report["trials"]), json!({ "commits": 1 }));
    assert_eq!([&report["calls"], &report["incomplete_calls"], &report["days"]], [4, 1, 1]);
}

#[test]
fn the_report_does_not_depend_on_where_batches_end() {
    let (sandbox, mut random) = (Sandbox::with_policy(POLICY), fastrand::Rng::with_seed(7));
    let plain = save(&sandbox, "project", "session.jsonl", &SESSION.repeat(3));
    let expected = report(&sandbox, &[]);
    let mut pad = |row: &str| {
        let length = random.choice([0, 100_000, 250_000, 1_400_000]).unwrap() * random.usize(..2);
        let padded = row
            .strip_suffix('}')
            .map(|open| format!("{open},\"pad\":\"{}\"}}\n", "x".repeat(length)));
        padded.unwrap_or_else(|| format!("{row}\n"))
    };
    let padded: String = std::fs::read_to_string(&plain).unwrap().lines().map(&mut pad).collect();
    std::fs::write(plain, padded).unwrap();
    assert_eq!(report(&sandbox, &[]), expected);
}

#[test]
fn what_was_at_stake_is_not_taken_from_today() {
    let sandbox = Sandbox::new();
    let commands = ["rm ideas.md", "git reset --hard", "echo x >> ideas.md", "git push -f"];
    assert_eq!(
        commands.map(|it| sandbox.bash(it).verdict().to_owned()),
        ["ask", "ask", "pass", "deny"]
    );
    let report = report(&sandbox, &["../.local/state/demur"]);
    assert_eq!(counts(&report["rules"]), json!({ "git/force-push": 1 }));
    assert_eq!(counts(&report["undecided"]), json!({ "fs/unsaved": 1, "git/reset-hard": 1 }));
    assert!(
        text(&sandbox, &["../.local/state/demur"]).contains("2 calls as if nothing was at stake")
    );
}
