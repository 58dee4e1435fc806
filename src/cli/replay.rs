//! `demur replay`.

mod page;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use self::page::Style;
use super::options::{PolicyArg, policy_name};
use super::output::{print_json, stdout};
use crate::host::{archives, event};
use crate::policy::builtin;
use crate::redact;
use crate::replay::report::Report;
use crate::replay::{self, Commit, Policy, Replay};
use crate::world::World;

const SAMPLES: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Transcripts, records or hook events: files, folders, or - for standard input
    /// [default: every host's transcripts of this project]
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    #[command(flatten)]
    policy: PolicyArg,
    /// Compare with an earlier policy: a file, builtin:NAME, or a git commit such as origin/main
    #[arg(long, value_name = "FILE|GIT-REF")]
    against: Option<String>,
    /// Exit 1 if the policy has changed this way since the earlier one
    #[arg(long, value_enum, value_name = "CHANGE", value_delimiter = ',', requires = "against")]
    fail_on: Vec<FailOn>,
    /// How many calls to show for each rule or change
    #[arg(long, value_name = "N", default_value_t = SAMPLES)]
    samples: usize,
    /// How to print the report. Markdown is for a pull request
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FailOn {
    Loosened,
    Tightened,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Markdown,
}

impl Args {
    /// As for `demur replay --against NAME`.
    pub fn against(name: &str) -> Self {
        Self {
            paths: Vec::new(),
            policy: PolicyArg::default(),
            against: Some(name.to_owned()),
            fail_on: Vec::new(),
            samples: SAMPLES,
            format: Format::Text,
        }
    }
}

/// What `--against` names.
enum Earlier {
    File(String),
    Commit(&'static Commit),
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    let here = event::project_dir(&world.current_dir()?, &world);
    let given = args.policy.name(&world)?;
    let policy = Policy::now(&here, given.as_deref(), &world);
    let earlier = args.against.as_deref().map(|name| earlier(name, &here, &world)).transpose()?;
    let baseline = earlier.as_ref().map(|earlier| match earlier {
        Earlier::File(file) => policy.replaced_by(file),
        Earlier::Commit(commit) => policy.at(commit, &world),
    });

    let files = inputs(&args, &policy, &world)?;
    let bar = progress_bar(&files)?;
    let tally =
        Replay { policy, baseline, samples: args.samples }.run(&files, &|bytes| bar.inc(bytes));
    bar.finish_and_clear();
    let report = Report::new(tally?, &files, args.against.as_deref());
    match args.format {
        Format::Json => print_json(&report)?,
        Format::Text => page::write(&report, Style::Text, stdout())?,
        Format::Markdown => page::write(&report, Style::Markdown, stdout())?,
    }
    let fails = |change: &FailOn| match (change, &report.comparison) {
        (FailOn::Loosened, Some(compared)) => compared.is_looser(),
        (FailOn::Tightened, Some(compared)) => !compared.tightened.is_empty(),
        (_, None) => false,
    };
    Ok(ExitCode::from(u8::from(args.fail_on.iter().any(fails))))
}

fn earlier(name: &str, here: &str, world: &World) -> anyhow::Result<Earlier> {
    let file = policy_name(name, world)?;
    let repository = world.repository(here);
    let find_commit = || repository.as_ref().map_or(Ok(None), |it| Commit::find(name, &it.root));
    if !name.starts_with(builtin::PREFIX) && !Path::new(&file).is_file() {
        return find_commit()?.map(|commit| Earlier::Commit(commit.leak())).with_context(|| {
            format!(
                "`{name}` is neither a policy file nor a commit here. \
                 In a shallow clone, `git fetch` the commit first"
            )
        });
    }
    // A change under review could add a file named `origin/main`, and so pick its own baseline.
    anyhow::ensure!(
        find_commit().ok().flatten().is_none(),
        "`{name}` is both a file and a commit. Write ./{name} for the file, or {name}~0 for the commit"
    );
    Ok(Earlier::File(file))
}

fn inputs(args: &Args, policy: &Policy<'_>, world: &World) -> anyhow::Result<Vec<String>> {
    if !args.paths.is_empty() {
        let files: anyhow::Result<Vec<_>> =
            args.paths.iter().map(|it| replay::files_in(it)).collect();
        return Ok(files?.concat());
    }
    let roots = policy.roots(world);
    let files = archives::of_project(&roots, world);
    if files.is_empty() && args.against.is_none() {
        eprintln!(
            "No transcripts of {}. Name transcripts, records or event files to replay.",
            redact::display(&roots[0], 600)
        );
    }
    Ok(files)
}

/// It draws only on a terminal.
fn progress_bar(files: &[String]) -> anyhow::Result<ProgressBar> {
    let size = |file: &String| std::fs::metadata(file).map_or(0, |found| found.len());
    let is_piped = files.iter().any(|file| file == replay::STDIN);
    let template = if is_piped { "{spinner} {bytes}" } else { "{wide_bar} {bytes}/{total_bytes}" };
    let bar = ProgressBar::new(files.iter().map(size).sum());
    Ok(bar.with_style(ProgressStyle::with_template(template)?))
}
