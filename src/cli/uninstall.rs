//! `demur uninstall`: takes demur's handlers out of the settings, and nothing else.

use std::io::Write;
use std::process::ExitCode;

use super::change::Change;
use super::options::HostArg;
use super::output::{say, stdout};
use crate::host::wiring::{self, Scope};
use crate::world::World;

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    host: HostArg,
    /// Take the hook out of your own settings, and not the project's
    #[arg(long)]
    user: bool,
    /// Show the change without making it
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    let root = wiring::project_root(&world, &world.current_dir()?);
    let host = args.host.get();
    let paths = host.wiring().files(args.user, &root, &world);
    let mut changes = Vec::new();
    for path in &paths {
        changes.extend(Change::to_settings(&world, path, |file| {
            host.wiring().format().unwired(file)
        })?);
    }

    let mut out = stdout();
    for change in &changes {
        change.apply(&world, args.dry_run, "Took the hook out of", &mut out)?;
    }
    if changes.is_empty() {
        say(&mut out, &format!("The hook is not in {}", paths.join(" or ")))?;
    } else if !args.dry_run {
        writeln!(out, "Policies and decision records were left in place.")?;
    }
    for source in host.wiring().sources(&root, &world) {
        if !source.handlers().is_empty() && !paths.contains(&source.path) {
            let is_user = source.scope == Scope::User;
            let remedy = match source.scope {
                Scope::Borrowed => "`demur uninstall` takes it out".to_owned(),
                Scope::Plugin => "uninstalling that plugin takes it out".to_owned(),
                Scope::Managed => "an administrator can take it out".to_owned(),
                _ if host.wiring().files(is_user, &root, &world).contains(&source.path) => {
                    format!("`{}` takes it out", wiring::command_line("uninstall", host, is_user))
                }
                _ => "take it out by hand".to_owned(),
            };
            say(&mut out, &format!("The hook is still in {}: {remedy}.", source.path))?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
