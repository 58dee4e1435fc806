//! What the policies make of a call.

use std::cell::OnceCell;

use super::jurisdiction::{Atlas, Whereabouts};
use crate::call::Call;
use crate::facts::{Facts, Step};
use crate::policy::format::compiled::{ArchivedRule, Warnings};
use crate::policy::nested::NestedPolicy;
use crate::policy::pattern::{PolicyFiles, Roots};
use crate::policy::{Layer, Layers, Source};
use crate::redact::Known;
use crate::trace::{Action, Actions};
use crate::verdict::Verdict;
use crate::world::World;

/// The id under which an opaque action asks when no rule speaks of it.
pub const OPAQUE_ID: &str = "opaque";

/// What the policies in force make of one call.
pub struct Decision<'a> {
    pub call: &'a Call,
    pub layers: &'a Layers,
    pub world: &'a World,
    pub facts: Box<dyn Facts + 'a>,
    /// The nested policies that the call's actions reach.
    pub nested: Vec<&'a NestedPolicy>,
    /// The files of those policies and of the layers.
    pub(super) policy_files: PolicyFiles,
    /// For each reading, once a nested policy asks.
    pub(super) atlases: OnceCell<Vec<Atlas>>,
    /// The call's actions by the built-in programs, then by each layer that describes more.
    pub readings: Vec<Actions<'a>>,
    /// Every rule that decided an action in its file, `pass` and `trial` rules included.
    pub matches: Vec<Match<'a>>,
    pub(super) secrets: OnceCell<Known>,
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
    /// The match for an opaque action that no rule speaks of.
    pub(super) fn opaque(layer: &'a Layer, reading: usize, action: usize) -> Self {
        let verdict = Verdict::Ask;
        Self { layer, rule: None, verdict, is_doubtful: false, is_trial: false, reading, action }
    }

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

    pub(super) fn is_lifted_by(&self, ids: &[&str]) -> bool {
        self.verdict != Verdict::Pass && ids.contains(&self.id()) && self.is_waivable()
    }

    /// Whether it is a warning that its layer shows without a prompt.
    pub fn is_note(&self) -> bool {
        self.verdict == Verdict::Warn && self.layer.source.header().warnings == Warnings::Note
    }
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

    /// Each layer that has a say, with its folder if it judges only what happens there.
    pub fn in_force(&self) -> impl Iterator<Item = (&'a Layer, Option<&'a str>)> + use<'_, 'a> {
        let nested = (self.nested.iter().copied())
            .filter_map(|policy| Some((policy.layer.as_ref().ok()?, Some(policy.folder.as_str()))));
        self.layers.layers.iter().map(|layer| (layer, None)).chain(nested)
    }

    /// The folders that a layer's patterns start from.
    pub fn roots(&self, layer: &'a Layer) -> Roots<'_> {
        let roots = Roots::new(&layer.root, self.world);
        roots.started_in(&self.layers.start).with_policies(&self.policy_files)
    }

    /// The readings that a layer judges, with their places in [`Self::readings`].
    pub fn readings_of(
        &self,
        layer: &Layer,
    ) -> impl Iterator<Item = (usize, &Actions<'a>)> + use<'_, 'a> {
        let all = self.in_force().map(|(layer, _)| layer);
        let mut describing = all.filter(|it| !it.source.catalogs().is_empty());
        let own = describing.position(|other| std::ptr::eq(other, layer)).map(|at| at + 1);
        [0].into_iter().chain(own).map(|at| (at, &self.readings[at]))
    }

    /// The places of a reading's actions that a nested policy in this folder judges. With none, all
    /// of them.
    pub fn actions_in(&self, folder: Option<&str>, reading: usize) -> Vec<usize> {
        let Some(folder) = folder else { return (0..self.readings[reading].list.len()).collect() };
        let atlas =
            |actions| Whereabouts::of(actions, self.call, self.layers, self.world).into_atlas();
        let atlases = self.atlases.get_or_init(|| self.readings.iter().map(atlas).collect());
        atlases[reading].actions_in(folder)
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
