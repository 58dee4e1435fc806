//! Adds up a loss from what git and the disk say.

use std::io::Read;
use std::rc::Rc;
use std::time::Instant;

use foldhash::HashSet;

use super::deed::Deed;
use super::earlier::Earlier;
use super::kinds;
use super::loss::{Commits, Counted, Doubt, Loss, LostFile};
use super::reading::Reading;
use crate::path;
use crate::world::World;
use crate::world::git::{
    Found, History, ObjectId, Pathspec, Repository, Scope, Status, Survey, WorkTree,
};

/// Once this many files are lost for sure, the rest are counted without a search for copies.
const MAX_SEARCHED: usize = 16;
/// Copies are looked for in this many stashes, branches, and commits behind `HEAD`.
const MAX_COMMITS_SEARCHED: usize = 32;

const MAX_PATCHED_BYTES: usize = 16 << 20;

/// A shorter file may be like another by chance, and then its name is what matters.
const MIN_COPY_BYTES: u64 = 32;

pub struct Tally<'a> {
    pub world: &'a World,
    pub deadline: Instant,
    /// With symlinks resolved.
    project: String,
    /// A commit that the command takes files from, and so has copies of some.
    pub source: Option<ObjectId>,
    /// The deed that is counted, by its place.
    step: (&'a Reading, usize),
    loss: Loss,
    listed: HashSet<String>,
}

/// Narrows a survey to work.
struct Work<'a>(&'a dyn Scope);

impl Scope for Work<'_> {
    fn enters(&self, folder: &str, status: Status) -> bool {
        kinds::may_hold_work(folder, status) && self.0.enters(folder, status)
    }

    fn looks_at(&self, file: &str, status: Status) -> bool {
        // Few tracked files have changed, so theirs are the last names to look up.
        self.0.looks_at(file, status) && (status == Status::Tracked || kinds::is_work(file, status))
    }
}

pub struct Everything;

impl Scope for Everything {
    fn enters(&self, _: &str, _: Status) -> bool {
        true
    }

    fn looks_at(&self, _: &str, _: Status) -> bool {
        true
    }
}

impl<'a> Tally<'a> {
    pub fn new(
        world: &'a World,
        project: &str,
        deadline: Instant,
        step: (&'a Reading, usize),
    ) -> Self {
        Self {
            world,
            deadline,
            project: world.resolve(project),
            source: None,
            step,
            loss: Loss::default(),
            listed: HashSet::default(),
        }
    }

    pub fn finish(self, doubt: Option<Doubt>) -> Loss {
        Loss { doubt, ..self.loss }
    }

    pub fn work_tree<'r>(&self, repository: &'r Repository) -> Result<&'r WorkTree, Doubt> {
        repository.work_tree(self.world).ok_or(Doubt::Unreadable)
    }

    pub fn history<'r>(&self, repository: &'r Repository) -> Result<&'r History, Doubt> {
        repository.history(self.world).ok_or(Doubt::Unreadable)
    }

    pub fn earlier(&self, repository: &Repository) -> Earlier {
        let (reading, at) = self.step;
        Earlier { timeline: reading.timeline(repository, self.world), at }
    }

    pub fn earlier_deeds(&self) -> &'a [Deed] {
        &self.step.0.deeds[..self.step.1]
    }

    /// The repository that an earlier step has given a file to, if any.
    pub fn saved_earlier(&self, file: &str, status: Status) -> Option<Rc<Repository>> {
        let repository = self.world.repository(path::parent(file)?)?;
        let name = path::below(&repository.root, file)?;
        let is_text = || self.world.read(file, MAX_PATCHED_BYTES).is_ok_and(|it| !it.contains(&0));
        self.earlier(&repository).saved(name, status, is_text).then(|| repository.clone())
    }

    /// The work at or beneath a path that isn't in git's index, by full path.
    pub fn survey(&self, top: &str, scope: &dyn Scope) -> Result<Found, Doubt> {
        let repository = self.world.repository(top);
        let work_tree = repository.as_deref().map(|it| self.work_tree(it)).transpose()?;
        // Only the folders below the root say whether a file is a cache, a log or data.
        let home = self.world.resolve(self.world.home());
        let holds = |folder: &&str| path::below(folder, top).is_some();
        let root =
            match work_tree.map(|it| &*it.root).or([&*self.project, &home].into_iter().find(holds))
            {
                Some(root) => root,
                None if holds(&&*self.world.resolve(&self.world.temp_dir())) => {
                    return Ok(Found::default());
                }
                None => path::ancestors(top).last().unwrap_or(top),
            };
        let (scope, listed) = (&Work(scope), &*self.world.listed());
        let survey = Survey { root, work_tree, scope, listed, deadline: self.deadline };
        let mut found =
            survey.beneath(path::below(root, top).unwrap_or(top)).ok_or(Doubt::TooLarge)?;
        found
            .files
            .retain(|(file, status)| *status != Status::Tracked || kinds::is_work(file, *status));
        for name in found.files.iter_mut().map(|(name, _)| name).chain(&mut found.repositories) {
            *name = path::join(root, name);
        }
        Ok(found)
    }

    /// Counts a file on disk, unless it was compiled or git has the same content.
    pub fn add_file(&mut self, file: String, status: Status) {
        let has_copy = || {
            let repository = self.world.repository(path::parent(&file)?)?;
            let (work_tree, name) =
                (repository.work_tree(self.world)?, path::below(&repository.root, &file)?);
            let is_telling = self.world.stamp(&file)?.size >= MIN_COPY_BYTES;
            let is_kept = |id| {
                work_tree.id_at(name) == Some(id)
                    || (is_telling && work_tree.has_blob(id))
                    || self.is_committed(&repository, name, id)
            };
            Some(work_tree.ids_of(name).any(is_kept))
        };
        let is_program = || {
            let mut start = [0; 4];
            let read = self.world.open(&file).and_then(|(mut file, _)| file.read_exact(&mut start));
            read.is_ok() && kinds::is_program(start)
        };
        if !self.is_searching() || !(is_program() || has_copy() == Some(true)) {
            self.list(file, status);
        }
    }

    fn is_searching(&self) -> bool {
        self.loss.files.len() < MAX_SEARCHED && Instant::now() < self.deadline
    }

    fn list(&mut self, path: String, status: Status) {
        if self.listed.insert(path.clone()) {
            self.loss.files.push(LostFile { path, status });
        }
    }

    /// Whether a stash, a branch or a recent commit has this content at this path.
    fn is_committed(&self, repository: &Repository, file: &str, id: ObjectId) -> bool {
        let Some(history) = repository.history(self.world).filter(|history| history.has(id)) else {
            return false;
        };
        let parents = |commit| history.commit(commit).map(|(_, it)| it.parents).unwrap_or_default();
        let recent =
            std::iter::successors(history.revision("HEAD"), |id| parents(*id).first().copied());
        // A stash's other parents hold what was staged, and what was untracked.
        let stashes =
            history.stashes.iter().rev().flat_map(|stash| [vec![*stash], parents(*stash)].concat());
        let branches = std::iter::once_with(|| history.all_refs()).flatten().map(|(_, id)| id);
        let mut commits = (self.source.into_iter())
            .chain(recent.take(MAX_COMMITS_SEARCHED))
            .chain(stashes.take(MAX_COMMITS_SEARCHED))
            .chain(branches.take(MAX_COMMITS_SEARCHED));
        commits.any(|commit| history.id_at(commit, file) == Some(id))
    }

    /// Counts the content that is staged at these paths, and in no commit.
    pub fn add_staged(&mut self, repository: &Repository, paths: &Pathspec) -> Counted {
        let (work_tree, history) = (self.work_tree(repository)?, self.history(repository)?);
        let differences = work_tree
            .differences(history, history.revision("HEAD"), paths)
            .ok_or(Doubt::Unreadable)?;
        // A file that has only been renamed is in the commit under its old name.
        let committed: HashSet<_> = differences.iter().filter_map(|it| it.in_commit).collect();
        for difference in differences.iter().filter(|it| kinds::is_tracked_work(&it.path)) {
            let is_kept = |id| {
                committed.contains(&id)
                    || (self.is_searching() && self.is_committed(repository, &difference.path, id))
            };
            if !difference.in_index.is_none_or(is_kept) {
                self.list(path::join(&repository.root, &difference.path), Status::Tracked);
            }
        }
        Ok(())
    }

    /// The same for one file, by its full path.
    pub fn add_staged_at(&mut self, file: &str) -> Counted {
        let Some(repository) = self.world.repository(file) else { return Ok(()) };
        let paths = Pathspec::new(&[file], "/", &repository.root).ok_or(Doubt::Unusual)?;
        self.add_staged(&repository, &paths)
    }

    /// Counts the commits that lead to `tips` and not to `kept`.
    pub fn add_commits(
        &mut self,
        history: &History,
        tips: &[ObjectId],
        kept: &[ObjectId],
        repository: Option<&str>,
    ) -> Counted {
        let times = history.times_of_only(tips, kept).ok_or(Doubt::TooLarge)?;
        if let Some(oldest) = times.iter().copied().min() {
            self.loss.commits.push(Commits {
                count: times.len(),
                oldest,
                repository: repository.map(str::to_owned),
            });
        }
        Ok(())
    }

    /// Counts all the work at or beneath a path, other repositories included.
    pub fn add_tree(&mut self, top: &str) -> Counted {
        let found = self.survey(top, &Everything)?;
        found.files.into_iter().for_each(|(file, status)| self.add_file(file, status));
        self.add_history(top)?;
        found
            .repositories
            .iter()
            .filter(|root| *root != top)
            .try_for_each(|root| self.add_tree(root))
    }

    /// Counts what goes with the `.git` in a folder, if it has one.
    pub fn add_history(&mut self, root: &str) -> Counted {
        let Some(repository) = self.world.repository(root).filter(|it| it.root == root) else {
            return Ok(());
        };
        self.add_staged(&repository, &Pathspec::everything())?;
        if !repository.holds_history() {
            return Ok(());
        }
        let history = self.history(&repository)?;
        let (mut own, mut pushed) = (history.stashes.clone(), Vec::new());
        own.extend(history.revision("HEAD"));
        for (name, id) in history.all_refs() {
            match name.split('/').nth(1) {
                Some("heads") => own.push(id),
                Some("remotes") => pushed.push(id),
                _ => {}
            }
        }
        // A clone of one tag has no remote branches.
        if pushed.is_empty() && repository.branch(self.world).is_some_and(|name| name.is_empty()) {
            let tags =
                history.all_refs().into_iter().filter(|(name, _)| name.starts_with("refs/tags/"));
            pushed
                .extend(tags.map(|(_, id)| id).filter(|_| repository.origin(self.world).is_some()));
        }
        self.add_commits(history, &own, &pushed, Some(root))
    }
}
