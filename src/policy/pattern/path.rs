//! Path patterns.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::roots::{ANCHOR_COUNT, Roots, is_git_folder};
use super::{Stance, Truth};
use crate::path::{self, components};
use crate::policy::format::compile::pattern::ANCHORS;
use crate::policy::format::compiled::{
    Anchor, ArchivedPathPattern, ArchivedSegment, ArchivedTextPattern,
};
use crate::policy::format::prefilter::{Field, Lookup, Term};
use crate::value::Text;
use crate::world::Entry;

/// One form of a path, ready to be tested against many of a layer's patterns.
pub struct Candidate<'a> {
    /// In its marked form, as the names are.
    text: &'a str,
    names: SmallVec<[&'a str; 12]>,
    roots: &'a Roots<'a>,
    /// Whether what lies beneath it is affected too.
    is_deep: bool,
    /// How many names there are up to the last that could be anything.
    doubtful: usize,
    folds_case: OnceCell<bool>,
    /// How it lies to each anchor's folders.
    positions: [OnceCell<Vec<Position>>; ANCHOR_COUNT],
}

/// How many leading names a path shares with a folder, and how many the folder has.
#[derive(Clone, Copy)]
struct Position {
    shared: usize,
    depth: usize,
}

/// What a pattern must do to count.
#[derive(Clone, Copy)]
struct Scope {
    /// Name a folder that the path is in.
    takes_inside: bool,
    /// Name something inside the path.
    takes_beneath: bool,
}

impl<'a> Candidate<'a> {
    pub fn new(path: &'a Text, is_deep: bool, roots: &'a Roots<'a>) -> Self {
        let text = path.marked();
        let names: SmallVec<[_; 12]> = components(text).collect();
        let last_doubt = || names.iter().rposition(|name| Text::from_marked(name).is_wild());
        let doubtful = if path.is_known() { 0 } else { last_doubt().map_or(0, |at| at + 1) };
        let (folds_case, positions) = Default::default();
        Self { text, names, roots, is_deep, doubtful, folds_case, positions }
    }

    /// Looks up the rules that may match it.
    pub fn add_to(&self, lookup: &mut Lookup<'_>) {
        self.names.iter().for_each(|name| lookup.add_name(name));
        self.names.last().into_iter().for_each(|name| lookup.add(Term::LastName(name)));
        lookup.add_text(Field::Object, self.text);
        if self.doubtful > 0 || !path::is_absolute(self.text) {
            lookup.add(Term::AnyPath);
        } else if self.is_deep {
            lookup.add(Term::Tree);
            lookup.add(Term::TreeNamed(self.names.last().unwrap_or(&"")));
            for anchor in ANCHORS.iter().map(|(_, anchor)| *anchor).chain([Anchor::Root]) {
                let is_around = |position: &Position| position.shared == self.names.len();
                let term = Term::TreeAround(anchor);
                if lookup.wants(term) && self.positions(anchor).iter().any(is_around) {
                    lookup.add(term);
                }
            }
        }
    }

    fn is_named(&self, name: &str, pattern: &ArchivedTextPattern) -> bool {
        pattern.matches_in_any_case(name) && (pattern.matches(name) || self.folds())
    }

    /// Asked only when letter case decides a match, since it takes a look at the disk.
    fn folds(&self) -> bool {
        *self.folds_case.get_or_init(|| self.roots.world.folds_case(self.text))
    }

    fn position(&self, folder: &str) -> Position {
        let is_same = |(own, other): &(&&str, &str)| {
            *own == other || (own.eq_ignore_ascii_case(other) && self.folds())
        };
        let shared = self.names.iter().zip(components(folder)).take_while(is_same).count();
        Position { shared, depth: components(folder).count() }
    }

    fn positions(&self, anchor: Anchor) -> &[Position] {
        self.positions[anchor as usize].get_or_init(|| match anchor {
            Anchor::Anywhere => vec![self.position(self.roots.folder)],
            // On macOS these three folders of the root are links into /private.
            Anchor::Root if matches!(self.names[..], ["private", "etc" | "tmp" | "var", ..]) => {
                vec![self.position("/"), self.position("/private")]
            }
            _ => self.roots.of(anchor).iter().map(|folder| self.position(folder)).collect(),
        })
    }

    /// How it lies to an anchor's folders where a link on its way leads to one of them, or above.
    fn positions_by_links(&self, anchor: Anchor) -> Vec<Position> {
        let (world, mut positions) = (self.roots.world, Vec::new());
        let above = path::ancestors(self.text).skip(1);
        for link in above.filter(|folder| matches!(world.entry(folder), Entry::Link(_))) {
            let real = world.resolve(link);
            let rests = self.roots.of(anchor).iter().filter_map(|root| path::below(&real, root));
            positions.extend(rests.map(|rest| self.position(&path::join(link, rest))));
        }
        positions
    }

    fn is_in_temp_at_home(&self) -> bool {
        let home = self.positions(Anchor::Home)[0];
        self.positions(Anchor::Temp).iter().any(|it| it.shared == it.depth && it.depth > home.depth)
    }

    /// The disk is asked only about a folder from which the pattern would match.
    fn fits_in_git_folder(&self, segments: &[ArchivedSegment], scope: Scope) -> bool {
        let mut folders = path::ancestors(self.text).zip((1..=self.names.len()).rev());
        folders.any(|(folder, depth)| {
            self.fits(segments, depth, false, scope) && is_git_folder(folder, self.roots.world)
        })
    }

    fn fits_at(
        &self,
        Position { shared, depth }: Position,
        segments: &[ArchivedSegment],
        scope: Scope,
    ) -> bool {
        match shared == depth {
            true => self.fits(segments, shared, false, scope),
            false => scope.takes_beneath && shared == self.names.len(),
        }
    }

    /// Runs a pattern over the names from `start` on, as an automaton with a bit for each count of
    /// segments matched. If it `floats`, it may begin at any of them.
    fn fits(&self, segments: &[ArchivedSegment], start: usize, floats: bool, scope: Scope) -> bool {
        let (end, restart) = (1_u64 << segments.len(), u64::from(floats));
        let skippable = segments
            .iter()
            .enumerate()
            .filter(|(_, segment)| matches!(segment, ArchivedSegment::AnyDepth));
        let spread = |states: u64| {
            skippable.clone().fold(states, |states, (at, _)| states | (states & 1 << at) << 1)
        };
        let mut states = spread(1);
        for name in &self.names[start..] {
            if states == 0 || (states & end != 0 && scope.takes_inside) {
                break;
            }
            let active = segments.iter().enumerate().filter(|(at, _)| states & 1 << at != 0);
            states = spread(active.fold(restart, |next, (at, segment)| match segment {
                ArchivedSegment::AnyDepth => next | 1 << at,
                ArchivedSegment::Name(text) if self.is_named(name, text) => next | 2 << at,
                ArchivedSegment::Name(_) => next,
            }));
        }
        states & end != 0 || (scope.takes_beneath && states & !restart != 0)
    }

    /// A regex sees the absolute path, and the path from the project's root.
    fn matches_whole(&self, regex: &ArchivedTextPattern) -> bool {
        let relative = self
            .roots
            .of(Anchor::PolicyFolder)
            .iter()
            .filter_map(|root| path::below(root, self.text));
        [self.text].into_iter().chain(relative).any(|form| regex.matches(form))
    }
}

impl ArchivedPathPattern {
    pub fn test(&self, path: &Candidate<'_>, stance: Stance) -> Truth {
        let is_doubtful = path.doubtful > 0 && stance == Stance::Exempt;
        let (anchor, segments, exact) = match self {
            Self::Segments { anchor, segments, exact } => (*anchor, &segments[..], *exact),
            Self::Whole(regex) if is_doubtful => return Truth::maybe_if(path.matches_whole(regex)),
            Self::Whole(regex) => return path.matches_whole(regex).into(),
        };
        let scope = Scope {
            takes_inside: !exact,
            takes_beneath: path.is_deep && stance == Stance::Restrict,
        };
        let fits_known_end = || path.fits(segments, path.doubtful, true, scope);
        let is_any = |segment: &ArchivedSegment| !matches!(segment, ArchivedSegment::Name(text) if !text.is_catch_all());
        let is_catch_all = || !exact && segments.iter().all(is_any);
        let is_rootless = !path::is_absolute(path.text);
        let matches = match (anchor, segments) {
            (Anchor::Anywhere | Anchor::Root | Anchor::PolicyFolder | Anchor::Project, _)
                if is_rootless && is_catch_all() =>
            {
                return Truth::Maybe;
            }
            // The folders that the project happens to be in are not what a bare name is about.
            (Anchor::Anywhere, [ArchivedSegment::Name(bare)]) if !is_catch_all() => {
                let own = &path.names[path.positions(anchor)[0].shared..];
                let tested = if exact { &own[own.len().saturating_sub(1)..] } else { own };
                tested.iter().any(|name| path.is_named(name, bare))
            }
            (Anchor::Anywhere, _) => path.fits(segments, 0, true, scope),
            (Anchor::Home | Anchor::PolicyFolder | Anchor::Project | Anchor::HostConfig, _)
                if is_rootless =>
            {
                return Truth::maybe_if(
                    !segments.is_empty() && !is_catch_all() && fits_known_end(),
                );
            }
            // Windows keeps TEMP in home, but it is no more the user's own than /tmp is.
            (Anchor::Home, []) if cfg!(windows) && !exact && path.is_in_temp_at_home() => false,
            (Anchor::GitFolder, _) if path.fits_in_git_folder(segments, scope) => true,
            _ if is_rootless => false,
            // A top folder may be a link, as macOS's /tmp is, and both forms must be exempt.
            (Anchor::Root, [ArchivedSegment::Name(ArchivedTextPattern::Exact(top)), rest @ ..])
                if stance == Stance::Exempt =>
            {
                let fits_under = |top: &str| path.fits_at(path.position(top), rest, scope);
                fits_under(top) || fits_under(&path.roots.world.resolve(&format!("/{top}")))
            }
            _ => {
                let fits = |position: &Position| path.fits_at(*position, segments, scope);
                path.positions(anchor).iter().any(fits)
                    || (stance == Stance::Exempt
                        && matches!(anchor, Anchor::PolicyFolder | Anchor::Project)
                        && path.positions_by_links(anchor).iter().any(fits))
            }
        };
        let is_sure = !is_doubtful || (anchor == Anchor::Anywhere && fits_known_end());
        if is_sure { matches.into() } else { Truth::maybe_if(matches) }
    }
}
