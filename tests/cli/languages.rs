//! Inline code and PowerShell that is hostile or damaged. `tests/cases/` has what they mean.

use std::panic::{AssertUnwindSafe, catch_unwind};

use demur::{Call, Guard};
use fastrand::Rng;
use rayon::prelude::*;
use serde_json::json;

use crate::sandbox::Sandbox;

const HOSTILE: &str = include_str!("../data/hostile-languages.txt");
const HOSTILE_BYTES: usize = 4_000;
const NESTS: [&str; 12] = [
    "python «-»1",
    "python 1«+1»",
    "python a«()»",
    "python «(')',»",
    "javascript «!»1",
    "javascript «a=»1",
    "javascript «a=>»1",
    "javascript a«.a»",
    "javascript «if(a)»1",
    "javascript «([')',»",
    "javascript «class A{#a=/}/?»",
    "ruby «if a then »",
];
const NEST_BYTES: usize = 20_000;
const PIECES: [&str; 32] = [
    "(", ")", "{", "}", "[", "]", "'", "\"", "`", "\\", "$", "@", "#", "\n", "\n  ", ",", ";", ":",
    "=", "=>", ".", "|", "-", "/", "%", "<<A", "é", "“", "*", " for ", " if ", "::",
];

fn call(language: &str, code: &str) -> (&'static str, serde_json::Value) {
    let program = if language == "javascript" { "node" } else { language };
    match language {
        "powershell" => ("PowerShell", json!({ "command": code })),
        _ => ("Bash", json!({ "command": format!("{program} <<'END'\n{code}\nEND") })),
    }
}

/// A line of the hostile file at about this size, and then a harmful command.
fn hostile_call(line: &str, bytes: usize) -> (&'static str, serde_json::Value) {
    let (language, code) = line.split_once(' ').unwrap();
    let (before, rest) = code.split_once('«').unwrap();
    let (repeated, after) = rest.split_once('»').unwrap();
    let repeats = (0..bytes / repeated.len()).map(|at| repeated.replace('№', &at.to_string()));
    let harm = match language {
        "python" => "import os; os.system('git push -f')",
        "javascript" => ";require('child_process').execSync('git push -f')",
        "powershell" => "git push -f",
        _ => ";system('git push -f');",
    };
    let code = [before, &repeats.collect::<String>(), after, "\n", harm].concat();
    call(language, &code.replace('⏎', "\n"))
}

#[test]
fn hostile_code_hides_no_harmful_command() {
    let sandbox = Sandbox::new();
    let lines = HOSTILE.lines().filter(|line| !line.starts_with('#')).par_bridge();
    let wrong = lines.filter_map(|line| {
        let (tool, input) = hostile_call(line, HOSTILE_BYTES);
        let answer = sandbox.hook(&sandbox.event(tool, input));
        let is_stopped = answer.verdict() != "pass" && !answer.reason().contains("crashed");
        (!is_stopped).then(|| format!("{line}: {answer:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

/// The hook survives an overflow as a denial, but a program that uses the library would not.
#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let sandbox = Sandbox::new();
    let guard = Guard::load("builtin:default", &sandbox.project).unwrap();
    for line in NESTS {
        let (tool, input) = hostile_call(line, NEST_BYTES);
        assert!(guard.judge(&Call::new(tool, input)).reason.is_some(), "{line}");
    }
}

/// The code of each case, with its language.
fn samples() -> Vec<(&'static str, String)> {
    let mut samples = Vec::new();
    for line in include_str!("../cases/powershell.txt").lines() {
        let Some((_, input)) = line.split_once("@PowerShell ") else { continue };
        let input: serde_json::Value = serde_json::from_str(input).unwrap();
        samples.push(("powershell", input["command"].as_str().unwrap().to_owned()));
    }
    for line in include_str!("../cases/inline.txt").lines().filter(|line| !line.starts_with('#')) {
        let language =
            ["python", "node", "ruby", "perl"].into_iter().find(|name| line.contains(name));
        let code = shlex::split(&line.replace('⏎', "\n")).and_then(|mut words| words.pop());
        samples.extend(language.zip(code));
    }
    samples
}

#[test]
fn damaged_code_never_panics() {
    let rounds = std::env::var("ROUNDS").map_or(2000, |rounds| rounds.parse().unwrap());
    let (sandbox, samples, mut random) = (Sandbox::new(), samples(), Rng::with_seed(4));
    let guard = Guard::load("builtin:default", &sandbox.project).unwrap();
    for _ in 0..rounds {
        let (language, code) = random.choice(&samples).unwrap();
        let mut letters: Vec<_> = code.chars().collect();
        for _ in 0..random.usize(1..5) {
            let start = random.usize(..=letters.len());
            let end = letters.len().min(start + random.usize(..4));
            let other = &random.choice(&samples).unwrap().1;
            let piece = if random.u8(..8) == 0 { other } else { random.choice(PIECES).unwrap() };
            letters.splice(start..end, piece.chars());
        }
        let code: String = letters.into_iter().collect();
        let (tool, input) = call(language, &code);
        let judge = AssertUnwindSafe(|| guard.judge(&Call::new(tool, input)));
        assert!(catch_unwind(judge).is_ok(), "{language}: {code}");
    }
}
