//! Follows a program's description to the values that it would find.

use std::cell::Cell;

use rkyv::string::ArchivedString;

use super::file;
use super::name::UNKNOWN;
use crate::catalog::spec::ArchivedSelector;
use crate::catalog::spec::target::{ArchivedLookup, ArchivedSource};
use crate::facts::step::Step;
use crate::path;
use crate::trace::{Command, Effect, Place};
use crate::value::{Kind, Piece, Text, TextBuf};
use crate::world::{Entry, World};

const MAX_FILE_BYTES: usize = 4 << 20;
/// Lookups name each other, and this ends a circle.
const MAX_LOOKUPS: usize = 64;
/// Keeps a call with very many commands quick. Beyond it, what they chose is unknown.
const MAX_EARLIER: usize = 4096;

pub struct Lookups<'a> {
    all: &'a [ArchivedLookup],
    step: Step<'a>,
    command: &'a Command<'a>,
    place: &'a Place,
    world: Option<&'a World>,
    left: Cell<usize>,
}

fn unknown() -> Option<String> {
    Some(UNKNOWN.to_owned())
}

impl<'a> Lookups<'a> {
    pub fn new(step: Step<'a>, world: Option<&'a World>) -> Option<Self> {
        let (command, place) = (step.action().command.as_deref()?, &step.action().place);
        let all = &command.specs.first()?.target;
        Some(Self { all, step, command, place, world, left: MAX_LOOKUPS.into() })
    }

    fn sources(&self, name: &str) -> &'a [ArchivedSource] {
        self.all.iter().find(|lookup| lookup.name == name).map_or(&[], |lookup| &lookup.sources)
    }

    /// What every source gives.
    pub fn every(&self, name: &str) -> Vec<String> {
        self.sources(name).iter().flat_map(|source| self.values(source)).collect()
    }

    /// What the first source with a value gives. Earlier commands all count, since any may be the
    /// last to run.
    pub fn first(&self, name: &str) -> Vec<String> {
        let Some(left) = self.left.get().checked_sub(1) else { return vec![UNKNOWN.to_owned()] };
        self.left.set(left);
        let (mut found, mut is_settled) = (Vec::new(), false);
        for source in self.sources(name) {
            if is_settled && source.after.is_empty() {
                break;
            }
            let values = self.values(source);
            is_settled |= values.iter().any(|value| self.takes_effect(source, value));
            found.extend(values);
        }
        found
    }

    /// A switch to a name that isn't in the source's file fails, and leaves things as they were.
    fn takes_effect(&self, source: &ArchivedSource, value: &str) -> bool {
        source.after.is_empty() || source.files.is_empty() || self.in_files(source, value).is_some()
    }

    fn values(&self, source: &ArchivedSource) -> Vec<String> {
        let chosen = |command: &Command<'_>, patterns: &[ArchivedString], place: &Place| {
            let skipped = patterns.iter().find_map(|words| subcommands(command, words))?;
            self.chosen(source, command, skipped, place)
        };
        if !source.after.is_empty() {
            let earlier = self.step.earlier().map(Step::action);
            let values = earlier.take(MAX_EARLIER).filter_map(|action| match &action.effect {
                Effect::Run(command) if action.place.is_remote == self.place.is_remote => {
                    chosen(command, &source.after, &action.place)
                }
                _ => None,
            });
            let beyond = self.step.earlier().nth(MAX_EARLIER).and_then(|_| unknown());
            return values.chain(beyond).collect();
        }
        let value = if !source.inside.is_empty() {
            self.command
                .with_wrappers()
                .skip(1)
                .find_map(|wrapper| chosen(wrapper, &source.inside, self.place))
        } else if let Some(name) = source.find.as_deref() {
            self.nearest(name)
        } else if !source.files.is_empty() {
            self.in_files(source, "")
        } else {
            let skipped = self.command.operands.len() - self.command.arguments().len();
            self.chosen(source, self.command, skipped, self.place)
        };
        value.into_iter().collect()
    }

    /// `skipped` is how many of the command's operands are subcommands.
    fn chosen(
        &self,
        source: &ArchivedSource,
        command: &Command<'_>,
        skipped: usize,
        place: &Place,
    ) -> Option<String> {
        let operands =
            || command.operands.iter().skip(skipped).map(|operand| command.text(operand));
        let texts = |selector: &ArchivedSelector| -> Vec<String> {
            let text = |text: &Text| self.resolved(text, place);
            match selector {
                ArchivedSelector::Operand(at) => {
                    operands().nth(at.to_native() as usize).map(text).into_iter().collect()
                }
                ArchivedSelector::From(at) => {
                    operands().skip(at.to_native() as usize).map(text).collect()
                }
                ArchivedSelector::Flag(name) => {
                    let last = command.flags_named(name).last();
                    // The description may lack the flag, which leaves its value as the next word.
                    let value =
                        last.and_then(|flag| flag.value.as_ref().or(command.argv.get(flag.at + 1)));
                    value.map(|value| text(value)).into_iter().collect()
                }
                ArchivedSelector::Variable(name) => {
                    self.variable(name, place).into_iter().collect()
                }
                ArchivedSelector::Text(template) => self.filled(template, "").into_iter().collect(),
                _ => Vec::new(),
            }
        };
        source.from.iter().flat_map(texts).find_map(|text| refined(source, &text))
    }

    fn variable(&self, name: &str, place: &Place) -> Option<String> {
        match (place.variables.get(name), self.world) {
            (Some(_), _) => {
                place.variables.exported_value(name).map(|value| self.resolved(value, place))
            }
            (None, _) if place.variables.is_cleared || place.is_remote => None,
            (None, Some(world)) => world.var(name),
            (None, None) => unknown(),
        }
    }

    /// A word with the values of inherited variables in it. One that isn't inherited is taken to
    /// have been loaded from `.env`.
    fn resolved(&self, text: &Text, place: &Place) -> String {
        let value = |part: TextBuf| {
            let [name] = &place.unknowns.variables(&part)[..] else { return None };
            let world = self
                .world
                .filter(|_| place.unknowns.show(&part) == format!("${name}") && !place.is_remote)?;
            world.var(name).or_else(|| file::variable(&self.text(".env")?, name))
        };
        let piece = |piece| match piece {
            Piece::Known(known) => Some(known.to_string()),
            Piece::Unknown(part) if part.kind == Kind::Break => None,
            Piece::Unknown(part) => value(part.into()).or_else(unknown),
        };
        text.pieces().filter_map(piece).collect()
    }

    /// A template with each `{lookup}` filled in, if all have values.
    fn filled(&self, template: &str, value: &str) -> Option<String> {
        let mut pieces = template.split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.try_fold(start, |filled, piece| {
            let (name, rest) = piece.split_once('}')?;
            let found = match name.strip_prefix("sha1:") {
                _ if name == "value" => value.to_owned(),
                Some(name) => sha1_smol::Sha1::from(self.first(name).pop()?).digest().to_string(),
                None => self.first(name).into_iter().next()?,
            };
            Some(filled + &found + rest)
        })
    }

    fn in_files(&self, source: &ArchivedSource, value: &str) -> Option<String> {
        let keys: Option<Vec<_>> = source.keys.iter().map(|key| self.filled(key, value)).collect();
        let (keys, mut lists) =
            (keys?, source.files.iter().filter_map(|list| self.filled(list, value)));
        let in_file = |file: &str| {
            let file = path::portable(file);
            let text = self.text(&file)?;
            let found = match source.variable.as_deref() {
                _ if text == UNKNOWN => text,
                Some(name) => file::variable(&text, name)?,
                None if keys.is_empty() => text,
                None => file::at_keys(&file, &text, &keys)?,
            };
            refined(source, &found)
        };
        // A variable such as KUBECONFIG may list several files.
        lists.find_map(|list| path::listed(&list).into_iter().find_map(in_file))
    }

    /// A file's text. It is unknown if the call changes the file first.
    fn text(&self, name: &str) -> Option<String> {
        if self.place.is_remote {
            return None;
        }
        let Some(world) = self.world.filter(|_| !name.contains(UNKNOWN)) else { return unknown() };
        let name = path::expand_home(name, world.home());
        let file = self.place.cwd.absolute(&Text::new(&name));
        let is_changed = self.step.earlier().take(MAX_EARLIER).any(
            |step| matches!(&step.action().effect, Effect::Write(target) if target.written == file),
        );
        let Some(file) = file.known().filter(|_| !is_changed) else { return unknown() };
        match world.target(&file) {
            Entry::File => world.read_text(&file, MAX_FILE_BYTES).ok().or_else(unknown),
            _ => None,
        }
    }

    fn nearest(&self, name: &str) -> Option<String> {
        let (Some(world), Some(cwd)) = (self.world, self.place.cwd.known()) else {
            return unknown();
        };
        let mut files = path::ancestors(&cwd).map(|folder| path::join(folder, name));
        files.find(|file| !self.place.is_remote && world.target(file) == Entry::File)
    }
}

/// How many operands the words take up, if the command starts with them.
fn subcommands(command: &Command<'_>, words: &str) -> Option<usize> {
    let mut words = words.split(' ');
    let program = words.next()?;
    let is_named = command.program == program
        || command.specs.first().is_some_and(|spec| spec.names.iter().any(|name| name == program));
    let mut operands = command.operands.iter().enumerate();
    words.try_fold(is_named.then_some(0)?, |_, word| {
        let (at, operand) =
            operands.find(|(_, operand)| !operand.is_doubtful || command.text(operand) == word)?;
        (command.text(operand) == word).then_some(at + 1)
    })
}

/// The part of a value that the source asks for. An empty one is none.
fn refined(source: &ArchivedSource, text: &str) -> Option<String> {
    let part = match source.matching.as_ref() {
        Some(matching) if text != UNKNOWN => {
            let groups = regex_lite::Regex::new(&matching.source).ok()?.captures(text)?;
            groups.iter().skip(1).flatten().next()?.as_str()
        }
        _ => text,
    };
    Some(part.trim().to_owned()).filter(|part| !part.is_empty())
}
