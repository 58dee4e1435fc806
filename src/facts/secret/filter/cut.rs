//! cut, and tr as it deletes characters.

use std::ops::RangeInclusive;

use super::command::Filter;
use super::stream::{Fidelity, Stream};
use crate::facts::secret::marked::Marked;

pub fn apply(filter: &Filter, input: &Stream) -> Option<Stream> {
    filter.has_only("-d -f -c -b -s")?;
    let [list] =
        ["-f", "-c", "-b"].iter().flat_map(|flag| filter.values(flag)).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let ranges = list.split(',').map(range).collect::<Option<Vec<_>>>()?;
    let is_kept = |(at, _): &(usize, &str)| ranges.iter().any(|range| range.contains(&(at + 1)));
    let delimiter = filter.values("-d").last().unwrap_or("\t");
    // Columns count from the real start of the line, and in bytes.
    let is_by_column = !filter.has("-f");
    let is_countable =
        input.fidelity > Fidelity::Form && input.lines.iter().all(|line| line.text().is_ascii());
    (delimiter.len() == 1 && delimiter != "\n" && (!is_by_column || is_countable)).then_some(())?;
    let cut = |line: &Marked| {
        let text = line.text();
        let (pieces, separator): (Vec<_>, _) = match is_by_column {
            true => (text.split_inclusive(|_| true).collect(), ""),
            false if text.contains(delimiter) => (text.split(delimiter).collect(), delimiter),
            false => return (!filter.has("-s")).then(|| line.clone()),
        };
        let kept = pieces.into_iter().enumerate().filter(is_kept);
        Some(Marked::joined(kept.map(|(_, piece)| line.part(line.range_of(piece))), separator))
    };
    Some(Stream { lines: input.lines.iter().filter_map(cut).collect(), fidelity: input.fidelity })
}

fn range(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    Some(end(first, 1)?..=end(last, usize::MAX)?)
}

/// `tr -d` of quotes, spaces and carriage returns.
pub fn delete(filter: &Filter, input: &Stream) -> Option<Stream> {
    filter.has_only("-d")?;
    let [set] = &filter.operands[..] else { return None };
    let set = set.replace("\\r", "\r");
    set.chars().all(|c| "\r\"' ".contains(c)).then_some(())?;
    let without = |line: &Marked| {
        let pieces = line.text().split(|c| set.contains(c));
        Marked::joined(pieces.map(|piece| line.part(line.range_of(piece))), "")
    };
    Some(Stream { lines: input.lines.iter().map(without).collect(), fidelity: input.fidelity })
}
