//! Tests one rule against one action.

use std::cell::OnceCell;

use smallvec::SmallVec;

use crate::call::Call;
use crate::catalog::kind::OpaqueKind;
use crate::facts::{Facts, Step};
use crate::policy::format::compiled::{
    ArchivedChoice, ArchivedPathPattern, ArchivedRule, ArchivedSubject,
};
use crate::policy::format::prefilter::Numbers;
use crate::policy::pattern::path::Candidate;
use crate::policy::pattern::{Roots, Stance, Truth};
use crate::trace::{Action, Effect};
use crate::verdict::Verdict;

/// One action, with all that a rule may ask about it.
pub struct Scene<'a> {
    pub action: &'a Action<'a>,
    pub(super) step: Step<'a>,
    pub(super) call: &'a Call,
    pub(super) roots: &'a Roots<'a>,
    pub(super) facts: &'a dyn Facts,
    /// The forms of its path.
    pub(super) paths: SmallVec<[Candidate<'a>; 1]>,
    /// One that it may or may not have.
    pub(super) possible_path: Option<Candidate<'a>>,
    pub(super) builtin_candidates: OnceCell<Numbers>,
}

/// Which of a subject's patterns to test.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Probe {
    Subject,
    Except,
}

impl<'a> Scene<'a> {
    pub fn new(step: Step<'a>, call: &'a Call, roots: &'a Roots<'a>, facts: &'a dyn Facts) -> Self {
        let action = step.action();
        let forms = action.effect.target().into_iter().flat_map(|target| {
            target.forms().map(|form| Candidate::new(form, target.is_deep, roots))
        });
        let paths = forms.collect();
        let possible_path = action
            .effect
            .target()
            .and_then(|target| Some(Candidate::new(target.shortest.as_deref()?, false, roots)));
        Self {
            action,
            step,
            call,
            roots,
            facts,
            paths,
            possible_path,
            builtin_candidates: OnceCell::new(),
        }
    }

    /// `Maybe` only for a rule that objects, and only outside scripts.
    pub fn test(&self, rule: &ArchivedRule) -> Truth {
        let stance = rule.stance();
        if !self.may_hold(&rule.when, stance) {
            return Truth::No;
        }
        // `when` comes before `except`, which may have to look at the disk.
        let when =
            || if rule.when.is_empty() { Truth::Yes } else { self.any_set(&rule.when, stance) };
        // And it comes last of all if it asks git.
        let is_costly = || Self::is_costly(&rule.when);
        let truth = Truth::any(rule.subjects.iter(), |subject| {
            self.probe(rule, subject, Probe::Subject)
                .and(|| if is_costly() { Truth::Yes } else { when() })
                .and(|| !self.probe(rule, subject, Probe::Except))
        })
        .and(|| !self.any_set(&rule.unless, !stance))
        .and(|| (!rule.has_expired()).into())
        .and(|| if is_costly() { when() } else { Truth::Yes });
        if truth == Truth::Maybe && (stance == Stance::Exempt || !self.action.place.counts_doubt())
        {
            Truth::No
        } else {
            truth
        }
    }

    pub fn probe(&self, rule: &ArchivedRule, subject: &ArchivedSubject, probe: Probe) -> Truth {
        fn side<P: rkyv::Archive>(choice: &ArchivedChoice<P>, probe: Probe) -> &[P::Archived] {
            if probe == Probe::Subject { &choice.any } else { &choice.except }
        }
        let stance = if probe == Probe::Subject { rule.stance() } else { !rule.stance() };
        match (subject, &self.action.effect) {
            (ArchivedSubject::Tool(tools), Effect::Tool(_)) => {
                let is_named = |name| side(tools, probe).iter().any(|tool| tool.matches(name));
                self.call.tool_names().any(is_named).into()
            }
            (ArchivedSubject::Run(commands), Effect::Run(command)) => {
                Truth::any(side(commands, probe), |pattern| pattern.test(command, stance))
            }
            (ArchivedSubject::Fetch(urls), Effect::Fetch(address)) => {
                Truth::any(side(urls, probe), |pattern| pattern.test(address, stance))
            }
            (ArchivedSubject::Write(_), Effect::Delete(_)) if rule.verdict == Verdict::Pass => {
                Truth::No
            }
            (ArchivedSubject::Read(paths), Effect::Read(_))
            | (ArchivedSubject::Write(paths), Effect::Write(_) | Effect::Delete(_))
            | (ArchivedSubject::Delete(paths), Effect::Delete(_)) => {
                self.path(rule, side(paths, probe), stance)
            }
            (ArchivedSubject::Opaque(kinds), Effect::Opaque(kind, _))
                if probe == Probe::Subject =>
            {
                // In a script, being opaque is mere doubt, unless the rule says more about it.
                let is_certain = self.action.place.counts_doubt()
                    || *kind == OpaqueKind::Forks
                    || !rule.when.is_empty();
                (is_certain && kinds.iter().any(|known| [OpaqueKind::Any, *kind].contains(known)))
                    .into()
            }
            _ => Truth::No,
        }
    }

    fn path(&self, rule: &ArchivedRule, patterns: &[ArchivedPathPattern], stance: Stance) -> Truth {
        use crate::policy::format::compiled::ArchivedCondition::Remote;
        if self.action.place.is_remote
            && !rule
                .when
                .iter()
                .flat_map(|set| set.iter())
                .any(|condition| matches!(condition, Remote(true)))
        {
            return Truth::No;
        }
        let test =
            |path: &Candidate<'_>| Truth::any(patterns, |pattern| pattern.test(path, stance));
        let possible = self.possible_path.as_ref().filter(|_| stance == Stance::Restrict);
        stance.over(&self.paths, test).max(possible.map_or(Truth::No, test).min(Truth::Maybe))
    }
}
