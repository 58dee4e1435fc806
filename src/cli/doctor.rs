//! `demur doctor`: would a session that starts in this folder be guarded?

mod policies;
mod records;

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;
use serde::Serialize;

use super::options::{Format, HostArg};
use super::output::{print_json, stdout};
use crate::host::Host;
use crate::host::wiring::{self, Finding, Prober, Status};
use crate::world::World;

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    host: HostArg,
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
    let prober = Prober::new(args.host.get(), &folder, &world);
    let mut findings = wiring::inspect(&prober);
    let root = wiring::project_root(&world, &folder);
    findings.extend(wiring::others_in_use(prober.host, &root, &world).into_iter().map(other_host));
    findings.extend(policies::check(&world, &folder, &prober.session.named_policies()));
    findings.push(records::check(&world, &folder));
    let report =
        Report { ok: findings.iter().all(|found| found.status != Status::Failed), findings };

    match args.format {
        Format::Json => print_json(&report)?,
        Format::Text => {
            let mut out = stdout();
            report.findings.iter().try_for_each(|finding| print(finding, &mut out))?;
            let summary =
                if report.ok { "The guard is working." } else { "The guard needs fixing." };
            writeln!(out, "\n{summary}")?;
            out.flush()?;
        }
    }
    Ok(if report.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn other_host((host, is_wired): (&dyn Host, bool)) -> Finding {
    let (title, next) = (host.title(), if is_wired { "doctor" } else { "init" });
    let message = if is_wired {
        format!("{title} is wired here too, and was not checked")
    } else {
        format!("the project shows signs of {title}, which is not wired")
    };
    let fix = format!("run `{}`", wiring::command_line(next, host, false));
    Status::Note.finding("other-host", message).fix(fix)
}

fn print(finding: &Finding, out: &mut impl Write) -> io::Result<()> {
    let (label, colour) = match finding.status {
        Status::Ok => ("ok", AnsiColor::Green),
        Status::Note => ("note", AnsiColor::Cyan),
        Status::Warning => ("warning", AnsiColor::Yellow),
        Status::Failed => ("FAILED", AnsiColor::Red),
    };
    let style = colour.on_default().bold();
    writeln!(out, "{style}{label:<8}{style:#}{}", finding.message)?;
    finding.fix.iter().try_for_each(|fix| writeln!(out, "{:<8}fix: {fix}", ""))
}
