//! Compares two policies on their own examples, which needs no history.

use std::collections::{BTreeMap, BTreeSet};

use super::policy::{Judge, Origin};
use super::tally::Tally;
use crate::claude::example;
use crate::policy::format::syntax::{self, Entry, Example};
use crate::policy::load::Source;
use crate::policy::{LayerKind, Layers, builtin};
use crate::verdict::Verdict;
use crate::world::{self, World};

pub fn compare(old: &mut Judge<'_>, new: &mut Judge<'_>, tally: &mut Tally) -> anyhow::Result<()> {
    let world = World::new();
    let mut folders = BTreeSet::from([new.policy.here.to_owned()]);
    if let (Origin::Commit(commit), None) = (old.policy.origin, new.policy.given) {
        folders.extend(commit.policy_folders()?);
    }
    let (mut files_seen, mut calls_seen) = (BTreeSet::new(), BTreeSet::new());
    for folder in &folders {
        let sides =
            [(old.policy, old.layers(folder, folder)?), (new.policy, new.layers(folder, folder)?)];
        tally.weakened.extend(weakened(&sides[0].1, &sides[1].1));
        for (policy, layers) in &sides {
            let chosen = layers.layers.iter().filter(|it| it.kind != LayerKind::SelfProtection);
            let files = chosen.flat_map(|layer| {
                layer.source.files().into_iter().map(move |source| (&layer.root, source))
            });
            for (root, source) in files {
                if !files_seen.insert((root.clone(), source.file().digest)) {
                    continue;
                }
                let read = |file: &str| policy.read(file, &world);
                for example in examples_in(source, read)? {
                    let world = example::world(&example);
                    let call = example::call(&example, root, &world);
                    if !calls_seen.insert(format!("{call:?} {:?}", example.env)) {
                        continue;
                    }
                    let was = old.outcome(&call, folder, &world)?;
                    if let (Some(was), Some(now)) = (was, new.outcome(&call, folder, &world)?) {
                        tally.add_example(&call, &was, &now);
                    }
                }
            }
        }
    }
    Ok(())
}

/// A disabled rule's examples count too, since they show what disabling it lets through.
fn examples_in(
    source: &Source,
    read: impl Fn(&str) -> std::io::Result<Vec<u8>>,
) -> std::io::Result<Vec<Example>> {
    let text = match source.name.strip_prefix(builtin::PREFIX).and_then(builtin::find) {
        Some(builtin) => builtin.text.to_owned(),
        None => world::decode(&read(&source.name)?).into_owned(),
    };
    let mut found = Vec::new();
    for entry in syntax::parse(&text, &mut Vec::new()).rules {
        if let Entry::Rule(rule) = entry.value {
            let examples = rule.examples.unwrap_or_default();
            let both = examples.matches.0.into_iter().chain(examples.misses.0);
            found.extend(both.map(|example| example.value.0));
        }
    }
    Ok(found)
}

/// The ids of the rules that were enforced, and now are gone, on trial or milder.
fn weakened(old: &Layers, new: &Layers) -> Vec<String> {
    let enforced = |layers: &Layers| {
        let mut verdicts = BTreeMap::<String, Verdict>::new();
        let rules = layers.layers.iter().flat_map(|layer| layer.source.rules());
        for listed in rules.filter(|listed| !listed.is_trial && !listed.is_disabled) {
            let verdict = verdicts.entry(listed.rule.id.to_string()).or_default();
            *verdict = listed.rule.verdict.max(*verdict);
        }
        verdicts
    };
    let now = enforced(new);
    let is_milder = |(id, was): &(String, Verdict)| now.get(id).copied().unwrap_or_default() < *was;
    enforced(old).into_iter().filter(is_milder).map(|(id, _)| id).collect()
}
