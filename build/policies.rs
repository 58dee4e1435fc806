//! Compiles everything under `policies/` into bytes that the binary reads in place.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use xxhash_rust::xxh3::Xxh3;

use crate::policy::format::archive::archive;
use crate::policy::format::compile::{self, program};
use crate::policy::format::problem::Problem;
use crate::policy::format::syntax;
use crate::{languages, words};

pub fn compile() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    policies(&out)?;
    programs(&out)?;
    languages::compile(&out)?;
    words::compile(&out)?;
    println!("cargo::rustc-env=DEMUR_COMPILER={:016x}", compiler_fingerprint()?);
    Ok(())
}

fn policies(out: &Path) -> Result<(), Box<dyn Error>> {
    let paths = [yaml_files("policies/packs")?, yaml_files("policies")?].concat();
    let (mut files, mut texts, mut ranges) = (Vec::new(), String::new(), Vec::new());
    for path in &paths {
        let text = fs::read_to_string(path)?;
        let (file, problems) = compile::lower(&text);
        report(path, &problems);
        files.push(file);
        ranges.push(texts.len()..texts.len() + text.len());
        texts += &text;
    }
    let mut table = String::new();
    for (place, (path, text)) in paths.iter().zip(ranges).enumerate() {
        let name = path.file_stem().unwrap_or_default();
        writeln!(table, "Builtin {{ name: {name:?}, text: {text:?}, place: {place} }},")?;
    }
    fs::write(out.join("policies.bin"), archive(files))?;
    fs::write(out.join("policies.txt"), texts)?;
    Ok(fs::write(out.join("policies.rs"), format!("&[{table}]"))?)
}

fn programs(out: &Path) -> Result<(), Box<dyn Error>> {
    let mut files = Vec::new();
    for path in yaml_files("policies/programs")? {
        let mut problems = Vec::new();
        files.push(syntax::parse(&fs::read_to_string(&path)?, &mut problems));
        // With the files before it, so that a program described twice is blamed on this one.
        program::catalog(&files.iter().collect::<Vec<_>>(), &mut problems);
        report(&path, &problems);
        if !problems.is_empty() {
            files.pop();
        }
    }
    let catalog = program::catalog(&files.iter().collect::<Vec<_>>(), &mut Vec::new());
    Ok(fs::write(out.join("programs.bin"), rkyv::to_bytes::<rkyv::rancor::Error>(&catalog)?)?)
}

pub fn report(path: &Path, problems: &[Problem]) {
    for Problem { span, cause, fix, .. } in problems {
        println!("cargo::error={}:{}:{}: {cause}: {fix}", path.display(), span.line, span.column);
    }
}

pub fn yaml_files(folder: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "yaml"));
    paths.sort();
    Ok(paths)
}

/// Changes whenever the compiler could give other bytes. The build script holds the compiler and
/// all that it depends on, so its own executable will do.
fn compiler_fingerprint() -> io::Result<u64> {
    let mut hasher = Xxh3::new();
    hasher.update(&fs::read(env::current_exe()?)?);
    hasher.update(env::var("TARGET").unwrap_or_default().as_bytes());
    Ok(hasher.digest())
}
