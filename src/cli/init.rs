//! `demur init`: writes a policy and wires the hook.

mod policy;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, bail};

use self::policy::Draft;
use super::change::Change;
use super::options::HostArg;
use super::output::{say, stdout};
use crate::host::wiring::{self, INSTALL_HINT, Plan, Prober, Scope, SettingsFile, Source};
use crate::path;
use crate::policy::{LayerKind, PROJECT_NAMES, shared_files};
use crate::world::{Entry, World};

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    host: HostArg,
    /// Add the hook to your own settings, which apply in every project
    #[arg(long)]
    user: bool,
    /// Start the policy from the deny and ask rules in the settings
    #[arg(long)]
    from_settings: bool,
    #[arg(long, value_name = "TEXT", help = format!("What to tell someone who lacks demur [default: {INSTALL_HINT}]"))]
    install_hint: Option<String>,
    /// Show the changes without making them
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    let root = wiring::project_root(&world, &world.current_dir()?);
    let scope = if args.user { Scope::User } else { Scope::Project };
    if scope == Scope::Project && root == world.resolve(world.home()) {
        bail!("this is your home folder: run `demur init` in a project, or `demur init --user`");
    }
    let host = args.host.get();
    let format = host.wiring().format();
    let settings = host.wiring().files(args.user, &root, &world).remove(0);
    let plan = Plan {
        host: host.name(),
        denial: host.denial(),
        is_user: args.user,
        install_hint: args.install_hint.as_deref(),
    };
    let wiring = Change::to_settings(&world, &settings, |file| format.wired(file, &plan))?;
    let draft = if args.from_settings {
        let convert = |file| host.native_rules(&file, scope);
        let conversion = SettingsFile::read(&world, &settings).and_then(convert);
        let draft = conversion.map_err(Into::into).and_then(|rules| Draft::of(rules, &world));
        draft.with_context(|| format!("nothing was changed, because of {settings}"))?
    } else {
        Draft::default()
    };

    let mut out = stdout();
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
    let written = Source::read(&world, format, scope, settings).filter(|_| !args.dry_run);
    let prober = Prober::new(host, &root, &world);
    let status = written.map(|written| conclude(&written, &prober, &mut out)).transpose()?;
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
fn conclude(written: &Source, prober: &Prober, out: &mut impl Write) -> io::Result<ExitCode> {
    let (host, session, is_user) = (prober.host, &prober.session, written.scope == Scope::User);
    if let Err(mistake) = written.valid() {
        let (title, path) = (host.title(), &written.path);
        say(out, &format!("Not active yet: {title} ignores all of {path}. Fix {mistake}."))?;
        return Ok(ExitCode::FAILURE);
    }
    let runs_from_path = written.handlers().iter().any(|handler| handler.launch.is_from_path());
    if runs_from_path && prober.find("demur").is_none() {
        writeln!(out, "Warning: `demur` is not on PATH. Every tool call is blocked until it is.")?;
    }
    if !is_user {
        writeln!(
            out,
            "Commit the policy and the settings. Everyone who uses the project then needs demur on PATH."
        )?;
        for (other, _) in wiring::others_in_use(host, session.folder, session.world) {
            let file = other.wiring().files(false, session.folder, session.world).remove(0);
            let own = Source::read(session.world, other.wiring().format(), Scope::Project, file);
            if own.is_none_or(|own| own.handlers().is_empty()) {
                let (title, init) = (other.title(), wiring::command_line("init", other, false));
                writeln!(out, "The project shows signs of {title} too: `{init}` wires it.")?;
            }
        }
    }
    if let Some(step) = host.wiring().trust_step(is_user) {
        writeln!(out, "{} skips the hook until each person trusts it: {step}.", host.title())?;
    }
    let doctor = wiring::command_line("doctor", host, false);
    writeln!(out, "Next: `{doctor}` proves that the hook works.")?;
    Ok(ExitCode::SUCCESS)
}
