//! The names of files that some rule objects to reading, wherever they are.

use crate::policy::Layers;
use crate::policy::format::compiled::{
    Anchor, ArchivedPath as Path, ArchivedSegment as Segment, ArchivedSubject as Subject,
    ArchivedText as Text,
};
use crate::policy::format::sieve::Sieve;
use crate::verdict::Verdict;

pub fn names(layers: &Layers) -> Vec<&Text> {
    let files = layers.layers.iter().flat_map(|layer| layer.source.files());
    let rules =
        files.flat_map(|source| source.file().rules_for(Sieve(Sieve::READ | Sieve::ANY_NAME)));
    let subjects = rules.filter(|(_, rule)| rule.verdict != Verdict::Pass);
    let paths = subjects
        .flat_map(|(_, rule)| rule.subjects.iter())
        .flat_map(|subject| if let Subject::Read(paths) = subject { &paths.any[..] } else { &[] });
    paths.filter_map(last_name).filter(|name| !name.is_catch_all()).collect()
}

/// An anchored pattern needs no search: the recursive read matches it already.
fn last_name(path: &Path) -> Option<&Text> {
    let Path::Segments { anchor: Anchor::Anywhere, segments, .. } = path else { return None };
    if let Segment::Name(name) = segments.last()? { Some(name) } else { None }
}
