//! A rule, or one of its patterns, that an earlier rule never leaves anything to.

use rayon::prelude::*;

use crate::lint::cover::{Shape, shapes};
use crate::lint::finding::{Finding, Lint};
use crate::lint::overlap::are_apart;
use crate::lint::why::source;
use crate::lint::written::{Sets, SubjectKind, WrittenFile, WrittenRule, sets, subjects};
use crate::policy::format::compiled::{
    ArchivedCommandPattern, ArchivedCondition, ArchivedTextPattern,
};
use crate::policy::format::prefilter::{Field, Term};
use crate::policy::format::problem::Span;
use crate::policy::pattern::Stance;
use crate::verdict::Verdict;

struct Lowered<'a> {
    rule: &'a WrittenRule<'a>,
    patterns: Vec<(SubjectKind, Span, Vec<Shape>)>,
    except: Vec<Shape>,
    /// Conditions are compared as text.
    when: Option<&'a str>,
    unless: Option<&'a str>,
}

pub fn check(file: &WrittenFile<'_>) -> Vec<Finding> {
    let lowered: Vec<_> = file.rules.par_iter().map(|rule| lower(rule, file)).collect();
    let rules = lowered.par_iter().enumerate();
    rules.filter_map(|(at, later)| finding(later, &lowered[..at])).collect()
}

fn finding(later: &Lowered<'_>, above: &[Lowered<'_>]) -> Option<Finding> {
    let rule_at = |place| {
        let found = above.binary_search_by_key(&place, |one| one.rule.position);
        found.ok().map(|found| &above[found])
    };
    let earlier = later.rivals().into_iter().filter_map(rule_at);
    let earlier: Vec<_> = earlier.filter(|one| one.may_shadow(later)).collect();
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
    let is_all_shadowed = rule.written.opaque.is_none() && shadows.iter().all(Option::is_some);
    // A spare pattern with the same verdict does no harm.
    let mut shadows = shadows.into_iter().flatten();
    let differs = |(_, (other, _)): &(_, (&WrittenRule<'_>, _))| {
        other.compiled.verdict != rule.compiled.verdict
    };
    let first = shadows.clone().next().filter(|_| is_all_shadowed);
    let (span, (other, wide)) = shadows.find(differs).or(first)?;
    let what = if is_all_shadowed { "" } else { "this pattern of " };
    let message =
        format!("{what}`{}` never decides: `{}` always matches first", rule.id(), other.id());
    let fix = match other.compiled.verdict == rule.compiled.verdict {
        true => format!("remove `{}`, or move it above `{}`", rule.id(), other.id()),
        false => format!("move `{}` above `{}`", rule.id(), other.id()),
    };
    let label = format!("`{}` says {} here", other.id(), other.compiled.verdict);
    Some(rule.finding(Lint::Shadowed, span, &message, &fix).with_related(wide, &label))
}

fn lower<'a>(rule: &'a WrittenRule<'a>, file: &'a WrittenFile<'a>) -> Lowered<'a> {
    let text = |sets: &Sets| sets.as_ref().map(|sets| file.written.at(sets.span));
    let excepted = || rule.written.except.iter().flat_map(|except| except.iter());
    let patterns: Vec<_> = subjects(rule.written)
        .flat_map(|(kind, all)| all.iter().map(move |one| (kind, one.span, shapes(kind, one))))
        .collect();
    Lowered {
        rule,
        patterns,
        except: subjects(rule.written)
            .flat_map(|(kind, _)| excepted().flat_map(move |one| shapes(kind, one)))
            .collect(),
        when: text(&rule.written.when),
        unless: text(&rule.written.unless),
    }
}

impl Lowered<'_> {
    /// The places of the rules that the prefilter offers for an action spelled like its patterns.
    fn rivals(&self) -> Vec<usize> {
        let (prefilter, mut places) = (self.rule.source.prefilter(), Vec::new());
        for (kind, _, shapes) in &self.patterns {
            let Some(mut lookup) = prefilter.lookup(kind.of_action()) else { continue };
            shapes.iter().for_each(|shape| shape.add_to(&mut lookup));
            for condition in self.rule.compiled.when.iter().flat_map(|set| set.iter()) {
                let (field, any) = match condition {
                    ArchivedCondition::Content(any) => (Field::Content, any),
                    ArchivedCondition::Input(_, any) => (Field::Input, any),
                    ArchivedCondition::Run(any) => {
                        doers(any).for_each(|name| lookup.add(Term::DoneBy(name)));
                        continue;
                    }
                    ArchivedCondition::Described(false) => {
                        lookup.add(Term::Undescribed);
                        continue;
                    }
                    _ => continue,
                };
                for text in any.iter() {
                    match text {
                        ArchivedTextPattern::Regex { all_of, any_of, .. } => {
                            let literals = all_of.iter().chain(any_of.iter());
                            literals.for_each(|literal| lookup.add_text(field, literal));
                        }
                        _ => lookup.add_text(field, source(text)),
                    }
                }
            }
            places.extend(self.rule.source.places(&lookup.finish()));
        }
        places.sort_unstable();
        places.dedup();
        places
    }

    fn may_shadow(&self, later: &Self) -> bool {
        // An exception that expires leaves the later rule its turn.
        !self.rule.compiled.trial
            && self.rule.compiled.expires.is_none()
            && match self.when {
                // Only a rule that says so sees other machines' paths.
                None => !sets(&later.rule.written.when).any(|set| set.remote == Some(true)),
                when => when == later.when,
            }
            && (self.unless.is_none() || self.unless == later.unless)
    }

    fn covering(&self, kind: SubjectKind, shape: &Shape) -> Option<Span> {
        let takes = |own: SubjectKind| {
            own == kind
                || ((own, kind) == (SubjectKind::Write, SubjectKind::Delete)
                    && self.rule.compiled.verdict != Verdict::Pass)
        };
        let mut patterns = self.patterns.iter().filter(|(own, ..)| takes(*own));
        let (_, span, _) =
            patterns.find(|(.., wide)| wide.iter().any(|wide| wide.covers(shape)))?;
        self.except
            .iter()
            .all(|excepted| are_apart(excepted, shape, Stance::Restrict))
            .then_some(*span)
    }
}

/// The programs that a `run` condition names.
fn doers(commands: &[ArchivedCommandPattern]) -> impl Iterator<Item = &str> {
    let names = commands.iter().flat_map(|command| match command {
        ArchivedCommandPattern::Words { program, .. } => &program[..],
        ArchivedCommandPattern::Whole(_) => &[],
    });
    names.map(source)
}
