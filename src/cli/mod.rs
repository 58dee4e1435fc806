//! The command line: one file a subcommand, arguments in and text out.

mod change;
mod check;
mod completions;
mod doctor;
mod explain;
mod hook;
mod init;
mod log;
mod options;
mod output;
mod process;
mod project;
mod replay;
mod rules;
mod schema;
mod uninstall;
mod update;
mod waive;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::redact;
use crate::world::World;

const FIRST_STEPS: &str = "\
To start, run `demur init` in your project, then `demur doctor`.
If a call was blocked, `demur explain 'COMMAND'` shows the rule, and `demur waive` lifts it.";

/// Checks a coding agent's tool calls against your policy. It can deny, ask or warn
#[derive(Parser)]
#[command(name = "demur", version, after_help = FIRST_STEPS)]
enum Cli {
    /// Judge one tool call from standard input. The coding agent runs this
    Hook(hook::Args),
    /// Lint policies and run their examples
    Check(check::Args),
    /// Show what a call does and which rule decides each part
    Explain(explain::Args),
    /// List the rules in force, in order, by layer
    Rules(rules::Args),
    /// Copy the policies that are included from git repositories, and show what changes
    Update(update::Args),
    /// Write a policy and wire the hook into a coding agent
    Init(init::Args),
    /// Take the hook out of a coding agent's settings
    Uninstall(uninstall::Args),
    /// Prove that the wired hook works
    Doctor(doctor::Args),
    /// Show what a policy, or a change to it, does to past calls
    Replay(replay::Args),
    /// List, verify, summarise or prune the decision records
    Log(log::Args),
    /// Lift a rule for a while, or let one denied call through
    Waive(waive::Args),
    /// Print the JSON Schema of a policy, for editors
    Schema(schema::Args),
    /// Print shell completions
    Completions(completions::Args),
}

pub fn main() -> ExitCode {
    // The hook runs on every tool call, and building clap's parser would cost more than the decision.
    hook::Args::quickly().map_or_else(parse_and_run, |args| hook::run(&args, exit_with_help))
}

// Kept apart, so that its code is not mapped for the hook.
#[inline(never)]
fn parse_and_run() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        if error.use_stderr() && std::env::args_os().nth(1).is_some_and(|command| command == "hook")
        {
            hook::refuse_arguments(&error.kind());
        }
        error.exit()
    });
    process::ignore_closed_pipes();
    if matches!(
        cli,
        Cli::Init(_) | Cli::Uninstall(_) | Cli::Doctor(_) | Cli::Log(_) | Cli::Waive(_)
    ) {
        warn_without_home();
    }
    let outcome = match cli {
        Cli::Hook(args) => Ok(hook::run(&args, exit_with_help)),
        Cli::Check(args) => check::run(args),
        Cli::Explain(args) => explain::run(args),
        Cli::Rules(args) => rules::run(args),
        Cli::Update(args) => update::run(args),
        Cli::Init(args) => init::run(args),
        Cli::Uninstall(args) => uninstall::run(args),
        Cli::Doctor(args) => doctor::run(args),
        Cli::Replay(args) => replay::run(args),
        Cli::Log(args) => log::run(args),
        Cli::Waive(args) => waive::run(args),
        Cli::Schema(args) => schema::run(args),
        Cli::Completions(args) => completions::run(args, Cli::command()),
    };
    outcome.unwrap_or_else(|mut error| {
        if std::env::current_dir().is_err() {
            error = error.context("the current folder is gone. Change to one that exists");
        }
        let _ = writeln!(io::stderr(), "demur: {}", redact::display(&format!("{error:#}"), 2000));
        ExitCode::from(2)
    })
}

/// Without it, the paths that these commands print would make no sense.
fn warn_without_home() {
    if cfg!(unix) && World::new().folder_var("HOME").is_none() {
        let warning = "HOME is not set, so your own settings and records can't be found";
        let _ = writeln!(io::stderr(), "demur: {warning}");
    }
}

/// Shows how demur is used, and leaves as after any wrong command line.
#[inline(never)]
fn exit_with_help() -> ! {
    let _ = write!(anstream::stderr(), "{}", Cli::command().render_help().ansi());
    std::process::exit(2)
}
