//! Compiles `policies/languages/`, whose README gives the form.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::action::program::spec::library::{Entry, Function, Library, Meaning, Role};
use crate::action::program::spec::name_key;
use crate::brace;
use crate::policies::{report, yaml_files};
use crate::policy::format::syntax;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Written {
    same: BTreeMap<String, String>,
    properties: BTreeMap<Role, Vec<String>>,
    functions: BTreeMap<Role, Vec<String>>,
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
    let property: fn(Function) -> Meaning = Meaning::Property;
    let sections = [(&written.properties, property), (&written.functions, Meaning::Function)];
    for (section, meaning) in sections {
        for (role, signatures) in section {
            for signature in signatures {
                let (call, class) = signature.split_once(" -> ").unzip();
                let call = call.unwrap_or(signature).trim_end_matches(')');
                let (names, parameters) = call.split_once('(').unwrap_or((call, ""));
                add(names, &|| {
                    meaning(Function {
                        role: *role,
                        parameters: parameters.split_whitespace().map(str::to_owned).collect(),
                        class: class.map(str::to_owned),
                    })
                })?;
            }
        }
    }
    let entries = meanings.into_iter().map(|(key, meaning)| Entry { key, meaning });
    Ok(Library { entries: entries.collect() })
}
