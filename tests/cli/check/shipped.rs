//! The policies that come with demur, and those in its docs.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use serde_yaml::Value;

use super::{files_in, in_repository};
use crate::sandbox::{Sandbox, stdout};

const PACKS_INTRODUCTION: &str = "\
<!-- Made from policies/ by `DEMUR_UPDATE_DOCS=1 cargo test --test cli packs_page`. -->
# Built-in policies

Each can be included (`- include: builtin:git`) or used alone (`--policy builtin:git`). An include's
`disable` takes the ids below. Rules are in their order of judging, each with one of its examples.
";

fn builtins() -> Vec<(String, PathBuf)> {
    let paths = [files_in("policies", "yaml"), files_in("policies/packs", "yaml")].concat();
    let name = |path: &PathBuf| format!("builtin:{}", path.file_stem().unwrap().display());
    paths.into_iter().map(|path| (name(&path), path)).collect()
}

fn assert_clean(sandbox: &Sandbox, name: &str) {
    let output = sandbox.demur(&["check", "--strict", name]);
    assert!(output.status.success(), "{name}:\n{}", stdout(&output));
}

#[test]
fn every_pack_and_example_is_clean() {
    let sandbox = Sandbox::new();
    builtins().iter().for_each(|(name, _)| assert_clean(&sandbox, name));
    for path in files_in("policies/examples", "yaml") {
        assert_clean(&sandbox, path.to_str().unwrap());
    }
}

#[test]
fn every_policy_in_the_docs_is_clean() {
    let (sandbox, mut count) = (Sandbox::new(), 0);
    for page in files_in("docs", "md").into_iter().chain([in_repository("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```yaml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        // Other blocks are CI workflows and the like.
        for policy in
            blocks.filter(|block| block.lines().any(|line| line.starts_with("version: 1")))
        {
            count += 1;
            let name = format!("project/{}-{count}.yaml", page.file_stem().unwrap().display());
            let path = sandbox.write(&name, format!("# demur: ignore[no-default]\n{policy}"));
            assert_clean(&sandbox, path.to_str().unwrap());
        }
    }
    assert!(count >= 10);
}

#[test]
fn the_policies_that_an_earlier_release_documented_still_pass() {
    let sandbox = Sandbox::new();
    for policy in include_str!("../../data/policies-0.1.1.yaml").split("\n---\n") {
        sandbox.write("project/.demur.yaml", format!("# demur: ignore[no-default]\n{policy}"));
        assert_clean(&sandbox, ".demur.yaml");
    }
}

#[test]
fn the_packs_page_is_current() {
    let mut page = PACKS_INTRODUCTION.to_owned();
    for (name, path) in builtins() {
        let mut policy: Value = serde_yaml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
        policy.apply_merge().unwrap();
        page += &section(&name, &policy);
    }
    let path = in_repository("docs/packs.md");
    if std::env::var_os("DEMUR_UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == page,
        "docs/packs.md is stale: run `DEMUR_UPDATE_DOCS=1 cargo test --test cli packs_page`"
    );
}

fn section(name: &str, policy: &Value) -> String {
    let mut text = format!("\n## {name}\n\n{}\n", prose(&policy["description"]));
    let entries = policy["rules"].as_sequence().unwrap();
    let includes = entries.iter().filter_map(|entry| entry["include"].as_str());
    let links: Vec<_> =
        includes.map(|name| format!("[{name}](#{})", name.replace(':', ""))).collect();
    if !links.is_empty() {
        writeln!(text, "\nIt includes {}.", links.join(", ")).unwrap();
    }
    if links.len() < entries.len() {
        text += "\n| Rule | Verdict | Class | Example | Reason |\n|---|---|---|---|---|\n";
    }
    for rule in entries.iter().filter(|entry| entry["id"].is_string()) {
        let [id, verdict, class, reason] =
            ["id", "verdict", "class", "reason"].map(|key| prose(&rule[key]));
        let example = example(&rule["examples"]["match"]);
        writeln!(text, "| `{id}` | {verdict} | {class} | {example} | {reason} |").unwrap();
    }
    text
}

fn prose(value: &Value) -> String {
    cell(value.as_str().unwrap_or_default()).replace('<', "&lt;")
}

fn cell(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|")
}

fn example(examples: &Value) -> String {
    let first = examples.get(0).unwrap_or(examples);
    let code = |text: &str| match text.contains('`') {
        true => format!("`` {} ``", cell(text)),
        false => format!("`{}`", cell(text)),
    };
    let object =
        first["input"].as_mapping().and_then(|input| input.values().find_map(Value::as_str));
    let call = first.as_str().or(first["command"].as_str()).or(object).map(code);
    let parts: Vec<_> = first["tool"].as_str().map(cell).into_iter().chain(call).collect();
    parts.join(" ")
}
