//! `demur log`.

mod files;
mod filter;
mod line;
mod list;
mod prune;
mod row;
mod source;
mod stats;
mod verify;

use std::process::ExitCode;

use crate::world::World;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    list: Box<list::Args>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Check that no record was edited, removed, inserted or reordered
    Verify(verify::Args),
    /// Count verdicts by day, rule, user, policy and version
    Stats(Box<stats::Args>),
    /// Remove old records, so that the rest still verifies
    Prune(prune::Args),
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    match args.command {
        None => list::run(&args.list, &world),
        Some(Command::Verify(args)) => verify::run(&args, &world),
        Some(Command::Stats(args)) => stats::run(&args, &world),
        Some(Command::Prune(args)) => prune::run(&args, &world),
    }
}
