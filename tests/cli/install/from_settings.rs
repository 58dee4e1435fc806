//! `init --from-settings`, judged by the verdicts of the policy that it writes.

use serde::Deserialize;

use super::*;
use crate::sandbox::{lacks_link_in, stdout};

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Case {
    permissions: Value,
    skipped: Vec<String>,
    deny: Vec<Value>,
    ask: Vec<Value>,
    pass: Vec<Value>,
}

fn event(sandbox: &Sandbox, call: &Value) -> Value {
    match call.as_object().and_then(|call| call.iter().next()) {
        None => sandbox.event("Bash", json!({ "command": call })),
        Some((tool, Value::String(path))) => sandbox.event(tool, json!({ "file_path": path })),
        Some((tool, input)) => sandbox.event(tool, input.clone()),
    }
}

#[test]
fn converted_rules_keep_their_meaning_and_pass_check() {
    let cases: Vec<Case> =
        serde_yaml::from_str(include_str!("../../data/install/native_rules.yaml")).unwrap();
    let mut wrong = Vec::new();
    for case in cases {
        let sandbox = machine();
        sandbox.write(SETTINGS, json!({ "permissions": case.permissions }).to_string());
        let report = run(&sandbox, &["init", "--from-settings"], 0);
        assert_eq!(report.matches("Not converted: ").count(), case.skipped.len(), "{report}");
        for native in &case.skipped {
            assert!(report.contains(&format!("Not converted: {native}: ")), "{report}");
        }
        assert_eq!(read_json(&sandbox, SETTINGS)["permissions"], case.permissions);
        let check = sandbox.demur(&["check", "--strict"]);
        wrong.extend((!check.status.success()).then(|| stdout(&check)));
        for (verdict, calls) in [("deny", &case.deny), ("ask", &case.ask), ("pass", &case.pass)] {
            for call in calls.iter().filter(|call| !lacks_link_in(&call.to_string())) {
                let answer = sandbox.hook(&event(&sandbox, call));
                if (answer.verdict(), answer.code) != (verdict, Some(0)) {
                    wrong.push(format!("{call} should be {verdict}: {}", answer.reason()));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_redundant_or_loose_rule_is_pointed_out() {
    let sandbox = machine();
    let rules = ["Bash(make *)", "Bash(make all *)", "Bash(git log -- *)"];
    sandbox.write(SETTINGS, json!({ "permissions": { "deny": rules } }).to_string());
    let report = run(&sandbox, &["init", "--from-settings"], 0);
    assert!(report.contains("Not needed: Bash(make all *)"), "{report}");
    assert!(report.contains("Worth rewriting: Bash(git log -- *): `git -C"), "{report}");
}

#[test]
fn user_rules_become_the_user_policy() {
    let sandbox = machine();
    sandbox
        .write(USER_SETTINGS, r#"{"permissions": {"deny": ["Read(/notes/**)", "Read(*.log)"]}}"#);
    run(&sandbox, &["init", "--user", "--from-settings"], 0);
    assert!(!exists(&sandbox, POLICY));
    assert_eq!(sandbox.bash("cat ~/.claude/notes/a").verdict(), "deny");
    assert_eq!(sandbox.bash("cat src/a.log").verdict(), "deny");
    assert_eq!(sandbox.bash("cat notes/a").verdict(), "pass");
}

#[test]
fn no_native_rule_yields_a_broken_policy() {
    let pieces = [
        "a", "b c", " ", "*", ":*", "**", "/", "//", "~", "./", "!", "[", "]", "{", "?", "\\", "'",
        "\"", "-x", "--y=", "|", "#", ": ", "\n", "\u{1b}", "\u{2028}", "$HOME", "é", "domain:",
        "(", ")",
    ];
    let tools = ["Bash", "Read", "Edit", "WebFetch", "Agent", "Skill", "mcp__a__b"];
    let mut random = fastrand::Rng::with_seed(7);
    let mut rule = || {
        let length = random.usize(1..6);
        let specifier: String = (0..length).map(|_| pieces[random.usize(..pieces.len())]).collect();
        format!("{}({specifier})", tools[random.usize(..tools.len())])
    };
    for _ in 0..3 {
        let sandbox = machine();
        let rules: Vec<_> = (0..100).map(|_| rule()).collect();
        sandbox.write(SETTINGS, json!({ "permissions": { "deny": rules } }).to_string());
        assert!(!run(&sandbox, &["init", "--from-settings"], 0).contains('\u{1b}'));
        run(&sandbox, &["check", "--strict"], 0);
    }
}
