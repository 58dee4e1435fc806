//! What every runner needs while it plans: a budget, values that can't be known, and the steps.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::blank::{self, Blank, Blanks};
use super::{Plan, Step, TaskRequest};
use crate::path;
use crate::syntax::make::{self, Makefile};
use crate::words::{listed, tasks};

const MAX_WORK: usize = 32 << 20;
const MAX_DEPTH: usize = 100;
/// Enough to take every branch of conditions that are nested three deep.
const MAX_ROUNDS: usize = 8;
/// What a task, a step or a look at the disk costs beside its text.
pub const ITEM_WORK: usize = 1024;

/// The budget has run out.
pub struct OutOfWork;

pub type Planned<T = ()> = Result<T, OutOfWork>;
pub type Variables = Vec<(String, String)>;

/// Where a task's code is written, and what it runs with.
#[derive(Clone, Default)]
pub struct TaskContext {
    pub file: String,
    pub line: usize,
    pub folder: String,
    pub variables: Variables,
    pub arguments: Vec<String>,
}

/// A condition that can't be settled.
struct Doubt {
    answer: bool,
    last_round: usize,
    has_both_answers: bool,
}

pub struct Planner<'a> {
    pub request: &'a TaskRequest<'a>,
    pub blanks: Blanks,
    plan: Plan,
    planned: HashSet<Step>,
    visited: HashSet<String>,
    doubts: HashMap<String, Doubt>,
    /// By their text, so that each round needn't parse them again.
    makefiles: HashMap<String, Rc<Makefile>>,
    round: usize,
    depth: usize,
}

impl<'a> Planner<'a> {
    pub fn new(request: &'a TaskRequest<'a>) -> Self {
        let (plan, planned, visited, doubts, makefiles) = Default::default();
        Self {
            request,
            blanks: Blanks::new(),
            plan,
            planned,
            visited,
            doubts,
            makefiles,
            round: 0,
            depth: 0,
        }
    }

    /// Plans again and again, until every condition in doubt has gone both ways.
    pub fn explore(mut self, runner: fn(&mut Planner<'_>) -> Planned) -> Plan {
        loop {
            self.round += 1;
            self.visited.clear();
            let cause = match runner(&mut self) {
                Err(OutOfWork) => "the tasks are too large to follow to the end",
                Ok(()) if self.doubts.values().all(|doubt| doubt.has_both_answers) => break,
                Ok(()) if self.round == MAX_ROUNDS => "too many conditions can't be settled",
                Ok(()) => continue,
            };
            self.unread(self.request.folder, cause);
            break;
        }
        self.plan
    }

    /// The answer to a condition that can't be settled. It is the other one in the next round.
    pub fn guess(&mut self, condition: &str) -> bool {
        let first = Doubt { answer: true, last_round: self.round, has_both_answers: false };
        let doubt = self.doubts.entry(condition.to_owned()).or_insert(first);
        if doubt.last_round != self.round {
            *doubt =
                Doubt { answer: !doubt.answer, last_round: self.round, has_both_answers: true };
        }
        doubt.answer
    }

    pub fn are_equal(&mut self, left: &str, right: &str) -> bool {
        match (self.blanks.reveal(left), self.blanks.reveal(right)) {
            (Some(left), Some(right)) => left == right,
            _ => self.guess(&format!("{left} == {right}")),
        }
    }

    pub fn makefile(&mut self, text: &str) -> Planned<Rc<Makefile>> {
        const WORK_PER_BYTE: usize = 32;
        if !self.makefiles.contains_key(text) {
            self.spend(text.len() * WORK_PER_BYTE)?;
            self.makefiles.insert(text.to_owned(), make::parse(text).into());
        }
        Ok(self.makefiles[text].clone())
    }

    pub fn spend(&mut self, work: usize) -> Planned {
        self.plan.work += work;
        if self.plan.work > MAX_WORK { Err(OutOfWork) } else { Ok(()) }
    }

    /// Goes one level deeper, until [`Self::leave`]. An error ends the whole plan.
    pub fn enter(&mut self) -> Planned {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(OutOfWork) } else { self.spend(16) }
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Plans a task, unless it is already planned. `key` is its name with all that it is given.
    pub fn once(&mut self, key: String, task: impl FnOnce(&mut Self) -> Planned) -> Planned {
        self.plan.is_found = true;
        self.spend(ITEM_WORK + key.len())?;
        if self.visited.insert(key) {
            self.enter()?;
            task(self)?;
            self.leave();
        }
        Ok(())
    }

    pub fn product(&mut self, file: String) {
        self.plan.products.push(file);
    }

    pub fn unread(&mut self, place: &str, cause: &str) {
        let note = format!("{place}: {cause}");
        if !self.plan.unread.contains(&note) && self.plan.unread.len() < 100 {
            self.plan.unread.push(note);
        }
    }

    /// A variable of the runner's environment, if it is set.
    pub fn environment(&mut self, name: &str) -> Option<String> {
        let world = self.request.world;
        match (self.request.assigned)(name) {
            Some(value) => Some(value),
            None if name == "HOME" => Some(world.home().to_owned()),
            None if name == "PWD" => Some(self.request.folder.to_owned()),
            None => world.var(name).map(|value| self.variable(name, Some(value))),
        }
    }

    /// Stands for a variable, and keeps its value out of the steps.
    pub fn variable(&mut self, name: &str, value: Option<String>) -> String {
        self.plan.work += self.blanks.count();
        match name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            true => self.blanks.add(Blank::Variable { name: name.to_owned(), value }),
            false => blank::unknown(),
        }
    }

    /// Stands for what a command prints. The command runs whether or not that is used.
    pub fn output(&mut self, command: &str, setting: &TaskContext) -> Planned<String> {
        self.spend(self.blanks.count())?;
        let output = self.blanks.add(Blank::Output(command.to_owned()));
        self.step(&format!("_={output}"), setting)?;
        Ok(output)
    }

    pub fn step(&mut self, code: &str, setting: &TaskContext) -> Planned {
        if code.trim().is_empty() {
            return Ok(());
        }
        let TaskContext { file, line, mut folder, variables, arguments } = setting.clone();
        let mut code = code.to_owned();
        if self.blanks.is_in(&folder) {
            code = format!("cd \"{folder}\"; {code}");
            self.request.folder.clone_into(&mut folder);
        }
        let size: usize = variables.iter().map(|(name, value)| name.len() + value.len() + 64).sum();
        let variables = variables
            .into_iter()
            .filter(|(name, value)| !self.blanks.is_variable(value, name))
            .map(|(name, value)| (name, Some(value).filter(|value| !self.blanks.is_in(value))))
            .collect();
        let (code, folder) = (self.blanks.fill(&code), path::normalize(&folder));
        self.spend(ITEM_WORK + code.len() + size)?;
        let step = Step { code, folder, variables, arguments, file, line };
        if self.planned.insert(step.clone()) {
            self.plan.steps.push(step);
        }
        Ok(())
    }

    pub fn is_shell(interpreter: &str) -> bool {
        interpreter.split_whitespace().any(|word| listed(tasks::SHELLS, path::file_name(word)))
    }

    /// Code for an interpreter, which is a command line such as that of a `#!` line.
    pub fn script(&mut self, interpreter: &str, code: &str, setting: &TaskContext) -> Planned {
        if Self::is_shell(interpreter) {
            return self.step(code, setting);
        }
        self.step(&format!("{interpreter} - <<'_END_OF_TASK'\n{code}\n_END_OF_TASK"), setting)
    }
}

/// Words as shell code that gives them back. The quotes are double, so that blanks are still filled.
pub fn quoted<T: AsRef<str>>(words: &[T]) -> String {
    let quote = |word: &T| {
        let mut quoted = String::from('"');
        for c in word.as_ref().chars() {
            quoted.extend(matches!(c, '"' | '$' | '`' | '\\').then_some('\\'));
            quoted.push(c);
        }
        quoted + "\""
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// The last value of a name.
pub fn lookup(variables: &Variables, name: &str) -> Option<String> {
    variables.iter().rev().find(|(known, _)| known == name).map(|(_, value)| value.clone())
}
