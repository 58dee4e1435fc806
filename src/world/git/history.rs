//! A repository's commits, and what they hold.

use std::collections::BinaryHeap;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use gix_hash::ObjectId;
use gix_object::{Exists, FindExt, ObjectRef, Tree};

use super::Config;
use super::layout::{Layout, MAX_GIT_FILE, is_pipe};
use super::refs::Refs;
use crate::path;
use crate::world::Machine;

/// A walk that is longer proves nothing.
const MAX_COMMITS: usize = 100_000;
const MAX_TAG_DEPTH: usize = 8;

pub struct History {
    pub(super) objects: gix_odb::Handle,
    pub(super) refs: Refs,
    pub(super) config: Rc<Config>,
    /// The commits of each stash, which only a log names.
    pub stashes: Vec<ObjectId>,
}

pub struct Commit {
    pub tree: ObjectId,
    pub parents: Vec<ObjectId>,
    time: i64,
}

impl History {
    pub(super) fn open(layout: &Layout, config: Rc<Config>, machine: &Machine) -> Option<Self> {
        let hash = config.object_hash();
        if is_pipe(&layout.common_dir, "objects/info/alternates") {
            return None;
        }
        let mut objects = gix_odb::at(path::join(&layout.common_dir, "objects"), hash).ok()?;
        objects.refresh_never();
        let is_table = config.get("extensions.refStorage").as_deref() == Some("reftable");
        let refs = Refs::open(layout, is_table, hash, machine)?;
        let log = path::join(&layout.common_dir, "logs/refs/stash");
        let stashes = match machine.read_text(&log, MAX_GIT_FILE) {
            Ok(log) => {
                log.lines().filter_map(|line| line.split(' ').nth(1)?.parse().ok()).collect()
            }
            Err(_) => refs.follow("refs/stash").map(|(_, id)| id).into_iter().collect(),
        };
        Some(Self { objects, refs, config, stashes })
    }

    /// The ref that a full name such as `HEAD` leads to, and its id.
    pub fn find_ref(&self, name: &str) -> Option<(String, ObjectId)> {
        self.refs.follow(name)
    }

    pub fn all_refs(&self) -> Vec<(String, ObjectId)> {
        self.refs.all()
    }

    pub fn has(&self, id: ObjectId) -> bool {
        self.objects.exists(&id).unwrap_or(false)
    }

    /// The commit with this id, or the one that a tag with it names.
    pub fn commit(&self, mut id: ObjectId) -> Option<(ObjectId, Commit)> {
        let mut buffer = Vec::new();
        for _ in 0..MAX_TAG_DEPTH {
            match self.objects.find(&id, &mut buffer).ok()?.decode().ok()? {
                ObjectRef::Tag(tag) => id = tag.target(),
                ObjectRef::Commit(commit) => {
                    let time = commit.time().map_or(0, |time| time.seconds);
                    return Some((
                        id,
                        Commit { tree: commit.tree(), parents: commit.parents().collect(), time },
                    ));
                }
                ObjectRef::Tree(_) | ObjectRef::Blob(_) => break,
            }
        }
        None
    }

    pub(super) fn tree(&self, id: ObjectId) -> Option<Tree> {
        Some(self.objects.find_tree(&id, &mut Vec::new()).ok()?.into_owned())
    }

    pub fn blob(&self, id: ObjectId) -> Option<Vec<u8>> {
        Some(self.objects.find_blob(&id, &mut Vec::new()).ok()?.data.to_vec())
    }

    /// What a commit has at a path.
    pub fn id_at(&self, commit: ObjectId, file: &str) -> Option<ObjectId> {
        let mut buffer = Vec::new();
        path::components(file).try_fold(self.commit(commit)?.1.tree, |tree, name| {
            let mut entries =
                self.objects.find_tree_iter(&tree, &mut buffer).ok()?.map_while(Result::ok);
            entries.find(|entry| entry.filename == name).map(|entry| entry.oid.to_owned())
        })
    }

    /// The times of the commits that lead to `tips` and not to `kept`, as in `git rev-list TIPS --not KEPT`.
    ///
    /// The newest commit is taken first, so the walk ends near where the two part. A wrong clock can
    /// only add commits.
    pub fn times_of_only(&self, tips: &[ObjectId], kept: &[ObjectId]) -> Option<Vec<i64>> {
        if tips.iter().all(|tip| kept.contains(tip)) {
            return Some(Vec::new());
        }
        let walk = self.walk(tips, kept, usize::MAX)?;
        Some(walk.alone.iter().map(|id| walk.seen[id].time).collect())
    }

    /// The newest of those commits.
    pub fn newest(
        &self,
        tips: &[ObjectId],
        kept: &[ObjectId],
        count: usize,
    ) -> Option<Vec<ObjectId>> {
        let walk = self.walk(tips, kept, count)?;
        let done = walk.alone.difference(&walk.alone_and_waiting);
        Some(done.copied().collect())
    }

    /// It ends once `enough` commits that aren't kept have been passed.
    fn walk(&self, tips: &[ObjectId], kept: &[ObjectId], enough: usize) -> Option<Walk> {
        let mut walk = Walk::default();
        for (id, commit) in kept.iter().filter_map(|id| self.commit(*id)) {
            walk.reach(id, commit, true);
        }
        for tip in tips {
            let (id, commit) = self.commit(*tip)?;
            walk.reach(id, commit, false);
        }
        while let Some((parents, is_kept)) = walk.next() {
            if walk.seen.len() > MAX_COMMITS {
                return None;
            }
            // A shallow clone lacks its oldest commits' parents.
            for (id, commit) in parents.into_iter().filter_map(|id| self.commit(id)) {
                walk.reach(id, commit, is_kept);
            }
            if walk.alone.len().saturating_sub(walk.alone_and_waiting.len()) >= enough {
                break;
            }
        }
        Some(walk)
    }
}

#[derive(Default)]
struct Walk {
    seen: HashMap<ObjectId, Commit>,
    waiting: BinaryHeap<(i64, ObjectId)>,
    /// The commits that nothing kept is known to reach, and those of them that are still waiting.
    alone: HashSet<ObjectId>,
    alone_and_waiting: HashSet<ObjectId>,
    oldest_alone: Option<i64>,
}

impl Walk {
    fn reach(&mut self, id: ObjectId, commit: Commit, is_kept: bool) {
        let time = commit.time;
        let is_new = self.seen.insert(id, commit).is_none();
        if is_new && !is_kept {
            self.alone.insert(id);
            self.alone_and_waiting.insert(id);
            self.oldest_alone = Some(self.oldest_alone.map_or(time, |oldest| oldest.min(time)));
        }
        if is_new || (is_kept && self.alone.remove(&id)) {
            self.waiting.push((time, id));
        }
    }

    /// The next commit's parents, and whether it is kept.
    fn next(&mut self) -> Option<(Vec<ObjectId>, bool)> {
        let (time, id) = self.waiting.pop()?;
        let may_reach_one = !self.alone.is_empty() && Some(time) >= self.oldest_alone;
        if self.alone_and_waiting.is_empty() && !may_reach_one {
            return None;
        }
        self.alone_and_waiting.remove(&id);
        Some((self.seen[&id].parents.clone(), !self.alone.contains(&id)))
    }
}
