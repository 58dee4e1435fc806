//! Commands and paths that are written inside a small language, such as sed's `w file`.

use regex_lite::Regex;

use super::select::Chosen;
use crate::catalog::spec::ArchivedMatching;
use crate::trace::{Limited, Stream, Trace};
use crate::value::{Text, TextBuf};
use crate::words;

/// What one search costs for each byte of its line.
const WORK_PER_BYTE: usize = 64;

/// Gives each effect that has `matching` the pieces that its regex finds in its arguments.
pub(super) fn extract(
    trace: &mut Trace<'_>,
    effects: &mut Vec<Chosen<'_>>,
    stdin: Option<&Stream>,
) -> Limited<()> {
    let input = stdin.map_or(Text::EMPTY, |stdin| &stdin.text);
    for Chosen { effect, values, .. } in effects.iter_mut() {
        if let Some(matching) = effect.matching.as_ref() {
            let texts = values.iter().map(|value| if value == "-" { input } else { value });
            *values = pieces(trace, matching, texts.flat_map(Text::lines))?;
        }
    }
    effects.retain(|chosen| chosen.effect.matching.is_none() || !chosen.values.is_empty());
    Ok(())
}

fn pieces<'t>(
    trace: &mut Trace<'_>,
    matching: &ArchivedMatching,
    lines: impl Iterator<Item = &'t Text>,
) -> Limited<Vec<TextBuf>> {
    let (mut pieces, mut built) = (Vec::new(), None);
    let home = Text::new(trace.world().home());
    for line in lines {
        trace.spend(line.len() * matching.needs.len())?;
        if !words::may_hold_any(line.marked(), &matching.needs) {
            continue;
        }
        let build = || Regex::new(&matching.source).expect("the policy's compiler built it");
        trace.spend(line.len() * WORK_PER_BYTE)?;
        for groups in built.get_or_insert_with(build).captures_iter(line.marked()) {
            trace.spend(line.len() * WORK_PER_BYTE)?;
            let piece = groups.iter().skip(1).flatten().next();
            pieces.extend(piece.map(|piece| line[piece.range()].with_home(&home)));
        }
    }
    Ok(pieces)
}
