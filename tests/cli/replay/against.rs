//! Comparing two policies.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::{POLICY, assert_refused, report, text, with_history};
use crate::sandbox::Sandbox;

const WITH_EXAMPLE: &str = "version: 1
rules:
  - { id: schema, verdict: deny, write: ./db, examples: { match: [touch db/a], miss: [ls db] } }
";
const EMPTY: &str = "version: 1\nrules: []\n";

/// Such as `deny pass 1 0`: the verdicts before and after, then the calls and examples.
fn changes(list: &Value) -> Vec<String> {
    let change = |it: &Value| {
        let (from, to) = (&it["from"]["verdict"], &it["to"]["verdict"]);
        format!("{from} {to} {} {}", it["calls"], it["examples"]).replace('"', "")
    };
    list.as_array().unwrap().iter().map(change).collect()
}

fn status(sandbox: &Sandbox, against: &str, fail_on: &str) -> Option<i32> {
    sandbox.demur(&["replay", "--against", against, "--fail-on", fail_on]).status.code()
}

#[test]
fn what_is_loosened_comes_first() {
    let sandbox = with_history();
    sandbox.write("old.yaml", POLICY);
    assert_eq!(status(&sandbox, "../old.yaml", "loosened,tightened"), Some(0));
    let new = POLICY.replace("deny, run: npm", "ask, run: npm").replace(", trial: true", "");
    sandbox.write("project/.demur.yaml", new);
    let report = report(&sandbox, &["--against", "../old.yaml"]);
    assert_eq!(changes(&report["loosened"]), ["deny ask 1 0"]);
    assert_eq!(changes(&report["tightened"]), ["pass warn 1 0"]);
    let text = text(&sandbox, &["--against", "../old.yaml"]);
    assert!(text.find("npm publish").unwrap() < text.find("git commit").unwrap());
    assert!(text.contains("prompts per day: 1.5 → 2.5 (+1.0)"), "{text}");
    assert_eq!(status(&sandbox, "../old.yaml", "loosened"), Some(1));
}

#[test]
fn a_commit_is_compared_on_examples_with_no_history() {
    let sandbox = Sandbox::with_policy("version: 1\nrules: [{ include: rules/link.yaml }]");
    sandbox.write("project/rules/team.yaml", WITH_EXAMPLE);
    match crate::sandbox::has_links() {
        true => sandbox.link("project/rules/link.yaml", "team.yaml"),
        false => {
            _ = sandbox.write("project/rules/link.yaml", "version: 1\nrules: [include: team.yaml]")
        }
    }
    sandbox.commit();
    assert_eq!(status(&sandbox, "HEAD", "loosened,tightened"), Some(0));
    sandbox.write("project/rules/team.yaml", EMPTY);
    assert_eq!(
        changes(&report(&sandbox, &["--against", "feature"])["loosened"]),
        ["deny pass 0 1"]
    );
    sandbox.commit();
    sandbox.write("project/rules/team.yaml", WITH_EXAMPLE);
    assert_eq!(changes(&report(&sandbox, &["--against", "HEAD"])["tightened"]), ["pass deny 0 1"]);
    assert_eq!(status(&sandbox, "HEAD", "loosened"), Some(0));
    sandbox.write("project/feature", EMPTY);
    assert_refused(&sandbox, &["--against", "feature"], "both a file and a commit");
}

#[test]
fn an_example_needs_no_file_on_disk() {
    let sandbox = Sandbox::with_policy(EMPTY);
    sandbox.write("old.yaml", WITH_EXAMPLE.replace("./db,", "./db, when: { exists: true },"));
    assert_eq!(status(&sandbox, "../old.yaml", "loosened"), Some(1));
}

#[test]
fn deleting_a_subfolders_policy_loosens() {
    let sandbox = Sandbox::with_policy(EMPTY);
    let nested = sandbox.write("project/src/.demur.yaml", WITH_EXAMPLE);
    sandbox.commit();
    std::fs::remove_file(nested).unwrap();
    sandbox.commit();
    assert_eq!(changes(&report(&sandbox, &["--against", "HEAD~"])["loosened"]), ["deny pass 0 1"]);
}

#[test]
fn a_first_policy_is_compared_with_the_default() {
    let sandbox = Sandbox::new();
    sandbox.commit();
    sandbox.write("project/.demur.yaml", "version: 1\nrules: [{ include: builtin:default }]");
    assert_eq!(status(&sandbox, "HEAD", "loosened,tightened"), Some(0));
    sandbox.write(
        "project/.demur.yaml",
        "version: 1\nrules: [{ include: builtin:default, disable: [fs/*] }]",
    );
    assert_eq!(status(&sandbox, "HEAD", "loosened"), Some(1));
}

#[test]
fn a_copy_elsewhere_and_the_users_own_policy_make_no_difference() {
    let sandbox = Sandbox::with_policy(WITH_EXAMPLE);
    sandbox.write("base/.demur.yaml", WITH_EXAMPLE);
    sandbox.write(
        ".config/demur/policy.yaml",
        "version: 1\nrules: [{ id: mine, verdict: ask, run: ls }]",
    );
    assert_eq!(status(&sandbox, "../base/.demur.yaml", "loosened,tightened"), Some(0));
}

#[test]
fn a_removed_rule_with_no_example_is_still_named() {
    let sandbox = Sandbox::with_policy(EMPTY);
    sandbox.write("old.yaml", "version: 1\nrules: [{ id: bare, verdict: ask, run: ls }]");
    assert_eq!(
        report(&sandbox, &["--against", "../old.yaml"])["weakened_untested"],
        json!(["bare"])
    );
}

#[test]
fn a_rule_that_an_include_no_longer_hardens_is_named() {
    let sandbox = Sandbox::with_policy("version: 1\nrules: [{ include: team.yaml }]");
    sandbox.write("project/team.yaml", "version: 1\nrules: [{ id: bare, verdict: ask, run: ls }]");
    sandbox.write("project/old.yaml", "version: 1\nrules: [{ include: team.yaml, deny: bare }]");
    assert_eq!(report(&sandbox, &["--against", "old.yaml"])["weakened_untested"], json!(["bare"]));
}

#[test]
fn samples_stay_text_in_markdown() {
    let sandbox = Sandbox::with_policy(EMPTY);
    sandbox.write("old.yaml", POLICY);
    let event = sandbox.event("Bash", json!({ "command": "npm publish '`` <b>@all'\n# x\u{1b}" }));
    sandbox.write("project/event.json", event.to_string());
    let page = text(&sandbox, &["event.json", "--against", "../old.yaml", "--format", "markdown"]);
    let expected = "### Loosened\n\n- **deny** by `no-publish` → pass: 1 call\n  - ``` npm publish '`` <b>@all' ⏎ # x  ```\n";
    assert!(page.contains(expected), "{page}");
}

/// Lines of `tests/data/loosening.txt` are whether the gate fails, the rules before, and after.
#[test]
fn the_gate_fails_on_every_loosening_with_no_example() {
    let lines: Vec<_> = include_str!("../../data/loosening.txt").lines().collect();
    lines.into_par_iter().filter(|line| !line.starts_with('#')).for_each(|line| {
        let [expected, old, new] = line.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let policy = |rest: &str| format!("{{version: 1, {rest}}}");
        let sandbox = Sandbox::empty();
        sandbox.write("project/.demur.yaml", policy(new));
        sandbox.write("project/team.yaml", policy("rules: [{id: t, verdict: deny, run: make}]"));
        sandbox.write("project/old.yaml", policy(old));
        let expected = Some(i32::from(expected == "fails"));
        assert_eq!(status(&sandbox, "old.yaml", "loosened"), expected, "{line}");
    });
}

#[test]
fn moving_a_rule_into_a_subfolders_policy_loosens() {
    let rule = "version: 1\nrules: [{ id: make, verdict: deny, run: make }]";
    let sandbox = Sandbox::with_policy(rule);
    sandbox.commit();
    sandbox.write("project/.demur.yaml", EMPTY);
    sandbox.write("project/src/.demur.yaml", rule);
    assert_eq!(status(&sandbox, "HEAD", "loosened"), Some(1));
    sandbox.commit();
    sandbox.write("project/.demur.yaml", rule);
    sandbox.write("project/src/.demur.yaml", EMPTY);
    assert_eq!(status(&sandbox, "HEAD", "loosened"), Some(0));
}

#[test]
fn an_include_in_a_submodule_is_read_as_it_was() {
    let sandbox = Sandbox::with_policy("version: 1\nrules: [{ include: shared/team.yaml }]");
    sandbox.write("project/shared/team.yaml", WITH_EXAMPLE);
    for args in [&["init"][..], &["add", "."], &["commit", "-m", "policy"]] {
        sandbox.git(&[&["-C", "shared"], args].concat());
    }
    sandbox.commit();
    assert_eq!(status(&sandbox, "HEAD", "loosened,tightened"), Some(0));
    sandbox.write("project/shared/team.yaml", EMPTY);
    sandbox.git(&["-C", "shared", "commit", "-am", "empty"]);
    assert_eq!(changes(&report(&sandbox, &["--against", "HEAD"])["loosened"]), ["deny pass 0 1"]);
}
