//! A loaded policy: a tree of compiled files.

use std::ops::Range;

use super::compiled_file::CompiledFile;
use super::format::archive::ArchivedHeader;
use super::format::compiled::ArchivedRule;
use super::format::prefilter::ArchivedPrefilter;
use crate::catalog::spec::ArchivedCatalog;
use crate::glob;
use crate::verdict::Verdict;

/// One policy file, compiled, with its includes.
#[derive(Debug)]
pub struct Source {
    /// An absolute path, or `builtin:NAME`.
    pub name: String,
    pub(super) compiled: CompiledFile,
    pub includes: Vec<Included>,
    /// Whether any of its files has a catalog, as few do.
    pub(super) describes_programs: bool,
}

#[derive(Debug)]
pub struct Included {
    /// How many of the including file's rules stand above it.
    pub position: usize,
    /// Globs for the ids that are left out.
    pub disable: Vec<String>,
    /// Globs for the ids and classes that deny where they would ask or warn.
    pub deny: Vec<String>,
    /// The same for those that ask where they would deny.
    pub ask: Vec<String>,
    pub trial: bool,
    pub source: Source,
}

/// A rule where it stands in a layer.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub rule: &'a ArchivedRule,
    pub source: &'a Source,
    /// Its own, unless an include changes it.
    pub verdict: Verdict,
    /// By its own `trial`, or an include's.
    pub is_trial: bool,
    pub is_disabled: bool,
}

/// Whether a glob in an include's `deny` or `ask` is about this rule.
pub(super) fn is_labelled(rule: &ArchivedRule, pattern: &str) -> bool {
    [&rule.id].into_iter().chain(rule.class.as_ref()).any(|label| glob::matches(pattern, label))
}

impl Included {
    /// A rule's verdict after `deny` and `ask`. Where both cover it, `ask` must name its very id.
    pub fn adjusted(&self, rule: &ArchivedRule, verdict: Verdict) -> Verdict {
        let covers = |globs: &[String]| globs.iter().any(|glob| is_labelled(rule, glob));
        let names = |globs: &[String]| globs.iter().any(|glob| *glob == rule.id.as_str());
        match verdict {
            Verdict::Pass => verdict,
            _ if covers(&self.deny) && names(&self.ask) && !names(&self.deny) => Verdict::Ask,
            _ if covers(&self.deny) => Verdict::Deny,
            Verdict::Deny if covers(&self.ask) => Verdict::Ask,
            _ => verdict,
        }
    }

    pub fn disables(&self, rule: &ArchivedRule) -> bool {
        self.disable.iter().any(|pattern| glob::matches(pattern, &rule.id))
    }
}

impl Source {
    pub fn header(&self) -> &ArchivedHeader {
        self.compiled.header()
    }

    pub fn is_builtin(&self) -> bool {
        self.compiled.is_builtin()
    }

    /// All built-in files have the same one.
    pub fn prefilter(&self) -> &ArchivedPrefilter {
        &self.compiled.bundle().prefilter
    }

    /// The places in this file of the rules that its prefilter has given.
    pub fn places<'n>(&self, numbers: &'n [u16]) -> impl Iterator<Item = usize> + use<'n> {
        let Range { start, end } = self.compiled.numbers();
        let numbers = numbers.iter().copied().map(usize::from);
        numbers
            .filter(move |number| (start..end).contains(number))
            .map(move |number| number - start)
    }

    /// The rule at a place in this file.
    pub fn rule(&self, place: usize) -> &ArchivedRule {
        self.compiled.rule(place)
    }

    /// The rules of this file, without those that it includes.
    pub fn own_rules(&self) -> impl ExactSizeIterator<Item = &ArchivedRule> {
        (0..self.compiled.numbers().len()).map(|place| self.rule(place))
    }

    /// Those of them that are about reading a file.
    pub fn read_rules(&self) -> impl Iterator<Item = &ArchivedRule> {
        self.compiled.file().read_rules.iter().map(|place| self.rule(place.to_native() as usize))
    }

    /// This file, then each one that it includes.
    pub fn files(&self) -> Vec<&Source> {
        let mut files = vec![self];
        files.extend(self.includes.iter().flat_map(|included| included.source.files()));
        files
    }

    /// Whether no file on the way from this one to `inner` forbids waivers. `None` if `inner` is not
    /// among its files.
    pub(super) fn allows_waivers_in(&self, inner: &Source) -> Option<bool> {
        let mut below = self.includes.iter().map(|included| &included.source);
        let is_allowed = std::ptr::eq(self, inner)
            || below.find_map(|source| source.allows_waivers_in(inner))?;
        Some(is_allowed && self.header().waivers != Some(false))
    }

    /// What its files say about programs.
    pub fn catalogs(&self) -> Vec<&ArchivedCatalog> {
        if !self.describes_programs {
            return Vec::new();
        }
        let mut catalogs = Vec::from_iter(self.header().catalog.as_ref());
        self.includes.iter().for_each(|included| catalogs.append(&mut included.source.catalogs()));
        catalogs
    }

    /// Every rule, in the order of judging.
    pub fn rules(&self) -> Vec<Listed<'_>> {
        let (mut listed, mut own) = (Vec::new(), self.own_rules());
        for at in 0..=own.len() {
            for included in self.includes.iter().filter(|included| included.position == at) {
                listed.extend(included.source.rules().into_iter().map(|inner| Listed {
                    verdict: included.adjusted(inner.rule, inner.verdict),
                    is_trial: inner.is_trial || included.trial,
                    is_disabled: inner.is_disabled || included.disables(inner.rule),
                    ..inner
                }));
            }
            listed.extend(own.next().map(|rule| Listed {
                rule,
                source: self,
                verdict: rule.verdict,
                is_trial: rule.trial,
                is_disabled: false,
            }));
        }
        listed
    }
}
