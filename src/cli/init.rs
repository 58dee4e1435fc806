//! `demur init`: writes a policy and wires the hook.

pub(super) mod change;
mod policy;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, bail};

use self::change::{Change, say};
use self::policy::Draft;
use crate::host::claude::settings::probe::Session;
use crate::host::claude::settings::{self, Scope, SettingsFile, Source, native};
use crate::path;
use crate::policy::{LayerKind, PROJECT_NAMES, shared_files};
use crate::world::{Entry, World};

#[derive(clap::Args, Default)]
pub struct Args {
    /// Wire your user settings, for every project, and write no policy
    #[arg(long)]
    user: bool,
    /// Start the policy from the deny and ask rules in the settings
    #[arg(long)]
    from_settings: bool,
    /// Show the changes without making them
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    let root = settings::project_root(&world, &world.current_dir()?);
    let scope = if args.user { Scope::User } else { Scope::Project };
    if scope == Scope::Project && root == world.resolve(world.home()) {
        bail!("this is your home folder: run `demur init` in a project, or `demur init --user`");
    }
    let settings = scope.path(&world, &root);
    let wiring = Change::to_settings(&world, &settings, SettingsFile::wired)?;
    let draft = if args.from_settings {
        let convert = |file| native::convert(&file, scope);
        let conversion = SettingsFile::read(&world, &settings).and_then(convert);
        let draft = conversion.map_err(Into::into).and_then(|rules| Draft::of(rules, &world));
        draft.with_context(|| format!("nothing was changed, because of {settings}"))?
    } else {
        Draft::default()
    };

    let mut out = super::stdout();
    let policy_paths = policy_paths(&world, scope, &root);
    if let Some(existing) = policy_paths.iter().find(|path| world.entry(path) != Entry::Missing) {
        say(&mut out, &format!("Kept the policy {existing}"))?;
        draft.offer(&mut out)?;
    } else if scope == Scope::Project || draft.has_rules() {
        let policy = Change::new_file(policy_paths[0].clone(), draft.policy());
        policy.apply(&world, args.dry_run, "Wrote the policy", &mut out)?;
    }
    if args.from_settings {
        draft.summarise(&settings, &mut out)?;
    }
    match wiring {
        Some(wiring) => wiring.apply(&world, args.dry_run, "Wired the hook into", &mut out)?,
        None => say(&mut out, &format!("The hook is already in {settings}"))?,
    }
    let written = Source::read(&world, scope, settings).filter(|_| !args.dry_run);
    let status = written.map(|written| conclude(&written, &root, &mut out)).transpose()?;
    out.flush()?;
    Ok(status.unwrap_or(ExitCode::SUCCESS))
}

/// The names that the scope's policy may have, the usual one first.
fn policy_paths(world: &World, scope: Scope, root: &str) -> Vec<String> {
    match scope {
        Scope::User => {
            let users = shared_files(world).filter(|(kind, _)| *kind == LayerKind::User);
            users.map(|(_, file)| file).collect()
        }
        _ => PROJECT_NAMES.map(|name| path::join(root, name)).into(),
    }
}

/// Says what still stands between the wired file and a working guard.
fn conclude(written: &Source, root: &str, out: &mut impl Write) -> io::Result<ExitCode> {
    if let Err(mistake) = written.valid() {
        let path = &written.path;
        say(out, &format!("Not active yet: Claude Code ignores all of {path}. Fix {mistake}."))?;
        return Ok(ExitCode::FAILURE);
    }
    let session = Session::new(root, std::slice::from_ref(written));
    let runs_from_path = written.handlers().iter().any(|handler| handler.launch.command == "demur");
    if runs_from_path && session.find("demur").is_none() {
        writeln!(out, "Warning: `demur` is not on PATH. Every tool call is blocked until it is.")?;
    }
    if written.scope == Scope::Project {
        writeln!(
            out,
            "Commit both files. Everyone who uses the project then needs demur on PATH."
        )?;
    }
    writeln!(out, "Next: `demur doctor` proves that the hook works.")?;
    Ok(ExitCode::SUCCESS)
}
