//! Path patterns.

use std::cell::OnceCell;

use super::{Stance, Truth};
use crate::action::unknown;
use crate::path::{self, components};
use crate::policy::format::compiled::{
    Anchor, ArchivedPath as Pattern, ArchivedSegment as Segment, Sieve,
};
use crate::world::World;

const ANCHOR_COUNT: usize = Anchor::Binary as usize + 1;

/// The folders that one layer's patterns start from. Each is looked up when first needed.
pub struct Roots<'a> {
    world: &'a World,
    project: &'a str,
    policies: &'a [String],
    found: [OnceCell<Vec<String>>; ANCHOR_COUNT],
}

impl<'a> Roots<'a> {
    pub fn new(project: &'a str, policies: &'a [String], world: &'a World) -> Self {
        Self { world, project, policies, found: Default::default() }
    }

    /// Each as written and with symlinks resolved.
    fn of(&self, anchor: Anchor) -> &[String] {
        let world = self.world;
        self.found[anchor as usize].get_or_init(|| {
            let mut folders = match anchor {
                Anchor::Anywhere | Anchor::Root => return vec!["/".to_owned()],
                Anchor::Home => vec![world.home().to_owned()],
                Anchor::Project => self.checkouts(),
                Anchor::Temp => vec![world.temp_dir()],
                Anchor::HostConfig => [path::join(world.home(), ".claude")]
                    .into_iter()
                    .chain(world.folder_var("CLAUDE_CONFIG_DIR"))
                    .collect(),
                Anchor::Policies => self.policies.to_vec(),
                Anchor::State => vec![world.state_dir()],
                Anchor::Cache => vec![world.cache_dir()],
                Anchor::Binary => world.own_binary().into_iter().collect(),
            };
            let resolved = folders
                .iter()
                .map(|folder| world.resolve(folder))
                .filter(|real| !folders.contains(real));
            folders.extend(resolved.collect::<Vec<_>>());
            folders
        })
    }

    /// The project's folder in each of its repository's working trees.
    fn checkouts(&self) -> Vec<String> {
        let mut folders = vec![self.project.to_owned()];
        if let Some(repository) = self.world.repository(self.project) {
            let within = path::below(&repository.root, self.project).unwrap_or_default();
            folders.extend(
                repository.other_roots(self.world).iter().map(|root| path::absolute(root, within)),
            );
        }
        folders
    }

    /// A path as the user would write it: from the project or from home.
    pub fn shorten(&self, path: &str) -> String {
        match (path::below(self.project, path), path::below(self.world.home(), path)) {
            (Some(rest), _) if !rest.is_empty() => rest.to_owned(),
            (_, Some("")) => "~".to_owned(),
            (_, Some(rest)) => format!("~/{rest}"),
            _ => path.to_owned(),
        }
    }
}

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
            let may_fold = |text: &crate::policy::format::compiled::ArchivedText| match text {
                crate::policy::format::compiled::ArchivedText::Glob(glob) => {
                    has_capitals(name) || has_capitals(glob)
                }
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
            _ => roots.of(anchor).iter().any(|root| match path.shared(root, world) {
                shared if shared == components(root).count() => {
                    holds(fit(segments, &path.names[shared..], false, path, world))
                }
                shared => is_deep && shared == path.names.len(),
            }),
        };
        let is_doubtful = path.doubtful > 0
            && stance == Stance::Exempt
            && !(anchor == Anchor::Anywhere && after_doubt());
        Truth::from(matches).min(if is_doubtful { Truth::Maybe } else { Truth::Yes })
    }
}
