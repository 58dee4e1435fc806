//! Commands and paths that are written inside a small language, such as sed's `w file`.

use regex_lite::Regex;

use super::select::Chosen;
use super::spec::ArchivedMatching;
use crate::action::analyzer::{Analyzer, Context};
use crate::action::limit::Limited;
use crate::{path, words};

/// What one search costs for each byte of its line.
const WORK_PER_BYTE: usize = 64;

impl<'a> Analyzer<'a> {
    /// Gives each effect that has `matching` the pieces that its regex finds in its arguments.
    pub(super) fn extract(
        &mut self,
        effects: &mut Vec<Chosen<'a>>,
        context: &Context<'a>,
    ) -> Limited<()> {
        let input = context.stdin.as_ref().map_or("", |stdin| &stdin.text);
        for Chosen { effect, values, .. } in effects.iter_mut() {
            if let Some(matching) = effect.matching.as_ref() {
                let texts = values.iter().map(|value| if value == "-" { input } else { value });
                *values = self.pieces(matching, texts.flat_map(str::lines))?;
            }
        }
        effects.retain(|chosen| chosen.effect.matching.is_none() || !chosen.values.is_empty());
        Ok(())
    }

    fn pieces<'t>(
        &mut self,
        matching: &ArchivedMatching,
        lines: impl Iterator<Item = &'t str>,
    ) -> Limited<Vec<String>> {
        let (mut pieces, mut built) = (Vec::new(), None);
        for line in lines {
            self.spend(line.len() * matching.needs.len())?;
            if !words::may_hold_any(line, &matching.needs) {
                continue;
            }
            let build = || Regex::new(&matching.source).expect("the policy's compiler built it");
            self.spend(line.len() * WORK_PER_BYTE)?;
            for groups in built.get_or_insert_with(build).captures_iter(line) {
                self.spend(line.len() * WORK_PER_BYTE)?;
                let piece = groups.iter().skip(1).flatten().next().map(|group| group.as_str());
                pieces
                    .extend(piece.map(|piece| path::expand_home(piece, self.world.home()).into()));
            }
        }
        Ok(pieces)
    }
}
