//! Widening: trading what is known for less work, while keeping the suspects.

use super::state::State;
use super::states::{Outcome, States};
use crate::trace::{Cap, Trace};
use crate::value::{Text, TextBuf, Unknown, text};

pub const PATHS: Cap = Cap { limit: 16, counts: "paths through the code at one point" };
/// A file's uncertain matches don't count, so following many paths there would gain little.
pub const PATHS_IN_FILE: Cap = Cap { limit: 3, ..PATHS };
pub const EXACT_ROUNDS: Cap = Cap { limit: 8, counts: "rounds of a loop" };
pub const WORK: Cap =
    Cap { limit: 64, counts: "MiB of work, so like values and paths are judged as one" };
const GROWTH: Cap = Cap { limit: 1024, counts: "bytes in a variable that a long loop adds to" };

/// Joins states until there are no more than the cap allows, those in the same folder first.
pub fn limit(states: &mut States, cap: Cap, trace: &mut Trace<'_>) {
    while states.0.len() > cap.limit && join_pairs(states, is_same_folder, cap, trace) {}
    while states.0.len() > cap.limit && join_pairs(states, |_, _| true, cap, trace) {}
}

pub fn limit_both(outcome: &mut Outcome, trace: &mut Trace<'_>) {
    limit(&mut outcome.ok, PATHS, trace);
    limit(&mut outcome.failed, PATHS, trace);
}

/// Tells paths through the code apart only by their folders.
pub fn to_one_a_folder(states: &mut States, cap: Cap, trace: &mut Trace<'_>) {
    while join_pairs(states, is_same_folder, cap, trace) {}
}

pub fn is_same_folder(one: &State, other: &State) -> bool {
    one.environment.cwd == other.environment.cwd
}

/// Joins each state with its neighbour, if they are alike. Neighbours parted longest ago, so the
/// latest assignments survive. It says whether any were joined.
fn join_pairs(
    states: &mut States,
    are_alike: fn(&State, &State) -> bool,
    cap: Cap,
    trace: &mut Trace<'_>,
) -> bool {
    let before = states.0.len();
    states.0.sort_by(|one, other| one.environment.cwd.cmp(&other.environment.cwd));
    let mut waiting = std::mem::take(&mut states.0).into_iter().peekable();
    while let Some(mut state) = waiting.next() {
        if let Some(twin) = waiting.next_if(|next| are_alike(&state, next)) {
            state.join(&twin, cap, trace);
        }
        states.0.push(state);
    }
    states.0.len() < before
}

/// Gives up on each variable that has grown long.
pub fn shorten_values(state: &mut State, trace: &mut Trace<'_>) {
    for (name, variable) in state.environment.variables.clone().iter() {
        if variable.values.iter().map(|value| value.len() + 1).sum::<usize>() > GROWTH.limit {
            state.set(name, trace.give_up(GROWTH, variable.values.iter().map(|value| &**value)));
        }
    }
}

/// One word that stands for `value` and all like it: those in the same folder with the same
/// extension, or else with other numbers.
pub fn generalized(value: &Text, trace: &Trace<'_>) -> TextBuf {
    let name = value.file_name();
    match name.rsplit_once('.') {
        _ if name.starts_with('.') || trace.is_suspect(value) => value.to_owned(),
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
