//! `demur waive`, and what the hook makes of a waiver.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::process::Command;
use std::ptr::null_mut;

use serde_json::{Value, json};

use crate::sandbox::{Answer, DEMUR, Sandbox, feed, stdout};

const POLICY: &str = "version: 1
rules:
  - { id: no-publish, verdict: deny, run: npm publish, reason: CI publishes. }
  - { id: no-force, verdict: deny, run: git push --force, reason: Never. }
  - { id: pushes, verdict: ask, run: git push, reason: Pushes are reviewed. }
";

fn sandbox() -> Sandbox {
    Sandbox::with_policy(POLICY)
}

/// Runs a program on a terminal where `reply` is typed. Gives whether it succeeded, and its output.
fn at_terminal(mut command: Command, reply: &str) -> (bool, String) {
    let (mut near, mut far) = (0, 0);
    // SAFETY: `openpty` fills in two new descriptors, which the files then own.
    let (mut keyboard, terminal) = unsafe {
        assert_eq!(libc::openpty(&mut near, &mut far, null_mut(), null_mut(), null_mut()), 0);
        (File::from_raw_fd(near), File::from_raw_fd(far))
    };
    writeln!(keyboard, "{reply}").unwrap();
    let copy = || terminal.try_clone().unwrap();
    let status = command.stdin(copy()).stdout(copy()).stderr(copy()).status().unwrap();
    // Other tests' children may hold the terminal open, so its end is marked.
    (&terminal).write_all(b"\0").unwrap();
    let screen = std::io::BufReader::new(keyboard).bytes().map(Result::unwrap);
    (status.success(), String::from_utf8(screen.take_while(|&byte| byte != 0).collect()).unwrap())
}

fn waive_command(sandbox: &Sandbox, args: &[&str]) -> Command {
    let mut command = sandbox.command(DEMUR);
    command.arg("waive").args(args);
    command
}

#[track_caller]
fn waive(sandbox: &Sandbox, args: &[&str]) -> String {
    let (is_granted, screen) = at_terminal(waive_command(sandbox, args), "y");
    assert!(is_granted, "{screen}");
    screen
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, args: &[&str], cause: &str) {
    let (is_granted, screen) = at_terminal(waive_command(sandbox, args), "y");
    assert!(!is_granted && screen.contains(cause), "{screen}");
}

fn code(answer: &Answer) -> Option<String> {
    Some(answer.reason().split_once("demur waive ")?.1[..8].to_owned())
}

fn lines(sandbox: &Sandbox) -> Vec<Value> {
    let text = stdout(&sandbox.demur(&["log", "--format", "json", "--notes"]));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_waived_rule_is_silent_until_it_is_revoked_and_all_of_it_is_recorded() {
    let sandbox = sandbox();
    waive(&sandbox, &["no-publish", "--for", "2h", "--why", "the release job is down"]);
    for _ in 0..2 {
        assert_eq!(sandbox.bash("npm publish").json, Value::Null);
    }
    assert_eq!(sandbox.bash("npm publish && git push").verdict(), "ask");
    assert!(stdout(&sandbox.demur(&["waive", "--list"])).contains("the release job is down"));
    assert!(sandbox.demur(&["waive", "--revoke", "no-publish"]).status.success());
    assert_eq!(sandbox.bash("npm publish").verdict(), "deny");
    assert!(stdout(&sandbox.demur(&["waive", "--list"])).contains("No waivers"));

    let lines = lines(&sandbox);
    let (granted, revoked) = (&lines[0]["waiver"], &lines[4]["waiver"]);
    assert_eq!([&granted["change"], &revoked["change"]], ["granted", "revoked"]);
    assert_eq!(lines[1]["waived"], json!([{ "rule": "no-publish", "waiver": granted["id"] }]));
    let table = stdout(&sandbox.demur(&["log"]));
    assert!(table.contains("no-publish (waived)") && table.contains("job is down"), "{table}");
    assert!(stdout(&sandbox.demur(&["log", "verify"])).contains("4 records, intact"));
}

#[test]
fn the_rule_behind_a_waived_one_still_holds() {
    let sandbox = sandbox();
    waive(&sandbox, &["no-force", "--why", "x"]);
    assert_eq!(sandbox.bash("git push --force").verdict(), "ask");
}

#[test]
fn a_waiver_ends_and_holds_in_one_project() {
    let sandbox = sandbox();
    sandbox.write("other/.demur.yaml", POLICY);
    waive(&sandbox, &["no-publish", "--why", "x"]);
    let mut event = sandbox.event("Bash", json!({ "command": "npm publish" }));
    event["cwd"] = json!(sandbox.home.join("other"));
    let mut hook = sandbox.command(DEMUR);
    hook.arg("hook").env("CLAUDE_PROJECT_DIR", sandbox.home.join("other"));
    assert_eq!(Answer::of(&feed(&mut hook, event.to_string().as_bytes())).verdict(), "deny");

    waive(&sandbox, &["pushes", "--for", "1ms", "--why", "x"]);
    std::thread::sleep(std::time::Duration::from_millis(2));
    assert_eq!(sandbox.bash("git push").verdict(), "ask");
    assert_refused(&sandbox, &["pushes", "--for", "25h", "--why", "x"], "a day at most");
}

#[test]
fn a_code_lets_its_own_call_through_once() {
    let sandbox = sandbox();
    let code = code(&sandbox.bash("git push --force origin a")).unwrap();
    assert!(waive(&sandbox, &[&code]).contains("git push --force origin a"));
    assert_eq!(sandbox.bash("git push --force origin b").verdict(), "deny");
    let again = json!({ "command": "git push --force origin a", "description": "Try again" });
    let again = sandbox.event("Bash", again);
    assert_eq!(sandbox.hook(&again).json, Value::Null);
    assert_eq!(sandbox.hook(&again).verdict(), "deny");
}

#[test]
fn a_code_holds_for_two_wirings_that_see_one_call() {
    let sandbox = sandbox();
    waive(&sandbox, &[&code(&sandbox.bash("npm publish")).unwrap()]);
    let mut event = sandbox.event("Bash", json!({ "command": "npm publish" }));
    assert_eq!(sandbox.hook(&event).json, Value::Null);
    let other = |event: &Value| {
        let mut hook = sandbox.command(DEMUR);
        hook.args(["hook", "--policy", ".demur.yaml"]);
        Answer::of(&feed(&mut hook, event.to_string().as_bytes()))
    };
    assert_eq!(other(&event).json, Value::Null);
    event["tool_use_id"] = "another".into();
    assert_eq!(other(&event).verdict(), "deny");
}

#[test]
fn a_code_does_not_cover_a_script_that_has_changed() {
    let sandbox = sandbox();
    sandbox.write("project/run.sh", "npm publish");
    waive(&sandbox, &[&code(&sandbox.bash("sh run.sh")).unwrap()]);
    sandbox.write("project/run.sh", "git push --force");
    assert_eq!(sandbox.bash("sh run.sh").verdict(), "deny");
}

#[test]
fn only_a_person_at_a_terminal_grants_one() {
    let sandbox = sandbox();
    let args = ["no-publish", "--why", "x"];
    assert!(!feed(&mut waive_command(&sandbox, &args), b"y\n").status.success());
    assert!(!at_terminal(waive_command(&sandbox, &args), "n").0);
    let mut under_agent = waive_command(&sandbox, &args);
    under_agent.env("GEMINI_CLI", "1");
    assert!(!at_terminal(under_agent, "y").0);
    assert_refused(&sandbox, &["no-publish"], "--why");
    assert_refused(&sandbox, &["no-publsh", "--why", "x"], "The nearest is no-publish");
    assert_refused(&sandbox, &["0123abcd"], "no call was denied");
    assert_eq!(sandbox.bash("npm publish").verdict(), "deny");
}

#[test]
fn some_rules_cannot_be_waived() {
    let sandbox = sandbox();
    assert_refused(&sandbox, &["self/records", "--why", "x"], "protects demur itself");
    assert_eq!(code(&sandbox.bash("npm publish; rm -rf ~/.local/state/demur")), None);

    waive(&sandbox, &["no-publish", "--why", "granted before the policy forbade it"]);
    sandbox.write("project/.demur.yaml", format!("waivers: false\n{POLICY}"));
    assert_refused(&sandbox, &["no-publish", "--why", "x"], "allows no waiver");
    let answer = sandbox.bash("npm publish");
    assert_eq!((answer.verdict(), code(&answer)), ("deny", None));
}

#[test]
fn an_edited_or_borrowed_file_is_no_waiver() {
    let (sandbox, other) = (sandbox(), sandbox());
    waive(&other, &["no-publish", "--why", "x"]);
    waive(&sandbox, &["pushes", "--why", "x"]);
    let folder = |sandbox: &Sandbox| sandbox.home.join(".local/state/demur/waivers");
    for from in [&sandbox, &other] {
        let files = fs::read_dir(folder(from)).unwrap().map(|entry| entry.unwrap().path());
        for file in files.filter(|file| file.extension().unwrap() == "json") {
            let text = fs::read_to_string(&file).unwrap().replace("pushes", "no-publish");
            let text = text.replace(other.home.to_str().unwrap(), sandbox.home.to_str().unwrap());
            fs::write(folder(&sandbox).join(file.file_name().unwrap()), text).unwrap();
        }
    }
    assert_eq!(sandbox.bash("npm publish").verdict(), "deny");
}

#[test]
fn a_call_with_no_objection_does_not_touch_the_waivers() {
    let sandbox = sandbox();
    sandbox.bash("ls");
    assert!(!sandbox.home.join(".local/state/demur/waivers").exists());
}
