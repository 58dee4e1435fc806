//! Path patterns.

use std::cell::OnceCell;

pub use super::roots::Roots;
use super::{Stance, Truth};
use crate::action::unknown;
use crate::path::{self, components};
use crate::policy::format::compiled::{
    Anchor, ArchivedPath as Pattern, ArchivedSegment as Segment, ArchivedText as Text, Sieve,
};
use crate::world::World;

/// One form of a path, ready to be tested against many patterns.
pub struct Candidate<'a> {
    text: &'a str,
    names: Vec<&'a str>,
    /// The [`Sieve`] bits of its names.
    pub keys: u128,
    /// Whether what lies beneath it is affected too.
    is_deep: bool,
    /// How many names there are up to the last that could be anything.
    doubtful: usize,
    folds_case: OnceCell<bool>,
}

impl<'a> Candidate<'a> {
    pub fn new(text: &'a str, is_deep: bool) -> Self {
        let names: Vec<_> = components(text).collect();
        let doubtful = if unknown::is_known(text) {
            0
        } else {
            names.iter().rposition(|name| unknown::is_wild(name)).map_or(0, |at| at + 1)
        };
        let keys = if is_deep || doubtful > 0 {
            Sieve::ANY_NAME
        } else {
            names.iter().fold(0, |keys, name| keys | 1 << Sieve::bit(name))
        };
        Self { text, names, keys, is_deep, doubtful, folds_case: OnceCell::new() }
    }

    fn folds(&self, world: &World) -> bool {
        *self.folds_case.get_or_init(|| world.folds_case(self.text))
    }

    /// How many leading names it shares with a folder.
    fn shared(&self, folder: &str, world: &World) -> usize {
        let is_same = |(own, other): &(&&str, &str)| {
            *own == other || (own.eq_ignore_ascii_case(other) && self.folds(world))
        };
        self.names.iter().zip(components(folder)).take_while(is_same).count()
    }
}

/// How a path lies to a pattern.
#[derive(Default, Clone, Copy)]
struct Fit {
    is_same: bool,
    /// The path is inside something that the pattern names.
    is_inside: bool,
    /// The pattern names something inside the path.
    is_above: bool,
}

/// Runs the pattern as an automaton, with a bit for each count of segments matched.
fn fit(
    segments: &[Segment],
    names: &[&str],
    floats: bool,
    path: &Candidate<'_>,
    world: &World,
) -> Fit {
    let end = 1_u64 << segments.len();
    let spread = |states: u64| {
        let skips =
            segments.iter().enumerate().filter(|(_, segment)| matches!(segment, Segment::AnyDepth));
        skips.fold(states, |states, (at, _)| states | (states & 1 << at) << 1)
    };
    let (mut states, mut is_inside) = (spread(1), false);
    for name in names {
        is_inside |= states & end != 0;
        let mut next = u64::from(floats);
        for (at, segment) in segments.iter().enumerate().filter(|(at, _)| states & 1 << at != 0) {
            let has_capitals = |text: &str| text.bytes().any(|byte| byte.is_ascii_uppercase());
            let may_fold = |text: &Text| match text {
                Text::Glob(glob) => has_capitals(name) || has_capitals(glob),
                _ => true,
            };
            next |= match segment {
                Segment::AnyDepth => 1 << at,
                Segment::Name(text)
                    if text.matches(name)
                        || (may_fold(text)
                            && text.matches_in_any_case(name)
                            && path.folds(world)) =>
                {
                    2 << at
                }
                Segment::Name(_) => 0,
            };
        }
        states = spread(next);
    }
    Fit {
        is_same: states & end != 0,
        is_inside,
        is_above: states & (end - 1) & !u64::from(floats) != 0,
    }
}

impl Pattern {
    pub fn test(&self, path: &Candidate<'_>, stance: Stance, roots: &Roots<'_>) -> Truth {
        let (anchor, segments, exact) = match self {
            Self::Segments { key, .. }
                if key.as_ref().is_some_and(|bit| path.keys & 1 << bit == 0) =>
            {
                return Truth::No;
            }
            Self::Segments { anchor, segments, exact, .. } => (*anchor, segments, *exact),
            Self::Whole(regex) => {
                let relative = roots
                    .of(Anchor::Project)
                    .iter()
                    .filter_map(|root| path::below(root, path.text));
                let matches =
                    [path.text].into_iter().chain(relative).any(|form| regex.matches(form));
                return Truth::from(matches).min(
                    if path.doubtful > 0 && stance == Stance::Exempt {
                        Truth::Maybe
                    } else {
                        Truth::Yes
                    },
                );
            }
        };
        let world = roots.world;
        let is_deep = path.is_deep && stance == Stance::Restrict;
        let holds =
            |fit: Fit| fit.is_same || (fit.is_inside && !exact) || (fit.is_above && is_deep);
        let after_doubt = || holds(fit(segments, &path.names[path.doubtful..], true, path, world));
        let is_catch_all = !exact
            && segments
                .iter()
                .all(|segment| !matches!(segment, Segment::Name(text) if !text.is_catch_all()));
        let holds_from = |root: &str, segments: &[Segment]| match path.shared(root, world) {
            shared if shared == components(root).count() => {
                holds(fit(segments, &path.names[shared..], false, path, world))
            }
            shared => is_deep && shared == path.names.len(),
        };
        let is_rootless = !path::is_absolute(path.text);
        let matches = match anchor {
            _ if is_rootless && is_catch_all => {
                return Truth::maybe_if(matches!(
                    anchor,
                    Anchor::Anywhere | Anchor::Root | Anchor::Project
                ));
            }
            Anchor::Anywhere => {
                // The folders that the project happens to be in are not what a bare name is about.
                let is_bare = segments.len() == 1 && !is_catch_all;
                let outside = if is_bare { path.shared(roots.project, world) } else { 0 };
                holds(fit(segments, &path.names[outside..], true, path, world))
            }
            Anchor::Home | Anchor::Project | Anchor::HostConfig if is_rootless => {
                return Truth::maybe_if(!segments.is_empty() && after_doubt());
            }
            _ if is_rootless => false,
            // A top folder may be a link, as macOS's /tmp is, and both forms must be exempt.
            Anchor::Root
                if stance == Stance::Exempt
                    && let [Segment::Name(Text::Exact(top)), rest @ ..] = &segments[..] =>
            {
                let top = format!("/{top}");
                [world.resolve(&top), top].iter().any(|root| holds_from(root, rest))
            }
            _ => roots.of(anchor).iter().any(|root| holds_from(root, segments)),
        };
        let is_doubtful = path.doubtful > 0
            && stance == Stance::Exempt
            && !(anchor == Anchor::Anywhere && after_doubt());
        Truth::from(matches).min(if is_doubtful { Truth::Maybe } else { Truth::Yes })
    }
}
