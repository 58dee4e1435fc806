//! Real bash and zsh are the judges of what a script runs.
//!
//! The scripts come from a grammar. They run only stubs that log their folder and arguments, and
//! harmless wrappers such as `env`, in a scratch folder. `SCRIPTS` says how many, from each `SEED`:
//!
//!     SCRIPTS=100000 cargo test --release --test differential -- --nocapture
//!     SCRIPTS=1 SEED=7,12 cargo test --test differential zsh

// The judges are a recent bash and GNU's tools.
#![cfg(target_os = "linux")]

mod code;
mod grammar;
mod zsh;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use demur::internals::{Reading, UNKNOWN, read_shell};
use rayon::prelude::*;

/// Each stub's name, and what it does after logging.
const STUBS: [(&str, &str); 5] =
    [("ok", ""), ("run", ""), ("no", "exit 1"), ("out", "echo o1 o2"), (grammar::QUOTED_ONLY, "")];
const LOGGER: &str =
    "#!/bin/sh\nprintf '%s\\037' \"$PWD\" \"${0##*/}\" \"$@\" '\u{1e}' >>\"$LOG\"\n";

struct Scratch {
    root: PathBuf,
    _folder: tempfile::TempDir,
}

impl Scratch {
    fn new() -> Self {
        // The scripts replace the first x in $HOME, which must not be left to a random name.
        let folder = tempfile::Builder::new().prefix("x-").tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for file in [
            "work/f1.txt",
            "work/f2.txt",
            "work/g h.md",
            "work/.dot",
            "work/a/f3.txt",
            "work/a/b/f4.md",
            "home/a/f5",
        ] {
            fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
            fs::write(root.join(file), "").unwrap();
        }
        fs::create_dir_all(root.join("logs")).unwrap();
        fs::create_dir_all(root.join("stubs")).unwrap();
        for (name, ending) in STUBS {
            let stub = root.join("stubs").join(name);
            fs::write(&stub, format!("{LOGGER}{ending}\n")).unwrap();
            fs::set_permissions(&stub, fs::Permissions::from_mode(0o755)).unwrap();
        }
        Self { root, _folder: folder }
    }

    fn path(&self, name: &str) -> String {
        self.root.join(name).to_str().unwrap().to_owned()
    }

    /// The folder and words of each stub that the shell ran.
    fn run(&self, shell: &Path, script: &str, seed: u64) -> Vec<Vec<String>> {
        let log = self.path(&format!("logs/{seed}"));
        let mut command = Command::new(shell);
        command
            .args(["-c", script])
            .current_dir(self.path("work"))
            .env_clear()
            .stdin(Stdio::null());
        command
            .env("PATH", self.path("stubs"))
            .env("HOME", self.path("home"))
            .env("LOG", &log)
            .env("LC_ALL", "C.UTF-8")
            .output()
            .unwrap();
        let text = String::from_utf8_lossy(&fs::read(&log).unwrap_or_default()).into_owned();
        let _ = fs::remove_file(&log);
        text.split_terminator("\u{1f}\u{1e}\u{1f}")
            .map(|entry| entry.split('\u{1f}').map(with_one_name_for_pipes).collect())
            .collect()
    }
}

/// zsh has names of its own for what `<(…)` and `=(…)` give.
fn with_one_name_for_pipes(word: &str) -> String {
    let is_pipe = word.starts_with("/proc/self/fd/") || word.starts_with("/tmp/zsh");
    if is_pipe { "/dev/fd/63" } else { word }.to_owned()
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Cover {
    Exact,
    /// The same command, with a part that demur says is unknown.
    Partial,
    Opaque,
    Missed,
}

/// An unknown part may be any number of words, so the gaps between words are left out.
fn fits(pattern: &str, text: &str) -> bool {
    let (pattern, text) = (pattern.replace(' ', ""), text.replace(' ', ""));
    let mut pieces = pattern.split(UNKNOWN);
    let Some(rest) = text.strip_prefix(pieces.next().unwrap()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    let in_order =
        |middle| pieces.try_fold(middle, |rest: &str, piece| Some(rest.split_once(piece)?.1));
    rest.strip_suffix(last).and_then(in_order).is_some()
}

fn cover(ran: &[String], reading: &Reading) -> Cover {
    let mut candidates = reading.commands.iter().filter(|(_, words)| words[0] == ran[1]);
    let is_partly = |(cwd, words): &(String, Vec<String>)| {
        let has_unknown = words.iter().chain([cwd]).any(|word| word.contains(UNKNOWN));
        has_unknown && fits(cwd, &ran[0]) && fits(&words.concat(), &ran[1..].concat())
    };
    if candidates.clone().any(|(cwd, words)| *cwd == ran[0] && *words == ran[1..]) {
        Cover::Exact
    } else if candidates.any(is_partly) {
        Cover::Partial
    } else if reading.opaque.is_empty() {
        Cover::Missed
    } else {
        Cover::Opaque
    }
}

#[test]
fn every_command_that_bash_runs_is_an_action() {
    compare(&which::which("bash").unwrap(), 97.2, &[]);
}

#[test]
fn every_command_that_zsh_runs_is_an_action() {
    match which::which("zsh") {
        Ok(zsh) => compare(&zsh, 96.6, &[1579, 3102, 3374, 3565, 3901, 5005, 6706, 15311]),
        Err(_) => {
            assert!(std::env::var_os("DEMUR_REQUIRE_RUNNERS").is_none(), "zsh is not installed")
        }
    }
}

/// Giving up is no way to pass: `least_exact` percent of the commands must be known in full.
fn compare(shell: &Path, least_exact: f64, once_misread: &[u64]) {
    let (seeds, scratch) = (seeds("SCRIPTS", 400, once_misread), Scratch::new());
    let count = seeds.len();
    let judge = |seed: u64| {
        let script = grammar::script(seed, shell);
        let ran = scratch.run(shell, &script, seed);
        // A script past a limit is denied, which covers all of it.
        let refused = Reading { opaque: vec!["Limit".to_owned()], ..Reading::default() };
        let reading = read_shell(
            &script,
            shell.to_str().unwrap(),
            &scratch.path("work"),
            &scratch.path("home"),
        )
        .unwrap_or(refused);
        let covers: Vec<_> = ran.iter().map(|command| cover(command, &reading)).collect();
        let is_text = |words: &[String]| words[0] == grammar::QUOTED_ONLY;
        let fault = match covers.iter().position(|cover| *cover == Cover::Missed) {
            _ if ran.iter().any(|command| is_text(&command[1..])) => {
                Some("the grammar ran quoted text".to_owned())
            }
            _ if reading.commands.iter().any(|(_, words)| is_text(words)) => {
                Some("quoted text is an action".to_owned())
            }
            _ if reading.opaque.iter().any(|kind| kind == "Syntax") && accepts(shell, &script) => {
                Some("refused as bad syntax".to_owned())
            }
            Some(at) => {
                let near = reading
                    .commands
                    .iter()
                    .filter(|(_, words)| words.get(1) == ran[at].get(2))
                    .take(4);
                Some(
                    format!("missed {:?}\n   saw {:?}", ran[at], near.collect::<Vec<_>>())
                        .replace("\\0", ""),
                )
            }
            None => None,
        };
        let fault = fault.map(|fault| (seed, format!("{fault}\n{script}")));
        (covers, !reading.opaque.is_empty(), fault)
    };
    let results: Vec<_> = seeds.into_par_iter().map(judge).collect();

    let covers: Vec<_> = results.iter().flat_map(|(covers, ..)| covers).collect();
    let share = |kind| {
        100.0 * covers.iter().filter(|cover| ***cover == kind).count() as f64 / covers.len() as f64
    };
    let opaque_scripts =
        100.0 * results.iter().filter(|(_, is_opaque, _)| *is_opaque).count() as f64 / count as f64;
    let (exact, partial, opaque) =
        (share(Cover::Exact), share(Cover::Partial), share(Cover::Opaque));
    println!(
        "{count} scripts ran {} commands: {exact:.2}% exact, {partial:.2}% with an unknown part, {opaque:.2}% opaque",
        covers.len()
    );
    println!("{opaque_scripts:.2}% of the scripts had an opaque action");
    assert_none(results.into_iter().filter_map(|(.., fault)| fault).collect());
    assert!(count < 100 || (exact >= least_exact && opaque_scripts < 1.0));
}

/// Without settings, the first few hundred and those that have shown a fault.
fn seeds(count_name: &str, default_count: u64, once_misread: &[u64]) -> Vec<u64> {
    let Ok(count) = std::env::var(count_name) else {
        return (0..default_count).chain(once_misread.iter().copied()).collect();
    };
    let firsts = std::env::var("SEED").unwrap_or_else(|_| "0".to_owned());
    let from = |first: &str| (first.parse().unwrap()..).take(count.parse().unwrap());
    firsts.split(',').flat_map(from).collect()
}

/// Names every seed that has a fault, and shows the shortest faults.
fn assert_none(mut faults: Vec<(u64, String)>) {
    let seeds: Vec<_> = faults.iter().map(|(seed, _)| seed.to_string()).collect();
    faults.sort_by_key(|(_, fault)| fault.len());
    let shortest: String =
        faults.iter().take(10).map(|(seed, fault)| format!("--- SEED={seed}: {fault}\n")).collect();
    assert!(faults.is_empty(), "{} are misread: SEED={}\n{shortest}", seeds.len(), seeds.join(","));
}

fn accepts(shell: &Path, script: &str) -> bool {
    Command::new(shell).args(["-n", "-c", script]).env_clear().output().unwrap().status.success()
}
