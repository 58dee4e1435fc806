//! What a process starts with, and a shell changes as it goes.

use std::rc::Rc;

use super::table::Table;
use crate::value::{Text, TextBuf};

#[derive(Debug, Clone, PartialEq)]
pub struct Environment {
    pub cwd: Rc<TextBuf>,
    pub variables: Variables,
    /// The repository whose branch the call has switched, and the branch.
    pub branch: Option<Rc<(String, TextBuf)>>,
}

impl Environment {
    pub fn new(cwd: TextBuf) -> Self {
        Self { cwd: cwd.into(), variables: Variables::default(), branch: None }
    }

    pub fn in_folder(&self, cwd: TextBuf) -> Self {
        Self { cwd: cwd.into(), ..self.clone() }
    }

    /// What a child process gets: no variable that isn't exported.
    pub fn child(&self) -> Self {
        let mut child = self.clone();
        for (name, variable) in self.variables.iter() {
            if name == "IFS" || !(variable.is_exported || variable.values.is_empty()) {
                child.variables.restore(name, None);
            }
        }
        child
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Variable {
    /// An array's elements, or one value. Empty when unset.
    pub values: Rc<[TextBuf]>,
    pub is_exported: bool,
}

/// The variables that the call has set or unset. All others are inherited.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Variables {
    table: Table<Variable>,
    /// Nothing is inherited, as after `env -i`.
    pub is_cleared: bool,
}

impl Variables {
    pub fn get(&self, name: &str) -> Option<&Variable> {
        self.table.get(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Variable)> {
        self.table.iter()
    }

    pub fn exported(&self) -> impl Iterator<Item = (&str, &Text)> {
        let exported = self.iter().filter(|(_, variable)| variable.is_exported);
        exported.filter_map(|(name, variable)| Some((name, &**variable.values.first()?)))
    }

    pub fn exported_value(&self, name: &str) -> Option<&Text> {
        Some(self.get(name).filter(|variable| variable.is_exported)?.values.first()?)
    }

    pub fn set(&mut self, name: &str, values: impl Into<Rc<[TextBuf]>>, exports: bool) {
        let is_exported = exports || self.get(name).is_some_and(|variable| variable.is_exported);
        self.restore(name, Some(Variable { values: values.into(), is_exported }));
    }

    /// Puts a variable back as it was, which may be inherited.
    pub fn restore(&mut self, name: &str, variable: Option<Variable>) {
        self.table.set(name, variable);
    }

    pub fn clear(&mut self) {
        *self = Self { is_cleared: true, ..Self::default() };
    }

    /// The names that the two disagree on.
    pub fn differences<'v>(&'v self, other: &'v Self) -> Vec<&'v str> {
        self.table.differences(&other.table)
    }

    /// Gives each variable that differs from `other`'s one value, made from its name and both values.
    pub fn join(&mut self, other: &Self, mut joined: impl FnMut(&str, Vec<&Text>) -> TextBuf) {
        let before = self.clone();
        for name in before.differences(other) {
            let both = || before.get(name).into_iter().chain(other.get(name));
            let values = both().flat_map(|variable| variable.values.iter()).map(|value| &**value);
            let is_exported = both().any(|variable| variable.is_exported);
            self.set(name, [joined(name, values.collect())], is_exported);
        }
        self.is_cleared &= other.is_cleared;
    }

    /// What a change to a copy costs.
    pub fn weight(&self) -> usize {
        self.table.weight()
    }
}
