//! A layer's enforced rules, in a form in which two policies can be compared.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::cover::{Shape, shapes};
use super::overlap::are_apart;
use super::written::{SubjectKind, Written, subjects};
use crate::catalog::kind::OpaqueKind;
use crate::policy::format::compiled::ArchivedRule;
use crate::policy::format::syntax;
use crate::policy::format::yaml::{self, Node, Value};
use crate::policy::pattern::Stance;
use crate::policy::{Included, Source};
use crate::verdict::Verdict;

#[derive(Default)]
pub struct Outline<'a> {
    pub rules: Vec<Enforced<'a>>,
    /// The top level of each file.
    pub files: Vec<(&'a Source, Node)>,
}

/// A rule that is not disabled, expired or on trial.
pub struct Enforced<'a> {
    pub compiled: &'a ArchivedRule,
    pub source: &'a Source,
    /// After the `deny` and `ask` of its includes.
    pub verdict: Verdict,
    pub patterns: Vec<Pattern>,
    except: Vec<Pattern>,
    when: Vec<Node>,
    unless: Vec<Node>,
    /// Places in the outline: the rules above it in its file, and each `pass` above its includes.
    earlier: Range<usize>,
    passes: Rc<[usize]>,
}

pub enum Pattern {
    Shape(SubjectKind, Shape),
    Opaque(OpaqueKind),
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a Source, read: &dyn Fn(&Source) -> Written) -> Self {
        let mut outline = Self::default();
        outline.add(source, &mut Vec::new(), &[], read);
        outline
    }

    fn add(
        &mut self,
        source: &'a Source,
        within: &mut Vec<&'a Included>,
        passes: &[usize],
        read: &dyn Fn(&Source) -> Written,
    ) {
        let written = read(source);
        let Ok(root) = yaml::parse(&written.text, &mut Vec::new()) else { return };
        let entries = root.get("rules").map_or(&[][..], items).iter();
        let nodes: HashMap<_, _> =
            entries.filter_map(|node| Some((node.get("id")?.text()?, node))).collect();
        let (start, inherited) = (self.rules.len(), Rc::<[usize]>::from(passes));
        // Each with its place in the file and in the outline.
        let mut own_passes = Vec::new();
        for (place, ((rule, _), compiled)) in written.rules().zip(source.own_rules()).enumerate() {
            let is_disabled = within.iter().any(|included| included.disables(compiled));
            if compiled.trial || compiled.has_expired() || is_disabled {
                continue;
            }
            if compiled.verdict == Verdict::Pass {
                own_passes.push((place, self.rules.len()));
            }
            let node = nodes.get(rule.id.as_str());
            let sets = |key| node.and_then(|node| node.get(key)).map_or(&[][..], items).to_vec();
            let adjust = |verdict, included: &&Included| included.adjusted(compiled, verdict);
            self.rules.push(Enforced {
                compiled,
                source,
                verdict: within.iter().rfold(compiled.verdict, adjust),
                patterns: patterns(rule),
                except: exceptions(rule),
                when: sets("when"),
                unless: sets("unless"),
                earlier: start..self.rules.len(),
                passes: inherited.clone(),
            });
        }
        self.files.push((source, root.clone()));
        for included in source.includes.iter().filter(|included| !included.trial) {
            let above = own_passes.iter().filter(|(place, _)| *place < included.position);
            let passes: Vec<_> = above.map(|(_, at)| at).chain(passes).copied().collect();
            within.push(included);
            self.add(&included.source, within, &passes, read);
            within.pop();
        }
    }

    /// The rules that decide in place of this one, where they match.
    pub fn preceding(&self, rule: &Enforced<'_>) -> impl Iterator<Item = &Enforced<'a>> {
        rule.earlier.clone().chain(rule.passes.iter().copied()).map(|at| &self.rules[at])
    }
}

fn patterns(rule: &syntax::RuleEntry) -> Vec<Pattern> {
    let shaped = subjects(rule).flat_map(|(kind, all)| lowered(kind, all));
    let opaque = rule.opaque.iter().flat_map(|kinds| kinds.iter().copied());
    shaped.chain(opaque.map(Pattern::Opaque)).collect()
}

fn exceptions(rule: &syntax::RuleEntry) -> Vec<Pattern> {
    let Some(except) = &rule.except else { return Vec::new() };
    subjects(rule).flat_map(|(kind, _)| lowered(kind, except)).collect()
}

fn lowered(kind: SubjectKind, all: &syntax::Patterns) -> impl Iterator<Item = Pattern> {
    all.iter().flat_map(move |one| shapes(kind, one)).map(move |shape| Pattern::Shape(kind, shape))
}

/// One value stands for a list of one.
fn items(node: &Node) -> &[Node] {
    if let Value::List(items) = &node.value { items } else { std::slice::from_ref(node) }
}

impl Enforced<'_> {
    /// Whether this rule is sure to match whatever `other` matches by one of its patterns.
    pub fn covers(&self, other: &Self, pattern: &Pattern) -> bool {
        let end =
            |rule: &Self| rule.compiled.expires.as_ref().map_or(i64::MAX, |end| end.to_native());
        let is_no_gap = |excepted: &Pattern| {
            !excepted.may_meet(pattern, Verdict::Deny)
                || other.except.iter().any(|same| same.covers(excepted, Verdict::Deny))
        };
        let implies_one = |set: &Node, sets: &[Node]| sets.iter().any(|wide| implies(set, wide));
        self.patterns.iter().any(|own| own.covers(pattern, self.verdict))
            && end(self) >= end(other)
            && self.except.iter().all(is_no_gap)
            && self.unless.iter().all(|set| implies_one(set, &other.unless))
            && (self.when.is_empty()
                || (!other.when.is_empty()
                    && other.when.iter().all(|set| implies_one(set, &self.when))))
            && (self.sees_other_machines() || !other.sees_other_machines())
    }

    fn sees_other_machines(&self) -> bool {
        let remote = self.when.iter().filter_map(|set| set.get("remote")?.text());
        remote.map(str::to_ascii_lowercase).any(|text| ["true", "yes", "on"].contains(&&*text))
    }
}

impl Pattern {
    /// `verdict` is that of this pattern's rule.
    fn covers(&self, other: &Self, verdict: Verdict) -> bool {
        match (self, other) {
            (Self::Shape(kind, wide), Self::Shape(other, narrow)) => {
                takes_in(*kind, *other, verdict) && wide.covers(narrow)
            }
            (Self::Opaque(kind), Self::Opaque(other)) => [OpaqueKind::Any, *other].contains(kind),
            _ => false,
        }
    }

    /// Whether an action may match both. `verdict` is that of this pattern's rule.
    pub fn may_meet(&self, other: &Self, verdict: Verdict) -> bool {
        match (self, other) {
            (Self::Shape(kind, one), Self::Shape(other_kind, other)) => {
                (takes_in(*kind, *other_kind, verdict)
                    || takes_in(*other_kind, *kind, Verdict::Deny))
                    && !are_apart(one, other, Stance::of(verdict))
            }
            _ => self.covers(other, verdict) || other.covers(self, verdict),
        }
    }
}

/// `write` covers deletes too, except in a `pass`.
fn takes_in(kind: SubjectKind, other: SubjectKind, verdict: Verdict) -> bool {
    kind == other
        || ((kind, other) == (SubjectKind::Write, SubjectKind::Delete) && verdict != Verdict::Pass)
}

/// Whether one set of conditions is sure to hold when another does: it has no other key, and lists
/// all of the other's patterns under each.
fn implies(narrow: &Node, wide: &Node) -> bool {
    match (&narrow.value, &wide.value) {
        (Value::Map(_), Value::Map(conditions)) => conditions.iter().all(|(key, wide)| {
            key.text().and_then(|key| narrow.get(key)).is_some_and(|narrow| implies(narrow, wide))
        }),
        _ => items(narrow).iter().all(|one| items(wide).contains(one)),
    }
}
