//! What git's commands throw away from the working tree and the index.

use super::command::Command;
use super::earlier::Earlier;
use super::git::Git;
use super::loss::{Counted, Doubt};
use super::tally::Tally;
use super::{branches, files, kinds};
use crate::path;
use crate::world::Entry;
use crate::world::git::{Ignores, ObjectId, Pathspec, Scope, Status};

/// A command that puts other content at some paths.
struct Restore {
    paths: Pathspec,
    /// The commit that the content comes from, else the index.
    source: Option<ObjectId>,
    changes_index: bool,
}

/// A command that isn't listed here loses nothing, or refuses to.
pub fn count(git: &Git, tally: &mut Tally<'_>) -> Counted {
    let is_forced = git.has("--force");
    let counter: fn(&Command<'_>, &mut Tally<'_>) -> Counted =
        match (git.subcommand.as_str(), git.word(0)) {
            _ if git.has("--dry-run --help") => return Ok(()),
            ("reset", _) if git.has("--hard") => reset,
            ("checkout" | "switch", _) if branches::starts_afresh(git, tally.world) => {
                return Ok(());
            }
            ("checkout", _) if is_forced || !git.has("-b --orphan") => checkout,
            ("switch", _)
                if is_forced || git.has("-C") || (git.doubt.is_none() && !git.has("-c")) =>
            {
                switch
            }
            ("restore", _) if git.has("--worktree") || !git.has("--staged") => restore,
            ("checkout-index", _) if is_forced && !git.has("--prefix") => checkout_index,
            ("read-tree", _) if git.has("--reset") && git.has("-u") => read_tree,
            ("rm", _) if is_forced && !git.has("--cached") => remove,
            ("clean", _) => clean,
            ("worktree", Some("remove")) => remove_worktree,
            ("submodule", Some("deinit" | "update")) if is_forced => submodules,
            ("stash", Some("drop" | "clear")) => branches::drop_stashes,
            ("branch", _) if branches::may_drop(git, tally.world) => branches::branch,
            ("update-ref", _) => branches::update_ref,
            ("symbolic-ref", _) if git.has("-d --delete") => return Err(Doubt::Unusual),
            _ => return Ok(()),
        };
    let repository = git.repository(tally.world)?;
    let earlier = tally.earlier(&repository);
    counter(&Command { git, repository, earlier }, tally)
}

fn reset(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let name = command.git.word(0).unwrap_or("HEAD");
    let target = command.revision(name, tally);
    whole_tree(command, target, tally)?;
    if name == "HEAD" { Ok(()) } else { branches::move_head(command, target?, tally) }
}

/// The changes here are named even if the target can't be found.
fn whole_tree(
    command: &Command<'_>,
    target: Result<ObjectId, Doubt>,
    tally: &mut Tally<'_>,
) -> Counted {
    let restore =
        Restore { paths: Pathspec::everything(), source: target.ok(), changes_index: true };
    restore.count(command, tally).and(target.map(drop))
}

fn read_tree(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let [name] = &command.git.words[..] else { return Err(Doubt::Unusual) };
    whole_tree(command, command.revision(name, tally), tally)
}

fn switch(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let (git, history) = (command.git, tally.history(&command.repository)?);
    let name = git.word(0).unwrap_or("HEAD");
    let target = history.revision(name).or_else(|| history.remote_branch(name));
    if let Some(branch) = git.values("-B").chain(git.values("-C")).last() {
        branches::reset_branch(command, branch, target, tally)?;
    }
    if git.has("--force") {
        whole_tree(command, target.ok_or(Doubt::NotFound), tally)?;
    }
    branches::leave_detached_head(command, target, tally)
}

fn checkout(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let (git, history) = (command.git, tally.history(&command.repository)?);
    let commit = git.word(0).and_then(|name| history.revision(name));
    let is_branch = |name| git.words.len() == 1 && history.remote_branch(name).is_some();
    let names_commit = git.has("-b -B")
        || commit.is_some()
        || git.word(0).is_some_and(|name| name == "-" || is_branch(name));
    let (named, paths) =
        git.words.split_at(git.dashes.unwrap_or(usize::from(names_commit)).min(git.words.len()));
    if paths.is_empty() && !git.has("--patch --pathspec-from-file") {
        return switch(command, tally);
    }
    let source = named.first().map(|_| commit.ok_or(Doubt::NotFound)).transpose()?;
    let paths = if paths.is_empty() && git.has("--patch") {
        Pathspec::everything()
    } else {
        command.paths(paths)?
    };
    Restore { paths, source, changes_index: source.is_some() }.count_named(command, tally)
}

fn restore(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let (git, changes_index) = (command.git, command.git.has("--staged"));
    let name = git.values("--source").last().or(changes_index.then_some("HEAD"));
    let source = name.map(|name| command.revision(name, tally)).transpose()?;
    let paths = if git.words.is_empty() && git.has("--patch") {
        Pathspec::everything()
    } else {
        command.paths(&git.words)?
    };
    Restore { paths, source, changes_index }.count_named(command, tally)
}

fn checkout_index(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let paths = command.paths(&command.git.words)?;
    Restore { paths, source: None, changes_index: false }.count_named(command, tally)
}

fn remove(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let paths = command.paths(&command.git.words)?;
    for submodule in tally.work_tree(&command.repository)?.submodules(&paths) {
        tally.add_tree(&command.full(&submodule))?;
    }
    Restore { paths, source: None, changes_index: true }.count_named(command, tally)
}

/// `deinit` removes their files, and `update` discards their changes.
fn submodules(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let words = &command.git.words[1..];
    let paths = if words.is_empty() { Pathspec::everything() } else { command.paths(words)? };
    let submodules = tally.work_tree(&command.repository)?.submodules(&paths);
    submodules.iter().try_for_each(|name| tally.add_tree(&command.full(name)))?;
    if submodules.is_empty() {
        Err(Doubt::NotFound)
    } else {
        command.earlier.kept_untracked_files()
    }
}

impl Restore {
    /// Also demands that each of its words names something.
    fn count_named(&self, command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
        self.count(command, tally)?;
        let work_tree = tally.work_tree(&command.repository)?;
        for one in self.paths.each().filter(|one| work_tree.tracked(one).next().is_none()) {
            if self.arrivals(&one, command, tally)?.is_empty() {
                return Err(Doubt::NotFound);
            }
        }
        Ok(())
    }

    fn count(&self, command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
        let (repository, world) = (&*command.repository, tally.world);
        let work_tree = tally.work_tree(repository)?;
        tally.source = self.source;
        let changed = work_tree.changed(&self.paths, tally.deadline).ok_or(Doubt::TooLarge)?;
        for name in changed.iter().chain(&self.arrivals(&self.paths, command, tally)?) {
            // A file that stands where a folder is needed goes too.
            let full = command.full(name);
            match path::ancestors(&full)
                .map(|it| (it, world.entry(it)))
                .find(|(_, entry)| *entry != Entry::Missing)
            {
                Some((file, Entry::File)) if file == full && work_tree.tracks(name) => {
                    let has_content = world.stamp(file).is_some_and(|it| it.size > 0);
                    let is_saved = || {
                        tally.saved_earlier(file, Status::Tracked).is_some()
                            || files::is_copied(file, tally.earlier_deeds(), world)
                    };
                    if has_content && !is_saved() && kinds::is_tracked_work(name) {
                        tally.add_file(full.clone(), Status::Tracked);
                    }
                }
                Some((file, entry)) if file == full || entry == Entry::File => {
                    tally.add_tree(file)?
                }
                _ => {}
            }
        }
        if self.changes_index && !command.earlier.saved_index() {
            tally.add_staged(repository, &self.paths)?;
        }
        let recurses = repository.config(world).is_some_and(|it| it.is_on("submodule.recurse"));
        for submodule in recurses.then(|| work_tree.submodules(&self.paths)).into_iter().flatten() {
            tally.add_tree(&command.full(&submodule))?;
        }
        command.earlier.kept_files()
    }

    /// The paths that the source has, and the index lacks.
    fn arrivals(
        &self,
        paths: &Pathspec,
        command: &Command<'_>,
        tally: &Tally<'_>,
    ) -> Result<Vec<String>, Doubt> {
        if self.source.is_none() {
            return Ok(Vec::new());
        }
        let (work_tree, history) =
            (tally.work_tree(&command.repository)?, tally.history(&command.repository)?);
        let differences =
            work_tree.differences(history, self.source, paths).ok_or(Doubt::Unreadable)?;
        Ok(differences.into_iter().filter(|it| it.in_index.is_none()).map(|it| it.path).collect())
    }
}

/// The files that `git clean` takes.
struct Clean {
    paths: Pathspec,
    enters_folders: bool,
    takes_untracked: bool,
    takes_ignored: bool,
    /// From `--exclude`.
    spared: Ignores,
}

impl Scope for Clean {
    fn enters(&self, folder: &str, status: Status) -> bool {
        self.paths.may_enter(folder)
            && (self.takes_ignored || status != Status::Ignored)
            && !self.spared.has(folder, true)
    }

    fn looks_at(&self, file: &str, status: Status) -> bool {
        let is_taken = match status {
            Status::Tracked => false,
            Status::Untracked => self.takes_untracked,
            Status::Ignored => self.takes_ignored,
        };
        is_taken && self.paths.matches(file) && !self.spared.has(file, false)
    }
}

fn clean(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let (git, root) = (command.git, &command.repository.root);
    let excludes = git.values("--exclude").collect::<Vec<_>>().join("\n");
    if git.has("--exclude") && (git.has("-X") || excludes.contains('!')) {
        return Err(Doubt::Unusual);
    }
    let clean = Clean {
        paths: command.paths(&git.words)?,
        // With -X, git looks for ignored files in untracked folders too.
        enters_folders: git.has("-d -X") || !git.words.is_empty(),
        takes_untracked: !git.has("-X"),
        takes_ignored: git.has("-x -X"),
        spared: Ignores::default().with_lines("", excludes.as_bytes()),
    };
    let work_tree = tally.work_tree(&command.repository)?;
    let found = tally.survey(root, &clean)?;
    let is_reached = |file: &str| {
        let folder = path::parent(file).unwrap_or(root);
        clean.enters_folders
            || folder == git.cwd
            || path::below(root, folder).is_some_and(|it| work_tree.tracks(it))
    };
    for (file, status) in found.files.into_iter().filter(|(file, _)| is_reached(file)) {
        if tally.saved_earlier(&file, status).is_none() {
            tally.add_file(file, status);
        }
    }
    // It takes a second --force to remove another repository.
    for other in found.repositories.iter().filter(|_| git.times("--force") > 1) {
        if path::below(root, other).is_some_and(|name| !work_tree.tracks(name)) {
            tally.add_tree(other)?;
        }
    }
    command.earlier.kept_untracked_files()
}

fn remove_worktree(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let (git, world) = (command.git, tally.world);
    let name = git.word(1).ok_or(Doubt::NotFound)?;
    let named = world.resolve(&path::join(&git.cwd, name));
    let mut roots = command.repository.other_roots(world).iter().chain([&command.repository.root]);
    // Git also takes the last components of a path.
    let by_ending =
        roots.clone().find(|root| root.ends_with(&format!("/{}", name.trim_end_matches('/'))));
    let root = by_ending
        .or_else(|| roots.find(|root| world.resolve(root) == named))
        .ok_or(Doubt::NotFound)?;
    tally.add_tree(root)?;
    if let Some(repository) = world.repository(root).filter(|it| it.root == *root) {
        let inside = Command { git, repository, earlier: Earlier::default() };
        branches::leave_detached_head(&inside, None, tally)?;
    }
    command.earlier.kept_all_files()
}
