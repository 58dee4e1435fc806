//! What a delete, a move or an overwrite destroys.
//!
//! Each file with work in it is followed through the call's moves and copies. It is lost at the
//! step that takes away the last path that holds it.

use super::deed::Deed;
use super::loss::Counted;
use super::paths::Paths;
use super::reading::Reading;
use super::tally::{Everything, Tally};
use crate::path;
use crate::world::{Entry, World};

const MAX_COMPARED_BYTES: usize = 64 << 20;

/// `text` is what the deed writes, if that is known.
pub fn count(reading: &Reading, at: usize, text: Option<&str>, tally: &mut Tally<'_>) -> Counted {
    let (earlier, deed) = (&reading.deeds[..at], &reading.deeds[at]);
    let is_folder = |path| tally.world.entry(path) == Entry::Folder;
    let top = match deed {
        Deed::Removes(Paths { top, glob: None, is_deep: false, .. }) if is_folder(top) => {
            return Ok(());
        }
        Deed::Removes(paths) => &paths.top,
        Deed::Replaces(file) if is_folder(file) => return Ok(()),
        Deed::Replaces(file) => file,
        Deed::Copies { to, .. } | Deed::Moves { to, replaces: true, .. } => to,
        _ => return Ok(()),
    };
    if let Some((root, inner)) = format!("{top}/").split_once("/.git/") {
        let holds_commits =
            ["", "objects/", "refs/"].contains(&inner) && deed.takes(top, tally.world);
        return if holds_commits { tally.add_history(root) } else { Ok(()) };
    }
    let mut waiting = origins(top, reading.transfers_before(at));
    let is_in_place = waiting.len() == 1;
    while let Some(origin) = waiting.pop() {
        if tally.world.entry(&origin) == Entry::Missing {
            continue;
        }
        let world = tally.world;
        let is_lost =
            |file: &str| is_lost(file, deed, earlier, world) && !deed.keeps(file, text, world);
        let found = tally.survey(&origin, &Everything)?;
        let takes_history = matches!(deed, Deed::Removes(Paths { is_deep: true, .. }))
            && is_lost(&path::join(&origin, ".git/objects"));
        for (file, status) in found.files.into_iter().filter(|(file, _)| is_lost(file)) {
            let is_saved = |root: &str| is_in_place && !(takes_history && root == origin);
            if !tally.saved_earlier(&file, status).is_some_and(|it| is_saved(&it.root)) {
                tally.add_file(file, status);
            }
        }
        if takes_history {
            tally.add_history(&origin)?;
        }
        waiting.extend(found.repositories.into_iter().filter(|root| *root != origin));
    }
    Ok(())
}

/// The paths on disk whose files may be at or beneath `top` by now.
fn origins<'d>(top: &str, transfers: impl Iterator<Item = (&'d str, &'d str)>) -> Vec<String> {
    let mut origins = vec![top.to_owned()];
    for (from, to) in transfers {
        let source = |origin: &String| {
            moved(origin, to, from).or_else(|| path::below(origin, to).map(|_| from.to_owned()))
        };
        let new: Vec<_> =
            origins.iter().filter_map(source).filter(|it| !origins.contains(it)).collect();
        origins.extend(new);
    }
    origins
}

/// Where `file` is once `from` has become `to`.
pub fn moved(file: &str, from: &str, to: &str) -> Option<String> {
    path::below(from, file).map(|rest| path::absolute(to, rest))
}

/// Whether the steps so far leave a file's text at another path too.
pub fn is_copied(file: &str, earlier: &[Deed], world: &World) -> bool {
    !is_lost(file, &Deed::Replaces(file.to_owned()), earlier, world)
}

fn is_lost(file: &str, deed: &Deed, earlier: &[Deed], world: &World) -> bool {
    // The paths that hold its text, and those that hold a text made from it.
    let (mut holders, mut heirs) = (vec![file.to_owned()], Vec::new());
    for step in earlier {
        match step {
            Deed::Archives(top) if holders.iter().any(|it| path::below(top, it).is_some()) => {
                return false;
            }
            Deed::Reads { file, into } if holders.contains(file) => heirs.extend_from_slice(into),
            _ => step.apply(&mut holders, world),
        }
    }
    let is_edit = match deed {
        Deed::Removes(_) => false,
        _ => holders.iter().any(|holder| {
            let source = deed.transfer().and_then(|(from, to)| moved(holder, to, from));
            heirs.contains(source.as_ref().unwrap_or(holder))
        }),
    };
    let was_held = !holders.is_empty();
    deed.apply(&mut holders, world);
    was_held && holders.is_empty() && !is_edit
}

impl Deed {
    /// Whether it would lose anything if there were work at its paths.
    pub fn may_destroy(&self) -> bool {
        matches!(
            self,
            Self::Removes(_)
                | Self::Replaces(_)
                | Self::Copies { .. }
                | Self::Moves { replaces: true, .. }
                | Self::Git(_)
                | Self::PartOf(_)
        )
    }

    /// The source and the destination of a move or a copy.
    pub fn transfer(&self) -> Option<(&str, &str)> {
        match self {
            Self::Moves { from, to, .. } | Self::Copies { from, to } => Some((from, to)),
            _ => None,
        }
    }

    /// Changes the paths that hold one file's content.
    fn apply(&self, holders: &mut Vec<String>, world: &World) {
        let arrivals: Vec<_> = match self {
            Self::Moves { from, to, .. } | Self::Copies { from, to, .. } => {
                holders.iter().filter_map(|holder| moved(holder, from, to)).collect()
            }
            _ => Vec::new(),
        };
        let leaves = |holder: &str| matches!(self, Self::Moves { from, .. } if path::below(from, holder).is_some());
        holders.retain(|holder| {
            !leaves(holder) && !self.takes(holder, world) && !arrivals.contains(holder)
        });
        holders.extend(arrivals);
    }

    /// Whether it deletes or overwrites this path.
    fn takes(&self, file: &str, world: &World) -> bool {
        match self {
            Self::Removes(paths) => paths.has(file),
            Self::Replaces(own) => own == file,
            Self::Moves { from, to, replaces: true } | Self::Copies { from, to } => {
                file == to
                    || moved(file, to, from)
                        .is_some_and(|source| world.entry(&source) != Entry::Missing)
            }
            _ => false,
        }
    }

    /// Whether what takes a file's place has all of its content.
    fn keeps(&self, file: &str, text: Option<&str>, world: &World) -> bool {
        let read = |file: &str| world.read(file, MAX_COMPARED_BYTES).ok();
        let new = match self {
            Self::Replaces(_) => text.map(Vec::from),
            Self::Moves { from, to, .. } | Self::Copies { from, to, .. } => {
                moved(file, to, from).and_then(|it| read(&it))
            }
            _ => None,
        };
        let has = |new: &[u8], old: &[u8]| {
            memchr::memmem::find_iter(new, old).any(|at| at == 0 || new[at - 1] == b'\n')
        };
        new.is_some_and(|new| read(file).is_some_and(|old| has(&new, &old)))
    }
}
