//! The commits that are left on no branch when a ref moves or goes.

use super::command::Command;
use super::git::Git;
use super::loss::{Counted, Doubt};
use super::tally::Tally;
use crate::world::World;
use crate::world::git::ObjectId;

fn branch_ref(name: &str) -> String {
    format!("refs/heads/{name}")
}

/// Whether there is no such branch, as far as can be seen. The call may be making the repository.
fn is_new(name: &str, git: &Git, world: &World) -> bool {
    let Some(repository) = world.repository(&git.cwd) else { return true };
    repository.history(world).is_some_and(|history| history.find_ref(&branch_ref(name)).is_none())
}

/// Whether it is a `-B` or `-C` that overwrites nothing.
pub fn starts_afresh(git: &Git, world: &World) -> bool {
    let branch = git.values("-B").chain(git.values("-C")).last();
    !git.has("--force") && branch.is_some_and(|name| is_new(name, git, world))
}

/// Whether a `git branch` may take a branch from its commits.
pub fn may_drop(git: &Git, world: &World) -> bool {
    match git.has("-M -C") {
        true => git.words.last().is_some_and(|name| !is_new(name, git, world)),
        false => git.has("-D --force") && !git.has("--remotes"),
    }
}

pub fn branch(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let git = command.git;
    if git.has("-D --delete") {
        let names: Vec<_> = git.words.iter().map(|name| branch_ref(name)).collect();
        return drop_refs(command, &names, None, tally);
    }
    let (name, start) = match (&git.words[..], git.has("-M -C --move --copy")) {
        ([name], _) => (name, "HEAD"),
        ([old, name], true) | ([name, old], false) => (name, old.as_str()),
        _ => return Err(Doubt::Unusual),
    };
    if is_new(name, git, tally.world) {
        return if git.has("--force") { command.earlier.kept_refs() } else { Ok(()) };
    }
    drop_refs(command, &[branch_ref(name)], Some(command.revision(start, tally)?), tally)?;
    command.earlier.kept_head()
}

pub fn update_ref(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let git = command.git;
    let name = git.word(0).filter(|_| !git.has("--stdin --no-deref")).ok_or(Doubt::Unusual)?;
    let (name, _) = tally.history(&command.repository)?.find_ref(name).ok_or(Doubt::NotFound)?;
    let target = git.word(1).filter(|_| !git.has("-d")).map(|it| command.revision(it, tally));
    drop_refs(command, &[name], target.transpose()?, tally)?;
    command.earlier.kept_head()
}

/// `target` is `None` where it can't be found, and then keeps nothing.
pub fn reset_branch(
    command: &Command<'_>,
    name: &str,
    target: Option<ObjectId>,
    tally: &mut Tally<'_>,
) -> Counted {
    match is_new(name, command.git, tally.world) {
        true => Ok(()),
        false => drop_refs(command, &[branch_ref(name)], target, tally),
    }
}

pub fn move_head(command: &Command<'_>, target: ObjectId, tally: &mut Tally<'_>) -> Counted {
    let (name, _) = tally.history(&command.repository)?.find_ref("HEAD").ok_or(Doubt::NotFound)?;
    drop_refs(command, &[name], Some(target), tally)?;
    command.earlier.kept_head()
}

pub fn leave_detached_head(
    command: &Command<'_>,
    target: Option<ObjectId>,
    tally: &mut Tally<'_>,
) -> Counted {
    match tally.history(&command.repository)?.find_ref("HEAD") {
        Some((name, _)) if name == "HEAD" => drop_refs(command, &[name], target, tally),
        _ => Ok(()),
    }
}

pub fn drop_stashes(command: &Command<'_>, tally: &mut Tally<'_>) -> Counted {
    let (git, history) = (command.git, tally.history(&command.repository)?);
    let tips = match git.word(1) {
        _ if git.word(0) == Some("clear") => history.stashes.clone(),
        Some(name) if name.starts_with("stash") => vec![command.revision(name, tally)?],
        number => vec![command.revision(&format!("stash@{{{}}}", number.unwrap_or("0")), tally)?],
    };
    // A stash is one piece of work, though git keeps it as several commits.
    let parents: Vec<_> =
        tips.iter().filter_map(|tip| history.commit(*tip)).flat_map(|(_, it)| it.parents).collect();
    tally.add_commits(history, &tips, &parents, None)?;
    command.earlier.kept_stashes()
}

/// Counts what only these refs lead to, and `target` doesn't.
fn drop_refs(
    command: &Command<'_>,
    names: &[String],
    target: Option<ObjectId>,
    tally: &mut Tally<'_>,
) -> Counted {
    let history = tally.history(&command.repository)?;
    let tips = names.iter().map(|name| history.find_ref(name).map(|(_, id)| id));
    let is_gone = |name: &String| {
        names.contains(name)
            || command.earlier.deleted_branches().any(|gone| branch_ref(gone) == *name)
    };
    let others = history.all_refs().into_iter().filter(|(name, _)| !is_gone(name));
    let new = command.earlier.new_refs().filter(|(name, _)| !is_gone(&branch_ref(name)));
    let new = new.filter_map(|(_, start)| history.revision(start));
    let kept: Vec<_> =
        others.map(|(_, id)| id).chain(new).chain(target).chain(history.stashes.clone()).collect();
    tally.add_commits(history, &tips.clone().flatten().collect::<Vec<_>>(), &kept, None)?;
    if names.is_empty() || tips.clone().any(|tip| tip.is_none()) {
        return Err(Doubt::NotFound);
    }
    command.earlier.kept_refs()
}
