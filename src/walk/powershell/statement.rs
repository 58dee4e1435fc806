//! Statements, branches and loops.

use super::states::{self, FEW_PATHS, PATHS, State};
use super::{Session, Values, expression};
use crate::catalog::kind::OpaqueKind;
use crate::syntax::powershell::ast::{Expression, Statement, Step};
use crate::trace::{Cap, Limited, Tracing, WORD_WORK};
use crate::value::{Text, TextBuf};

const EXACT_PASSES: Cap = Cap { limit: 2, counts: "passes of a loop that change its values" };
const ITEMS: Cap = Cap { limit: 1, counts: "item of a loop, in code that takes long to follow" };

impl Session<'_, '_> {
    /// Runs statements from the current state.
    pub(super) fn block(&mut self, body: &[Statement]) -> Limited<Values> {
        let (forks, mut output) = (std::mem::take(&mut self.forks), Vec::new());
        let mut states =
            self.nested(|this| this.list(body, vec![this.state.clone()], &mut output))?;
        self.state = states.pop().unwrap_or_else(|| self.state.clone());
        self.forks = forks;
        self.forks.extend(states);
        Ok(output)
    }

    fn list(
        &mut self,
        body: &[Statement],
        states: Vec<State>,
        output: &mut Values,
    ) -> Limited<Vec<State>> {
        body.iter().try_fold(states, |states, statement| self.statement(statement, states, output))
    }

    fn statement(
        &mut self,
        statement: &Statement,
        states: Vec<State>,
        output: &mut Values,
    ) -> Limited<Vec<State>> {
        self.trace
            .spend(states.iter().map(|it| it.environment.variables.weight() + WORD_WORK).sum())?;
        let mut after = Vec::new();
        match statement {
            Statement::List(body) => return self.list(body, states, output),
            Statement::Quiet(body) => return self.list(body, states, &mut Vec::new()),
            Statement::Loop(body) => after = self.repeat(body, states, output)?,
            Statement::Choice(arms) => {
                for arm in arms {
                    let ends = self.branch(|this| {
                        this.nested(|this| this.list(arm, states.clone(), output))
                    })?;
                    states::merge(&mut after, ends);
                    self.limit(&mut after);
                }
            }
            _ => {
                let mut last = None;
                for state in states {
                    self.state = state;
                    let values = self.simple(statement)?;
                    if last.as_ref() != Some(&values) {
                        output.extend(last.insert(values).iter().cloned());
                    }
                    states::merge(
                        &mut after,
                        std::mem::take(&mut self.forks).into_iter().chain([self.state.clone()]),
                    );
                }
            }
        }
        self.limit(&mut after);
        Ok(after)
    }

    fn limit(&mut self, states: &mut Vec<State>) {
        let is_few = self.context.source.is_file() || self.trace.is_short_of_work();
        states::limit(states, if is_few { FEW_PATHS } else { PATHS }, self.trace);
    }

    /// Code that runs any number of times. After a few passes, what it changes becomes unknown.
    fn repeat(
        &mut self,
        body: &[Statement],
        mut states: Vec<State>,
        output: &mut Values,
    ) -> Limited<Vec<State>> {
        let mut fresh = states.clone();
        for pass in 0..=EXACT_PASSES.limit {
            let start = fresh.first().cloned();
            fresh = self.branch(|this| this.nested(|this| this.list(body, fresh, output)))?;
            fresh.retain(|state| !states.contains(state));
            states.splice(..0, fresh.iter().cloned());
            let Some(mut widened) = start.filter(|_| !fresh.is_empty()) else { break };
            if pass + 1 == EXACT_PASSES.limit {
                fresh.iter().for_each(|state| widened.join(state, EXACT_PASSES, self.trace));
                fresh.push(widened);
            }
        }
        Ok(states)
    }

    fn simple(&mut self, statement: &Statement) -> Limited<Values> {
        match statement {
            Statement::Pipeline(stages) => return self.pipeline(stages),
            Statement::Assign { target, appends, value } => self.assign(target, *appends, value)?,
            Statement::ForEach { name, items, body } => {
                let items = self.block(std::slice::from_ref(items))?;
                return self.for_each(name, &items, body);
            }
            Statement::Function(name, block) => {
                self.functions.insert(name.clone(), block.clone());
                self.defined.push(block.clone());
            }
            Statement::Invalid(text) => {
                self.trace.opaque(OpaqueKind::Syntax, Text::from_marked(text), &self.origin())?
            }
            Statement::List(_)
            | Statement::Quiet(_)
            | Statement::Choice(_)
            | Statement::Loop(_) => {}
        }
        Ok(Vec::new())
    }

    fn assign(&mut self, target: &Expression, appends: bool, value: &Statement) -> Limited<()> {
        let values = self.block(std::slice::from_ref(value))?;
        match target {
            Expression::Variable(name) if appends => {
                self.set(name, expression::added(self.variable(name), values))
            }
            Expression::Variable(name) => self.set(name, values),
            Expression::Steps(whole, steps) => match (&**whole, &steps[..]) {
                (Expression::Variable(name), [Step::Cast(_), ..]) => self.set(name, values),
                (Expression::Variable(name), _) => {
                    self.evaluate(target)?;
                    let changed = self.made_from(&[self.variable(name), values].concat());
                    self.set(name, changed)
                }
                _ => self.evaluate(target).map(drop),
            },
            Expression::List(targets) => targets.iter().enumerate().try_for_each(|(at, target)| {
                let Expression::Variable(name) = target else { return Ok(()) };
                let value = values
                    .get(at)
                    .map_or_else(|| self.made_from(&values), |value| vec![value.clone()]);
                self.set(name, value)
            }),
            _ => self.evaluate(target).map(drop),
        }
    }

    pub(super) fn for_each(
        &mut self,
        name: &str,
        items: &[TextBuf],
        body: &[Statement],
    ) -> Limited<Values> {
        // With no items the body is judged all the same.
        let stand_in = if items.is_empty() { self.made_from(&[]) } else { Vec::new() };
        let mut output = Vec::new();
        for (at, item) in items.iter().chain(&stand_in).enumerate() {
            if at >= ITEMS.limit && self.trace.is_short_of_work() {
                let rest = self.trace.give_up(ITEMS, items[at..].iter().map(|item| &**item));
                self.trace.opaque(OpaqueKind::Code, item, &self.origin())?;
                return Ok(vec![TextBuf::concat(output.iter().chain([&rest]))]);
            }
            self.set(name, vec![self.some_of(item)])?;
            output.extend(self.block(body)?);
            let mut states = std::mem::take(&mut self.forks);
            self.limit(&mut states);
            self.forks = states;
        }
        Ok(output)
    }
}
