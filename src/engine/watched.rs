//! The files that some rule objects to reading, wherever they are.

use crate::catalog::spec::name_key;
use crate::policy::format::compiled::{
    Anchor, ArchivedPathPattern, ArchivedSegment, ArchivedSubject, ArchivedTextPattern,
};
use crate::policy::{Layer, Source};
use crate::verdict::Verdict;
use crate::{glob, path};

/// The patterns that may match at any depth. An anchored one matches a recursive read already.
pub struct Watchlist<'a>(Vec<(Key, &'a [ArchivedSegment])>);

/// What a file's name must have to fit a pattern's last name. The patterns are sorted by it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Whole(u64),
    LastByte(u8),
    FirstByte(u8),
    Nothing,
}

impl Key {
    fn of(name: &ArchivedTextPattern) -> Self {
        let (start, end) = match name {
            ArchivedTextPattern::Exact(name) => return Self::Whole(name_key(name)),
            ArchivedTextPattern::Glob(pattern) => glob::literal_ends(pattern),
            _ => return Self::Nothing,
        };
        let by_end = end.bytes().last().map(Self::LastByte);
        by_end.or(start.bytes().next().map(Self::FirstByte)).unwrap_or(Self::Nothing)
    }
}

impl<'a> Watchlist<'a> {
    pub fn of(layers: impl Iterator<Item = &'a Layer>) -> Self {
        let rules = layers.flat_map(|layer| layer.source.files()).flat_map(Source::read_rules);
        let objections = rules.filter(|rule| rule.verdict != Verdict::Pass);
        let paths = objections.flat_map(|rule| rule.subjects.iter()).flat_map(|subject| {
            if let ArchivedSubject::Read(paths) = subject { &paths.any[..] } else { &[] }
        });
        let floating = paths.filter_map(|path| match path {
            ArchivedPathPattern::Segments { anchor: Anchor::Anywhere, segments, .. } => {
                Some(&segments[..])
            }
            _ => None,
        });
        let keyed = floating.filter_map(|segments| match segments.last()? {
            ArchivedSegment::Name(name) if !name.is_catch_all() => Some((Key::of(name), segments)),
            _ => None,
        });
        let mut patterns: Vec<_> = keyed.collect();
        patterns.sort_unstable_by_key(|(key, _)| *key);
        Self(patterns)
    }

    /// Whether a pattern's last names are those of this file and its folder.
    pub fn has(&self, folder: &str, file: &str) -> bool {
        let (Some(first), Some(last)) = (file.bytes().next(), file.bytes().last()) else {
            return false;
        };
        let listed = |wanted: Key| {
            let from = &self.0[self.0.partition_point(|(key, _)| *key < wanted)..];
            from.iter().take_while(move |(key, _)| *key == wanted)
        };
        let keys =
            [Key::Whole(name_key(file)), Key::LastByte(last), Key::FirstByte(first), Key::Nothing];
        let own = [file, path::file_name(folder)];
        keys.into_iter().flat_map(listed).any(|(_, segments)| {
            let names = segments.iter().rev().map_while(|segment| match segment {
                ArchivedSegment::Name(name) => Some(name),
                ArchivedSegment::AnyDepth => None,
            });
            names.zip(own).all(|(name, own)| name.matches(own))
        })
    }
}
