//! Brace expansion of a parsed word.

use std::ops::Deref;

use crate::brace;
use crate::syntax::shell::ast::{Parameter, Part, Word};
use crate::syntax::shell::is_name;
use crate::trace::{Limit, Limited, Trace, WORD_WORK};
use crate::value::Text;

/// A word that expands to more than this is refused.
const MAX_WORK: usize = 8 << 20;

pub enum Piece<'a> {
    Kept(&'a Part),
    Made(Part),
}

impl Deref for Piece<'_> {
    type Target = Part;

    fn deref(&self) -> &Part {
        match self {
            Self::Kept(part) => part,
            Self::Made(part) => part,
        }
    }
}

pub fn expand<'a>(word: &'a Word, trace: &mut Trace<'_>) -> Limited<Vec<Vec<Piece<'a>>>> {
    let has_braces = |part: &Part| match part {
        Part::Bare(text) => text.contains('{') && text != "{}",
        part => matches!(part, Part::OneOf(_)),
    };
    if !word.0.iter().any(has_braces) {
        return Ok(vec![word.0.iter().map(Piece::Kept).collect()]);
    }
    // Only bare text takes part. Each other part stands in as its number, between two NULs, which
    // shell code never has.
    let mut text = String::new();
    for (at, part) in word.0.iter().enumerate() {
        match part {
            Part::Bare(bare) => text += bare.marked(),
            Part::OneOf(choices) if let [only] = &choices[..] => text += only.marked(),
            Part::OneOf(choices) => {
                let choices: Vec<_> = choices.iter().map(|choice| choice.marked()).collect();
                text += &format!("{{{}}}", choices.join(","));
            }
            _ => text += &format!("\0{at}\0"),
        }
    }
    let results = brace::expand(&text, MAX_WORK.min(trace.work_left())).map_err(|_| Limit::Work)?;
    trace.spend(results.iter().map(|result| result.len() * 16 + WORD_WORK).sum())?;
    Ok(results.iter().map(|result| pieces(result, word)).collect())
}

fn pieces<'a>(text: &str, word: &'a Word) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    for (at, mut stretch) in text.split('\0').enumerate() {
        if at % 2 == 1 {
            pieces
                .extend(stretch.parse().ok().and_then(|at: usize| word.0.get(at)).map(Piece::Kept));
            continue;
        }
        // `$a{b,c}` is `$ab $ac`.
        if let Some(piece) = pieces.last_mut()
            && let Part::Parameter(last) = &**piece
            && last.is_bare
            && is_name(&last.name)
        {
            let rest = stretch.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
            let name = [&last.name, &stretch[..stretch.len() - rest.len()]].concat();
            *piece = Piece::Made(Part::Parameter(
                Parameter { name, is_bare: true, ..Parameter::default() }.into(),
            ));
            stretch = rest;
        }
        if !stretch.is_empty() {
            pieces.push(Piece::Made(Part::Bare(Text::from_marked(stretch).to_owned())));
        }
    }
    pieces
}
