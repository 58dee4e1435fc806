//! The one way from a call to a decision.

use std::cell::LazyCell;
use std::rc::Rc;

use super::decision::{Decision, Match};
use super::jurisdiction::Whereabouts;
use super::order::judge_action;
use super::repair;
use super::rule::Scene;
use super::watched::Watchlist;
use crate::call::{Call, Request};
use crate::catalog::Catalogs;
use crate::facts::{self, Step};
use crate::policy::nested::NestedPolicy;
use crate::policy::pattern::PolicyFiles;
use crate::policy::{Layer, Layers, load};
use crate::trace::{Actions, Limit, Limited, Setting, Watched};
use crate::walk::analyze;
use crate::world::World;

/// Why a call could not be judged. It is denied.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error(
        "the policy is broken. {0} (`demur check` lists every problem. A typo can be corrected, but only the user may take out a rule or a key.)"
    )]
    Policy(load::PolicyFault),
}

/// `requests` are what the host's tool asks for.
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
    let mut decision = read(call, requests, layers, world)?;
    if let Some(fault) = repair::blocking_fault(&decision) {
        return Err(Fault::Policy(fault.clone()));
    }
    decision.matches = matches(&decision, lifted);
    Ok(decision)
}

/// A decision with its actions and policies, and no matches yet.
fn read<'a>(
    call: &'a Call,
    requests: &[Request<'a>],
    layers: &'a Layers,
    world: &'a World,
) -> Limited<Decision<'a>> {
    let reading = |catalogs, watched| {
        analyze(
            call,
            requests,
            Setting { world, catalogs, watched, branch: call.branch.as_deref() },
        )
    };
    let mut watched = watch(layers, Vec::new());
    let mut actions = reading(Catalogs::default(), watched.clone())?;
    let nested = match &layers.nested {
        Some(nested) => Whereabouts::of(&actions, call, layers, world).policies(nested, world)?,
        None => Vec::new(),
    };
    let paths = layers.paths.iter().chain(nested.iter().flat_map(|policy| &policy.paths));
    let policy_files = PolicyFiles::new(paths.cloned().collect());
    // A search reads the files that some rule names, and now there are more rules.
    if !nested.is_empty() && reaches_a_tree(&actions) {
        watched = watch(layers, nested.clone());
        actions = reading(Catalogs::default(), watched.clone())?;
    }
    let mut decision = Decision {
        secrets: Default::default(),
        call,
        layers,
        world,
        facts: facts::of(call, &layers.root, world),
        nested,
        policy_files,
        atlases: Default::default(),
        readings: vec![actions],
        matches: Vec::new(),
    };
    // A layer's own programs give a further reading, so they can only ever add actions.
    let catalogs = decision.in_force().map(|(layer, _)| layer.source.catalogs());
    let described = catalogs.filter(|catalogs| !catalogs.is_empty());
    let more = described.map(|catalogs| reading(Catalogs(catalogs), watched.clone()));
    let more: Vec<_> = more.collect::<Limited<_>>()?;
    decision.readings.extend(more);
    Ok(decision)
}

fn watch<'a>(layers: &'a Layers, nested: Vec<&'a NestedPolicy>) -> Watched<'a> {
    let nested = nested.into_iter().flat_map(|policy| &policy.layer);
    let watchlist = LazyCell::new(move || Watchlist::of(layers.layers.iter().chain(nested)));
    Rc::new(move |folder, file| watchlist.has(folder, file))
}

fn reaches_a_tree(actions: &Actions<'_>) -> bool {
    actions.list.iter().filter_map(|action| action.effect.target()).any(|target| target.recursive)
}

fn matches<'a>(decision: &Decision<'a>, lifted: &[&str]) -> Vec<Match<'a>> {
    let (in_force, mut matches) = (Vec::from_iter(decision.in_force()), Vec::new());
    // Layers with the same folders see an action alike, so they share one scene.
    for group in in_force.chunk_by(|one, other| (&one.0.root, one.1) == (&other.0.root, other.1)) {
        let (roots, folder, start) = (decision.roots(group[0].0), group[0].1, matches.len());
        let layers = || group.iter().map(|(layer, _)| *layer);
        for (reading, actions) in decision.readings.iter().enumerate() {
            let reads = |layer: &&Layer| decision.readings_of(layer).any(|(at, _)| at == reading);
            let judges = Vec::from_iter(layers().filter(reads));
            for action in decision.actions_in(folder, reading) {
                let step = Step::new(actions, action);
                let scene = Scene::new(step, decision.call, &roots, &*decision.facts);
                for layer in &judges {
                    judge_action(
                        &scene,
                        Match::opaque(layer, reading, action),
                        lifted,
                        &mut matches,
                    );
                }
            }
        }
        matches[start..].sort_by_key(|found| layers().position(|it| std::ptr::eq(it, found.layer)));
    }
    matches
}
