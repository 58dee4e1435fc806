//! `demur doctor`: would a Claude Code session that starts in this folder be guarded?

mod finding;
mod policies;
mod records;
mod wiring;

use std::io::Write;
use std::process::ExitCode;

use serde::Serialize;

use self::finding::{Finding, Status};
use super::Format;
use crate::host::claude::settings;
use crate::world::World;

#[derive(clap::Args, Default)]
pub struct Args {
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    findings: Vec<Finding>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    let folder = world.current_dir()?;
    let sources = settings::sources(&world, &folder);
    let mut findings = wiring::check(&world, &folder, &sources);
    findings.extend(policies::check(&world, &folder, &sources));
    findings.push(records::check(&world, &folder));
    let report =
        Report { ok: findings.iter().all(|found| found.status != Status::Failed), findings };

    match args.format {
        Format::Json => super::print_json(&report)?,
        Format::Text => {
            let mut out = super::stdout();
            report.findings.iter().try_for_each(|finding| finding.print(&mut out))?;
            let summary =
                if report.ok { "The guard is working." } else { "The guard needs fixing." };
            writeln!(out, "\n{summary}")?;
            out.flush()?;
        }
    }
    Ok(if report.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
