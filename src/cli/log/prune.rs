//! `demur log prune`.

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use jiff::Timestamp;
use serde_json::json;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::files::{Files, reading};
use super::filter;
use crate::cli::options::Format;
use crate::cli::output::{print_json, shown, stdout};
use crate::record;
use crate::words::counted;
use crate::world::World;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Remove the records made before this: 2027-01-31, 2027-01-31T09:00, or an age such as 90d
    #[arg(long, value_name = "TIME", value_parser = filter::time)]
    before: Timestamp,
    /// Prune a chain that does not verify, which may remove the evidence
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, world: &World) -> anyhow::Result<ExitCode> {
    let files = args.files.find(world)?;
    for file in files.iter().filter(|_| !args.force) {
        if let Some(fault) = reading(file, world, |lines| record::verify(lines, None))?.fault {
            anyhow::bail!(
                "{file} is broken at line {}: {}. Nothing was pruned; keep a copy, then add --force",
                fault.line,
                fault.cause
            );
        }
    }
    let stop = Arc::default();
    for signal in [
        SIGINT,
        SIGTERM,
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ] {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    let (mut out, mut report) = (stdout(), Vec::new());
    for file in files {
        let removed = record::prune(&world.resolve(&file), args.before, &stop, world)
            .with_context(|| format!("cannot prune {file}, which is unchanged"))?;
        match args.format {
            Format::Text => {
                writeln!(out, "{}: removed {}", shown(&file), counted(removed, "record"))?
            }
            Format::Json => report.push(json!({ "file": file, "removed": removed })),
        }
    }
    out.flush()?;
    if args.format == Format::Json {
        print_json(&json!({ "files": report }))?;
    }
    Ok(ExitCode::SUCCESS)
}
