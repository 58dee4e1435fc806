//! A policy file as it is written, beside what it compiles to.

use std::collections::HashMap;

use super::finding::{Finding, Lint};
use crate::engine::Match;
use crate::path;
use crate::policy::format::compiled::ArchivedRule;
use crate::policy::format::prefilter;
use crate::policy::format::problem::Span;
use crate::policy::format::syntax::{
    self, Conditions, Entry, Many, Pattern, Patterns, Policy, Spanned,
};
use crate::policy::load::{PolicyFault, Reader};
use crate::policy::{Included, Source, builtin};
use crate::world::{self, World};

pub struct Written {
    pub text: String,
    pub policy: Policy,
}

impl Written {
    /// For a file that has been loaded, so its problems are already known.
    pub fn read(name: &str, reader: Reader, world: &World) -> Self {
        let text = match name.strip_prefix(builtin::PREFIX) {
            Some(pack) => builtin::find(pack).map(|builtin| builtin.text().to_owned()),
            None => reader.read(name, world).ok().map(|bytes| world::decode(&bytes).into_owned()),
        };
        let text = text.unwrap_or_default();
        Self { policy: syntax::parse(&text, &mut Vec::new()), text }
    }

    pub fn rules(&self) -> impl Iterator<Item = (&syntax::RuleEntry, Span)> {
        self.policy.rules.iter().filter_map(|entry| match &entry.value {
            Entry::Rule(rule) => Some((&**rule, entry.span)),
            Entry::Include(_) => None,
        })
    }

    pub fn at(&self, span: Span) -> &str {
        self.text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }
}

/// Several files as they are written, by name.
pub struct WrittenFiles<'a>(Vec<(&'a str, Written)>);

impl<'a> WrittenFiles<'a> {
    pub fn read(
        files: impl IntoIterator<Item = &'a Source>,
        reader: Reader,
        world: &World,
    ) -> Self {
        let read = |file: &'a Source| (&*file.name, Written::read(&file.name, reader, world));
        Self(files.into_iter().map(read).collect())
    }

    pub fn first(&self) -> Option<&Written> {
        self.0.first().map(|(_, written)| written)
    }

    /// Each rule, by its file's name and its id.
    pub fn rules(&self) -> HashMap<(&str, &str), &syntax::RuleEntry> {
        let mut rules = HashMap::new();
        for (name, written) in &self.0 {
            rules.extend(written.rules().map(|(rule, _)| ((*name, rule.id.as_str()), rule)));
        }
        rules
    }
}

pub struct WrittenFile<'a> {
    pub source: &'a Source,
    pub written: &'a Written,
    /// The rules that loaded without a problem.
    pub rules: Vec<WrittenRule<'a>>,
}

pub struct WrittenRule<'a> {
    pub written: &'a syntax::RuleEntry,
    pub compiled: &'a ArchivedRule,
    pub source: &'a Source,
    /// How many rules stand above it in its file.
    pub position: usize,
}

impl<'a> WrittenFile<'a> {
    pub fn new(source: &'a Source, written: &'a Written, faults: &[PolicyFault]) -> Self {
        let own = faults.iter().filter(|fault| fault.file == source.name);
        let mut fault_offsets: Vec<_> = own.map(|fault| fault.problem.span.start).collect();
        fault_offsets.sort_unstable();
        let is_sound = |span: &Span| {
            let next = fault_offsets.get(fault_offsets.partition_point(|at| *at < span.start));
            next.is_none_or(|at| *at >= span.end)
        };
        let pairs = written.rules().zip(source.own_rules()).enumerate();
        let rules = pairs
            .filter(|(_, ((_, span), _))| is_sound(span))
            .map(|(position, ((written, _), compiled))| WrittenRule {
                written,
                compiled,
                source,
                position,
            })
            .collect();
        Self { source, written, rules }
    }

    /// Each with where it is written. All of the file must have loaded.
    pub fn includes(&self) -> impl Iterator<Item = (&'a Included, Span)> {
        let spans = self.source.header().includes.iter().map(|include| Span::from(&include.span));
        self.source.includes.iter().zip(spans)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SubjectKind {
    Tool,
    Run,
    Read,
    Write,
    Delete,
    Fetch,
}

impl SubjectKind {
    pub fn key(self) -> &'static str {
        match self {
            Self::Tool => "tool",
            Self::Run => "run",
            Self::Read => "read",
            Self::Write => "write",
            Self::Delete => "delete",
            Self::Fetch => "fetch",
        }
    }

    pub fn of_action(self) -> prefilter::ActionKind {
        match self {
            Self::Tool => prefilter::ActionKind::Tool,
            Self::Run => prefilter::ActionKind::Run,
            Self::Read => prefilter::ActionKind::Read,
            Self::Write => prefilter::ActionKind::Write,
            Self::Delete => prefilter::ActionKind::Delete,
            Self::Fetch => prefilter::ActionKind::Fetch,
        }
    }

    pub fn is_path(self) -> bool {
        matches!(self, Self::Read | Self::Write | Self::Delete)
    }
}

/// The subjects that have patterns, which is all but `opaque`.
pub fn subjects(rule: &syntax::RuleEntry) -> impl Iterator<Item = (SubjectKind, &Patterns)> {
    let all = [
        (SubjectKind::Tool, &rule.tool),
        (SubjectKind::Run, &rule.run),
        (SubjectKind::Read, &rule.read),
        (SubjectKind::Write, &rule.write),
        (SubjectKind::Delete, &rule.delete),
        (SubjectKind::Fetch, &rule.fetch),
    ];
    all.into_iter().filter_map(|(kind, patterns)| Some((kind, patterns.as_ref()?)))
}

pub type Sets = Option<Spanned<Many<Spanned<Conditions>>>>;

/// Each set of conditions in a `when` or an `unless`.
pub fn sets(sets: &Sets) -> impl Iterator<Item = &Spanned<Conditions>> {
    sets.iter().flat_map(|sets| sets.iter())
}

/// Such as `` `fs/home` (builtin:files:9) ``.
pub fn cite(source: &Source, rule: &ArchivedRule) -> String {
    format!("`{}` ({}:{})", rule.id, path::file_name(&source.name), rule.line)
}

impl WrittenRule<'_> {
    pub fn id(&self) -> &str {
        &self.written.id
    }

    /// Whether another rule is in this one's file or its includes. One that isn't comes from a file
    /// that includes this one, and may overrule it.
    pub fn answers_for(&self, other: &Match<'_>) -> bool {
        let is_within = |name: &str| self.source.files().iter().any(|file| file.name == name);
        other.rule.is_none_or(|(file, _)| is_within(&file.name))
    }

    /// Whether it is about more than one command's words, a path or a host, each of which demur
    /// finds however the command is wrapped.
    pub fn depends_on_context(&self) -> bool {
        let written = self.written;
        written.tool.is_some() || written.when.is_some() || written.unless.is_some()
    }

    /// Whether it may match words wherever they stand, as in a quotation.
    pub fn searches_text(&self) -> bool {
        let mut commands = self.written.run.iter().flat_map(|patterns| patterns.iter());
        self.depends_on_context()
            || commands.any(|it| matches!(it.value, Pattern::Regex(_)) || it.text().contains('*'))
    }

    pub fn has_match_example(&self) -> bool {
        self.written.examples.as_ref().is_some_and(|examples| !examples.matches.is_empty())
    }

    pub fn finding(&self, lint: Lint, span: Span, message: &str, fix: &str) -> Finding {
        Finding::new(lint, &self.source.name, span, message, fix)
            .with_rule(self.id(), self.compiled.line.to_native())
    }
}
