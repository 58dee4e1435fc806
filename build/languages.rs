//! Compiles `policies/languages/`, whose README gives the form.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::brace;
use crate::catalog::spec::library::{Entry, Function, Library, Meaning, Role};
use crate::catalog::spec::name_key;
use crate::policies::{report, yaml_files};
use crate::policy::format::syntax;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Written {
    same: BTreeMap<String, String>,
    properties: BTreeMap<Role, Vec<String>>,
    functions: BTreeMap<Role, Vec<String>>,
    commands: BTreeMap<String, Vec<String>>,
}

pub fn compile(out: &Path) -> Result<(), Box<dyn Error>> {
    for path in yaml_files("policies/languages")? {
        let mut problems = Vec::new();
        let written = syntax::parse_as(&fs::read_to_string(&path)?, &mut problems);
        report(&path, &problems);
        let library = library(written.unwrap_or_default())
            .map_err(|cause| format!("{}: {cause}", path.display()))?;
        let target = out.join(path.file_name().unwrap_or_default()).with_extension("bin");
        fs::write(target, rkyv::to_bytes::<rkyv::rancor::Error>(&library)?)?;
    }
    Ok(())
}

fn library(written: Written) -> Result<Library, String> {
    let mut meanings = BTreeMap::new();
    let mut add = |names: &str, meaning: &dyn Fn() -> Meaning| {
        for pattern in names.split_whitespace() {
            let names = brace::choices(pattern);
            for name in names.map_err(|_| format!("{pattern} stands for too many names"))? {
                if meanings.insert(name_key(&name), meaning()).is_some() {
                    return Err(format!("{name} is described twice"));
                }
            }
        }
        Ok(())
    };
    for (names, target) in &written.same {
        add(names, &|| Meaning::Same(target.clone()))?;
    }
    for (role, signatures) in &written.properties {
        for signature in signatures {
            add(names(signature), &|| Meaning::Property(function(signature, *role, "")))?;
        }
    }
    let by_role = written.functions.iter().map(|(role, signatures)| (*role, "", signatures));
    let by_command = written.commands.iter().map(|(command, all)| (Role::Command, &**command, all));
    for (role, command, signatures) in by_role.chain(by_command) {
        for signature in signatures {
            add(names(signature), &|| Meaning::Function(function(signature, role, command)))?;
        }
    }
    let entries = meanings.into_iter().map(|(key, meaning)| Entry { key, meaning });
    Ok(Library { entries: entries.collect() })
}

/// The first part of `NAMES(PARAMETERS) -> CLASS`.
fn names(signature: &str) -> &str {
    signature.split(" -> ").next().unwrap_or_default().split('(').next().unwrap_or_default()
}

fn function(signature: &str, role: Role, command: &str) -> Function {
    let words = |text: &str| text.split_whitespace().map(str::to_owned).collect();
    Function {
        role,
        parameters: words(signature.split(['(', ')']).nth(1).unwrap_or_default()),
        class: signature.split_once(" -> ").map(|(_, class)| class.to_owned()),
        command: words(command),
    }
}
