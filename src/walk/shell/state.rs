//! What the shell holds on one path through the code.

use std::rc::Rc;

use crate::syntax::shell::ast::Function;
use crate::trace::{Cap, Environment, Source, Table, Trace, Variable};
use crate::value::{Kind, TextBuf};

#[derive(Debug, Clone, PartialEq)]
pub struct State {
    pub environment: Environment,
    /// `$0`, then the positional parameters.
    pub arguments: Rc<[TextBuf]>,
    pub extras: Rc<Extras>,
}

/// Each definition that a name may have.
pub type Functions = Table<Vec<Definition>>;

#[derive(Debug, Clone, PartialEq)]
pub struct Definition {
    pub function: Rc<Function>,
    pub source: Source,
}

/// What changes seldom, kept apart so that a state is cheap to copy and compare.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Extras {
    pub functions: Functions,
    /// As in a child shell, where a function exists only if it was exported.
    pub functions_are_doubtful: bool,
    pub aliases: Table<Vec<TextBuf>>,
    pub traps: Vec<Trap>,
    pub folder_stack: Vec<Rc<TextBuf>>,
    /// What `local` has hidden, innermost last.
    pub hidden: Vec<(Rc<str>, Option<Variable>)>,
    /// Each `declare -n` name, and the variable that it stands for.
    pub references: Table<Rc<str>>,
    pub errexit: bool,
    pub dotglob: bool,
    pub nullglob: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Trap {
    pub code: Rc<TextBuf>,
    /// It may run after any command, and not only at the end.
    pub is_frequent: bool,
}

impl State {
    pub fn new(
        environment: Environment,
        mut arguments: Vec<TextBuf>,
        functions: Functions,
    ) -> Self {
        arguments.extend(arguments.is_empty().then(|| "bash".into()));
        let extras = Extras {
            functions_are_doubtful: !functions.is_empty(),
            functions,
            ..Extras::default()
        };
        Self { environment, arguments: arguments.into(), extras: extras.into() }
    }

    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.environment.variables.get(name)
    }

    /// Gives a variable one value.
    pub fn set(&mut self, name: &str, value: TextBuf) {
        self.environment.variables.set(name, [value], false);
    }

    /// Replaces the positional parameters, and keeps `$0`.
    pub fn set_parameters(&mut self, parameters: &[TextBuf]) {
        self.arguments = self.arguments[..1].iter().chain(parameters).cloned().collect();
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        Rc::make_mut(&mut self.extras)
    }

    pub fn referent<'a>(&'a self, name: &'a str) -> &'a str {
        self.extras.references.get(name).map_or(name, |target| target)
    }

    /// What a copy of this state costs once it is changed.
    pub fn weight(&self) -> usize {
        let Extras { functions, aliases, traps, folder_stack, hidden, .. } = &*self.extras;
        let lists = (traps.len() + folder_stack.len() + hidden.len()) * size_of::<usize>();
        self.environment.variables.weight() + functions.weight() + aliases.weight() + lists
    }

    /// Whether `other` differs from this state only where this one is unknown.
    pub fn covers(&self, other: &Self) -> bool {
        let (own, others) = (&self.environment, &other.environment);
        let is_anything = |name: &&str| {
            self.variable(name)
                .is_some_and(|variable| matches!(&*variable.values, [only] if only.is_anything()))
        };
        (own.cwd == others.cwd || own.cwd.is_wholly_unknown())
            && (self.arguments == other.arguments
                || matches!(&*self.arguments, [_, all] if all.is_wholly_unknown()))
            && own.variables.differences(&others.variables).iter().all(is_anything)
    }

    /// Becomes a state that stands for both itself and `other`, because `cap` is passed.
    pub fn join(&mut self, other: &Self, cap: Cap, trace: &mut Trace<'_>) {
        let (own, others) = (&mut self.environment, &other.environment);
        own.variables.join(&others.variables, |_, values| trace.give_up(cap, values));
        let unknown = |label| trace.unknowns().labelled(Kind::Any, label);
        if own.cwd != others.cwd {
            own.cwd = unknown("$PWD").into();
        }
        if let Some(switched) =
            own.branch.as_ref().or(others.branch.as_ref()).filter(|_| own.branch != others.branch)
        {
            own.branch = Some((switched.0.clone(), unknown("$BRANCH")).into());
        }
        if self.extras != other.extras {
            self.extras_mut().join(&other.extras, unknown("$PWD"));
        }
        if self.arguments != other.arguments {
            let both = self.arguments[1..].iter().chain(&other.arguments[1..]);
            let all = trace.give_up(cap, both.map(|word| &**word));
            self.set_parameters(&[all]);
        }
    }
}

impl Extras {
    fn join(&mut self, other: &Self, any_folder: TextBuf) {
        self.functions_are_doubtful |= self.functions != other.functions;
        unite_tables(&mut self.functions, &other.functions);
        unite_tables(&mut self.aliases, &other.aliases);
        unite(&mut self.traps, &other.traps);
        self.errexit &= other.errexit;
        self.dotglob |= other.dotglob;
        if self.folder_stack != other.folder_stack {
            let depth = self.folder_stack.len().max(other.folder_stack.len());
            self.folder_stack = vec![any_folder.into(); depth];
        }
    }
}

fn unite_tables<T: PartialEq + Clone>(known: &mut Table<Vec<T>>, more: &Table<Vec<T>>) {
    let before = known.clone();
    for name in before.differences(more) {
        let mut all = before.get(name).cloned().unwrap_or_default();
        unite(&mut all, more.get(name).map_or(&[], Vec::as_slice));
        known.set(name, Some(all));
    }
}

pub fn unite<T: PartialEq + Clone>(known: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !known.contains(item) {
            known.push(item.clone());
        }
    }
}
