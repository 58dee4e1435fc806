//! Turns `policies/words/`, whose README gives the form, into Rust constants.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::policies::{report, yaml_files};
use crate::policy::format::syntax;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Written {
    lines: BTreeMap<String, String>,
    lists: BTreeMap<String, String>,
    tables: BTreeMap<String, BTreeMap<String, String>>,
}

pub fn compile(out: &Path) -> Result<(), Box<dyn Error>> {
    let mut code = String::new();
    for path in yaml_files("policies/words")? {
        let mut problems = Vec::new();
        let written = syntax::parse_as(&fs::read_to_string(&path)?, &mut problems);
        report(&path, &problems);
        let name = path.file_stem().unwrap_or_default().display();
        writeln!(code, "pub mod {name} {{\n{}}}", items(&written.unwrap_or_default())?)?;
    }
    Ok(fs::write(out.join("words.rs"), code)?)
}

fn items(written: &Written) -> Result<String, std::fmt::Error> {
    let mut code = String::new();
    for (name, text) in &written.lines {
        writeln!(code, "pub const {}: &str = {:?};", name.to_uppercase(), words(text).join(" "))?;
    }
    for (name, text) in &written.lists {
        writeln!(code, "pub const {}: &[&str] = &{:?};", name.to_uppercase(), words(text))?;
    }
    for (name, table) in &written.tables {
        writeln!(code, "pub fn {name}(key: &str) -> Option<&'static str> {{ match key {{")?;
        for (keys, value) in table {
            let keys: Vec<_> = words(keys).iter().map(|key| format!("{key:?}")).collect();
            writeln!(code, "{} => Some({value:?}),", keys.join(" | "))?;
        }
        writeln!(code, "_ => None }} }}")?;
    }
    Ok(code)
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}
