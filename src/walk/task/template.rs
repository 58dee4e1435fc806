//! The templates in Task's files (Go's) and in mise's (Tera's), as far as tasks use them.

use super::blank;
use super::planner::{Planned, Planner, quoted};

/// The value of a name or a call without arguments, if it has one.
pub type Names<'n> = &'n dyn Fn(&mut Planner<'_>, &str) -> Option<String>;

/// An open `if`, or another block, whose body is kept once.
struct Block {
    is_shown: bool,
    was_taken: bool,
}

pub fn render(planner: &mut Planner<'_>, mut text: &str, names: Names<'_>) -> Planned<String> {
    let (mut rendered, mut blocks) = (String::new(), Vec::<Block>::new());
    loop {
        planner.spend(blocks.len() + 64)?;
        let (plain, tag, rest) = next_tag(text);
        let is_shown = blocks.iter().all(|block| block.is_shown);
        let mut shown = plain.to_owned();
        let (keyword, test) = tag.split_once(' ').unwrap_or((tag, ""));
        match (keyword, blocks.last_mut()) {
            ("if", _) => {
                let is_shown = is_shown && holds(planner, test, names);
                blocks.push(Block { is_shown, was_taken: is_shown });
            }
            ("else" | "elif", Some(block)) => {
                let test = test.trim_start_matches("if ");
                block.is_shown =
                    !block.was_taken && (test.is_empty() || holds(planner, test, names));
                block.was_taken |= block.is_shown;
            }
            ("range" | "with" | "for", _) => {
                blocks.push(Block { is_shown: true, was_taken: false })
            }
            ("end" | "endif" | "endfor", _) => drop(blocks.pop()),
            ("" | "/*" | "set" | "raw" | "endraw", _) => {}
            _ => shown += &pipeline(planner, tag, names),
        }
        planner.spend(shown.len())?;
        rendered += if is_shown { &shown } else { "" };
        match rest {
            Some(rest) => text = rest,
            None => return Ok(rendered),
        }
    }
}

/// The text before the next tag, what is inside the tag, and the text after it.
fn next_tag(text: &str) -> (&str, &str, Option<&str>) {
    let opens = |(at, _): &(usize, &str)| text[at + 1..].starts_with(['{', '%']);
    let tag = text.match_indices('{').find(opens).and_then(|(at, _)| {
        let close = if text[at..].starts_with("{{") { "}}" } else { "%}" };
        Some((&text[..at], text[at + 2..].split_once(close)?))
    });
    let Some((before, (inside, after))) = tag else { return (text, "", None) };
    let before = if inside.starts_with('-') { before.trim_end() } else { before };
    let after = if inside.ends_with('-') { after.trim_start() } else { after };
    (before, inside.trim_matches('-').trim(), Some(after))
}

fn holds(planner: &mut Planner<'_>, test: &str, names: Names<'_>) -> bool {
    let mut is_equal = |left, right| {
        let (left, right) = (pipeline(planner, left, names), pipeline(planner, right, names));
        planner.are_equal(&left, &right)
    };
    match test.split_whitespace().collect::<Vec<_>>()[..] {
        ["eq", left, right] | [left, "==", right] => is_equal(left, right),
        ["ne", left, right] | [left, "!=", right] => !is_equal(left, right),
        ["not", name] => is_equal(name, "''") || is_equal(name, "'false'"),
        [name] => !is_equal(name, "''") && !is_equal(name, "'false'"),
        _ => planner.guess(test),
    }
}

fn pipeline(planner: &mut Planner<'_>, text: &str, names: Names<'_>) -> String {
    let mut stages = text.split('|').map(str::trim);
    let first = stages.next().unwrap_or_default();
    // Go also has the value last: `default "a" .NAME`.
    let (leading, first) = match first.rsplit_once(" .") {
        Some((stage, name)) if !name.contains(' ') => (Some(stage), name),
        _ => (None, first),
    };
    let mut value = operand(planner, first, names);
    for stage in leading.into_iter().chain(stages) {
        let (filter, argument) = stage.split_once([' ', '(']).unwrap_or((stage, ""));
        value = match filter {
            "default" if planner.are_equal(&value, "") => {
                operand(planner, argument.trim_start_matches("value=").trim_end_matches(')'), names)
            }
            "default" | "toSlash" | "fromSlash" | "osClean" => value,
            "shellQuote" | "q" | "quote" | "squote" => quoted(&[value]),
            "trim" => value.trim().to_owned(),
            "lower" => value.to_lowercase(),
            "upper" => value.to_uppercase(),
            _ => blank::unknown(),
        };
    }
    value
}

fn operand(planner: &mut Planner<'_>, text: &str, names: Names<'_>) -> String {
    let literal = ['"', '\'', '`']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let literal = literal.or(text.parse::<i64>().ok().map(|_| text)).map(str::to_owned);
    literal.or_else(|| names(planner, text.trim_start_matches('.'))).unwrap_or_else(blank::unknown)
}
