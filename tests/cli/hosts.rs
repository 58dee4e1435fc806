//! One policy in every host.

mod answers;
#[cfg(unix)]
mod deaths;
pub mod dialect;
mod tools;

use rayon::prelude::*;
use serde_json::Value;

use self::dialect::Dialect::{Codex, Cursor, Gemini};
use self::dialect::{DIALECTS, Heard};
use crate::cases;
use crate::sandbox::Sandbox;

/// What a host that can't prompt should make of a call, going by Claude Code's answer to it.
pub fn expected(sandbox: &Sandbox, event: &Value) -> &'static str {
    let answer = sandbox.hook(event);
    match answer.verdict() {
        "ask" if answer.reason().starts_with("demur warns") => "pass",
        "ask" => "ask",
        "deny" => "deny",
        _ => "pass",
    }
}

/// With `CASES` set, the general files go through every host, and each other case through one.
/// Without it, a sample does.
#[test]
fn a_case_gets_the_same_verdict_in_every_host() {
    const GENERAL: [&str; 4] = ["core", "shell", "depth", "manuals"];
    let step = if std::env::var_os("CASES").is_some() { 1 } else { 13 };
    let scenes = cases::scenes();
    let all = scenes.iter().flat_map(|scene| scene.cases.iter().map(|case| (&scene.sandbox, case)));
    // No other host has Claude Code's modes.
    let cases: Vec<_> = all
        .filter(|(_, case)| case.event["permission_mode"] == "default")
        .filter(|(_, case)| case.event["agent_type"].is_null())
        .filter(|(_, case)| case.event["hook_event_name"] == "PreToolUse")
        .step_by(step)
        .collect();
    let results = cases.par_iter().enumerate().flat_map_iter(|(index, (sandbox, case))| {
        let expected = expected(sandbox, &case.event);
        let is_general = GENERAL.iter().any(|name| case.place.starts_with(name));
        let dialects = DIALECTS.iter().enumerate();
        let chosen = dialects.filter(move |(at, _)| is_general || *at == index % DIALECTS.len());
        // On Windows these hosts' shell is PowerShell.
        let is_bash = cfg!(windows) && case.event["tool_name"] == "Bash";
        let chosen =
            chosen.filter(move |(_, it)| !is_bash || ![Codex, Gemini, Cursor].contains(it));
        chosen.filter_map(move |(_, dialect)| {
            let heard: Heard = dialect.hook(sandbox, &dialect.express(&case.event)?);
            Some(
                (heard.verdict() != expected)
                    .then(|| format!("{} {dialect:?}: {heard:?}", case.place)),
            )
        })
    });
    let results: Vec<_> = results.collect();
    assert!(
        results.len() >= cases.len() * if cfg!(windows) { 1 } else { 3 } / 4,
        "most cases can be expressed"
    );
    let wrong: Vec<_> = results.into_iter().flatten().collect();
    assert!(wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong.join("\n"));
}
