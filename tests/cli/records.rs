//! Decision records and `demur log`.

mod chain;
mod content;
mod faults;
mod fleet;
mod log;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::sandbox::{Sandbox, stdout};

const POLICY: &str = "version: 1
rules:
  - { id: no-publish, verdict: deny, class: C7, run: npm publish, reason: CI publishes. }
  - { id: pushes, verdict: ask, run: git push, reason: Pushes are reviewed. }
  - { id: commits, verdict: warn, run: git commit, trial: true, reason: On trial. }
  - { id: idle, verdict: deny, run: shutdown, reason: Never. }
";

fn sandbox() -> Sandbox {
    Sandbox::with_policy(POLICY)
}

/// The one file of records.
fn file(sandbox: &Sandbox) -> PathBuf {
    let entries = fs::read_dir(sandbox.home.join(".local/state/demur")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let mut files = paths.filter(|path| path.extension().is_some_and(|it| it == "jsonl"));
    let path = files.next().unwrap();
    assert!(files.next().is_none());
    path
}

fn text(sandbox: &Sandbox) -> String {
    fs::read_to_string(file(sandbox)).unwrap()
}

fn parsed(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn records(sandbox: &Sandbox) -> Vec<Value> {
    parsed(&text(sandbox))
}

/// A record's hash by a general RFC 8785 implementation, which the hook does not use.
fn hash_of(record: &Value) -> String {
    let mut record = record.clone();
    record.as_object_mut().unwrap().remove("hash");
    hex::encode(Sha256::digest(serde_json_canonicalizer::to_vec(&record).unwrap()))
}

/// Links and hashes records afresh.
fn chained(records: impl IntoIterator<Item = Value>) -> String {
    let mut prev = Value::Null;
    let seal = |mut record: Value| {
        record["prev"] = prev.take();
        record["hash"] = hash_of(&record).into();
        prev = record["hash"].clone();
        format!("{record}\n")
    };
    records.into_iter().map(seal).collect()
}

/// The exit status and output of `demur log …`.
fn log(sandbox: &Sandbox, args: &[&str]) -> (i32, String) {
    let output = sandbox.demur(&[&["log"], args].concat());
    (output.status.code().unwrap(), stdout(&output) + &String::from_utf8_lossy(&output.stderr))
}

#[track_caller]
fn assert_log(sandbox: &Sandbox, args: &[&str], code: i32, part: &str) {
    let (found, output) = log(sandbox, args);
    assert!(found == code && output.contains(part), "exit {found}: {output}");
}
