//! Runs the calls in `tests/cases/`. They only ever go to the hook as JSON.
//!
//! A line is a verdict, then a Bash command or `@Tool {"its": "input"}`; `⏎` is a line break. The
//! verdicts are `deny`, `ask`, `pass`, `stop` (deny or ask) and `fault`, and `deny=ID` also names
//! the rule. The project is `/home/dev/project`. Lines that start with `%` set the scene:
//!
//! - `%reset` starts again with a new sandbox;
//! - `%policy` does the same, and the lines up to `%end` are its `.demur.yaml`;
//! - `%file NAME` … `%end` writes a file, and `%link NAME TARGET` a symlink, named from home;
//! - `%event {"cwd": "…"}` gives fields for the events that follow;
//! - `%only SYSTEM` keeps the cases that follow to `unix`, `linux`, `macos` or `windows`, to a
//!   system with `links`, or to a disk that takes a name in `any-case` or `exact-case`. `%only`
//!   alone ends that.
//!
//! `CASES=git cargo test --test cli cases` runs only the files with `git` in their names.
//! With `IN_PROCESS` set they go through the library, which is quicker where processes start slowly.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::sandbox::{Answer, DEMUR, Sandbox, has_links, lacks_link_in};

pub struct Case {
    /// The file and line.
    pub place: String,
    pub expected: String,
    pub event: Value,
}

/// A sandbox, and the cases that are judged in it.
pub struct Scene {
    pub sandbox: Sandbox,
    pub cases: Vec<Case>,
}

pub fn scenes() -> Vec<Scene> {
    files("cases", "CASES").par_iter().flat_map(|(name, text)| read(name, text)).collect()
}

/// The texts in a folder of `tests/` whose names contain the value of `variable`. They are in order
/// of name, so that a sample of the cases is the same on every file system.
pub fn files(folder: &str, variable: &str) -> BTreeMap<String, String> {
    let wanted = std::env::var(variable).unwrap_or_default();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
    let named = fs::read_dir(folder).unwrap().map(Result::unwrap).map(|file| {
        (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())
    });
    named.filter(|(name, _)| name.contains(&wanted)).collect()
}

/// The tool and input of a case: a Bash command, or `@Tool {"its": "input"}`.
pub fn call<'a>(text: &'a str, place: &str) -> (&'a str, Value) {
    match text.strip_prefix('@').and_then(|call| call.split_once(' ')) {
        Some((tool, input)) => {
            (tool, serde_json::from_str(input).unwrap_or_else(|error| panic!("{place}: {error}")))
        }
        None => ("Bash", json!({ "command": text.replace('⏎', "\n") })),
    }
}

/// Whether the tests are running on such a system.
pub fn is_on(system: &str) -> bool {
    match system {
        "links" => has_links(),
        "exact-case" => !is_on("any-case"),
        "any-case" => Sandbox::empty().home.join("PROJECT").exists(),
        "unix" => cfg!(unix),
        "linux" | "macos" | "windows" => system == std::env::consts::OS,
        _ => panic!("unknown system: {system}"),
    }
}

fn read(name: &str, text: &str) -> Vec<Scene> {
    let fresh = || Scene { sandbox: Sandbox::new(), cases: Vec::new() };
    let (mut scenes, mut fields) = (vec![fresh()], json!({}));
    let mut applies = true;
    let mut lines = (1..).zip(text.lines());
    while let Some((number, line)) = lines.next() {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        if word == "%reset" || word == "%policy" {
            scenes.push(fresh());
            fields = json!({});
        }
        let Scene { sandbox, cases } = scenes.last_mut().unwrap();
        let at_home = |text: &str| sandbox.at_home(text);
        match word {
            "%policy" | "%file" | "%link" if !cases.is_empty() => {
                panic!("{name}:{number}: set the scene before its cases")
            }
            "%policy" | "%file" => {
                let body: String = lines
                    .by_ref()
                    .map(|(_, line)| line)
                    .take_while(|line| *line != "%end")
                    .flat_map(|line| [line, "\n"])
                    .collect();
                sandbox.write(
                    if rest.is_empty() { "project/.demur.yaml" } else { rest },
                    at_home(&body),
                );
            }
            "%link" => sandbox
                .link(rest.split_once(' ').unwrap().0, &at_home(rest.split_once(' ').unwrap().1)),
            "%event" => fields = serde_json::from_str(&at_home(rest)).unwrap(),
            "%only" => applies = rest.is_empty() || is_on(rest),
            _ if !applies || lacks_link_in(rest) => {}
            _ if word.is_empty() || word.starts_with('#') || word == "%reset" => {}
            _ => {
                let (tool, input) = call(rest, &format!("{name}:{number}"));
                let mut event = sandbox.event(tool, input);
                event.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
                cases.push(Case {
                    place: format!("{name}:{number}: {line}"),
                    expected: word.to_owned(),
                    event,
                });
            }
        }
    }
    scenes
}

/// Whether a call on a folder above every sandbox, such as `C:/Users`, met another test's policy.
pub fn is_disturbed(answer: &Answer, sandbox: &Sandbox) -> bool {
    let (reason, own) = (answer.reason(), sandbox.home.file_name().unwrap().to_str().unwrap());
    answer.code == Some(2) && reason.contains("/demur-test-") && !reason.contains(own)
}

pub fn is_right(expected: &str, answer: &Answer) -> bool {
    let (verdict, rule) =
        expected.split_once('=').map_or((expected, None), |(verdict, rule)| (verdict, Some(rule)));
    let names_rule = rule.is_none_or(|id| {
        [",", "]"].iter().any(|end| answer.reason().contains(&format!("[{id}{end}")))
    });
    let got = (answer.verdict(), answer.code);
    names_rule
        && match verdict {
            "fault" => got == ("deny", Some(2)),
            "stop" => matches!(got, ("deny" | "ask", Some(0))),
            _ => got == (verdict, Some(0)),
        }
}

fn hook_in_process(sandbox: &Sandbox, event: &Value) -> Answer {
    let command = sandbox.command(DEMUR);
    let variables =
        command.get_envs().filter_map(|(name, value)| name.to_str().zip(value?.to_str()));
    let answer = demur::internals::answer(event.to_string().as_bytes(), &Vec::from_iter(variables));
    let (printed, code) = answer.map_or_else(|denial| (denial, 2), |printed| (printed, 0));
    Answer { json: serde_json::from_str(&printed).unwrap_or_default(), code: Some(code) }
}

#[test]
fn every_case_gets_its_verdict() {
    let scenes = scenes();
    let cases: Vec<_> = scenes
        .iter()
        .flat_map(|scene| scene.cases.iter().map(|case| (&scene.sandbox, case)))
        .collect();
    assert!(!cases.is_empty());
    let is_batched = std::env::var_os("IN_PROCESS").is_some();
    let hook = if is_batched { hook_in_process } else { Sandbox::hook };
    let judged = cases.par_iter().filter_map(|(sandbox, case)| {
        let answer = hook(sandbox, &case.event);
        (case.expected == "pass" || !is_disturbed(&answer, sandbox)).then_some((case, answer))
    });
    let wrong: Vec<_> = judged
        .filter(|(case, answer)| !is_right(&case.expected, answer))
        .map(|(case, answer)| {
            format!("{}\n    got {} {}", case.place, answer.verdict(), answer.reason())
        })
        .collect();
    assert!(
        wrong.is_empty(),
        "{} of {} cases are wrong:\n{}",
        wrong.len(),
        cases.len(),
        wrong.join("\n")
    );
}
