//! Widening: trading what is known for less work, while keeping the values that could matter.

use std::collections::BTreeSet;

use super::state::State;
use super::states::{Outcome, States};
use crate::trace::{Cap, Trace};
use crate::value::{Text, TextBuf, Unknown, text};

pub const PATHS: Cap = Cap { limit: 16, counts: "paths through the code at one point" };
/// A file's uncertain matches don't count, so following many paths there would gain little.
pub const PATHS_IN_FILE: Cap = Cap { limit: 3, ..PATHS };
pub const EXACT_ROUNDS: Cap = Cap { limit: 8, counts: "rounds of a loop" };
const GROWTH: Cap = Cap { limit: 1024, counts: "bytes in a variable that a long loop adds to" };
/// How many states in one folder may go round a long loop.
const FEW_STATES: usize = 3;

/// What states must share to be joined.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    NotableValues,
    Folder,
    Nothing,
}

/// Joins states until there are no more than the cap allows, the most alike first.
pub fn limit(states: &mut States, cap: Cap, trace: &mut Trace<'_>) {
    for likeness in [Likeness::NotableValues, Likeness::Folder, Likeness::Nothing] {
        while states.0.len() > cap.limit && join_pairs(states, likeness, cap, trace) {}
    }
}

pub fn limit_both(outcome: &mut Outcome, trace: &mut Trace<'_>) {
    limit(&mut outcome.ok, PATHS, trace);
    limit(&mut outcome.failed, PATHS, trace);
}

/// Between the rounds of a long loop, the paths through its body are no longer told apart.
pub fn between_rounds(states: &mut States, trace: &mut Trace<'_>) {
    while states.0.len() > 1 && join_pairs(states, Likeness::NotableValues, EXACT_ROUNDS, trace) {}
    while states.0.len() > FEW_STATES && join_pairs(states, Likeness::Folder, EXACT_ROUNDS, trace) {
    }
}

/// Joins each state with its neighbour, if they are alike. Neighbours parted longest ago, so the
/// latest assignments survive. It says whether any were joined.
fn join_pairs(states: &mut States, likeness: Likeness, cap: Cap, trace: &mut Trace<'_>) -> bool {
    let before = states.0.len();
    let keys = keys(&states.0, likeness, trace);
    let mut keyed: Vec<_> = keys.into_iter().zip(std::mem::take(&mut states.0)).collect();
    keyed.sort_by(|(one, _), (other, _)| one.cmp(other));
    let mut keyed = keyed.into_iter().peekable();
    while let Some((key, mut state)) = keyed.next() {
        if let Some((_, twin)) = keyed.next_if(|(next, _)| *next == key) {
            state.join(&twin, cap, trace);
        }
        states.0.push(state);
    }
    states.0.len() < before
}

fn keys(states: &[State], likeness: Likeness, trace: &Trace<'_>) -> Vec<Vec<TextBuf>> {
    let mut names = BTreeSet::new();
    for state in states.iter().filter(|_| likeness == Likeness::NotableValues) {
        names.extend(states[0].environment.variables.differences(&state.environment.variables));
    }
    let key = |state: &State| {
        let cwd = &state.environment.cwd;
        let values = names
            .iter()
            .filter_map(|name| state.variable(name))
            .flat_map(|variable| variable.values.iter());
        let notable = values.filter(|value| is_notable(value, cwd, trace));
        let folder = (likeness != Likeness::Nothing).then_some(&**cwd);
        folder.into_iter().chain(notable).cloned().collect()
    };
    states.iter().map(key).collect()
}

/// Whether an unknown value would be a poor stand-in: as a path, it is outside the working folder
/// or has a name that some rule watches.
fn is_notable(value: &Text, cwd: &Text, trace: &Trace<'_>) -> bool {
    let is_outside =
        value.starts_with("..") || (value.starts_with('/') && !value.starts_with(cwd.marked()));
    is_outside || is_watched(value, trace)
}

fn is_watched(path: &Text, trace: &Trace<'_>) -> bool {
    trace.watched()(path.parent().unwrap_or_default().marked(), path.file_name().marked())
}

/// Cuts each variable that has grown long down to an unknown value and its notable words.
pub fn shorten_values(state: &mut State, trace: &mut Trace<'_>) {
    let before = state.environment.clone();
    for (name, variable) in before.variables.iter() {
        if variable.values.iter().map(|value| value.len() + 1).sum::<usize>() <= GROWTH.limit {
            continue;
        }
        let values = variable.values.iter().map(|value| &**value);
        let mut kept = vec![trace.give_up(GROWTH, values.clone())];
        let words = values.flat_map(Text::split_whitespace);
        kept.extend(words.filter(|word| is_watched(word, trace)).map(Text::to_owned));
        let kept = if variable.values.len() == 1 { vec![TextBuf::join(kept, " ")] } else { kept };
        state.environment.variables.set(name, kept, false);
    }
}

/// One word that stands for `value` and all like it: those in the same folder with the same
/// extension, or else with other numbers.
pub fn generalized(value: &Text, trace: &Trace<'_>) -> TextBuf {
    let name = value.file_name();
    match name.rsplit_once('.') {
        _ if name.starts_with('.') || is_watched(value, trace) => value.to_owned(),
        Some((_, extension)) if !value.contains(char::is_whitespace) && !value.ends_with('/') => {
            text![&value[..value.len() - name.len()], Unknown::NAME, ".", extension]
        }
        _ => {
            let pieces: Vec<_> = value.split(|c: char| c.is_ascii_digit()).collect();
            let mut general = pieces[0].to_owned();
            for (at, piece) in pieces.iter().enumerate().skip(1) {
                if !piece.is_empty() || at + 1 == pieces.len() {
                    general.push(&text![Unknown::NAME, piece]);
                }
            }
            general
        }
    }
}
