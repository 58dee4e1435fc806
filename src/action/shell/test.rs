//! Conditions in a script from disk, where only what is certain to run counts.

use super::state::{Outcome, State};
use crate::action::unknown;
use crate::glob;

/// The outcome of `test` or `[[ ]]`. `words` are the expression's, without brackets.
pub fn outcome(words: &[String], state: State) -> Outcome {
    match value(&words.iter().map(String::as_str).collect::<Vec<_>>()) {
        Some(true) => Outcome::ok(state),
        Some(false) => Outcome { failed: state.into(), ..Outcome::default() },
        None => Outcome::either(state),
    }
}

/// The outcome of a command, if it is one that only tests.
pub fn command_outcome(argv: &[String], state: &State) -> Option<Outcome> {
    let words = match (argv[0].as_str(), &argv[1..]) {
        ("test", words) | ("[", [words @ .., _]) => words,
        ("true", _) => &["true".to_owned()],
        ("false", _) => &[String::new()],
        _ => return None,
    };
    Some(outcome(words, state.clone()))
}

fn value(words: &[&str]) -> Option<bool> {
    if !words.iter().all(|word| unknown::is_known(word)) {
        return None;
    }
    match *words {
        [word] | ["-n", word] => Some(!word.is_empty()),
        ["-z", word] => Some(word.is_empty()),
        // On the right of `[[ ]]` these would be a pattern.
        [_, _, right] if glob::has_wildcard(right) => None,
        [left, "=" | "==", right] => Some(left == right),
        [left, "!=", right] => Some(left != right),
        ["!", ref rest @ ..] if rest.len() < 4 => value(rest).map(|holds| !holds),
        [left, operator, right] => {
            let order = left.parse::<i64>().ok()?.cmp(&right.parse().ok()?);
            let tests = [
                order.is_eq(),
                order.is_ne(),
                order.is_lt(),
                order.is_le(),
                order.is_gt(),
                order.is_ge(),
            ];
            ["-eq", "-ne", "-lt", "-le", "-gt", "-ge"]
                .iter()
                .position(|known| *known == operator)
                .map(|at| tests[at])
        }
        _ => None,
    }
}
