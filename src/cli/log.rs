//! `demur log`.

mod filter;
mod line;
mod list;
mod prune;
mod row;
mod source;
mod stats;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use comfy_table::Table;

use crate::host::event;
use crate::record::{self, Lines};
use crate::world::{Entry, World};
use crate::{path, redact};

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

/// What every `log` command takes.
#[derive(clap::Args)]
struct Files {
    /// Files of records, or folders of them [default: this project's]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the records of every project
    #[arg(long, conflicts_with = "files")]
    all: bool,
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

impl Files {
    /// The files to work on. If there are none, it tells the user where it looked.
    fn find(&self, world: &World) -> anyhow::Result<Vec<String>> {
        let here = world.current_dir().context("cannot find the current folder")?;
        let named =
            |file: &PathBuf| path::absolute(&here, &path::portable(&file.to_string_lossy()));
        let files: Vec<_> = match (self.all, self.files.is_empty()) {
            (true, _) => record::all_files(world),
            (false, true) => Vec::from_iter(
                recorded_project(&here, world).map(|root| record::file_of(&root, world)),
            ),
            (false, false) => {
                let found = self.files.iter().map(|given| files_at(named(given), world));
                found.collect::<anyhow::Result<Vec<_>>>()?.concat()
            }
        };
        if files.is_empty() {
            let advice = if record::all_files(world).is_empty() {
                "`demur doctor` checks that the hook is wired"
            } else {
                "--all takes those of other projects"
            };
            let whose = if self.all { "" } else { " for this project" };
            eprintln!("No records{whose} in {}. {advice}.", shown(&world.state_dir()));
        }
        Ok(files)
    }
}

/// The file itself, or the `.jsonl` files at any depth in a folder.
fn files_at(given: String, world: &World) -> anyhow::Result<Vec<String>> {
    if world.target(&given) != Entry::Folder {
        return Ok(vec![given]);
    }
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(&given).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && entry.path().extension().is_some_and(|it| it == "jsonl") {
            files.push(path::portable(&entry.path().to_string_lossy()).into_owned());
        }
    }
    anyhow::ensure!(!files.is_empty(), "{given} holds no .jsonl files");
    Ok(files)
}

/// The root of the project that the current folder is in, as its records have it.
pub(super) fn project_here(world: &World) -> anyhow::Result<String> {
    let here = world.current_dir().context("cannot find the current folder")?;
    Ok(recorded_project(&here, world).unwrap_or_else(|| world.project_root(&here)))
}

/// Outside a repository, the project is the nearest folder that an agent was started in.
fn recorded_project(here: &str, world: &World) -> Option<String> {
    let here = &event::project_dir(here, world);
    let repository = world.repository(here);
    let roots: Vec<&str> = match &repository {
        Some(found) => [found.root.as_str()].into_iter().chain(found.main_root()).collect(),
        None => path::ancestors(here).collect(),
    };
    let has_records = |root: &&str| world.entry(&record::file_of(root, world)) != Entry::Missing;
    roots.into_iter().find(has_records).map(str::to_owned)
}

/// Hands a file's lines to `read`, and names the file in any error.
fn reading<T>(
    file: &str,
    world: &World,
    read: impl FnOnce(Lines) -> std::io::Result<T>,
) -> anyhow::Result<T> {
    Lines::open(file, world).and_then(read).with_context(|| format!("cannot read {file}"))
}

pub(super) fn shown(text: &str) -> String {
    redact::display(text, 300)
}

/// Columns with no borders.
pub(super) fn table(header: &[&str]) -> Table {
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table
}

/// `1 record`, `2 records`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
