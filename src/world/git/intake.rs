//! The files that `git add` and `git commit` would take in.

use std::time::{Duration, Instant};

use super::{History, ObjectId, Pathspec, Scope, Status, Survey, WorkTree};
use crate::path;
use crate::world::World;
use crate::world::listing::Listings;

const TIME_ALLOWED: Duration = Duration::from_secs(2).saturating_mul(crate::SLOWNESS);
/// A larger file is data, and is not opened.
const MAX_FILE_BYTES: usize = 1 << 20;

/// Which files a command takes.
pub struct Intake {
    pub cwd: String,
    /// Its pathspecs. With none, it takes from the whole tree.
    pub paths: Vec<String>,
    pub staged: bool,
    /// The files of the working tree that are at most this far from being tracked.
    pub changed: Option<Status>,
}

/// A file as it would be taken in. `before` gives the texts that git already has in its place.
pub struct Taken<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
    pub before: &'a dyn Fn() -> Vec<Vec<u8>>,
}

struct Picked<'a>(&'a Pathspec, Status);

impl Picked<'_> {
    fn allows(&self, status: Status) -> bool {
        status <= self.1
    }
}

impl Scope for Picked<'_> {
    fn enters(&self, folder: &str, status: Status) -> bool {
        // A folder whose only tracked files are hidden ones counts as untracked.
        (status != Status::Ignored || self.allows(status)) && self.0.may_enter(folder)
    }

    fn looks_at(&self, file: &str, status: Status) -> bool {
        self.allows(status) && self.0.matches(file)
    }
}

impl Intake {
    /// Pathspecs that can't be read could pick anything.
    pub fn pathspec(&self, root: &str) -> Pathspec {
        let words: Vec<_> = self.paths.iter().map(String::as_str).collect();
        let given = Pathspec::new(&words, &self.cwd, root).filter(|_| !words.is_empty());
        given.unwrap_or_else(Pathspec::everything)
    }

    /// `None` if the repository can't be read, or there is too much to look through.
    pub fn each(&self, world: &World, visit: &mut dyn FnMut(Taken<'_>)) -> Option<()> {
        let deadline = Instant::now() + TIME_ALLOWED;
        let repository = world.repository(&self.cwd);
        let root = repository.as_ref().map_or(&self.cwd, |found| &found.root);
        let paths = self.pathspec(root);
        let Some(repository) = &repository else {
            return self.each_in_new(&paths, deadline, world, visit);
        };
        let work_tree = repository.work_tree(world)?;
        if let Some(farthest) = self.changed {
            let survey = Survey {
                root,
                work_tree: Some(work_tree),
                scope: &Picked(&paths, farthest),
                listed: &Listings::default(),
                deadline,
            };
            for (path, _) in &survey.beneath(paths.start())?.files {
                (Instant::now() < deadline).then_some(())?;
                let Ok(bytes) = world.read(&path::join(root, path), MAX_FILE_BYTES) else {
                    continue;
                };
                let before = || {
                    let moved = work_tree.ids_of(path).filter(|id| work_tree.has_blob(*id));
                    blobs(repository.history(world), moved.chain(work_tree.id_at(path)))
                };
                visit(Taken { path, bytes: &bytes, before: &before });
            }
        }
        if self.staged {
            each_staged(work_tree, repository.history(world)?, deadline, visit)?;
        }
        Some(())
    }

    /// There is no repository yet, as when the same call makes it.
    fn each_in_new(
        &self,
        paths: &Pathspec,
        deadline: Instant,
        world: &World,
        visit: &mut dyn FnMut(Taken<'_>),
    ) -> Option<()> {
        if self.changed.is_none_or(|farthest| farthest == Status::Tracked) {
            return Some(());
        }
        let mut walk = ignore::WalkBuilder::new(&self.cwd);
        walk.standard_filters(false)
            .require_git(false)
            .git_ignore(self.changed != Some(Status::Ignored));
        for entry in
            walk.build().flatten().filter(|entry| entry.file_type().is_some_and(|it| it.is_file()))
        {
            (Instant::now() < deadline).then_some(())?;
            let full = entry.path().to_string_lossy();
            let full = path::portable(&full);
            let Some(path) = path::below(&self.cwd, &full).filter(|path| paths.matches(path))
            else {
                continue;
            };
            if let Ok(bytes) = world.read(&full, MAX_FILE_BYTES) {
                visit(Taken { path, bytes: &bytes, before: &Vec::new });
            }
        }
        Some(())
    }
}

fn each_staged(
    work_tree: &WorkTree,
    history: &History,
    deadline: Instant,
    visit: &mut dyn FnMut(Taken<'_>),
) -> Option<()> {
    let staged =
        work_tree.differences(history, history.revision("HEAD"), &Pathspec::everything())?;
    // A file that goes may only be moving, and a merge brings what another commit has.
    let removed =
        staged.iter().filter(|file| file.in_index.is_none()).filter_map(|file| file.in_commit);
    for file in &staged {
        (Instant::now() < deadline).then_some(())?;
        let Some(bytes) = file.in_index.and_then(|id| history.blob(id)) else { continue };
        let before = || {
            let merged =
                history.revision("MERGE_HEAD").and_then(|other| history.id_at(other, &file.path));
            blobs(Some(history), removed.clone().chain(file.in_commit).chain(merged))
        };
        if bytes.len() <= MAX_FILE_BYTES {
            visit(Taken { path: &file.path, bytes: &bytes, before: &before });
        }
    }
    Some(())
}

fn blobs(history: Option<&History>, ids: impl Iterator<Item = ObjectId>) -> Vec<Vec<u8>> {
    ids.filter_map(|id| history?.blob(id)).collect()
}
