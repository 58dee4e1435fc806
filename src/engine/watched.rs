//! The files that some rule objects to reading, wherever they are.

use crate::path;
use crate::policy::format::compiled::{
    Anchor, ArchivedPath as Path, ArchivedSegment as Segment, ArchivedSubject as Subject,
    ArchivedText as Text,
};
use crate::policy::{Layer, Source};
use crate::verdict::Verdict;

/// The patterns that may match at any depth. An anchored one matches a recursive read already.
pub struct Watchlist<'a> {
    /// Those that end in a literal name, sorted by it.
    named: Vec<(&'a str, &'a [Segment])>,
    globbed: Vec<&'a [Segment]>,
}

impl<'a> Watchlist<'a> {
    pub fn of(layers: impl Iterator<Item = &'a Layer>) -> Self {
        let rules = layers.flat_map(|layer| layer.source.files()).flat_map(Source::read_rules);
        let objections = rules.filter(|rule| rule.verdict != Verdict::Pass);
        let paths = objections.flat_map(|rule| rule.subjects.iter()).flat_map(|subject| {
            if let Subject::Read(paths) = subject { &paths.any[..] } else { &[] }
        });
        let floating = paths.filter_map(|path| match path {
            Path::Segments { anchor: Anchor::Anywhere, segments, .. } => Some(&segments[..]),
            _ => None,
        });
        let (mut named, mut globbed) = (Vec::new(), Vec::new());
        for segments in floating {
            match segments.last() {
                Some(Segment::Name(Text::Exact(name))) => named.push((name.as_str(), segments)),
                Some(Segment::Name(name)) if !name.is_catch_all() => globbed.push(segments),
                _ => {}
            }
        }
        named.sort_unstable_by_key(|(name, _)| *name);
        Self { named, globbed }
    }

    /// Whether a pattern's last names are those of this file and its folder.
    pub fn has(&self, folder: &str, file: &str) -> bool {
        let own = [file, path::file_name(folder)];
        let from = &self.named[self.named.partition_point(|(name, _)| *name < file)..];
        let named = from.iter().take_while(|(name, _)| *name == file).map(|(_, segments)| segments);
        named.chain(&self.globbed).any(|segments| {
            let names = segments.iter().rev().map_while(|segment| match segment {
                Segment::Name(name) => Some(name),
                Segment::AnyDepth => None,
            });
            names.zip(own).all(|(name, own)| name.matches(own))
        })
    }
}
