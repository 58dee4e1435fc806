//! `demur log prune`.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Context;
use jiff::Timestamp;
use serde_json::json;

use super::{Common, counted, filter, reading, shown};
use crate::cli::{Format, print_json, stdout};
use crate::record;
use crate::world::World;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    common: Common,
    /// Remove the records made before this: 2027-01-31, 2027-01-31T09:00, or an age such as 90d
    #[arg(long, value_name = "DATE", value_parser = filter::time)]
    before: Timestamp,
    /// Prune a chain that does not verify, which may remove the evidence
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, world: &World) -> anyhow::Result<ExitCode> {
    let files = args.common.files(world)?;
    for file in files.iter().filter(|_| !args.force) {
        if let Some(fault) = reading(file, world, |lines| record::verify(lines, None))?.fault {
            anyhow::bail!(
                "{file} is broken at line {}: {}. Nothing was pruned; keep a copy, then add --force",
                fault.line,
                fault.cause
            );
        }
    }
    let (mut out, mut report) = (stdout(), Vec::new());
    for file in files {
        let removed = record::prune(&world.resolve(&file), args.before, world)
            .with_context(|| format!("cannot prune {file}, which is unchanged"))?;
        match args.common.format {
            Format::Text => {
                writeln!(out, "{}: removed {}", shown(&file), counted(removed, "record"))?
            }
            Format::Json => report.push(json!({ "file": file, "removed": removed })),
        }
    }
    out.flush()?;
    if args.common.format == Format::Json {
        print_json(&json!({ "files": report }))?;
    }
    Ok(ExitCode::SUCCESS)
}
