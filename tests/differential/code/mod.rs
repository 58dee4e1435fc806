//! Real Python and Node are the judges of what a program runs.
//!
//! Half of the programs are given inline, and half as files, where demur also decides conditions.
//!
//!     PROGRAMS=20000 cargo test --release --test differential code -- --nocapture

mod grammar;

use std::fs::{self, File};
use std::process::Command;

use demur::internals::read_shell;
use rayon::prelude::*;

use self::grammar::Grammar;
use crate::{Cover, assert_none, cover, seeds};

#[test]
fn every_command_that_python_runs_is_an_action() {
    compare("python3", "-c", include_str!("judge.py"), &Grammar::new(1), &[11952, 13505]);
}

#[test]
fn every_command_that_node_runs_is_an_action() {
    compare(
        "node",
        "-e",
        include_str!("judge.js"),
        &Grammar::new(2),
        &[1767, 2100, 2885, 5797, 9591, 10520, 15781],
    );
}

fn compare(interpreter: &str, flag: &str, judge: &str, grammar: &Grammar, once_misread: &[u64]) {
    if which::which(interpreter).is_err() {
        assert!(std::env::var_os("CI").is_none(), "{interpreter} is missing");
        return eprintln!("skipped: {interpreter} is missing");
    }
    let seeds = seeds("PROGRAMS", 200, once_misread);
    let programs: Vec<_> = seeds.iter().map(|seed| (*seed, grammar.program(*seed))).collect();

    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().canonicalize().unwrap().to_str().unwrap().to_owned();
    let input = format!("{folder}/programs.json");
    fs::write(&input, serde_json::to_vec(&programs).unwrap()).unwrap();
    let mut command = Command::new(interpreter);
    let output = command
        .args([flag, judge])
        .current_dir(&folder)
        .stdin(File::open(input).unwrap())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let logs: Vec<Vec<Vec<String>>> = serde_json::from_slice(&output.stdout).unwrap();

    let read = |((seed, program), log): (&(u64, String), Vec<Vec<String>>)| {
        let call = if seed % 2 == 0 {
            format!("{interpreter} - <<'END'\n{program}\nEND")
        } else {
            fs::write(format!("{folder}/{seed}"), program).unwrap();
            format!("{interpreter} {seed}")
        };
        // A program past a limit is denied, which covers all of it.
        let Some(mut reading) = read_shell(&call, "bash", &folder, &folder) else {
            return (vec![Cover::Opaque; log.len()], true, None);
        };
        // An opaque action excuses nothing here, since in a file it isn't asked about.
        let opaque = std::mem::take(&mut reading.opaque);
        let covers: Vec<_> = log
            .iter()
            .map(|words| cover(&[vec![folder.clone()], words.clone()].concat(), &reading))
            .collect();
        let fault = match covers.iter().position(|cover| *cover == Cover::Missed) {
            _ if reading.commands.iter().any(|(_, words)| words[0] == "quoted") => {
                Some("quoted text is an action".to_owned())
            }
            _ if opaque.iter().any(|kind| kind == "Syntax") => {
                Some("refused as bad syntax".to_owned())
            }
            Some(at) => {
                let near = reading
                    .commands
                    .iter()
                    .map(|(_, words)| words)
                    .filter(|words| words.get(1) == log[at].get(1));
                Some(format!(
                    "missed {:?}, with opaque {opaque:?}\n   saw {:?}",
                    log[at],
                    near.take(6).collect::<Vec<_>>()
                ))
            }
            None => None,
        };
        (covers, !opaque.is_empty(), fault.map(|fault| (*seed, format!("{fault}\n{program}"))))
    };
    let results: Vec<_> = programs.par_iter().zip(logs).map(read).collect();

    let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole as f64;
    let covers: Vec<_> = results.iter().flat_map(|(covers, ..)| covers).collect();
    let exact =
        percent(covers.iter().filter(|cover| ***cover == Cover::Exact).count(), covers.len());
    let opaque =
        percent(results.iter().filter(|(_, is_opaque, _)| *is_opaque).count(), results.len());
    println!(
        "{interpreter}: {} programs ran {} commands, {exact:.2}% of them read exactly; {opaque:.2}% of the programs had an opaque action",
        results.len(),
        covers.len()
    );
    assert_none(results.into_iter().filter_map(|(.., fault)| fault).collect());
    assert!(seeds.len() < 100 || (exact > 95.0 && opaque < 5.0), "giving up is no way to pass");
}
