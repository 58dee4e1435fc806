//! What must hold for any policy and any event.

use fastrand::Rng;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::hosts::dialect::DIALECTS;
use crate::hosts::expected;
use crate::sandbox::{Answer, Sandbox};

const COMMANDS: &[&str] = &[
    "git push",
    "git push --force",
    "rm -rf build",
    "cat .env",
    "ls > a.md",
    "curl $URL",
    "$X y",
    "sudo make",
    "if",
    "rm -rf ~",
];
const PATHS: &[&str] = &[".env", "*.md", "./", "**", "~/.ssh", "src/main.rs", "/etc", "build"];
const MODES: &[&str] =
    &["default", "plan", "dontAsk", "acceptEdits", "bypassPermissions", "auto", "new"];

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn random_rule(random: &mut Rng, id: usize) -> Value {
    if random.u8(..8) == 0 {
        return json!({ "include": pick(random, &["builtin:default", "builtin:git", "builtin:strict"]), "trial": random.bool() });
    }
    let subject = pick(random, &["tool", "run", "run", "read", "write", "delete", "fetch"]);
    let pattern = |random: &mut Rng| match subject {
        "tool" => json!(pick(random, &["*", "Bash", "Write", "mcp__*"])),
        "run" if random.bool() => json!({ "regex": pick(random, &["^git", "rf", "."]) }),
        "run" => json!(pick(random, &["*", "git push", "git ** --force", "rm -r", "make"])),
        "fetch" => json!(pick(random, &["*", "example.com", "https://example.com/a"])),
        _ => json!(pick(random, PATHS)),
    };
    let mut rule = json!({ "id": format!("r{id}"), "verdict": pick(random, &["deny", "ask", "warn", "pass"]), subject: pattern(random) });
    for key in ["except", "when", "unless", "trial", "reason", "instead"] {
        if random.u8(..4) == 0 {
            let conditions = [
                json!({ "mode": pick(random, MODES) }),
                json!({ "run": "sudo" }),
                json!({ "exists": true }),
                json!({ "branch": "f*" }),
            ];
            rule[key] = match key {
                "except" => pattern(random),
                "when" | "unless" => conditions[random.usize(..4)].clone(),
                "trial" => true.into(),
                _ => pick(random, &["{path} \"allow\"", "{command}\n\u{1b}[2J", "{url}{host}"])
                    .into(),
            };
        }
    }
    rule
}

/// JSON is YAML. One in twenty is broken.
fn random_policy(random: &mut Rng) -> String {
    let rules: Vec<_> = (0..random.usize(..6)).map(|id| random_rule(random, id)).collect();
    let policy =
        json!({ "version": 1, "warn": pick(random, &["ask", "note"]), "rules": rules }).to_string();
    if random.u8(..20) == 0 { policy.replacen("verdict", "verdikt", 1) } else { policy }
}

fn random_event(random: &mut Rng, sandbox: &Sandbox) -> Value {
    let path = format!(
        "/home/dev/project/{}",
        pick(random, &[".env", "a.md", "src/main.rs", ".demur.yaml", "../x"])
    );
    let command =
        [pick(random, COMMANDS), pick(random, &[";", "&&", "|"]), pick(random, COMMANDS)].join(" ");
    let mut event = match random.u8(..8) {
        0 => sandbox.event("Write", json!({ "file_path": path, "content": "x" })),
        1 => sandbox.event("mcp__fs__read_file", json!({ "path": path })),
        2 => sandbox.event("WebFetch", json!({ "url": "https://example.com/a/b" })),
        3 => sandbox.event(
            pick(random, &["Bash", "Read", "New"]),
            [Value::Null, json!([]), json!({ "file_path": path })][random.usize(..3)].clone(),
        ),
        _ => sandbox.event("Bash", json!({ "command": command })),
    };
    event["permission_mode"] = pick(random, MODES).into();
    event
}

/// Checks an answer against what Claude Code accepts, and gives how strict it is.
fn strictness(answer: &Answer) -> u8 {
    let (json, specific) = (&answer.json, &answer.json["hookSpecificOutput"]);
    let is_clean_text = |value: &Value| {
        value.as_str().is_some_and(|text| !text.is_empty() && !text.contains(char::is_control))
    };
    for (key, value) in json.as_object().into_iter().chain(specific.as_object()).flatten() {
        let known = [
            "hookEventName",
            "permissionDecision",
            "permissionDecisionReason",
            "additionalContext",
            "decision",
            "reason",
            "systemMessage",
        ];
        assert!(
            key == "hookSpecificOutput" || (known.contains(&key.as_str()) && is_clean_text(value)),
            "{answer:?}"
        );
    }
    assert!(specific.is_null() || specific["hookEventName"] == "PreToolUse", "{answer:?}");
    match (specific["permissionDecision"].as_str(), json["decision"].as_str(), answer.code) {
        (None, None, Some(0)) => u8::from(!json.is_null()),
        (Some("ask"), None, Some(0))
            if json.get("reason").is_none() && !answer.reason().is_empty() =>
        {
            2
        }
        (Some("deny"), Some("block"), Some(0 | 2)) if json["reason"] == answer.reason() => 3,
        _ => panic!("not a valid answer: {answer:?}"),
    }
}

#[test]
fn answers_are_valid_and_a_layer_never_loosens_one() {
    let seen: Vec<_> = (0..120)
        .into_par_iter()
        .flat_map_iter(|seed| {
            let mut random = Rng::with_seed(seed);
            let sandbox = Sandbox::with_policy(&random_policy(&mut random));
            let events: Vec<_> = (0..8).map(|_| random_event(&mut random, &sandbox)).collect();
            let judge =
                || events.iter().map(|event| strictness(&sandbox.hook(event))).collect::<Vec<_>>();
            let before = judge();
            sandbox.write(
                pick(
                    &mut random,
                    &[".config/demur/policy.yaml", ".demur.yaml", "project/.demur.yml"],
                ),
                random_policy(&mut random),
            );
            let after = judge();
            assert!(
                before.iter().zip(&after).all(|(before, after)| before <= after),
                "seed {seed}: {before:?} became {after:?}"
            );
            after
        })
        .collect();
    assert!(
        (0..=3).all(|level| seen.contains(&level)),
        "the cases must reach every kind of answer"
    );
}

/// A dialect accepts only silence, a plain denial and a plain note.
#[test]
fn no_answer_to_any_host_grants_or_lets_an_objection_through() {
    let seen: Vec<_> = (0..60)
        .into_par_iter()
        .flat_map_iter(|seed| {
            let mut random = Rng::with_seed(seed);
            let sandbox = Sandbox::with_policy(&random_policy(&mut random));
            let mut verdicts = Vec::new();
            for dialect in DIALECTS {
                let mut event = random_event(&mut random, &sandbox);
                event["permission_mode"] = "default".into();
                let Some(own) = dialect.express(&event) else { continue };
                let heard = dialect.hook(&sandbox, &own);
                // A patch that adds a file answers to `Edit` as well, so it may be stopped more.
                if expected(&sandbox, &event) != "pass" {
                    assert_ne!(heard.verdict(), "pass", "seed {seed}, {dialect:?}");
                }
                verdicts.push((dialect, heard.verdict()));
            }
            verdicts
        })
        .collect();
    for dialect in DIALECTS {
        assert!(["pass", "ask", "deny"].iter().all(|verdict| seen.contains(&(dialect, verdict))));
    }
}
