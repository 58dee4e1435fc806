//! What the shell holds on one path through the code.

use std::rc::Rc;

use super::ast::Function;
use super::scope::{Variable, Variables};
use crate::action::unknown::{self, Hole};

/// Beyond this many paths, the values that differ between them are unknown.
const MAX_STATES: usize = 16;
/// A script's uncertain matches don't count, so following many paths would gain little.
const MAX_SCRIPT_STATES: usize = 3;

#[derive(Debug, Clone, PartialEq)]
pub struct State {
    pub cwd: Rc<str>,
    pub variables: Variables,
    /// `$0`, then the positional parameters.
    pub arguments: Rc<[String]>,
    /// The repository whose branch was switched, and the branch.
    pub branch: Option<Rc<(String, String)>>,
    pub extras: Rc<Extras>,
}

/// What changes seldom, kept apart so that a state is cheap to copy and compare.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Extras {
    pub functions: Vec<Rc<Function>>,
    /// In a child shell, where a function exists only if it was exported.
    pub functions_are_doubtful: bool,
    pub aliases: Vec<(Rc<str>, Rc<str>)>,
    pub traps: Vec<Trap>,
    pub folder_stack: Vec<Rc<str>>,
    /// What `local` has hidden, innermost last.
    pub hidden: Vec<(Rc<str>, Option<Variable>)>,
    /// Each `declare -n` name, and the variable that it stands for.
    pub references: Vec<(Rc<str>, Rc<str>)>,
    pub errexit: bool,
    pub dotglob: bool,
    pub nullglob: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Trap {
    pub code: Rc<str>,
    /// It may run after any command, and not only at the end.
    pub is_frequent: bool,
}

impl State {
    pub fn new(cwd: &str) -> Self {
        let (variables, extras) = Default::default();
        Self {
            cwd: cwd.into(),
            variables,
            arguments: ["bash".to_owned()].into(),
            branch: None,
            extras,
        }
    }

    /// Replaces the positional parameters, and keeps `$0`.
    pub fn set_parameters(&mut self, parameters: &[String]) {
        self.arguments = self.arguments[..1].iter().chain(parameters).cloned().collect();
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        Rc::make_mut(&mut self.extras)
    }

    pub fn function(&self, name: &str) -> Option<&Rc<Function>> {
        self.extras.functions.iter().find(|function| function.name == name)
    }

    pub fn referent<'a>(&'a self, name: &'a str) -> &'a str {
        self.extras
            .references
            .iter()
            .rev()
            .find(|(known, _)| &**known == name)
            .map_or(name, |(_, target)| target)
    }

    /// What a copy of this state costs once it is changed.
    pub fn weight(&self) -> usize {
        let Extras { functions, aliases, traps, folder_stack, hidden, references, .. } =
            &*self.extras;
        let extras = functions.len()
            + aliases.len()
            + traps.len()
            + folder_stack.len()
            + hidden.len()
            + references.len();
        (self.variables.list.len() + extras) * 8
    }

    /// The state that a child shell starts in.
    pub fn child(&self, arguments: &[String]) -> Self {
        let mut child = Self { arguments: arguments.into(), ..self.clone() };
        if arguments.is_empty() {
            child.arguments = ["bash".to_owned()].into();
        }
        let is_inherited = |variable: &Variable| {
            &*variable.name != "IFS" && (variable.is_exported || variable.values.is_empty())
        };
        Rc::make_mut(&mut child.variables.list).retain(is_inherited);
        let functions = self.extras.functions.clone();
        child.extras = Extras {
            functions_are_doubtful: !functions.is_empty(),
            functions,
            ..Extras::default()
        }
        .into();
        child
    }

    /// Whether `other` differs from this state only where this one is unknown.
    pub fn covers(&self, other: &Self) -> bool {
        let is_covered = |variable: &Variable| {
            let own = self.variables.get(&variable.name);
            let is_unknown = |own: &Variable| {
                own.values.len() == 1
                    && unknown::is_wholly_unknown(&own.values[0])
                    && unknown::is_wild(&own.values[0])
            };
            own == other.variables.get(&variable.name) || own.is_some_and(is_unknown)
        };
        (self.cwd == other.cwd || unknown::is_wholly_unknown(&self.cwd))
            && (self.arguments == other.arguments
                || matches!(&*self.arguments, [_, all] if unknown::is_wholly_unknown(all)))
            && self.variables.list.iter().chain(other.variables.list.iter()).all(is_covered)
    }

    /// Becomes a state that stands for both itself and `other`.
    pub fn widen(&mut self, other: &Self) {
        self.variables.blur(&other.variables, |_, values| {
            unknown::derived(&values[..values.floor_char_boundary(400)])
        });
        if self.cwd != other.cwd {
            self.cwd = Hole::Any.labelled("$PWD").into();
        }
        if self.arguments != other.arguments {
            self.arguments = [self.arguments[0].clone(), Hole::Any.labelled("$@")].into();
        }
        if let Some(switched) =
            self.branch.as_ref().or(other.branch.as_ref()).filter(|_| self.branch != other.branch)
        {
            self.branch = Some((switched.0.clone(), Hole::Any.labelled("$BRANCH")).into());
        }
        if self.extras != other.extras {
            let (extras, more) = (self.extras_mut(), &other.extras);
            extras.functions_are_doubtful |= extras.functions != more.functions;
            extend_new(&mut extras.functions, &more.functions);
            extend_new(&mut extras.aliases, &more.aliases);
            extend_new(&mut extras.traps, &more.traps);
            extras.errexit &= more.errexit;
            extras.dotglob |= more.dotglob;
            if extras.folder_stack != more.folder_stack {
                let depth = extras.folder_stack.len().max(more.folder_stack.len());
                extras.folder_stack = vec![Hole::Any.labelled("$PWD").into(); depth];
            }
        }
    }
}

fn extend_new<T: PartialEq + Clone>(known: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !known.contains(item) {
            known.push(item.clone());
        }
    }
}

/// The states that the shell may be in at one point. None means that the point isn't reached.
#[derive(Debug, Clone, Default)]
pub struct States(pub Vec<State>);

impl States {
    pub fn merge(&mut self, more: States) {
        if self.0.is_empty() {
            return *self = more;
        }
        more.0.into_iter().for_each(|state| self.add(state, MAX_STATES));
    }

    /// With no room, it is merged into a state in the same folder if there is one.
    fn add(&mut self, state: State, room: usize) {
        if self.0.contains(&state) {
            return;
        }
        self.0.push(state);
        if self.0.len() <= room {
            return;
        }
        let twin = |later: usize| {
            Some((
                self.0[..later].iter().rposition(|earlier| earlier.cwd == self.0[later].cwd)?,
                later,
            ))
        };
        let (kept, dropped) = (1..=room).rev().find_map(twin).unwrap_or((room - 1, room));
        let dropped = self.0.remove(dropped);
        self.0[kept].widen(&dropped);
    }

    pub fn limit_for_script(&mut self) {
        if self.0.len() > MAX_SCRIPT_STATES {
            self.0
                .split_off(MAX_SCRIPT_STATES)
                .into_iter()
                .for_each(|state| self.add(state, MAX_SCRIPT_STATES));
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
