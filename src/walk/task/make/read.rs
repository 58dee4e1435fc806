//! Make's first phase: takes in the variables and the rules.

use super::variable::Origin;
use super::{Make, MakeRule, Place, names};
use crate::glob;
use crate::syntax::make::{Branch, Header, Line, Statement, Test};
use crate::walk::task::blank;
use crate::walk::task::planner::Planned;

impl Make<'_, '_> {
    pub(super) fn read_file(&mut self, name: &str, text: &str) -> Planned {
        let list = format!(
            "{} {name}",
            self.variable("MAKEFILE_LIST").map(|list| list.value).unwrap_or_default()
        );
        self.variables.define("MAKEFILE_LIST", list.trim_start().to_owned(), Origin::File);
        let inside = Place { file: self.path(name).into(), line: 0 };
        let outside = std::mem::replace(&mut self.place, inside);
        self.read(text)?;
        self.place = outside;
        Ok(())
    }

    /// Reads a whole file, or text that a line has expanded to.
    pub(super) fn read(&mut self, text: &str) -> Planned {
        self.planner.enter()?;
        let makefile = self.planner.makefile(text)?;
        let fixed_line = Some(self.place.line).filter(|line| *line > 0);
        if let Some(line) = makefile.error {
            self.place.line = fixed_line.unwrap_or(line);
            self.give_up("this line can't be parsed");
        }
        self.lines(&makefile.lines, fixed_line)?;
        self.planner.leave();
        Ok(())
    }

    fn lines(&mut self, lines: &[Line], fixed_line: Option<usize>) -> Planned {
        for Line { number, statement } in lines {
            self.place.line = fixed_line.unwrap_or(*number);
            match statement {
                Statement::Assign(written) => {
                    let assigned = self.assigned(written)?;
                    self.variables.global.extend(assigned);
                }
                Statement::AssignFor(targets, written) => {
                    let targets = names(&self.expand(targets)?);
                    self.planner.spend(targets.len() * written.value.len())?;
                    self.scoped.extend(targets.into_iter().map(|target| (target, written.clone())));
                }
                Statement::Export { names, is_on } => self.export(names, *is_on)?,
                Statement::Undefine(name) => drop(self.variables.global.remove(name)),
                Statement::Rule(header) => self.rule(header)?,
                Statement::Recipe(code) => {
                    let line = (self.place.clone(), code.clone());
                    self.rules
                        .last_mut()
                        .into_iter()
                        .for_each(|rule| rule.recipe.push(line.clone()));
                }
                Statement::Include { names, is_optional } => self.include(names, *is_optional)?,
                Statement::Conditional(branches) => {
                    for branch in branches {
                        if self.is_taken(branch)? {
                            self.planner.enter()?;
                            self.lines(&branch.body, fixed_line)?;
                            self.planner.leave();
                            break;
                        }
                    }
                }
                Statement::Expand(text) => {
                    let expanded = self.expand(text)?;
                    if expanded.contains(':') {
                        self.read(&expanded)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn export(&mut self, written: &str, is_on: bool) -> Planned {
        if written.is_empty() {
            self.variables.exports_all = is_on;
        }
        for name in names(&self.expand(written)?) {
            // As in `export $(shell cut -d= -f1 .env)`.
            self.variables.exports_all |= is_on && !blank::is_known(&name);
            if is_on {
                self.variables.exported.extend(Some(name).filter(|name| blank::is_known(name)));
            } else {
                self.variables.exported.remove(&name);
            }
        }
        Ok(())
    }

    fn is_taken(&mut self, branch: &Branch) -> Planned<bool> {
        let holds = match &branch.test {
            Test::Else => true,
            Test::Equal(left, right) => {
                let (left, right) = (self.expand(left)?, self.expand(right)?);
                self.planner.are_equal(&left, &right)
            }
            Test::Defined(name) => {
                let name = self.expand(name)?;
                match self.variable(name.trim()) {
                    Some(variable) => self.is_true(&variable.value),
                    None => self.is_partial && self.planner.guess(&name),
                }
            }
        };
        Ok(holds != branch.is_negated)
    }

    fn include(&mut self, written: &str, is_optional: bool) -> Planned {
        let request = self.planner.request;
        for name in self.expand(written)?.split_whitespace() {
            let Some(name) = self.planner.blanks.reveal(name) else {
                self.give_up("the name of an included file is computed");
                continue;
            };
            let matched = match glob::has_wildcard(&name) {
                true => self.planner.matching(request.folder, &name)?,
                false => vec![name],
            };
            for name in matched {
                let elsewhere =
                    (request.flag)("-I").into_iter().map(|folder| format!("{folder}/{name}"));
                let found = elsewhere.rev().find(|other| self.planner.exists(&self.path(other)));
                let name =
                    found.filter(|_| !self.planner.exists(&self.path(&name))).unwrap_or(name);
                match self.planner.text(&self.path(&name))? {
                    Some(text) => self.read_file(&name, &text)?,
                    None if is_optional => {}
                    None => self.give_up(&format!("{name} isn't there yet")),
                }
            }
        }
        Ok(())
    }

    fn rule(&mut self, header: &Header) -> Planned {
        let targets = names(&self.expand(&header.targets)?);
        let prerequisites = names(&self.expand(&header.prerequisites)?);
        let order_only = names(&self.expand(&header.order_only)?);
        let mut patterns = names(&self.expand(header.pattern.as_deref().unwrap_or_default())?);
        for target in targets {
            self.planner.spend(64 + prerequisites.len())?;
            match target.as_str() {
                ".PHONY" => self.phony.extend(prerequisites.iter().cloned()),
                ".EXPORT_ALL_VARIABLES" => self.variables.exports_all = true,
                _ if target.contains('%') => {
                    self.implicit.push(self.rules.len());
                    patterns.push(target);
                    continue;
                }
                _ if target.starts_with('.') && !target.contains('/') => {}
                _ if self.variable(".DEFAULT_GOAL").is_none_or(|goal| goal.value.is_empty()) => {
                    self.variables.define(".DEFAULT_GOAL", target.clone(), Origin::File);
                }
                _ => {}
            }
            self.explicit.entry(target).or_default().push(self.rules.len());
        }
        let (is_double_colon, recipe) = (header.is_double_colon, Vec::new());
        self.rules.push(MakeRule { patterns, prerequisites, order_only, is_double_colon, recipe });
        Ok(())
    }
}
