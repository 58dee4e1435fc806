//! The files that some rule objects to reading, wherever they are.

use crate::path;
use crate::policy::format::compiled::{
    Anchor, ArchivedPath as Path, ArchivedSegment as Segment, ArchivedSubject as Subject,
};
use crate::policy::{Layer, Source};
use crate::verdict::Verdict;

/// The patterns that may match at any depth. An anchored one matches a recursive read already.
pub struct Watchlist<'a>(Vec<&'a [Segment]>);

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
        let names_a_file = |segments: &&[Segment]| matches!(segments.last(), Some(Segment::Name(name)) if !name.is_catch_all());
        Self(floating.filter(names_a_file).collect())
    }

    /// Whether a pattern's last names are those of this file and its folder.
    pub fn has(&self, folder: &str, file: &str) -> bool {
        let own = [file, path::file_name(folder)];
        self.0.iter().any(|segments| {
            let names = segments.iter().rev().map_while(|segment| match segment {
                Segment::Name(name) => Some(name),
                Segment::AnyDepth => None,
            });
            names.zip(own).all(|(name, own)| name.matches(own))
        })
    }
}
