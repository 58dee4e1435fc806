//! Conditions. They are decided only in a script from disk, where only what is certain to run counts.

use super::state::State;
use super::states::Outcome;
use crate::glob;
use crate::value::TextBuf;

/// The outcome of `test` or `[[ ]]`. `words` are the expression's, without brackets.
pub fn outcome(words: &[TextBuf], state: State) -> Outcome {
    let known: Option<Vec<_>> =
        words.iter().map(|word| word.is_known().then(|| word.marked())).collect();
    match known.as_deref().and_then(value) {
        Some(true) => Outcome::ok(state),
        Some(false) => Outcome { failed: state.into(), ..Outcome::default() },
        None => Outcome::either(state),
    }
}

/// The outcome of a command, if it is one that only tests.
pub fn command_outcome(argv: &[TextBuf], state: &State) -> Option<Outcome> {
    let words = match argv[0].marked() {
        "true" => &["true".into()],
        "false" => &[TextBuf::new()],
        _ => words_of(argv)?,
    };
    Some(outcome(words, state.clone()))
}

pub fn words_of(argv: &[TextBuf]) -> Option<&[TextBuf]> {
    match (argv[0].marked(), &argv[1..]) {
        ("test", words) | ("[", [words @ .., _]) => Some(words),
        _ => None,
    }
}

/// A test of whether there is a file with content at a path.
pub struct Probe {
    pub path: TextBuf,
    /// Whether it succeeds when there is none.
    pub is_negated: bool,
}

pub fn probe(words: &[TextBuf], state: &State) -> Option<Probe> {
    let (is_negated, test, path) = match words {
        [not, test, path] if not == "!" => (true, test, path),
        [test, path] => (false, test, path),
        _ => return None,
    };
    let is_probe = test.is_any_of(&["-e", "-f", "-s"]) && path.is_known();
    is_probe.then(|| Probe { path: state.environment.cwd.absolute(path), is_negated })
}

fn value(words: &[&str]) -> Option<bool> {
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
