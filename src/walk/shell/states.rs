//! The sets of states that the walk carries.

use super::state::State;

/// The states that the shell may be in at one point. None means that the point isn't reached.
#[derive(Debug, Clone, Default)]
pub struct States(pub Vec<State>);

impl States {
    pub fn merge(&mut self, more: States) {
        if self.0.is_empty() {
            return *self = more;
        }
        for state in more.0 {
            if !self.0.contains(&state) {
                self.0.push(state);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<State> for States {
    fn from(state: State) -> Self {
        Self(vec![state])
    }
}

/// The states after a command, by its exit status.
#[derive(Debug, Default)]
pub struct Outcome {
    pub ok: States,
    pub failed: States,
}

impl Outcome {
    pub fn ok(states: impl Into<States>) -> Self {
        Self { ok: states.into(), failed: States::default() }
    }

    pub fn either(states: impl Into<States>) -> Self {
        let states = states.into();
        Self { ok: states.clone(), failed: states }
    }

    /// Whether the command never comes back, as after `exit`.
    pub fn is_empty(&self) -> bool {
        self.ok.is_empty() && self.failed.is_empty()
    }

    pub fn merge(&mut self, more: Outcome) {
        self.ok.merge(more.ok);
        self.failed.merge(more.failed);
    }

    pub fn all(mut self) -> States {
        self.ok.merge(self.failed);
        self.ok
    }

    pub fn update(mut self, mut change: impl FnMut(&mut State)) -> Self {
        self.ok.0.iter_mut().chain(&mut self.failed.0).for_each(&mut change);
        self
    }
}
