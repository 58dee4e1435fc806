//! `hook`, `explain` and `check` give every case one verdict.
//!
//! Starting two processes a case is slow, so `explain` gets every eighth unless `CASES` is set.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::json;
use crate::cases::{Case, Scene, scenes};
use crate::sandbox::{DEMUR, Sandbox, feed};

const IMAGINED_HOME: &str = "/home/demur-example";

fn is_call(case: &Case) -> bool {
    case.event["hook_event_name"] == "PreToolUse"
}

#[test]
fn explain_shows_the_hooks_own_answer() {
    let step = if std::env::var_os("CASES").is_some() { 1 } else { 8 };
    // A reason's last full stop goes too, since an offer brings one if there was none.
    let offer = r#"\.?( \(If the call is needed, .*?\.\)| To go on, .*?\.\))?""#;
    let offer = regex::Regex::new(offer).unwrap();
    let scenes = scenes();
    let cases = scenes
        .par_iter()
        .flat_map(|scene| scene.cases.par_iter().step_by(step).map(move |case| (scene, case)));
    cases.filter(|(_, case)| is_call(case)).for_each(|(Scene { sandbox, .. }, case)| {
        let event = case.event.to_string();
        let explained =
            feed(sandbox.command(DEMUR).args(["explain", "--format", "json"]), event.as_bytes());
        let answer = sandbox.hook(&case.event);
        assert_eq!(explained.status.code(), answer.code, "{}", case.place);
        if !explained.stdout.is_empty() {
            // Only the hook offers a waiver.
            let said = offer.replace_all(&answer.json.to_string(), "").into_owned();
            let explained = json(&explained)["output"].to_string();
            assert_eq!(offer.replace_all(&explained, ""), said, "{}", case.place);
        }
    });
}

/// Each case becomes an example of a `pass` rule on every tool, so `check` reports just those that
/// the policy stops, with their verdicts.
#[test]
fn check_gives_each_case_the_verdict_that_explain_does() {
    let scenes = scenes();
    let compared: usize = scenes.par_iter().map(compare).sum();
    assert!(compared * 10 > scenes.iter().map(|scene| scene.cases.len()).sum::<usize>() * 9);
}

fn compare(Scene { sandbox, cases }: &Scene) -> usize {
    let own = sandbox.project.join(".demur.yaml");
    let policy = if own.exists() { own.to_str().unwrap() } else { "builtin:default" };
    let cases: Vec<_> = cases
        .iter()
        .filter(|case| {
            case.expected != "fault" && is_call(case) && case.event["tool_input"].is_object()
        })
        .collect();
    let mut probe = format!(
        "version: 1\nrules:\n- include: {policy}\n- id: probe\n  verdict: pass\n  tool: '*'\n  examples:\n    match:\n"
    );
    sandbox.write("project/alone.yaml", format!("version: 1\nrules:\n- include: {policy}\n"));
    let first_line = probe.lines().count() + 1;
    // The sandbox has work to lose and the imagined project only what is stated, so try both.
    for (case, is_unsaved) in cases.iter().flat_map(|case| [(case, false), (case, true)]) {
        probe += &format!("    - {}\n", example(case, is_unsaved, sandbox));
    }
    sandbox.write("project/probe.yaml", probe);
    let report = json(&sandbox.demur(&["check", "--format", "json", "probe.yaml"]));
    let findings = report["findings"].as_array().unwrap();
    let is_load_error =
        |finding: &Value| finding["severity"] == "error" && finding["rule"].is_null();
    if findings.iter().any(is_load_error) {
        assert!(own.exists(), "{report}");
        return 0;
    }
    cases.par_iter().enumerate().for_each(|(at, case)| {
        let checked = [2 * at, 2 * at + 1].map(|example| {
            let is_own = |it: &&Value| it["rule"] == "probe" && it["line"] == first_line + example;
            let note = findings.iter().find(is_own).map(|it| it["notes"][0].as_str().unwrap());
            note.map_or("pass", |note| note.split(' ').nth(3).unwrap())
        });
        let is_expected = |verdict: &&str| {
            case.expected.split('=').next() == Some(verdict)
                || (case.expected == "stop" && *verdict != "pass")
        };
        if is_expected(&checked[0]) || (case.expected != "pass" && is_expected(&checked[1])) {
            return;
        }
        // The case rests on another layer, or on files that the imagined project lacks.
        let homes = [sandbox.home.to_str().unwrap(), IMAGINED_HOME];
        assert!(
            homes.iter().any(|home| checked.contains(&explained(case, home, sandbox).as_str())),
            "{}: check says {checked:?}",
            case.place
        );
    });
    cases.len()
}

/// A case's event with its input moved to the imagined home, and its folder to `home`.
fn moved(case: &Case, home: &str, sandbox: &Sandbox) -> Value {
    let text = case.event.to_string().replace(sandbox.home.to_str().unwrap(), IMAGINED_HOME);
    let mut event: Value = serde_json::from_str(&text).unwrap();
    event["cwd"] = event["cwd"].as_str().map(|cwd| cwd.replace(IMAGINED_HOME, home)).into();
    event
}

fn example(case: &Case, is_unsaved: bool, sandbox: &Sandbox) -> String {
    let event = moved(case, "~", sandbox);
    let fields = [
        ("tool", &event["tool_name"]),
        ("input", &event["tool_input"]),
        ("cwd", &event["cwd"]),
        ("mode", &event["permission_mode"]),
        ("agent", &event["agent_type"]),
        ("branch", &json!("feature")),
        ("exists", &json!(false)),
        ("unsaved", &json!(is_unsaved)),
    ];
    let given = fields.into_iter().filter(|(_, value)| !value.is_null());
    Value::Object(given.map(|(key, value)| (key.to_owned(), value.clone())).collect()).to_string()
}

/// The verdict of the one policy, without self-protection.
fn explained(case: &Case, home: &str, sandbox: &Sandbox) -> String {
    let mut command = sandbox.command(DEMUR);
    command.env("HOME", home).env("CLAUDE_PROJECT_DIR", format!("{home}/project"));
    command.args(["explain", "--format", "json", "--branch", "feature", "--policy", "alone.yaml"]);
    let report = json(&feed(&mut command, moved(case, home, sandbox).to_string().as_bytes()));
    let rules = report["actions"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|action| action["rules"].as_array().unwrap());
    let enforced: Vec<_> =
        rules.filter(|rule| rule["layer"] == "given" && rule["trial"] == false).collect();
    let is_given = |verdict: &&str| enforced.iter().any(|rule| rule["verdict"] == *verdict);
    ["deny", "ask", "warn"].into_iter().find(is_given).unwrap_or("pass").to_owned()
}
