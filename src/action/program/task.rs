//! Joins the plans of task runners to the walk.

use std::cell::Cell;

use super::Run;
use super::code::Script;
use super::select::{Chosen, View};
use super::spec::{ArchivedSelector as Selector, Language};
use crate::action::analyzer::{Analyzer, Context};
use crate::action::kind::OpaqueKind;
use crate::action::limit::Limited;
use crate::action::shell::state::State;
use crate::action::unknown::Hole;
use crate::walk::task::{self, Plan, Request, Step};

impl<'a> Analyzer<'a> {
    pub(super) fn task(&mut self, run: &mut Run<'a>, chosen: &Chosen<'a>) -> Limited<()> {
        // A file that the call has written may have several texts, and each gets a plan.
        let (mut version, versions) = (0, Cell::new(1));
        while version < versions.get() {
            let plan = self.plan(run, chosen, version, &versions);
            run.found_task |= plan.is_found;
            let mut origin = run.origin.clone();
            origin.place.is_scripted = true;
            let whole = script(format!("{} in {}", run.command.shown(), run.state.cwd), "");
            let followed = self.within_script(&whole, &origin, |this| {
                this.spend(plan.work)?;
                plan.steps.iter().try_for_each(|step| this.step(run, step))
            });
            let too_large =
                followed.is_err().then(|| format!("{}: too much to follow", whole.name));
            for part in plan.unread.iter().chain(&too_large) {
                self.opaque(OpaqueKind::Code, part, &origin)?;
            }
            version += 1;
        }
        Ok(())
    }

    fn plan(
        &self,
        run: &Run<'a>,
        chosen: &Chosen<'a>,
        version: usize,
        versions: &Cell<usize>,
    ) -> Plan {
        let (command, place) = (&run.command, &run.origin.place);
        let read = |file: &str| {
            let texts = match file {
                "-" => run.context.stdin.iter().map(|stdin| stdin.text.clone()).collect(),
                _ => self.texts_in(file, place),
            };
            versions.set(versions.get().max(texts.len()));
            texts.into_iter().take(version + 1).next_back()
        };
        let flag = |name: &str| {
            let values = command.flags_named(name).map(|flag| match &command.argv[flag.at..] {
                [_, first, second, ..]
                    if flag
                        .known
                        .is_some_and(|known| known.takes == super::spec::Takes::TwoValues) =>
                {
                    format!("{first}={second}")
                }
                _ => flag.value.clone().unwrap_or_default(),
            });
            values.collect()
        };
        let assigned = |name: &str| {
            let variable = run.state.variables.get(name).filter(|variable| variable.is_exported)?;
            variable.values.first().cloned()
        };
        let mut packages = View { command, state: &run.state, level: chosen.level }
            .select(&chosen.effect.packages);
        let is_plain_flag = |selector: &Selector| matches!(selector, Selector::Flag(name) if command.flags_named(name).any(|flag| flag.value.is_none()));
        packages.extend(chosen.effect.packages.iter().any(is_plain_flag).then(|| "*".to_owned()));
        let words: Vec<_> = chosen.values.iter().filter(|word| !word.is_empty()).cloned().collect();
        let request = Request {
            world: self.world,
            folder: &run.state.cwd,
            words: &words,
            arguments: &chosen.rest,
            packages: &packages,
            flag: &flag,
            assigned: &assigned,
            read: &read,
            is_untouched: self.files.count() == 0,
        };
        task::plan(chosen.effect.runner, &request)
    }

    fn step(&mut self, run: &Run<'a>, step: &Step) -> Limited<()> {
        let mut state =
            State { cwd: step.folder.as_str().into(), ..run.state.child(&step.arguments) };
        for (name, value) in &step.variables {
            let value = value.clone().unwrap_or_else(|| Hole::Any.labelled(&format!("${name}")));
            state.variables.set(name, [value], true);
        }
        let context = Context { is_scripted: true, ..run.context.clone() };
        let script = script(format!("{}:{}", step.file, step.line), &step.code);
        self.running(&script.name, |this| {
            this.branch(|this| this.interpret(&script.code, script.language, &state, &context))
        })
    }
}

fn script(name: String, code: &str) -> Script {
    Script { name, code: code.to_owned(), language: Language::Shell, is_scripted: true }
}
