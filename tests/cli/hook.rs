//! The hook's answers, its faults and its cache.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::{Answer, DEMUR, Sandbox, feed, lacks_link_in};

const POLICY: &str = "version: 1
waivers: false
rules:
  - { id: no, verdict: deny, run: deny-me, class: C4, reason: 'Not {program} on {branch}.', instead: other-thing }
  - { id: maybe, verdict: ask, run: ask-me, reason: Sure? }
  - { id: careful, verdict: warn, run: warn-me, reason: Careful. }
";

fn rule(verdict: &str) -> String {
    format!("version: 1\nrules: [{{ id: r, verdict: {verdict}, run: x }}]\n")
}

fn raw(sandbox: &Sandbox, arguments: &[&str], input: &[u8]) -> Answer {
    Answer::of(&feed(sandbox.command(DEMUR).arg("hook").args(arguments), input))
}

fn x(sandbox: &Sandbox) -> Vec<u8> {
    sandbox.event("Bash", json!({ "command": "x" })).to_string().into_bytes()
}

#[track_caller]
fn assert_fault(answer: &Answer, cause: &str) {
    assert_eq!((answer.verdict(), answer.code), ("deny", Some(2)), "{answer:?}");
    assert!(answer.reason().contains(cause), "{answer:?}");
}

#[test]
fn each_verdict_has_its_exact_answer() {
    let sandbox = Sandbox::with_policy(POLICY);
    let specific = |decision, reason| json!({ "hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason });
    let denial =
        "demur denied \"deny-me now\" [no, C4]: Not deny-me on feature. Instead: other-thing";
    let expected = [
        (
            "ask-me; deny-me now",
            json!({ "hookSpecificOutput": specific("deny", denial), "decision": "block", "reason": denial }),
        ),
        (
            "ask-me",
            json!({ "hookSpecificOutput": specific("ask", "demur asks about \"ask-me\" [maybe]: Sure?") }),
        ),
        (
            "warn-me",
            json!({ "hookSpecificOutput": specific("ask", "demur warns about \"warn-me\" [careful]: Careful.") }),
        ),
        ("ls", Value::Null),
    ];
    for (command, json) in expected {
        let answer = sandbox.bash(command);
        assert_eq!((answer.json, answer.code), (json, Some(0)));
    }
}

#[test]
fn a_denial_names_an_enforced_rule() {
    let rules =
        "[{ id: tried, verdict: deny, run: x, trial: true }, { id: real, verdict: deny, run: x }]";
    let answer = Sandbox::with_policy(&format!("version: 1\nrules: {rules}")).bash("x");
    assert!(answer.reason().contains("[real]"), "{answer:?}");
}

#[test]
fn a_prompt_tells_of_every_rule_once() {
    let answer = Sandbox::with_policy(POLICY).bash("warn-me; ask-me 1; ask-me 2");
    assert_eq!(
        answer.reason(),
        "demur asks about \"ask-me 1\" [maybe]: Sure? | demur warns about \"warn-me\" [careful]: Careful."
    );
}

#[test]
fn a_note_makes_no_decision_and_loosens_no_other_layer() {
    let sandbox = Sandbox::with_policy(&format!("warn: note\n{POLICY}"));
    let note = "demur warns about \"warn-me\" [careful]: Careful.";
    let expected = json!({ "hookSpecificOutput": { "hookEventName": "PreToolUse", "additionalContext": note }, "systemMessage": note });
    let mut event = sandbox.event("Bash", json!({ "command": "warn-me" }));
    assert_eq!(sandbox.hook(&event).json, expected);
    event["permission_mode"] = "dontAsk".into();
    assert_eq!(sandbox.hook(&event).json, expected);
    assert_eq!(sandbox.bash("ask-me; warn-me").verdict(), "ask");
    sandbox.write(".config/demur/policy.yaml", POLICY);
    assert_eq!(sandbox.bash("warn-me").verdict(), "ask");
}

#[test]
fn placeholders_are_filled_once_and_stay_text() {
    let reason = "{tool}|{command}|{path}|{cwd}|{id}|{{path}}|${HOME}";
    let sandbox = Sandbox::with_policy(&format!(
        "version: 1\nwaivers: false\nrules:\n- {{ id: w, verdict: deny, write: '*.lock', reason: '{reason}' }}\n- {{ id: f, verdict: deny, fetch: '*', reason: '{{host}} {{url}}' }}"
    ));
    let expected = "demur denied \"touch ~/{tool}.lock\" [w]: Bash|touch ~/{tool}.lock|~/{tool}.lock|~/project|w|{path}|${HOME}";
    assert_eq!(sandbox.bash("touch ~/{tool}.lock").reason(), expected);
    assert!(
        sandbox
            .bash("ls > src/a.lock")
            .reason()
            .starts_with("demur denied \"write src/a.lock\" [w]: Bash|ls|")
    );
    let write =
        sandbox.hook(&sandbox.event("Write", json!({ "file_path": "/home/dev/project/a.lock" })));
    assert!(write.reason().starts_with("demur denied \"Write a.lock\""));
    let fetch = sandbox.hook(&sandbox.event("WebFetch", json!({ "url": "https://Example.com/a" })));
    assert!(fetch.reason().ends_with("[f]: example.com https://Example.com/a"), "{fetch:?}");
    let hostile = sandbox.bash(&format!("touch $'\\e[2J\\n\\u202e{}.lock'", "a".repeat(5000)));
    assert!(
        hostile.reason().len() < 1000 && !hostile.reason().contains(['\u{1b}', '\n', '\u{202e}']),
        "{hostile:?}"
    );
}

#[test]
fn a_reason_says_what_is_unknown() {
    let sandbox = Sandbox::with_policy(
        "version: 1\nrules: [{ id: r, verdict: deny, run: x prod, read: .env }]",
    );
    for (command, part) in [
        ("x $WHERE", "\"x $WHERE\" [r]: The policy objects to this. (The rule may apply"),
        ("$P a", "\"$P a\" [opaque]: The program's name is computed"),
        ("if", "\"if\" [opaque]: This can't be parsed"),
        ("< .env", "\"read .env\" [r]"),
        ("gen | sh", "\"sh\" [opaque]: It runs code"),
        ("rm -r $D", "\"rm -r $D\" [opaque]: What this deletes"),
        ("sort < settings.txt", "\"read settings.txt (a link to .env)\" [r]"),
    ] {
        let answer = sandbox.bash(command);
        assert!(answer.reason().contains(part) || lacks_link_in(command), "{answer:?}");
    }
}

#[test]
fn an_unreadable_event_is_denied() {
    let sandbox = Sandbox::new();
    assert_fault(&raw(&sandbox, &[], b""), "standard input is empty");
    assert_fault(&raw(&sandbox, &[], b"{\"tool_name\": \"Bash\", "), "not the JSON of a tool call");
    assert_fault(&raw(&sandbox, &[], b"\"hunter2\""), "not the JSON of a tool call");
    assert_fault(&raw(&sandbox, &[], b"[1, 2]"), "no `tool_name`");
    assert_fault(&raw(&sandbox, &[], b"{}"), "no `tool_name`");
    assert_fault(&raw(&sandbox, &["--polciy", "a"], &x(&sandbox)), "its command line is wrong");
}

#[test]
fn an_event_needs_only_its_tool() {
    let sandbox = Sandbox::new();
    let event =
        r#"{"tool_name": "Bash", "tool_input": {"command": "rm -rf .git"}, "session_id": 5}"#;
    let utf16: Vec<u8> =
        format!("\u{feff}{event}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [event.as_bytes(), format!("\u{feff}{event}").as_bytes(), &utf16] {
        let answer = raw(&sandbox, &[], input);
        assert_eq!((answer.verdict(), answer.code), ("deny", Some(0)));
    }
}

#[test]
fn input_that_never_closes_is_denied() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command(DEMUR)
        .arg("hook")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut held_open = child.stdin.take().unwrap();
    held_open.write_all(b"{\"tool_name\":").unwrap();
    assert_fault(&Answer::of(&child.wait_with_output().unwrap()), "5 s deadline");
}

#[test]
fn a_named_policy_stands_in_for_the_others_and_must_exist() {
    let sandbox = Sandbox::with_policy(&rule("deny"));
    sandbox.write(".config/demur/policy.yaml", rule("deny"));
    sandbox.write("project/other.yaml", rule("ask"));
    assert_eq!(raw(&sandbox, &["--policy", "other.yaml"], &x(&sandbox)).verdict(), "ask");
    assert_eq!(raw(&sandbox, &["--policy", "builtin:git"], &x(&sandbox)).verdict(), "pass");
    assert_fault(
        &raw(&sandbox, &["--policy", "gone.yaml"], &x(&sandbox)),
        "gone.yaml: the policy file doesn't exist",
    );
    assert_fault(&raw(&sandbox, &["--policy", "builtin:gti"], &x(&sandbox)), "did you mean `git`?");
}

#[test]
fn a_policys_error_gives_its_place_and_never_quotes_it() {
    let sandbox = Sandbox::with_policy("version: 1\nrules:\n  - id: r\n    hunter2: 1\n");
    let answer = sandbox.bash("ls");
    assert_fault(&answer, ".demur.yaml:4:5: unknown key");
    assert!(!answer.json.to_string().contains("hunter2"));
    assert_fault(&Sandbox::with_policy("version: 2\nnew_key: 1").bash("ls"), "upgrade demur");
}

#[test]
fn the_cache_is_never_stale_and_survives_damage() {
    let sandbox = Sandbox::new();
    let policy = sandbox.write("project/.demur.yaml", rule("deny"));
    let modified = fs::metadata(&policy).unwrap().modified().unwrap();
    assert_eq!([sandbox.bash("x").verdict(), sandbox.bash("x").verdict()], ["deny"; 2]);
    let entry =
        fs::read_dir(sandbox.home.join(".cache/demur")).unwrap().next().unwrap().unwrap().path();
    let denying = fs::read(&entry).unwrap();

    // The same size and time, so only the content tells.
    fs::write(&policy, rule("warn")).unwrap();
    fs::File::options().write(true).open(&policy).unwrap().set_modified(modified).unwrap();
    assert_eq!(sandbox.bash("x").verdict(), "ask");

    let good = fs::read(&entry).unwrap();
    let flipped =
        (0..good.len()).step_by(7).map(|at| [&good[..at], &[!good[at]], &good[at + 1..]].concat());
    for damaged in
        flipped.chain([denying, Vec::new(), good[..good.len() / 2].to_vec(), good.repeat(2)])
    {
        fs::write(&entry, damaged).unwrap();
        assert_eq!(sandbox.bash("x").verdict(), "ask");
        assert_eq!(fs::read(&entry).unwrap(), good);
    }
    fs::remove_dir_all(sandbox.home.join(".cache")).unwrap();
    sandbox.write(".cache", "a file where the folder should be");
    assert_eq!(sandbox.bash("x").verdict(), "ask");
}

#[test]
fn hooks_that_race_to_fill_the_cache_agree() {
    let sandbox = Sandbox::with_policy(&rule("deny"));
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                for _ in 0..10 {
                    let _ = fs::remove_dir_all(sandbox.home.join(".cache/demur"));
                    let answer = sandbox.bash("x");
                    assert_eq!((answer.verdict(), answer.code), ("deny", Some(0)));
                }
            });
        }
    });
}

#[test]
fn the_binary_is_protected() {
    let sandbox = Sandbox::new();
    let binary = crate::sandbox::portable(&std::path::absolute(DEMUR).unwrap());
    assert!(sandbox.bash(&format!("cp /bin/true '{binary}'")).reason().contains("[self/records"));
    assert_eq!(sandbox.bash(&format!("sha256sum {DEMUR}")).verdict(), "pass");
}

#[test]
fn a_project_under_tmp_or_behind_a_link_is_still_the_project() {
    let (sandbox, temporary) = (Sandbox::new(), tempfile::tempdir().unwrap());
    sandbox.link("alias", "project");
    for project in [temporary.path().to_owned(), sandbox.home.join("alias")] {
        let verdict = |command: &str| {
            let event = json!({ "tool_name": "Bash", "tool_input": { "command": command }, "cwd": project });
            let output = feed(
                sandbox.command(DEMUR).arg("hook").env("CLAUDE_PROJECT_DIR", &project),
                event.to_string().as_bytes(),
            );
            Answer::of(&output).verdict().to_owned()
        };
        assert_eq!(
            [verdict("rm -rf build"), verdict("rm -rf .git"), verdict("rm -rf $(realpath .)")],
            ["pass", "deny", "deny"]
        );
    }
}

#[test]
fn a_file_that_is_as_old_as_the_session_is_the_users() {
    let sandbox = Sandbox::clean();
    sandbox.write("project/draft.md", "mine\n");
    let file = sandbox.project.join("draft.md").metadata().unwrap();
    let born = file.created().or(file.modified()).unwrap();
    let prompt = json!({
        "type": "user",
        "timestamp": jiff::Timestamp::try_from(born).unwrap(),
        "message": { "role": "user", "content": "Tidy up" },
    });
    sandbox.write("session.jsonl", format!("{prompt}\n"));
    let mut event = sandbox.event("Bash", json!({ "command": "rm draft.md" }));
    event["transcript_path"] = json!(sandbox.home.join("session.jsonl"));
    assert_eq!(sandbox.hook(&event).verdict(), "ask");
}
