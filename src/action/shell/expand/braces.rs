//! Brace expansion of a parsed word.

use std::ops::Deref;

use crate::action::limit::{Limit, Limited};
use crate::action::shell::ast::{Parameter, Part, Word};
use crate::action::shell::parse::is_name;
use crate::action::unknown::{LABEL, SPARE};
use crate::brace;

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

pub fn expand<'a>(word: &'a Word, work_left: &mut usize) -> Limited<Vec<Vec<Piece<'a>>>> {
    if !word
        .0
        .iter()
        .any(|part| matches!(part, Part::Bare(text) if text.contains('{') && text != "{}"))
    {
        return Ok(vec![word.0.iter().map(Piece::Kept).collect()]);
    }
    // Only bare text takes part, so each other part stands in as one character.
    let mut text = String::new();
    for (at, part) in (SPARE..).zip(&word.0) {
        match part {
            Part::Bare(bare) => text.push_str(bare),
            _ => text.push(char::from_u32(at).filter(|_| at < LABEL).ok_or(Limit::Work)?),
        }
    }
    let results = brace::expand(&text, MAX_WORK.min(*work_left)).map_err(|_| Limit::Work)?;
    *work_left = work_left
        .checked_sub(results.iter().map(|result| result.len() * 16 + 64).sum())
        .ok_or(Limit::Work)?;
    Ok(results.iter().map(|result| pieces(result, word)).collect())
}

fn pieces<'a>(text: &str, word: &'a Word) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    for c in text.chars() {
        let kept = (SPARE..LABEL)
            .contains(&(c as u32))
            .then(|| word.0.get((c as u32 - SPARE) as usize))
            .flatten();
        // `$a{b,c}` is `$ab $ac`.
        let longer_name = match pieces.last().map(Piece::deref) {
            Some(Part::Parameter(last)) if last.is_bare => {
                Some(format!("{}{c}", last.name)).filter(|name| is_name(name))
            }
            _ => None,
        };
        match (kept, longer_name, pieces.last_mut()) {
            (Some(part), ..) => pieces.push(Piece::Kept(part)),
            (_, Some(name), Some(last)) => {
                *last = Piece::Made(Part::Parameter(
                    Parameter { name, is_bare: true, ..Parameter::default() }.into(),
                ));
            }
            (_, _, Some(Piece::Made(Part::Bare(bare)))) => bare.push(c),
            _ => pieces.push(Piece::Made(Part::Bare(c.to_string()))),
        }
    }
    pieces
}
