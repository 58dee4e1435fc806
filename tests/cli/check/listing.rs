//! `demur rules`, `schema` and `completions`.

use std::fs;

use super::{in_repository, json};
use crate::sandbox::{Sandbox, stdout};

#[test]
fn rules_are_listed_in_order_by_layer() {
    let sandbox = Sandbox::with_policy(
        "version: 1
rules:
  - { id: old, verdict: pass, delete: { exact: /opt/old }, expires: 2020-01-31 }
  - { include: base.yml, disable: env-file }
  - { id: watch, verdict: warn, run: [make, cmake], opaque: code, trial: true }
",
    );
    sandbox
        .write("project/base.yml", fs::read(in_repository("tests/data/check/base.yml")).unwrap());
    sandbox.write(
        ".config/demur/policy.yaml",
        "version: 1\nrules: [{ id: web, verdict: ask, tool: WebSearch }]",
    );
    let text = stdout(&sandbox.demur(&["rules"]));
    insta::assert_snapshot!(text.split_once("self-protection layer").unwrap().0);
    let layers = &json(&sandbox.demur(&["rules", "--format", "json"]))["layers"];
    assert_eq!(layers[1]["rules"][2]["status"], "disabled");
    assert_eq!(layers[2]["layer"], "self-protection");
}

#[test]
fn a_verdict_as_a_filter_is_no_part_of_another_word() {
    let policy = "version: 1\nrules: [{ id: tasks, verdict: deny, run: task }]";
    let listed = stdout(&Sandbox::with_policy(policy).demur(&["rules", "ask"]));
    assert!(listed.contains("  ask ") && !listed.contains("  deny "), "{listed}");
}

#[test]
fn a_broken_policy_is_not_listed_as_if_it_were_in_force() {
    let output = Sandbox::with_policy("version: 1\nrules: 3").demur(&["rules"]);
    assert!(output.status.code() == Some(2) && output.stdout.is_empty());
}

#[test]
fn the_reference_has_every_key_in_the_schema() {
    let schema = json(&Sandbox::new().demur(&["schema"]));
    let reference = fs::read_to_string(in_repository("docs/policy.md")).unwrap();
    let parts = ["Rule", "Include", "Conditions", "Examples", "Example"];
    for part in parts.map(|name| &schema["definitions"][name]).into_iter().chain([&schema]) {
        assert_eq!(part["additionalProperties"], false);
        for key in part["properties"].as_object().unwrap().keys() {
            assert!(reference.contains(&format!("`{key}`")), "docs/policy.md lacks `{key}`");
        }
    }
}

#[test]
fn the_schema_takes_a_number_for_text() {
    let schema = json(&Sandbox::new().demur(&["schema"]));
    let selector = &schema["definitions"]["Effect"]["properties"]["read"];
    assert!(selector.to_string().contains("number"), "{selector}");
}

#[test]
fn completions_know_the_subcommands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(stdout(&Sandbox::new().demur(&["completions", shell])).contains("explain"));
    }
}
