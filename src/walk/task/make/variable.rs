//! Make's variables, and the ways to set them.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::Make;
use crate::path;
use crate::syntax::make::{Assignment, Operator};
use crate::walk::task::blank;
use crate::walk::task::planner::{self, Planned};
use crate::words::tasks::make_variable;

/// A later one wins over an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Default,
    Environment,
    File,
    CommandLine,
    Override,
}

#[derive(Clone)]
pub struct Variable {
    pub value: String,
    /// Its value is expanded each time that it is used.
    pub is_recursive: bool,
    pub origin: Origin,
}

#[derive(Default)]
pub struct Variables {
    pub global: HashMap<String, Variable>,
    /// Those of the target, loop or function at hand, innermost last.
    pub local: Vec<(String, Variable)>,
    pub exported: BTreeSet<String>,
    pub exports_all: bool,
}

impl Variables {
    pub fn define(&mut self, name: &str, value: String, origin: Origin) {
        self.global.insert(name.to_owned(), Variable { value, is_recursive: false, origin });
    }

    pub fn bind(&mut self, name: &str, value: String) {
        let variable = Variable { value, is_recursive: false, origin: Origin::Override };
        self.local.push((name.to_owned(), variable));
    }

    fn get(&self, name: &str) -> Option<&Variable> {
        let local = self.local.iter().rev().find(|(known, _)| known == name);
        local.map(|(_, variable)| variable).or_else(|| self.global.get(name))
    }
}

impl Make<'_, '_> {
    pub(super) fn variable(&mut self, name: &str) -> Option<Variable> {
        let plain = |value, origin| Variable { value, is_recursive: false, origin };
        let own = self.variables.get(name).cloned();
        let is_weak = |own: &Variable| own.origin == Origin::File && self.planner.request.has("-e");
        let looks_further = name != "SHELL" && own.as_ref().is_none_or(is_weak);
        let inherited = looks_further.then(|| self.planner.environment(name)).flatten();
        (inherited.map(|value| plain(value, Origin::Environment)).or(own))
            .or_else(|| Some(plain(make_variable(name)?.to_owned(), Origin::Default)))
    }

    /// `NAME=value` on the command line.
    pub(super) fn assign_word(&mut self, word: &str) -> Planned {
        let (name, value) = word.split_once('=').unwrap_or_default();
        let name = name.trim_end_matches([':', '+', '?', ' ']);
        let variable =
            Variable { value: value.to_owned(), is_recursive: true, origin: Origin::CommandLine };
        self.variables.global.insert(name.to_owned(), variable);
        self.planner.spend(word.len())
    }

    /// The variable as an assignment leaves it, unless it leaves it alone.
    pub(super) fn assigned(&mut self, written: &Assignment) -> Planned<Option<(String, Variable)>> {
        let name = self.expand(&written.name)?.trim().to_owned();
        if written.is_export {
            self.variables.exported.insert(name.clone());
        }
        let origin = if written.is_override { Origin::Override } else { Origin::File };
        let (value, is_recursive) = match (&written.operator, self.variable(&name)) {
            (_, Some(old)) if old.origin > origin => return Ok(None),
            (Operator::IfUndefined, Some(_)) => return Ok(None),
            (Operator::Append, Some(Variable { value, is_recursive, .. })) => {
                let added =
                    if is_recursive { written.value.clone() } else { self.expand(&written.value)? };
                (if value.is_empty() { added } else { format!("{value} {added}") }, is_recursive)
            }
            (Operator::Recursive | Operator::IfUndefined | Operator::Append, _) => {
                (written.value.clone(), true)
            }
            (Operator::Shell, _) => {
                let command = self.expand(&written.value)?;
                (self.planner.output(&command, &self.setting())?, false)
            }
            _ => (self.expand(&written.value)?, false),
        };
        self.planner.spend(value.len())?;
        // Many makefiles include `.env`, whose values must not turn up in reasons.
        let file = path::file_name(&self.place.file);
        let value = match file.starts_with(".env") || file.ends_with(".env") {
            true => self.planner.variable(&name, Some(value)),
            false => value,
        };
        Ok(Some((name, Variable { value, is_recursive, origin })))
    }

    /// The variables that a recipe gets.
    pub(super) fn environment(&mut self) -> Planned<planner::Variables> {
        let Variables { global, exported, exports_all, .. } = &self.variables;
        let is_passed = |(name, variable): &(&String, &Variable)| {
            *exports_all
                || variable.origin == Origin::CommandLine
                || (self.planner.request.assigned)(name).is_some()
        };
        let mut names = exported.clone();
        names.extend(global.iter().filter(is_passed).map(|(name, _)| name.clone()));
        self.planner.spend(global.len())?;
        let mut environment = Vec::new();
        for name in names {
            // Expanding a function here would run it with no arguments.
            let is_macro =
                |variable: Variable| variable.is_recursive && variable.value.contains('\n');
            let value = match self.variable(&name).is_some_and(is_macro) {
                true => blank::unknown(),
                false => self.value(&name)?,
            };
            environment.push((name, value));
        }
        Ok(environment)
    }
}
