//! What an action would destroy for good.

use foldhash::HashSet;

use crate::words::counted;
use crate::world::git::Status;

/// A list of names ends once it is this long.
const MAX_LISTED: usize = 80;

#[derive(Debug, Default)]
pub struct Loss {
    pub(super) files: Vec<LostFile>,
    pub(super) commits: Vec<Commits>,
    pub(super) doubt: Option<Doubt>,
}

#[derive(Debug, Clone)]
pub struct LostFile {
    pub path: String,
    pub status: Status,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Commits {
    pub count: usize,
    /// In seconds since 1970.
    pub oldest: i64,
    /// The repository's root, if all of it goes.
    pub repository: Option<String>,
}

/// Why there is no proof that nothing is lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// An example says so.
    Stated,
    Unreadable,
    TooLarge,
    NotFound,
    ChangedEarlier,
    Computed,
    Elsewhere,
    Unusual,
}

impl Loss {
    pub fn stated(is_any: bool) -> Self {
        Self { doubt: is_any.then_some(Doubt::Stated), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.commits.is_empty() && self.doubt.is_none()
    }

    /// What several actions destroy together.
    pub fn of_all<'a>(losses: impl Iterator<Item = &'a Self>) -> Self {
        let (mut all, mut seen) = (Self::default(), HashSet::default());
        for loss in losses {
            all.files.extend(loss.files.iter().filter(|file| seen.insert(&file.path)).cloned());
            let new: Vec<_> =
                loss.commits.iter().filter(|it| !all.commits.contains(it)).cloned().collect();
            all.commits.extend(new);
            all.doubt = all.doubt.or(loss.doubt);
        }
        all
    }

    fn files(&self, shorten: impl Fn(&str) -> String) -> Option<String> {
        let mut names = self.files.iter().map(|file| shorten(&file.path));
        let mut list = names.next()?;
        for name in names {
            if list.len() + name.len() > MAX_LISTED {
                list += ", …";
                break;
            }
            list = format!("{list}, {name}");
        }
        let are_changes = self.files.iter().all(|file| file.status == Status::Tracked);
        Some(match (are_changes, counted(self.files.len(), "file")) {
            (true, files) => format!("uncommitted changes to {files}: {list}"),
            (false, files) => format!("{files} that git has no copy of: {list}"),
        })
    }

    fn commits(&self) -> Option<String> {
        let count: usize = self.commits.iter().map(|commits| commits.count).sum();
        let is_whole = self.commits.iter().any(|commits| commits.repository.is_some());
        let holder = if is_whole { "no remote" } else { "no other branch" };
        (count > 0).then(|| format!("{} that {holder} has", counted(count, "commit")))
    }

    /// It reads well after "This would lose".
    pub fn describe(&self, shorten: impl Fn(&str) -> String) -> String {
        let parts: Vec<_> = self.commits().into_iter().chain(self.files(shorten)).collect();
        let cause = match self.doubt {
            _ if !parts.is_empty() => return parts.join(", and "),
            None => return "nothing".to_owned(),
            Some(Doubt::Stated) => return "work that git has no copy of".to_owned(),
            Some(Doubt::Unreadable) => "the repository can't be read",
            Some(Doubt::TooLarge) => "the files can't all be looked through",
            Some(Doubt::NotFound) => "a ref or path that it names can't be found",
            Some(Doubt::ChangedEarlier) => "an earlier command in the call may change it",
            Some(Doubt::Computed) => "a value can't be known beforehand",
            Some(Doubt::Elsewhere) => "it is on another machine",
            Some(Doubt::Unusual) => "demur doesn't follow this form of the command",
        };
        format!("any unsaved work there, which can't be checked since {cause}")
    }
}

pub type Counted = Result<(), Doubt>;
