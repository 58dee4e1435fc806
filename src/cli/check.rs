//! `demur check`: lints policies and runs their examples.

mod json;
mod sarif;
mod text;
mod view;

use std::process::ExitCode;

use self::view::View;
use super::options::policy_name;
use super::output::print_json;
use crate::host::event;
use crate::lint::{self, Severity};
use crate::policy::Search;
use crate::policy::load::Reader;
use crate::policy::nested::files_in_project;
use crate::world::World;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Policy files, or builtin:NAME [default: the policies in force here]
    #[arg(value_name = "FILE")]
    files: Vec<String>,
    /// Exit 1 on warnings too
    #[arg(long)]
    strict: bool,
    /// How to print the report. SARIF is for code scanning
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Sarif,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    let cwd = world.current_dir()?;
    let project_dir = event::project_dir(&cwd, &world);
    let names = policies(&args.files, &world)?;
    let root = world.project_root(&project_dir);
    let report = lint::check(&names, &root, args.files.is_empty(), &world);
    let view = View { report: &report, base: &cwd };
    match args.format {
        Format::Text => text::print(&view, names.is_empty())?,
        Format::Json => print_json(&json::report(&view))?,
        // Code scanning wants paths from the repository's root.
        Format::Sarif => print_json(&sarif::log(&View { base: &root, ..view }))?,
    }
    let fails = report.count(Severity::Error) > 0 || (args.strict && !report.findings.is_empty());
    Ok(ExitCode::from(u8::from(fails)))
}

/// The policies that are named, else the root file of each one in force here.
pub(super) fn policies(named: &[String], world: &World) -> std::io::Result<Vec<String>> {
    if !named.is_empty() {
        return named.iter().map(|given| policy_name(given, world)).collect();
    }
    let project_dir = event::project_dir(&world.current_dir()?, world);
    let search = Search { project_dir: &project_dir, policy: None, reader: Reader::Disk };
    let mut names: Vec<_> = search.files(world).into_iter().map(|(_, name, _)| name).collect();
    let mut nested = files_in_project(&project_dir, world);
    nested.retain(|file| !names.contains(file));
    nested.sort();
    names.append(&mut nested);
    Ok(names)
}
