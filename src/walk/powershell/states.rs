//! The states that a session may be in.

use std::rc::Rc;

use crate::trace::{Cap, Environment, Trace};
use crate::value::TextBuf;

pub const PATHS: Cap = Cap { limit: 8, counts: "paths through the code at one point" };
/// For a file, whose uncertain matches don't count, and for code that has taken long.
pub const FEW_PATHS: Cap = Cap { limit: 3, ..PATHS };

#[derive(Debug, Clone, PartialEq)]
pub struct State {
    /// PowerShell's own variables are kept in it with their `$`, apart from the environment's.
    pub environment: Environment,
    /// What `Push-Location` has left.
    pub folders: Vec<Rc<TextBuf>>,
}

impl State {
    /// Makes unknown whatever the two disagree on.
    pub fn join(&mut self, other: &Self, cap: Cap, trace: &mut Trace<'_>) {
        let (own, others) = (&mut self.environment, &other.environment);
        own.variables.join(&others.variables, |_, values| trace.give_up(cap, values));
        if own.cwd != others.cwd {
            own.cwd = trace.give_up(cap, [&**own.cwd, &**others.cwd]).into();
        }
    }
}

pub fn merge(states: &mut Vec<State>, more: impl IntoIterator<Item = State>) {
    for state in more {
        if !states.contains(&state) {
            states.push(state);
        }
    }
}

/// Joins the last states until there are no more than the cap allows. The first have taken the
/// latest branches, so their values survive.
pub fn limit(states: &mut Vec<State>, cap: Cap, trace: &mut Trace<'_>) {
    while states.len() > cap.limit
        && let Some(last) = states.pop()
    {
        let in_same_folder =
            states.iter().rposition(|it| it.environment.cwd == last.environment.cwd);
        let twin = in_same_folder.unwrap_or(states.len() - 1);
        states[twin].join(&last, cap, trace);
    }
}
