//! Actions and policies in, a decision out.

mod condition;
mod edit;
mod reason;
mod repair;
mod rule;
mod watched;

use std::cell::LazyCell;
use std::rc::Rc;

pub use self::rule::{Probe, Scene};
use self::watched::Watchlist;
use crate::action::kind::OpaqueKind;
use crate::action::limit::{Limit, Limited};
use crate::action::program::Catalogs;
use crate::action::{Action, Actions, Effect, Watched, analyze};
use crate::call::{Call, Request};
use crate::facts::{self, Facts, Step};
use crate::policy::format::compiled::{ArchivedRule, ArchivedSubject, Warnings};
use crate::policy::pattern::Truth;
use crate::policy::{Included, Layer, Layers, Source, load};
use crate::verdict::Verdict;
use crate::world::World;

/// The id under which an opaque action asks when no rule speaks of it.
pub const OPAQUE_ID: &str = "opaque";
/// Beyond this many matches, only those that raise the verdict are kept.
const MAX_MATCHES: usize = 1000;

/// What the policies in force make of one call.
pub struct Decision<'a> {
    pub call: &'a Call,
    pub layers: &'a Layers,
    pub world: &'a World,
    pub facts: Box<dyn Facts + 'a>,
    /// The call's actions by the built-in programs, then by each layer that describes more.
    pub readings: Vec<Actions<'a>>,
    /// Every rule that decided an action in its file, `pass` and `trial` rules included.
    pub matches: Vec<Match<'a>>,
}

#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub layer: &'a Layer,
    /// Absent for an opaque action that no rule speaks of.
    pub rule: Option<(&'a Source, &'a ArchivedRule)>,
    /// The rule's verdict, or `ask` at most if the match is doubtful.
    pub verdict: Verdict,
    pub is_doubtful: bool,
    pub is_trial: bool,
    /// Places in [`Decision::readings`], and in that reading's list.
    pub reading: usize,
    pub action: usize,
}

impl<'a> Match<'a> {
    pub fn id(&self) -> &'a str {
        self.rule.map_or(OPAQUE_ID, |(_, rule)| &rule.id)
    }

    pub fn class(&self) -> Option<&'a str> {
        self.rule?.1.class.as_deref()
    }

    /// Whether its policy lets a person waive it.
    pub fn is_waivable(&self) -> bool {
        self.layer.allows_waivers_in(self.rule.map_or(&self.layer.source, |(source, _)| source))
    }

    fn is_lifted_by(&self, ids: &[&str]) -> bool {
        self.verdict != Verdict::Pass && ids.contains(&self.id()) && self.is_waivable()
    }

    /// Whether it is a warning that its layer shows without a prompt.
    pub fn is_note(&self) -> bool {
        self.verdict == Verdict::Warn && self.layer.source.file().warnings == Warnings::Note
    }
}

/// Why a call could not be judged. It is denied.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error(
        "the policy is broken. {0} (`demur check` lists every problem. A typo can be corrected, but only the user may take out a rule or a key.)"
    )]
    Policy(load::Fault),
}

/// The one way from a call to a decision. `requests` are what the host's tool asks for.
pub fn judge<'a>(
    call: &'a Call,
    requests: &[Request<'a>],
    layers: &'a Layers,
    world: &'a World,
) -> Result<Decision<'a>, Fault> {
    judge_lifting(call, requests, layers, world, &[])
}

/// The same without the rules that have these ids, wherever their policy allows waivers.
pub fn judge_lifting<'a>(
    call: &'a Call,
    requests: &[Request<'a>],
    layers: &'a Layers,
    world: &'a World,
    lifted: &[&str],
) -> Result<Decision<'a>, Fault> {
    let decision = decide(call, requests, layers, world, lifted)?;
    match layers.faults.first() {
        Some(fault) if !repair::is_repair(&decision) => Err(Fault::Policy(fault.clone())),
        _ => Ok(decision),
    }
}

fn decide<'a>(
    call: &'a Call,
    requests: &[Request<'a>],
    layers: &'a Layers,
    world: &'a World,
    lifted: &[&str],
) -> Limited<Decision<'a>> {
    let watchlist = LazyCell::new(|| Watchlist::of(layers));
    let watched: Watched<'a> = Rc::new(move |folder, file| watchlist.has(folder, file));
    let reading = |catalogs| analyze(call, requests, catalogs, watched.clone(), world);
    let mut readings = vec![reading(Catalogs::default())?];
    let (facts, mut matches) = (facts::of(call, world), Vec::new());
    for layer in &layers.layers {
        // A layer's own programs give a second reading, so they can only ever add actions.
        let catalogs = layer.source.catalogs();
        let own = (!catalogs.is_empty()).then_some(readings.len());
        if own.is_some() {
            readings.push(reading(Catalogs(catalogs))?);
        }
        let roots = layers.roots(layer, world);
        for reading in [0].into_iter().chain(own) {
            for action in 0..readings[reading].list.len() {
                let scene =
                    Scene::new(Step::new(&readings[reading], action), call, &roots, &*facts);
                let template = Match {
                    layer,
                    rule: None,
                    verdict: Verdict::Ask,
                    is_doubtful: false,
                    is_trial: false,
                    reading,
                    action,
                };
                judge_action(&scene, template, lifted, &mut matches);
            }
        }
    }
    Ok(Decision { call, layers, world, facts, readings, matches })
}

fn judge_action<'a>(
    scene: &Scene<'_>,
    template: Match<'a>,
    lifted: &[&str],
    matches: &mut Vec<Match<'a>>,
) {
    let start = matches.len();
    search(&template.layer.source, scene, template, lifted, &mut Vec::new(), matches);
    let is_unspoken = matches[start..].iter().all(|found| found.is_trial);
    let is_opaque = matches!(scene.action.effect, Effect::Opaque(kind, _) if !scene.action.place.is_scripted || kind == OpaqueKind::Forks);
    if is_opaque
        && is_unspoken
        && !template.is_lifted_by(lifted)
        && governs_commands(&template.layer.source, &mut Vec::new())
    {
        matches.push(template);
    }
    if start >= MAX_MATCHES {
        let weight =
            |found: &Match<'_>| (!found.is_trial).then(|| (found.verdict, !found.is_note()));
        let so_far = matches[..start].iter().map(weight).max().flatten();
        let new = matches.split_off(start);
        matches.extend(new.into_iter().filter(|found| weight(found) > so_far));
    }
}

/// The first rule that matches decides for its file. Includes are searched all the same, so that
/// the stricter result wins, unless that rule is a `pass` above them.
fn search<'a>(
    source: &'a Source,
    scene: &Scene<'_>,
    template: Match<'a>,
    lifted: &[&str],
    within: &mut Vec<&'a Included>,
    matches: &mut Vec<Match<'a>>,
) {
    let mut reach = usize::MAX;
    for (at, rule) in scene.candidates(source.file()) {
        let truth = scene.test(rule);
        if truth == Truth::No || within.iter().any(|included| included.disables(rule)) {
            continue;
        }
        let is_doubtful = truth == Truth::Maybe;
        let verdict =
            within.iter().rfold(rule.verdict, |verdict, included| included.adjusted(rule, verdict));
        let verdict = if is_doubtful { verdict.min(Verdict::Ask) } else { verdict };
        let found = Match {
            rule: Some((source, rule)),
            verdict,
            is_doubtful,
            is_trial: template.is_trial || rule.trial,
            ..template
        };
        if found.is_lifted_by(lifted) {
            continue;
        }
        matches.push(found);
        if !rule.trial && !is_doubtful {
            reach = if verdict == Verdict::Pass { at } else { reach };
            break;
        }
    }
    for included in source.includes.iter().filter(|included| included.position <= reach) {
        within.push(included);
        search(
            &included.source,
            scene,
            Match { is_trial: template.is_trial || included.trial, ..template },
            lifted,
            within,
            matches,
        );
        within.pop();
    }
}

/// Whether any enforced rule objects to commands or files, which an opaque action could hide.
fn governs_commands<'a>(source: &'a Source, within: &mut Vec<&'a Included>) -> bool {
    let is_enforced = |rule: &&ArchivedRule| {
        rule.verdict != Verdict::Pass
            && !rule.trial
            && !within.iter().any(|included| included.disables(rule))
    };
    let mut subjects =
        source.file().rules.iter().filter(is_enforced).flat_map(|rule| rule.subjects.iter());
    subjects
        .any(|subject| !matches!(subject, ArchivedSubject::Tool(_) | ArchivedSubject::Opaque(_)))
        || source.includes.iter().filter(|included| !included.trial).any(|included| {
            within.push(included);
            let governs = governs_commands(&included.source, within);
            within.pop();
            governs
        })
}

impl<'a> Decision<'a> {
    /// The strictest verdict of any action in any layer.
    pub fn verdict(&self) -> Verdict {
        self.matches
            .iter()
            .filter(|found| !found.is_trial)
            .map(|found| found.verdict)
            .max()
            .unwrap_or_default()
    }

    /// The readings that a layer judges, with their places in [`Self::readings`].
    pub fn readings_of(
        &self,
        layer: &Layer,
    ) -> impl Iterator<Item = (usize, &Actions<'a>)> + use<'_, 'a> {
        let mut describing =
            self.layers.layers.iter().filter(|it| !it.source.catalogs().is_empty());
        let own = describing.position(|other| std::ptr::eq(other, layer)).map(|at| at + 1);
        [0].into_iter().chain(own).map(|at| (at, &self.readings[at]))
    }

    pub fn action(&self, found: &Match<'_>) -> &Action<'a> {
        &self.readings[found.reading].list[found.action]
    }

    pub fn step(&self, found: &Match<'_>) -> Step<'_> {
        Step::new(&self.readings[found.reading], found.action)
    }

    /// Each rule once, the most telling first.
    pub fn distinct(&self, is_wanted: impl Fn(&Match<'a>) -> bool) -> Vec<Match<'a>> {
        let mut found: Vec<_> = self.matches.iter().copied().filter(is_wanted).collect();
        found.sort_by_key(|found| {
            (std::cmp::Reverse(found.verdict), found.rule.is_none(), found.is_doubtful)
        });
        let mut distinct: Vec<Match<'a>> = Vec::new();
        for next in found {
            if !distinct
                .iter()
                .any(|known| known.id() == next.id() && known.layer.kind == next.layer.kind)
            {
                distinct.push(next);
            }
        }
        distinct
    }

    /// The enforced rules that give the call its verdict.
    pub fn deciding(&self) -> Vec<Match<'a>> {
        let verdict = self.verdict();
        self.distinct(|found| !found.is_trial && found.verdict == verdict)
    }
}
