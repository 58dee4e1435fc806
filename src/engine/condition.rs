//! The conditions in `when` and `unless`.

use rkyv::vec::ArchivedVec;
use serde_json::Value;

use super::edit::Edit;
use super::rule::Scene;
use crate::facts::{Exposure, Name, Reached};
use crate::glob;
use crate::policy::format::compiled::{
    ArchivedCommandPattern, ArchivedCondition, ArchivedPathPattern, ArchivedTextPattern,
};
use crate::policy::pattern::path::Candidate;
use crate::policy::pattern::{Stance, Truth, text};
use crate::syntax::sql;
use crate::trace::{Command, Routes};
use crate::value::{Text, TextBuf};

impl Scene<'_> {
    pub(super) fn any_set(&self, sets: &[ArchivedVec<ArchivedCondition>], stance: Stance) -> Truth {
        Truth::any(sets, |set| Truth::all(set.iter(), |condition| self.holds(condition, stance)))
    }

    /// Whether any of the conditions reads files or git's state.
    pub(super) fn is_costly(sets: &[ArchivedVec<ArchivedCondition>]) -> bool {
        use ArchivedCondition::{Fresh, Holds, Tracked, Unsaved};
        let mut conditions = sets.iter().flat_map(|set| set.iter());
        conditions.any(|it| matches!(it, Holds(_) | Tracked(_) | Unsaved(_) | Fresh(_)))
    }

    /// Whether the conditions that cost nothing to test leave any set standing.
    pub(super) fn may_hold(&self, sets: &[ArchivedVec<ArchivedCondition>], stance: Stance) -> bool {
        let is_free = |condition: &&ArchivedCondition| {
            matches!(
                condition,
                ArchivedCondition::Described(_)
                    | ArchivedCondition::Recursive(_)
                    | ArchivedCondition::Remote(_)
                    | ArchivedCondition::To(_)
            )
        };
        sets.is_empty()
            || sets.iter().any(|set| {
                set.iter()
                    .filter(is_free)
                    .all(|condition| self.holds(condition, stance) != Truth::No)
            })
    }

    pub(super) fn is_described(&self) -> bool {
        let spec = self.action.command.as_ref().and_then(|command| command.specs.first());
        spec.is_some_and(|spec| !spec.is_partial)
    }

    fn is_at(&self, patterns: &[ArchivedPathPattern], path: &Text, stance: Stance) -> Truth {
        let real = path.known().map(|path| TextBuf::from(self.facts.resolve(&path)));
        stance.over([path].into_iter().chain(real.as_deref()), |form| {
            let form = Candidate::new(form, false, self.roots);
            Truth::any(patterns, |pattern| pattern.test(&form, stance))
        })
    }

    fn routes(&self, patterns: &[ArchivedCommandPattern], stance: Stance) -> Routes {
        let is_named = |command: &Command<'_>| {
            patterns.iter().any(|pattern| pattern.test(command, stance) == Truth::Yes)
        };
        let choice = question(patterns, stance);
        self.action
            .node
            .map(|node| self.step.flows().routes(node, choice, is_named))
            .unwrap_or_default()
    }

    fn edit(&self) -> Option<Edit<'_>> {
        Edit::of(self.step, self.facts)
    }

    pub fn holds(&self, condition: &ArchivedCondition, stance: Stance) -> Truth {
        let (action, place, flows) = (self.action, &self.action.place, self.step.flows());
        let optional = |patterns: &[ArchivedTextPattern], value: Option<&str>| {
            value.map_or(Truth::No, |value| text::any(patterns, &Text::new(value), stance))
        };
        let content = || action.content.as_deref().map(|content| &**content);
        let is_computed = || action.effect.target().is_some_and(|target| target.written.is_wild());
        match condition {
            ArchivedCondition::Tool(patterns) => {
                Truth::any(self.call.tool_names(), |name| optional(patterns, Some(name)))
            }
            ArchivedCondition::Host(patterns) => optional(patterns, Some(&self.call.host)),
            ArchivedCondition::Mode(patterns) => {
                optional(patterns, Some(self.call.mode.as_deref().unwrap_or("default")))
            }
            ArchivedCondition::Agent(patterns) => optional(patterns, self.call.agent.as_deref()),
            ArchivedCondition::Recursive(wanted) => {
                (action.effect.target().is_some_and(|target| target.recursive) == *wanted).into()
            }
            ArchivedCondition::Described(wanted) => (self.is_described() == *wanted).into(),
            ArchivedCondition::Remote(wanted) => (place.is_remote == *wanted).into(),
            ArchivedCondition::Run(patterns) => {
                let commands = action.command.iter().flat_map(|command| command.with_wrappers());
                let fits = |command: &Command<'_>| match Truth::any(patterns.iter(), |pattern| {
                    pattern.test(command, stance)
                }) {
                    Truth::Maybe => None,
                    truth => Some(truth == Truth::Yes),
                };
                Truth::any(commands, |command| {
                    is(command.remembered(question(patterns, stance), || fits(command)), true)
                })
            }
            ArchivedCondition::From(patterns) => self.routes(patterns, stance).comes_from.into(),
            ArchivedCondition::Into(patterns) => {
                let routes = self.routes(patterns, stance);
                (routes.goes_into && (stance == Stance::Restrict || !routes.goes_around)).into()
            }
            ArchivedCondition::To(sinks) => action
                .node
                .is_some_and(|node| sinks.iter().any(|sink| flows.reaches(node, *sink)))
                .into(),
            ArchivedCondition::Variable(patterns) => stance
                .over(action.node.iter().flat_map(|node| flows.variables(*node)), |name| {
                    optional(patterns, Some(name))
                }),
            ArchivedCondition::Input(name, patterns) => {
                let mut values = Vec::new();
                fields(&self.call.input, name, &mut values);
                stance.over(values, |value| match value {
                    Value::String(text) => {
                        patterns.iter().any(|pattern| pattern.matches(text)).into()
                    }
                    Value::Number(_) | Value::Bool(_) => patterns
                        .iter()
                        .any(|pattern| pattern.matches_in_any_case(&value.to_string()))
                        .into(),
                    _ => patterns
                        .iter()
                        .any(|pattern| pattern.is_catch_all() && !value.is_null())
                        .into(),
                })
            }
            ArchivedCondition::Env(name, patterns) => match place.variables.get(name) {
                Some(_) => place
                    .variables
                    .exported_value(name)
                    .map_or(Truth::No, |value| text::any(patterns, value, stance)),
                None if place.variables.is_cleared || place.is_remote => Truth::No,
                None => optional(patterns, self.facts.var(name).as_deref()),
            },
            ArchivedCondition::Assigned(name, patterns) => {
                let assigned =
                    place.variables.exported().filter(|(known, _)| glob::matches(name, known));
                stance.over(assigned, |(_, value)| text::any(patterns, value, stance))
            }
            ArchivedCondition::Cwd(_) if place.cwd.is_wild() || place.is_remote => Truth::Maybe,
            ArchivedCondition::Cwd(patterns) => self.is_at(patterns, &place.cwd, stance),
            ArchivedCondition::Program(patterns) => {
                match action.command.as_ref().map(|command| &command.argv[0]) {
                    Some(program) if program.contains('/') => {
                        self.is_at(patterns, &place.cwd.absolute(program), stance)
                    }
                    _ => Truth::No,
                }
            }
            ArchivedCondition::Changes(wanted) => {
                (self.edit().is_none_or(|edit| edit.changes()) == *wanted).into()
            }
            ArchivedCondition::Removes(lines) => {
                self.edit().is_some_and(|edit| edit.shortens_by(lines.to_native() as usize)).into()
            }
            ArchivedCondition::Rewrites(lines) => {
                self.edit().is_some_and(|edit| edit.rewrites(lines.to_native() as usize)).into()
            }
            ArchivedCondition::Exists(wanted) => action
                .effect
                .target()
                .map_or(Truth::No, |target| is(self.facts.exists(target), *wanted)),
            // A path that could be anywhere is no more a suspect here than in `cat "$f"`.
            ArchivedCondition::Holds(_) | ArchivedCondition::Tracked(_) if is_computed() => {
                Truth::No
            }
            ArchivedCondition::Unsaved(false) | ArchivedCondition::Fresh(true) if is_computed() => {
                Truth::Maybe
            }
            ArchivedCondition::Holds(patterns) => {
                self.facts.text(self.step).map_or(Truth::Maybe, |text| {
                    (!text.is_empty() && patterns.iter().any(|pattern| pattern.matches(&text)))
                        .into()
                })
            }
            ArchivedCondition::Target(patterns) => {
                reaches(&self.facts.target(self.step), patterns, stance)
            }
            ArchivedCondition::Smaller(bytes) => self
                .facts
                .size(self.step)
                .is_some_and(|size| size < u64::from(bytes.to_native()))
                .into(),
            ArchivedCondition::Secret(is_secret) => {
                let wanted = if *is_secret { Exposure::Secret } else { Exposure::Plain };
                is(self.facts.exposes(self.step, wanted), true)
            }
            ArchivedCondition::Tracked(_) if action.effect.target().is_none() => Truth::No,
            ArchivedCondition::Tracked(wanted) => is(self.facts.is_tracked(self.step), *wanted),
            ArchivedCondition::Unsaved(wanted) => {
                is(self.facts.loss(self.step).map(|loss| !loss.is_empty()), *wanted)
            }
            ArchivedCondition::Fresh(wanted) => is(self.facts.is_fresh(self.step), *wanted),
            ArchivedCondition::Branch(patterns) => {
                stance.over(self.facts.branches(place).iter(), |branch| {
                    match branch.contains('*') {
                        // A push of many branches at once.
                        true => (stance == Stance::Restrict).into(),
                        false => text::any(patterns, branch, stance),
                    }
                })
            }
            ArchivedCondition::Sql(kinds) => stance.over(
                content().map(|content| sql::kinds(content.marked())).unwrap_or_default(),
                |kind| kinds.contains(&kind).into(),
            ),
            ArchivedCondition::Content(patterns) => match content() {
                Some(content) if content.is_wholly_unknown() => Truth::Maybe,
                Some(content) => {
                    let content = &action.show(content);
                    let is_added = |pattern: &ArchivedTextPattern| match stance {
                        Stance::Restrict => self.edit().is_none_or(|edit| edit.adds(pattern)),
                        Stance::Exempt => true,
                    };
                    patterns
                        .iter()
                        .any(|pattern| pattern.matches(content) && is_added(pattern))
                        .into()
                }
                None => Truth::No,
            },
        }
    }
}

/// A number that stands for these patterns and this stance. The patterns are aligned, so the lowest
/// bit of their address is free.
fn question(patterns: &[ArchivedCommandPattern], stance: Stance) -> usize {
    patterns.as_ptr().addr() + usize::from(stance == Stance::Exempt)
}

fn is(fact: Option<bool>, wanted: bool) -> Truth {
    fact.map_or(Truth::Maybe, |fact| (fact == wanted).into())
}

/// The values at a dotted name. A list stands for each of its items.
fn fields<'v>(value: &'v Value, name: &str, found: &mut Vec<&'v Value>) {
    let (first, rest) = name.split_once('.').unwrap_or((name, ""));
    match value {
        Value::Array(items) => match first.parse::<usize>() {
            Ok(at) => items.get(at).into_iter().for_each(|item| fields(item, rest, found)),
            Err(_) => items.iter().for_each(|item| fields(item, name, found)),
        },
        _ if name.is_empty() => found.push(value),
        _ => match value.get(name) {
            Some(field) => fields(field, "", found),
            None => value.get(first).into_iter().for_each(|field| fields(field, rest, found)),
        },
    }
}

/// Any part of a target's name is enough to object. Only the whole name, or its host, exempts.
fn reaches(target: &Reached, patterns: &[ArchivedTextPattern], stance: Stance) -> Truth {
    let fits =
        |form: &str| !form.is_empty() && patterns.iter().any(|pattern| pattern.matches(form));
    let test = |name: &Name| {
        let is_named = name.forms().iter().any(|form| fits(form));
        match stance {
            Stance::Restrict if is_named || fits(name.database()) => Truth::Yes,
            _ if !name.is_whole() => Truth::Maybe,
            _ => is_named.into(),
        }
    };
    let also = target.also.iter().filter(|_| stance == Stance::Restrict);
    stance.over(target.names.iter().chain(also), test)
}
