//! Loading policies.

use jiff::{SignedDuration, Timestamp};

use crate::sandbox::{Sandbox, stdout};

#[test]
fn an_exception_ends_at_its_time_of_day() {
    let verdict = |expires: String| {
        let rules = format!("{{id: a, verdict: pass, run: x, expires: '{expires}'}}");
        let policy = format!("version: 1\nrules: [{rules}, {{id: b, verdict: ask, run: x}}]");
        Sandbox::with_policy(&policy).bash("x").verdict().to_owned()
    };
    let from_now = |minutes, format: &str| {
        (Timestamp::now() + SignedDuration::from_mins(minutes)).strftime(format).to_string()
    };
    for format in ["%FT%TZ", "%F %R", "%FT%R+00:00"] {
        assert_eq!(verdict(from_now(5, format)), "pass", "{format}");
        assert_eq!(verdict(from_now(-5, format)), "ask", "{format}");
    }
    assert_eq!(verdict(from_now(5, "%FT%R+02:00")), "ask");
    assert_eq!(verdict(from_now(5, "%F")), "pass");
    assert_eq!(verdict(from_now(5, "%FT%R[Asia/Tokyo]")), "deny");
}

#[test]
fn json_has_nothing_raw_that_a_terminal_would_obey() {
    let id = "a\u{9b}\u{202e}\u{7f}\u{2028}\u{e0041}";
    let sandbox = Sandbox::with_policy(
        r#"{version: 1, rules: [{id: "a\u009b\u202e\x7f\u2028\U000e0041", verdict: ask, run: x}]}"#,
    );
    let event = sandbox.event("Bash", serde_json::json!({ "command": "x" }));
    sandbox.write("project/event.json", event.to_string());
    let print = |args: &[&str]| stdout(&sandbox.demur(&[args, &["--format", "json"]].concat()));
    for args in [&["rules"][..], &["replay", "event.json"], &["explain", "x"], &["check"]] {
        let json = print(args);
        assert!(json.starts_with('{') && !json.contains(|c| c != 'a' && id.contains(c)), "{json}");
    }
    let rules: serde_json::Value = serde_json::from_str(&print(&["rules"])).unwrap();
    assert_eq!(rules["layers"][0]["rules"][0]["id"], id);
}
