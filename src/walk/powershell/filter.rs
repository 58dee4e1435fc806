//! The names of the files that a `Where-Object` lets through.

use crate::syntax::powershell::ast::{Argument, Expression, Stage, Statement, Step};

/// Globs of which each such file has one. `None` if it may have any name.
pub fn names(arguments: &[Argument]) -> Option<Vec<String>> {
    match arguments {
        [.., Argument::Value(Expression::Block(block))] => of_statements(&block.body),
        [
            ..,
            Argument::Value(Expression::Text(property)),
            Argument::Flag(operator, None),
            Argument::Value(value),
        ] => comparison(property, operator, value),
        _ => None,
    }
}

fn of_statements(statements: &[Statement]) -> Option<Vec<String>> {
    of_test(only_value(statements)?, &[])
}

fn only_value(statements: &[Statement]) -> Option<&Expression> {
    match statements {
        [Statement::List(inner)] => only_value(inner),
        [Statement::Pipeline(stages)] => match &stages[..] {
            [Stage { head, arguments: None, .. }] => Some(head),
            _ => None,
        },
        _ => None,
    }
}

/// `first` and `steps` are a row of operands with operators between them.
fn of_test(first: &Expression, steps: &[Step]) -> Option<Vec<String>> {
    let is_logical = |step: &Step| matches!(step, Step::Operator(name, _) if ["and", "or", "xor"].contains(&bare(name)));
    // They all bind alike, from the left.
    if let Some(at) = steps.iter().rposition(is_logical)
        && let Step::Operator(name, second) = &steps[at]
    {
        let (left, right) = (of_test(first, &steps[..at]), of_test(second, &steps[at + 1..]));
        return if bare(name) == "and" { left.or(right) } else { Some([left?, right?].concat()) };
    }
    match (first, steps) {
        (Expression::Steps(first, steps), []) => of_test(first, steps),
        (Expression::Output(statements), []) => of_statements(statements),
        (Expression::Steps(item, own), [Step::Operator(operator, value)]) => {
            match (&**item, &own[..]) {
                (Expression::Variable(_), [Step::Property(name)]) => {
                    comparison(name, operator, value)
                }
                _ => None,
            }
        }
        _ => None,
    }
}

fn bare(operator: &str) -> &str {
    operator.trim_start_matches('-')
}

fn comparison(property: &str, operator: &str, value: &Expression) -> Option<Vec<String>> {
    let (before, after) = match property.to_ascii_lowercase().as_str() {
        "name" => ("", ""),
        "basename" => ("", "*"),
        "extension" => ("*", ""),
        _ => return None,
    };
    let glob = |text: String| match bare(&operator.to_ascii_lowercase()) {
        "eq" | "ceq" | "like" | "clike" | "in" => Some(format!("{before}{text}{after}")),
        "match" | "cmatch" => Some(format!("{before}{}{after}", as_glob(&text)?)),
        _ => None,
    };
    texts(value)?.into_iter().map(glob).collect()
}

fn texts(value: &Expression) -> Option<Vec<String>> {
    match value {
        Expression::Text(text) => Some(vec![text.clone()]),
        Expression::Joined(parts) if parts.len() == 1 => texts(&parts[0]),
        Expression::List(items) => {
            Some(items.iter().map(texts).collect::<Option<Vec<_>>>()?.concat())
        }
        Expression::Output(statements) => texts(only_value(statements)?),
        _ => None,
    }
}

/// For a regex that is plain text, with or without anchors.
fn as_glob(regex: &str) -> Option<String> {
    let (start, rest) = regex.strip_prefix('^').map_or(("*", regex), |rest| ("", rest));
    let (rest, end) = rest.strip_suffix('$').map_or((rest, "*"), |rest| (rest, ""));
    let parts: Vec<_> = rest.split(r"\.").map(|part| part.replace('.', "?")).collect();
    let is_plain =
        rest.replace(r"\.", "").chars().all(|c| c.is_alphanumeric() || "._- ".contains(c));
    is_plain.then(|| format!("{start}{}{end}", parts.join(".")))
}
