//! `demur completions`: a completion script for a shell.

use std::io::Write;
use std::process::ExitCode;

use super::output::stdout;

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args, mut demur: clap::Command) -> anyhow::Result<ExitCode> {
    // clap_complete panics if it can't write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut demur, "demur", &mut script);
    let mut out = stdout();
    out.write_all(&script)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
