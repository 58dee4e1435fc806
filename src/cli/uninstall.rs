//! `demur uninstall`: takes demur's handlers out of the settings, and nothing else.

use std::io::Write;
use std::process::ExitCode;

use super::init::change::{Change, say};
use crate::host::claude::settings::{self, Scope, SettingsFile};
use crate::world::World;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Unwire your user settings instead of the project's
    #[arg(long)]
    user: bool,
    /// Show the change without making it
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    let root = settings::project_root(&world, &world.current_dir()?);
    let scopes: &[Scope] = if args.user { &[Scope::User] } else { &[Scope::Project, Scope::Local] };
    let paths: Vec<_> = scopes.iter().map(|scope| scope.path(&world, &root)).collect();
    let mut changes = Vec::new();
    for path in &paths {
        changes.extend(Change::to_settings(&world, path, SettingsFile::unwired)?);
    }

    let mut out = super::stdout();
    for change in &changes {
        change.apply(&world, args.dry_run, "Took the hook out of", &mut out)?;
    }
    if changes.is_empty() {
        say(&mut out, &format!("The hook is not in {}", paths.join(" or ")))?;
    } else if !args.dry_run {
        writeln!(out, "Policies and decision records were left in place.")?;
    }
    for source in settings::sources(&world, &root) {
        if !source.handlers().is_empty() && !paths.contains(&source.path) {
            let remedy = match source.scope {
                Scope::User => "`demur uninstall --user` takes it out",
                Scope::Project | Scope::Local => "`demur uninstall` takes it out",
                Scope::Plugin => "`claude plugin uninstall` takes it out",
                Scope::Managed => "an administrator can take it out",
            };
            say(&mut out, &format!("The hook is still in {}: {remedy}.", source.path))?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
