//! `demur update`: copies the pinned includes into the repository, and shows what that changes.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use tempfile::TempDir;

use super::output::stdout;
use super::{check, replay};
use crate::policy::format::compile::digest;
use crate::policy::format::compile::pin::is_commit_id;
use crate::policy::load::{Loaded, MAX_BYTES, Reader, load};
use crate::policy::pinned::Pinned;
use crate::replay::Commit;
use crate::world::{self, World};
use crate::{path, redact};

const MAX_SHOWN: usize = 600;

#[derive(clap::Args)]
pub struct Args {
    /// Policy files [default: the policies in force here, nested ones too]
    #[arg(value_name = "FILE")]
    files: Vec<String>,
    /// Write nothing, and exit 1 if a copy differs from its repository
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let world = World::new();
    let mut updater = Updater { is_dry_run: args.check, ..Updater::default() };
    let policies = check::policies(&args.files, &world)?;
    let loaded: Vec<_> =
        policies.iter().map(|name| updater.update(name)).collect::<Result<_, _>>()?;
    let fault = loaded.iter().find_map(|loaded| loaded.faults.first());
    if fault.is_none() && !args.check {
        updater.prune(&loaded, &world)?;
    }

    let (mut out, cwd) = (stdout(), world.current_dir()?);
    for (verb, file) in &updater.changes {
        let file = path::below(&cwd, file).unwrap_or(file);
        writeln!(out, "{verb} {}", redact::display(file, MAX_SHOWN))?;
    }
    out.flush()?;
    if args.check && !updater.changes.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    if let Some(fault) = fault {
        anyhow::bail!("the policy is broken. {fault}");
    }
    let summary = match (updater.seen.is_empty(), updater.changes.is_empty()) {
        (true, true) => "No policy here has a pinned include.",
        (false, true) => "The copies are up to date.",
        (_, false) => "Commit these changes with the policy.\n",
    };
    writeln!(out, "{summary}")?;
    out.flush()?;
    if !updater.changes.is_empty()
        && let Err(error) = replay::run(replay::Args::against("HEAD"))
    {
        let cause = redact::display(&error.to_string(), MAX_SHOWN);
        writeln!(out, "There is no comparison with the last commit: {cause}")?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

#[derive(Default)]
struct Updater {
    is_dry_run: bool,
    /// By URL and id, each with the folder that holds it.
    commits: HashMap<(String, String), (Commit, TempDir)>,
    seen: HashSet<Pinned>,
    /// What was done to which file.
    changes: Vec<(&'static str, String)>,
}

impl Updater {
    /// A copy may have includes of its own, so this goes on until the policy needs no more.
    fn update(&mut self, policy: &str) -> anyhow::Result<Loaded> {
        loop {
            let loaded = load(policy, Reader::Disk, &World::new());
            let new: Vec<_> =
                loaded.pinned.iter().filter(|it| self.seen.insert((*it).clone())).collect();
            if new.is_empty() {
                return Ok(loaded);
            }
            for pinned in new {
                let Pinned { url, rev, path, .. } = pinned;
                self.copy(pinned)
                    .with_context(|| format!("cannot copy {path} at {rev} of {url}"))?;
            }
        }
    }

    fn copy(&mut self, pinned: &Pinned) -> anyhow::Result<()> {
        let bytes =
            self.commit(pinned)?.blob(&pinned.path)?.context("the commit has no such file")?;
        let digest_of = |bytes: &[u8]| hex::encode(digest(&world::decode(bytes)));
        let (world, checksum, copy) = (World::new(), digest_of(&bytes), pinned.copy());
        let read = |file: &str| world.read(file, MAX_BYTES).unwrap_or_default();
        if digest_of(&read(&copy)) == checksum
            && read(&pinned.checksum_file()).trim_ascii() == checksum.as_bytes()
        {
            return Ok(());
        }
        if !self.is_dry_run {
            for (file, bytes) in
                [(&copy, bytes), (&pinned.checksum_file(), (checksum + "\n").into())]
            {
                ensure!(
                    has_no_symlink(file, &pinned.home, &world),
                    "{file} is behind a symlink. Remove it"
                );
                path::parent(file).map_or(Ok(()), fs::create_dir_all)?;
                fs::write(file, bytes)?;
            }
        }
        self.changes.push((if self.is_dry_run { "stale" } else { "wrote" }, copy));
        Ok(())
    }

    fn commit(&mut self, pinned: &Pinned) -> anyhow::Result<&Commit> {
        let is_relative = ["./", "../"].iter().any(|start| pinned.url.starts_with(start));
        let url = if is_relative {
            path::absolute(&pinned.home, &pinned.url)
        } else {
            pinned.url.clone()
        };
        let (commit, _) = match self.commits.entry((url, pinned.rev.clone())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let (folder, (url, rev)) = (tempfile::tempdir()?, place.key());
                let commit =
                    Commit::fetch(url, rev, &path::portable(&folder.path().to_string_lossy()))?;
                place.insert((commit, folder))
            }
        };
        Ok(commit)
    }

    /// Removes the copies of commits that nothing needs any more.
    fn prune(&mut self, loaded: &[Loaded], world: &World) -> anyhow::Result<()> {
        let files = loaded.iter().flat_map(|loaded| &loaded.paths);
        for home in BTreeSet::from_iter(files.filter_map(|file| path::parent(file))) {
            let store = Pinned::store(home);
            for rev in world.list(&store).filter(|name| is_commit_id(name)) {
                let folder = path::join(&store, &rev);
                let is_needed = self.seen.iter().any(|it| it.rev == rev && it.home == home);
                if !is_needed
                    && !is_mentioned(&rev, home, world)
                    && has_no_symlink(&folder, home, world)
                {
                    fs::remove_dir_all(&folder)
                        .with_context(|| format!("cannot remove {folder}"))?;
                    self.changes.push(("removed", folder));
                }
            }
        }
        Ok(())
    }
}

/// Whether no symlink lies between a folder and a path in it.
fn has_no_symlink(file: &str, folder: &str, world: &World) -> bool {
    path::below(folder, file)
        .is_some_and(|rest| world.resolve(file) == path::join(&world.resolve(folder), rest))
}

/// Whether a YAML file in a folder, which may be a policy that wasn't loaded, has a commit's id.
fn is_mentioned(rev: &str, folder: &str, world: &World) -> bool {
    let files = world.list(folder).filter(|name| name.ends_with(".yaml") || name.ends_with(".yml"));
    let mut texts = files.flat_map(|name| world.read_text(&path::join(folder, &name), MAX_BYTES));
    texts.any(|text| text.to_ascii_lowercase().contains(rev))
}
