//! `demur check`, `explain`, `rules`, `schema` and `completions`.

mod agreement;
mod explain;
mod findings;
mod listing;
mod manual;
mod shipped;

use std::fs;
use std::path::PathBuf;
use std::process::Output;

use serde_json::Value;

fn in_repository(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(in_repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension() == Some(extension.as_ref())).collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

fn json(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn codes(output: &Output) -> Vec<String> {
    let findings = json(output)["findings"].as_array().unwrap().clone();
    findings.iter().map(|finding| finding["code"].as_str().unwrap().to_owned()).collect()
}
