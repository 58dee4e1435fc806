//! A decision's actions as a tree, each with the rules that decide it or come close.

use std::collections::HashMap;
use std::ptr;

use serde::Serialize;

use crate::engine::{Decision, Match, Scene};
use crate::facts::Step;
use crate::lint::why::{Miss, is_wide, kind_of, why_not};
use crate::policy::format::compiled::ArchivedCondition;
use crate::policy::pattern::Roots;
use crate::policy::{Listed, Source};
use crate::redact;
use crate::trace::Command;
use crate::trace::{self, Action, Certainty, Effect, Gap};
use crate::value::Text;
use crate::verdict::Verdict;

const MAX_SHOWN: usize = 400;
/// Looking for near misses tests every rule, so in a huge call only the first actions get it.
const MAX_PROBED: usize = 500;
/// Few calls meet these conditions, so failing one doesn't bring a call close to a built-in rule.
const RARELY_MET: [&str; 6] = ["to", "from", "into", "assigned", "env", "described"];

#[derive(Serialize)]
pub struct Node {
    /// The place in the list of the action that this one is part of.
    pub parent: Option<usize>,
    pub kind: &'static str,
    pub object: String,
    pub details: Vec<String>,
    /// What it would lose, show or reach.
    pub facts: Vec<String>,
    pub verdict: Verdict,
    pub rules: Vec<Matched>,
    pub near: Vec<Near>,
    /// What the analysis didn't read, or stopped following exactly, just after this action.
    pub gaps: Vec<String>,
}

#[derive(Serialize, PartialEq)]
pub struct Site {
    pub id: String,
    pub layer: &'static str,
    /// Absent for an opaque action that no rule speaks of.
    pub file: Option<String>,
    pub line: Option<u32>,
}

#[derive(Serialize, PartialEq)]
pub struct Matched {
    #[serde(flatten)]
    pub site: Site,
    pub verdict: Verdict,
    pub class: Option<String>,
    pub trial: bool,
    pub doubtful: bool,
}

#[derive(Serialize)]
pub struct Near {
    #[serde(flatten)]
    pub site: Site,
    pub why: String,
    /// Whether it is a built-in rule that many calls come as close to.
    pub far: bool,
}

#[derive(Serialize, PartialEq)]
pub struct Origin {
    pub layer: &'static str,
    /// The layer's root file.
    pub policy: String,
}

pub fn origins(decision: &Decision<'_>) -> Vec<Origin> {
    let (roots, verdict) = (Roots::new(&decision.layers.root, decision.world), decision.verdict());
    let deciding = decision.matches.iter().filter(|it| !it.is_trial && it.verdict == verdict);
    let origin = |found: &Match<'_>| Origin {
        layer: found.layer.kind.as_str(),
        policy: redact::display(&roots.shorten(&found.layer.source.name), MAX_SHOWN),
    };
    let mut origins: Vec<_> = deciding.filter(|_| verdict != Verdict::Pass).map(origin).collect();
    origins.dedup();
    origins
}

/// The actions of every reading, each once. A parent comes before its children.
pub fn of(decision: &Decision<'_>) -> Vec<Node> {
    let (mut nodes, mut known) = (Vec::<Node>::new(), HashMap::new());
    let mut node_of = Vec::new();
    for reading in &decision.readings {
        let mut runs = HashMap::<*const Command<'_>, usize>::new();
        let (mut counts, mut places) = (HashMap::new(), Vec::new());
        for action in &reading.list {
            let mut around = action.command.iter().flat_map(|command| command.with_wrappers());
            let parent = around.find_map(|command| runs.get(&ptr::from_ref(command)).copied());
            let parent = parent.or((!places.is_empty()).then_some(0));
            let key = (parent, action.effect.kind(), action.object());
            let count = *counts.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0);
            let at = *known.entry((key, count)).or_insert_with(|| {
                nodes.push(node(parent, action, decision));
                nodes.len() - 1
            });
            if let Effect::Run(command) = &action.effect {
                runs.insert(ptr::from_ref(command), at);
            }
            places.push(at);
        }
        for (count, gap) in &reading.gaps {
            let Some(last) = count.checked_sub(1) else { continue };
            let (gaps, said) =
                (&mut nodes[places[last]].gaps, describe(gap, &reading.list[last], decision));
            gaps.extend((!gaps.contains(&said)).then_some(said));
        }
        node_of.push(places);
    }
    for found in &decision.matches {
        add_match(&mut nodes[node_of[found.reading][found.action]], found, decision);
    }
    for (reading, places) in decision.readings.iter().zip(&node_of) {
        for (action, at) in places.iter().enumerate().take(MAX_PROBED) {
            let mut facts = super::facts::of(Step::new(reading, action), decision);
            // The paths of a git command share its loss.
            facts.retain(|fact| nodes[*at].parent.is_none_or(|it| !nodes[it].facts.contains(fact)));
            nodes[*at].facts = facts;
        }
    }
    add_near_misses(&mut nodes, &node_of, decision);
    nodes
}

fn describe(gap: &Gap, action: &Action<'_>, decision: &Decision<'_>) -> String {
    match gap {
        Gap::Capped(cap) => format!("not followed exactly: more than {} {}", cap.limit, cap.counts),
        Gap::Unread { what, why } => {
            let what =
                Roots::new(&decision.layers.root, decision.world).shorten(&action.show(what));
            let why = if why.is_empty() { String::new() } else { format!(" ({why})") };
            format!("not read: {}{why}", decision.secrets().display(&what, MAX_SHOWN))
        }
    }
}

fn node(parent: Option<usize>, action: &Action<'_>, decision: &Decision<'_>) -> Node {
    let roots = Roots::new(&decision.layers.root, decision.world);
    let shorten =
        |path: &Text| decision.secrets().display(&roots.shorten(&action.show(path)), MAX_SHOWN);
    let (target, place) = (action.effect.target(), &action.place);
    let details = [
        match &action.effect {
            Effect::Opaque(kind, _) => Some(format!("{kind:?}").to_lowercase()),
            _ => None,
        },
        target.filter(|target| target.recursive).map(|_| "recursive".to_owned()),
        target
            .and_then(|target| target.resolved.as_deref())
            .map(|real| format!("really {}", shorten(real))),
        (target.is_none() && *place.cwd != *decision.call.cwd)
            .then(|| format!("in {}", shorten(&place.cwd))),
        place.is_remote.then(|| "remote".to_owned()),
        match &place.source {
            trace::Source::Call => None,
            trace::Source::File { path, line } => Some(format!("from {}:{line}", shorten(path))),
        },
        match place.certainty {
            Certainty::Runs => None,
            Certainty::Uncalled => Some("never called".to_owned()),
            Certainty::Guessed => Some("may be no command".to_owned()),
        },
    ];
    Node {
        parent,
        kind: action.effect.kind(),
        object: target.map_or_else(
            || decision.secrets().display(&action.object(), MAX_SHOWN),
            |target| shorten(&target.written),
        ),
        details: details.into_iter().flatten().collect(),
        facts: Vec::new(),
        verdict: Verdict::Pass,
        rules: Vec::new(),
        near: Vec::new(),
        gaps: Vec::new(),
    }
}

fn site(
    id: &str,
    layer: &'static str,
    written: Option<(&Source, u32)>,
    decision: &Decision<'_>,
) -> Site {
    let roots = Roots::new(&decision.layers.root, decision.world);
    Site {
        id: redact::display(id, MAX_SHOWN),
        layer,
        file: written.map(|(source, _)| redact::display(&roots.shorten(&source.name), MAX_SHOWN)),
        line: written.map(|(_, line)| line),
    }
}

fn add_match(node: &mut Node, found: &Match<'_>, decision: &Decision<'_>) {
    let written = found.rule.map(|(source, rule)| (source, rule.line.to_native()));
    let matched = Matched {
        site: site(found.id(), found.layer.kind.as_str(), written, decision),
        verdict: found.verdict,
        class: found.class().map(|class| redact::display(class, MAX_SHOWN)),
        trial: found.is_trial,
        doubtful: found.is_doubtful,
    };
    if !node.rules.contains(&matched) {
        node.verdict = node.verdict.max(if found.is_trial { Verdict::Pass } else { found.verdict });
        node.rules.push(matched);
        node.rules.sort_by_key(|rule| (rule.trial, std::cmp::Reverse(rule.verdict)));
    }
}

fn add_near_misses(nodes: &mut [Node], node_of: &[Vec<usize>], decision: &Decision<'_>) {
    let call = decision.call;
    for (layer, folder) in decision.in_force() {
        let (roots, rules) = (decision.roots(layer), layer.source.rules());
        for (reading, actions) in decision.readings_of(layer) {
            for action in decision.actions_in(folder, reading).into_iter().take(MAX_PROBED) {
                let scene = Scene::new(Step::new(actions, action), call, &roots, &*decision.facts);
                let node = &mut nodes[node_of[reading][action]];
                for listed in &rules {
                    let is_telling = |miss: &Miss| is_telling(miss, listed);
                    let Some(miss) = why_not(&scene, *listed).filter(is_telling) else { continue };
                    let written = Some((listed.source, listed.rule.line.to_native()));
                    let site = site(&listed.rule.id, layer.kind.as_str(), written, decision);
                    let mut named = (node.rules.iter().map(|rule| &rule.site))
                        .chain(node.near.iter().map(|near| &near.site));
                    if !named.any(|known| *known == site) {
                        let why = decision.secrets().display(&miss.to_string(), MAX_SHOWN);
                        node.near.push(Near { site, why, far: is_far(&miss, listed) });
                    }
                }
            }
        }
    }
}

fn is_far(miss: &Miss, listed: &Listed<'_>) -> bool {
    listed.source.is_builtin()
        && match miss {
            Miss::Disabled | Miss::Preceded => false,
            Miss::Arguments(_) | Miss::Except => true,
            Miss::When { condition, .. } if RARELY_MET.contains(&kind_of(condition)) => true,
            _ => listed.rule.verdict == Verdict::Pass || listed.rule.subjects.iter().any(is_wide),
        }
}

/// Leaves out the misses that nearly every call has.
fn is_telling(miss: &Miss, listed: &Listed<'_>) -> bool {
    let is_builtin = listed.source.is_builtin();
    match miss {
        Miss::When { is_wide: true, .. } => false,
        Miss::When { condition, .. } => {
            let mut conditions = listed.rule.when.iter().flat_map(|set| set.iter());
            let is_about_variables =
                conditions.any(|one| matches!(one, ArchivedCondition::Variable(_)));
            !(is_builtin && (condition == "run" || is_about_variables))
        }
        Miss::Arguments(_) => !is_builtin || listed.rule.verdict != Verdict::Pass,
        _ => true,
    }
}
