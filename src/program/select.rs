//! Picks the effects that apply to a command, and the arguments that each is about.

use rkyv::string::ArchivedString;

use crate::catalog::spec::{ArchivedEffect, ArchivedSelector, ArchivedVerb, ArchivedWhen};
use crate::glob;
use crate::trace::{Change, Command, Flag, Operand, Reach, Variables};
use crate::value::TextBuf;

pub struct Chosen<'a> {
    pub effect: &'a ArchivedEffect,
    /// Standard input is `-`.
    pub values: Vec<TextBuf>,
    /// The operands after the last one chosen.
    pub rest: Vec<TextBuf>,
    pub reach: Reach,
    replaces: bool,
    /// How many subcommands deep the effect is described.
    pub level: usize,
}

impl<'a> Chosen<'a> {
    /// What it does with the content of a file that it writes.
    pub fn change(&self) -> Change<'a> {
        if self.replaces { Change::Replace } else { Change::Unspecified }
    }

    /// Whether this is the program's main job, and not a helper such as a pager that a setting names.
    pub fn is_main_job(&self) -> bool {
        let is_variable =
            |selector: &ArchivedSelector| matches!(selector, ArchivedSelector::Variable(_));
        self.effect.keys.is_empty()
            && self.effect.matching.is_none()
            && !self.effect.select.iter().any(is_variable)
    }
}

pub fn is_positional(selector: &ArchivedSelector) -> bool {
    !matches!(
        selector,
        ArchivedSelector::Flag(_)
            | ArchivedSelector::AfterFlag(_)
            | ArchivedSelector::Variable(_)
            | ArchivedSelector::Text(_)
            | ArchivedSelector::Stdin
    )
}

pub fn applicable<'a>(
    command: &Command<'a>,
    variables: &Variables,
    has_input: bool,
) -> Vec<Chosen<'a>> {
    let mut chosen = Vec::new();
    for (level, spec) in command.specs.iter().enumerate() {
        let view = View { command, variables, level };
        let has_all = |names: &str| names.split(' ').all(|name| view.flags(name).next().is_some());
        let has = |choices: &[ArchivedString]| choices.iter().any(|names| has_all(names));
        for effect in spec.effects.iter().filter(|effect| {
            (effect.only_if.is_empty() || has(&effect.only_if)) && !has(&effect.unless)
        }) {
            let mut values = view.select(&effect.select);
            if values.is_empty() && view.is_innermost() {
                values.extend(effect.default.as_deref().map(TextBuf::from));
            }
            values = values.into_iter().filter_map(|value| refine(value, effect)).collect();
            if let Some(folder) = view.select(&effect.within).pop() {
                values
                    .iter_mut()
                    .filter(|path| **path != "-")
                    .for_each(|path| *path = folder.locate(path));
            }
            if values.is_empty()
                && !(matches!(effect.verb, ArchivedVerb::Prints(_)) && view.is_innermost())
            {
                continue;
            }
            let holds = |when: &ArchivedWhen| match when {
                ArchivedWhen::Always => true,
                ArchivedWhen::WithFlag(flags) => has(flags),
            };
            // An agent's command has no terminal, so only its input can answer a prompt.
            let replaces = match (&effect.replaces, holds(&effect.prompts)) {
                (ArchivedWhen::Always, true) => has_input,
                (replaces, prompts) => holds(replaces) || (prompts && has_input),
            };
            let passes_on = matches!(
                effect.verb,
                ArchivedVerb::Code { .. }
                    | ArchivedVerb::Script(_)
                    | ArchivedVerb::Task
                    | ArchivedVerb::Unpack { .. }
            );
            let rest = if passes_on { view.rest(&effect.select) } else { Vec::new() };
            chosen.push(Chosen {
                effect,
                values,
                rest,
                reach: if holds(&effect.recursive) { Reach::Beneath } else { Reach::Itself },
                replaces: replaces && !has(&effect.keeps),
                level,
            });
        }
    }
    chosen
}

fn refine(mut value: TextBuf, effect: &ArchivedEffect) -> Option<TextBuf> {
    if !effect.keys.is_empty() {
        let (key, rest) = value.split_once(['=', ' ', ':'])?;
        let key = key.marked().to_ascii_lowercase();
        value = effect
            .keys
            .iter()
            .any(|pattern| glob::matches(pattern, &key))
            .then(|| rest.to_owned())?;
    }
    let rest = effect
        .after
        .as_deref()
        .map_or(Some(&*value), |marker| Some(value.split_once(marker)?.1))?;
    Some(effect.before.as_deref().map_or(rest, |marker| rest.before(marker)).to_owned())
}

/// A command, as the description at one level sees it.
pub struct View<'a, 'b> {
    pub command: &'b Command<'a>,
    pub variables: &'b Variables,
    pub level: usize,
}

impl<'a> View<'a, '_> {
    /// Operands belong to the innermost subcommand.
    fn is_innermost(&self) -> bool {
        self.level + 1 == self.command.specs.len()
    }

    fn flags(&self, name: &str) -> impl Iterator<Item = &Flag<'a>> {
        let is_leading =
            |level: usize| self.command.specs.get(level).is_some_and(|spec| spec.leading);
        let is_visible = move |flag: &&Flag<'_>| {
            flag.level == self.level || !(is_leading(self.level) || is_leading(flag.level))
        };
        self.command.flags_named(name).filter(is_visible)
    }

    fn operands(&self, selector: &ArchivedSelector) -> &[Operand<'a>] {
        let all = if self.is_innermost() { self.command.arguments() } else { &[] };
        let skipped = self.command.operands.len() - all.len();
        let written_dashes = || {
            all.iter().position(|operand| self.command.text(operand) == "--").map(|at| (at, at + 1))
        };
        let dashes = || {
            self.command
                .dashes
                .map(|at| at.saturating_sub(skipped))
                .map(|at| (at, at))
                .or_else(written_dashes)
        };
        let range = match selector {
            ArchivedSelector::Operand(at) => at.to_native() as usize..at.to_native() as usize + 1,
            ArchivedSelector::From(at) => at.to_native() as usize..all.len(),
            ArchivedSelector::Last => all.len().saturating_sub(1)..all.len(),
            ArchivedSelector::Only => 0..usize::from(all.len() == 1),
            ArchivedSelector::AllButLast => 0..all.len().saturating_sub(1),
            ArchivedSelector::BeforeDashes => 0..dashes().map_or(all.len(), |(before, _)| before),
            ArchivedSelector::AfterDashes => {
                dashes().map_or(all.len(), |(_, after)| after)..all.len()
            }
            _ => 0..0,
        };
        all.get(range).unwrap_or_default()
    }

    pub fn select(&self, selectors: &[ArchivedSelector]) -> Vec<TextBuf> {
        let mut values = Vec::new();
        for selector in selectors {
            match selector {
                ArchivedSelector::Flag(name) => {
                    values.extend(self.flags(name).filter_map(|flag| flag.value.clone()))
                }
                ArchivedSelector::AfterFlag(name) => values.extend(
                    self.flags(name)
                        .next()
                        .map_or(&[][..], |flag| &self.command.argv[flag.at + 1..])
                        .iter()
                        .cloned(),
                ),
                ArchivedSelector::Variable(name) => {
                    let named =
                        self.variables.exported().filter(|(known, _)| glob::matches(name, known));
                    values.extend(named.map(|(_, value)| value.to_owned()));
                }
                ArchivedSelector::Text(text) if self.is_innermost() => {
                    values.push(text.as_str().into())
                }
                ArchivedSelector::Stdin if self.is_innermost() => values.push("-".into()),
                _ => values.extend(
                    self.operands(selector)
                        .iter()
                        .map(|operand| self.command.text(operand).to_owned()),
                ),
            }
        }
        values
    }

    fn rest(&self, selectors: &[ArchivedSelector]) -> Vec<TextBuf> {
        let last = selectors
            .iter()
            .filter_map(|selector| self.operands(selector).last())
            .map(|operand| operand.at)
            .max();
        let later = self.command.arguments().iter().filter(|operand| Some(operand.at) > last);
        later.map(|operand| self.command.text(operand).to_owned()).collect()
    }
}
