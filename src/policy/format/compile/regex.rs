//! Checks a regex, and finds the literals without which it can't match.

use regex_syntax::hir::literal::Extractor;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::mistake::{MAX_PATTERN_BYTES, Mistake, mistake};
use crate::policy::format::compiled::TextPattern;

const MAX_REGEX_BYTES: usize = 2 << 20;
/// Literals this long in all rule out enough that the slower search for alternatives isn't needed.
const TELLING_BYTES: usize = 6;

pub fn lower(source: &str) -> Result<TextPattern, Mistake> {
    let tree = parse(source)?;
    let mut all_of = vec![String::new()];
    add_runs(&tree, &mut all_of);
    all_of.retain(|run| run.len() > 1);
    let is_telling = all_of.iter().any(|run| run.len() >= 4)
        && all_of.iter().map(String::len).sum::<usize>() >= TELLING_BYTES;
    let any_of = if is_telling { None } else { needed_literals(&tree) };
    Ok(TextPattern::Regex { source: source.to_owned(), all_of, any_of: any_of.unwrap_or_default() })
}

/// Checks a regex, and gives strings of which every match holds one, if there are such.
pub fn needs(source: &str) -> Result<Vec<String>, Mistake> {
    Ok(needed_literals(&parse(source)?).unwrap_or_default())
}

fn parse(source: &str) -> Result<Hir, Mistake> {
    if source.len() > MAX_PATTERN_BYTES {
        return mistake("the regex is longer than 4096 bytes", "split it into a list");
    }
    let tree = regex_syntax::parse(source).or_else(|error| {
        let cause = match &error {
            regex_syntax::Error::Parse(error) => error.kind().to_string(),
            regex_syntax::Error::Translate(error) => error.kind().to_string(),
            _ => String::new(),
        };
        mistake(
            format!("bad regex: {cause}"),
            "use the syntax of Rust's regex crate, in single quotes",
        )
    })?;
    // Building one takes time, so only one that may be too large is built.
    if size_bound(&tree) > MAX_REGEX_BYTES
        && ::regex::RegexBuilder::new(source).size_limit(MAX_REGEX_BYTES).build().is_err()
    {
        return mistake(
            "the regex compiles to more than 2 MiB",
            "use smaller counts and fewer classes",
        );
    }
    Ok(tree)
}

/// A generous estimate of the bytes in a regex's automaton.
fn size_bound(tree: &Hir) -> usize {
    const STATE: usize = 128;
    let own = match tree.kind() {
        HirKind::Empty | HirKind::Look(_) => 0,
        HirKind::Literal(literal) => literal.0.len() * STATE,
        HirKind::Class(Class::Unicode(class)) => (class.ranges().len() + 16) * STATE,
        HirKind::Class(Class::Bytes(class)) => class.ranges().len() * STATE,
        HirKind::Repetition(repeated) => {
            let copies = repeated.max.unwrap_or(repeated.min).max(1);
            size_bound(&repeated.sub).saturating_mul(copies as usize)
        }
        HirKind::Capture(group) => size_bound(&group.sub),
        HirKind::Concat(parts) | HirKind::Alternation(parts) => {
            parts.iter().map(size_bound).fold(0, usize::saturating_add)
        }
    };
    own.saturating_add(STATE)
}

/// Goes on with the runs of lower-case text that every match holds. An empty one ends the last.
fn add_runs(tree: &Hir, runs: &mut Vec<String>) {
    let text = match tree.kind() {
        HirKind::Empty | HirKind::Look(_) => return,
        HirKind::Capture(group) => return add_runs(&group.sub, runs),
        HirKind::Concat(parts) => return parts.iter().for_each(|part| add_runs(part, runs)),
        HirKind::Literal(literal) => str::from_utf8(&literal.0).ok().map(str::to_ascii_lowercase),
        HirKind::Class(Class::Unicode(class)) => {
            // In `(?i)git` each letter is a class.
            let mut letters = class.iter().flat_map(|range| range.start()..=range.end());
            let first = letters.next().map(|letter| letter.to_ascii_lowercase());
            let is_alone = letters.all(|letter| Some(letter.to_ascii_lowercase()) == first);
            first.filter(|_| is_alone).map(String::from)
        }
        _ => None,
    };
    match (text, runs.last_mut()) {
        (Some(text), Some(last)) => last.push_str(&text),
        _ => runs.push(String::new()),
    }
}

/// Lower-case strings of which every match holds one: the longest such set that can be found.
fn needed_literals(tree: &Hir) -> Option<Vec<String>> {
    let starts = |tree: &Hir| {
        let found = Extractor::new().limit_total(256).extract(tree);
        let lower = |bytes: &[u8]| {
            bytes.utf8_chunks().next().map(|chunk| chunk.valid().to_ascii_lowercase())
        };
        let mut literals: Vec<_> = found
            .literals()?
            .iter()
            .map(|literal| lower(literal.as_bytes()))
            .collect::<Option<_>>()?;
        literals.sort();
        literals.dedup();
        Some(literals).filter(|literals| !literals.iter().any(String::is_empty))
    };
    let inner = match tree.kind() {
        HirKind::Capture(group) => vec![needed_literals(&group.sub)],
        HirKind::Alternation(arms) => vec![
            arms.iter().map(needed_literals).collect::<Option<Vec<_>>>().map(|sets| sets.concat()),
        ],
        HirKind::Concat(parts) => {
            let runs = (1..parts.len().min(64))
                .map(|from| starts(&Hir::concat(parts[from..].iter().take(12).cloned().collect())));
            parts.iter().map(needed_literals).chain(runs).collect()
        }
        _ => Vec::new(),
    };
    let merit = |literals: &Vec<String>| {
        (literals.iter().map(String::len).min(), std::cmp::Reverse(literals.len()))
    };
    inner.into_iter().chain([starts(tree)]).flatten().max_by_key(merit)
}
