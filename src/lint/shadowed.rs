//! A rule, or one of its patterns, that an earlier rule never leaves anything to.

use super::cover::{Shape, shapes};
use super::written::{File, Kind, Rule, Sets, sets, subjects};
use super::{Finding, Lint};
use crate::policy::format::problem::Span;
use crate::policy::format::sieve::{ArchivedSieve, Sieve};
use crate::verdict::Verdict;

struct Outline<'a> {
    rule: &'a Rule<'a>,
    sieve: &'a ArchivedSieve,
    /// Its sieve with every name in its patterns, any of which an earlier rule may hinge on.
    reach: Sieve,
    patterns: Vec<(Kind, Span, Vec<Shape>)>,
    except: Vec<Shape>,
    /// Conditions are compared as text.
    when: Option<&'a str>,
    unless: Option<&'a str>,
}

pub fn check(file: &File<'_>) -> Vec<Finding> {
    let outlines: Vec<_> = file.rules.iter().map(|rule| outline(rule, file)).collect();
    let mut findings = Vec::new();
    for (at, later) in outlines.iter().enumerate() {
        let earlier: Vec<_> = outlines[..at].iter().filter(|one| one.may_shadow(later)).collect();
        let shadows: Vec<_> = (later.patterns.iter())
            .map(|(kind, span, shapes)| {
                let by = |shape| {
                    earlier.iter().find_map(|one| Some((one.rule, one.covering(*kind, shape)?)))
                };
                let all: Option<Vec<_>> = shapes.iter().map(by).collect();
                Some((*span, all?.into_iter().next()?))
            })
            .collect();
        let rule = later.rule;
        let is_whole = rule.written.opaque.is_none() && shadows.iter().all(Option::is_some);
        // A spare pattern with the same verdict does no harm.
        let mut shadows = shadows.into_iter().flatten();
        let differs =
            |(_, (other, _)): &(_, (&Rule<'_>, _))| other.compiled.verdict != rule.compiled.verdict;
        let first = shadows.clone().next().filter(|_| is_whole);
        let Some((span, (other, wide))) = shadows.find(differs).or(first) else { continue };
        let what = if is_whole { "" } else { "this pattern of " };
        let message =
            format!("{what}`{}` never decides: `{}` always matches first", rule.id(), other.id());
        let fix = match other.compiled.verdict == rule.compiled.verdict {
            true => format!("remove `{}`, or move it above `{}`", rule.id(), other.id()),
            false => format!("move `{}` above `{}`", rule.id(), other.id()),
        };
        let label = format!("`{}` says {} here", other.id(), other.compiled.verdict);
        findings
            .push(rule.finding(Lint::Shadowed, span, &message, &fix).with_related(wide, &label));
    }
    findings
}

fn outline<'a>(rule: &'a Rule<'a>, file: &'a File<'a>) -> Outline<'a> {
    let text = |sets: &Sets| sets.as_ref().map(|sets| file.written.at(sets.span));
    let excepted = || rule.written.except.iter().flat_map(|except| except.iter());
    let patterns: Vec<_> = subjects(rule.written)
        .flat_map(|(kind, all)| all.iter().map(move |one| (kind, one.span, shapes(kind, one))))
        .collect();
    let components = patterns.iter().flat_map(|(.., shapes)| shapes).flat_map(Shape::components);
    // Only paths are slow enough to compare that sieving them pays.
    let is_paths = patterns.iter().all(|(kind, ..)| kind.is_path());
    let others = if is_paths { Sieve::NO_NAME } else { Sieve::ANY_NAME };
    let names = components.fold(others, |names, name| names | 1 << Sieve::bit(name));
    let sieve = &file.source.file().sieves[rule.position];
    Outline {
        rule,
        sieve,
        reach: Sieve(sieve.0.to_native() | names),
        patterns,
        except: subjects(rule.written)
            .flat_map(|(kind, _)| excepted().flat_map(move |one| shapes(kind, one)))
            .collect(),
        when: text(&rule.written.when),
        unless: text(&rule.written.unless),
    }
}

impl Outline<'_> {
    fn may_shadow(&self, later: &Self) -> bool {
        // An exception that expires leaves the later rule its turn.
        self.sieve.meets(later.reach)
            && !self.rule.compiled.trial
            && self.rule.compiled.expires.is_none()
            && match self.when {
                // Only a rule that says so sees other machines' paths.
                None => !sets(&later.rule.written.when).any(|set| set.remote == Some(true)),
                when => when == later.when,
            }
            && (self.unless.is_none() || self.unless == later.unless)
    }

    fn covering(&self, kind: Kind, shape: &Shape) -> Option<Span> {
        let takes = |own: Kind| {
            own == kind
                || ((own, kind) == (Kind::Write, Kind::Delete)
                    && self.rule.compiled.verdict != Verdict::Pass)
        };
        let mut patterns = self.patterns.iter().filter(|(own, ..)| takes(*own));
        let (_, span, _) =
            patterns.find(|(.., wide)| wide.iter().any(|wide| wide.covers(shape)))?;
        self.except.iter().all(|excepted| excepted.is_apart_from(shape)).then_some(*span)
    }
}
