//! awk programs of one rule: some tests, and a `print` of fields and strings.

use regex_lite::Regex;

use super::command::Filter;
use super::pattern;
use super::stream::{Fidelity, Stream};
use crate::facts::secret::marked::{Exposure, Marked};
use crate::world::search::Syntax;

const MAX_ITEMS: usize = 32;

enum Test {
    /// A field, or 0 for the line, and whether it must match.
    Matches(usize, Regex, bool),
    Line(usize),
    FieldsOver(usize),
}

enum Item<'s> {
    Field(usize),
    Text(&'s str),
}

pub fn apply(filter: &Filter, input: &Stream) -> Option<Stream> {
    filter.has_only("-F")?;
    let (script, files) = filter.operands.split_first()?;
    let separator = filter.values("-F").last();
    // An operand such as `FS=x` sets a variable.
    let is_plain = separator.is_none_or(|it| it.len() == 1 && "=:,;".contains(it));
    (is_plain && !files.iter().any(|file| file.contains('='))).then_some(())?;
    let (tests, body) = match script.trim().strip_suffix('}') {
        Some(rule) => rule.rsplit_once('{')?,
        None => (script.as_str(), "print"),
    };
    let tests = tests.split("&&").map(str::trim).filter(|test| !test.is_empty());
    let mut tests = tests.map(test).collect::<Option<Vec<_>>>()?;
    let items = items(body.trim().trim_end_matches(';').strip_prefix("print")?)?;
    // A test that can't be made might pass.
    let count = tests.len();
    tests.retain(|test| match test {
        Test::Line(_) => input.fidelity == Fidelity::Exact,
        _ => input.fidelity > Fidelity::Form,
    });
    let fidelity =
        if tests.len() < count { input.fidelity.min(Fidelity::Lines) } else { input.fidelity };

    let print = |(at, line): (usize, &Marked)| {
        let text = line.text();
        let fields: Vec<_> = match separator {
            Some(separator) if !text.is_empty() => text.split(separator).collect(),
            _ => text.split([' ', '\t']).filter(|field| !field.is_empty()).collect(),
        };
        let field = |number: usize| {
            number.checked_sub(1).map_or(text, |at| fields.get(at).unwrap_or(&&text[..0]))
        };
        let passes = |test: &Test| match test {
            Test::Matches(number, regex, wanted) => regex.is_match(field(*number)) == *wanted,
            Test::Line(number) => at + 1 == *number,
            Test::FieldsOver(count) => fields.len() > *count,
        };
        let shown = items.iter().map(|item| match item {
            Item::Field(number) => line.part(line.range_of(field(*number))),
            Item::Text(text) => Marked::new(text, Exposure::Plain),
        });
        tests.iter().all(passes).then(|| Marked::joined(shown, ""))
    };
    Some(Stream { lines: input.lines.iter().enumerate().filter_map(print).collect(), fidelity })
}

fn test(text: &str) -> Option<Test> {
    let compact = text.replace(' ', "");
    if let Some(number) = compact.strip_prefix("NR==") {
        return Some(Test::Line(number.parse().ok()?));
    } else if let Some(rest) = compact.strip_prefix("NF") {
        return Some(Test::FieldsOver(if rest.is_empty() {
            0
        } else {
            rest.strip_prefix('>')?.parse().ok()?
        }));
    }
    let (number, rest) = field(text).unwrap_or((0, text));
    let (operator, operand) = rest.split_at(rest.find(['/', '"'])?);
    let (inside, after) = pattern::until(&operand[1..], operand.chars().next()?)?;
    // In awk, `\b` is a backspace, and only some know `\s` and `\w`.
    (after.is_empty() && !inside.contains('\\')).then_some(())?;
    let source = match (text.starts_with('$'), operator.trim(), operand.starts_with('/')) {
        (true, "==" | "!=", false) => format!("^{}$", regex_lite::escape(inside)),
        (true, "~" | "!~", true) | (false, "" | "!", true) => {
            pattern::translated(inside, Syntax::Extended)?
        }
        _ => return None,
    };
    Some(Test::Matches(number, pattern::compiled(&source, false)?, !operator.contains('!')))
}

fn field(text: &str) -> Option<(usize, &str)> {
    let rest = text.strip_prefix('$')?;
    let (digits, rest) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    Some((digits.parse().ok()?, rest))
}

fn items(mut list: &str) -> Option<Vec<Item<'_>>> {
    let mut items = Vec::new();
    while let Some(rest) = Some(list.trim_start_matches(' ')).filter(|rest| !rest.is_empty()) {
        let item;
        (item, list) = match rest.split_at_checked(1)? {
            (",", rest) => (Item::Text(" "), rest),
            ("\"", rest) => rest
                .split_once('"')
                .filter(|(text, _)| !text.contains('\\'))
                .map(|(text, rest)| (Item::Text(text), rest))?,
            _ => field(rest).map(|(number, rest)| (Item::Field(number), rest))?,
        };
        (items.len() < MAX_ITEMS).then(|| items.push(item))?;
    }
    Some(if items.is_empty() { vec![Item::Field(0)] } else { items })
}
