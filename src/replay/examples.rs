//! Compares two policies on their own examples, which needs no history.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::policy::{Judge, Origin, Policy};
use super::tally::Tally;
use crate::call::Call;
use crate::host::example;
use crate::policy::format::syntax::{self, Entry, Example};
use crate::policy::{LayerKind, Layers, Source, builtin};
use crate::verdict::Verdict;
use crate::world::{self, World};

pub fn compare(old: &mut Judge<'_>, new: &mut Judge<'_>, tally: &mut Tally) -> anyhow::Result<()> {
    let mut folders = BTreeSet::from([new.policy.here.to_owned()]);
    if let (Origin::Commit(commit), None) = (old.policy.origin, new.policy.given) {
        folders.extend(commit.policy_folders()?);
    }
    let mut unseen = Unseen::default();
    for folder in &folders {
        let (before, after) = (old.layers(folder, folder)?, new.layers(folder, folder)?);
        tally.weakened.extend(weakened(&before, &after));
        let mut examples = unseen.examples(old.policy, &before)?;
        examples.extend(unseen.examples(new.policy, &after)?);
        for (call, world) in examples {
            // Unless an example says, its paths may or may not be there. The worse change counts.
            let mut changes = Vec::new();
            for exists in call.exists.map_or(vec![true, false], |exists| vec![exists]) {
                let call = Call { exists: Some(exists), ..call.clone() };
                let was = old.outcome(&call, folder, &world)?;
                changes.extend(was.zip(new.outcome(&call, folder, &world)?));
            }
            let worst = changes.iter().max_by_key(|(was, now)| {
                (now.ruling.verdict < was.ruling.verdict, now.ruling.verdict != was.ruling.verdict)
            });
            worst.into_iter().for_each(|(was, now)| tally.add_example(&call, was, now));
        }
    }
    Ok(())
}

/// Hands out each example once, though most are on both sides.
#[derive(Default)]
struct Unseen {
    files: BTreeSet<(String, [u8; 32])>,
    calls: BTreeSet<String>,
}

impl Unseen {
    fn examples(&mut self, policy: &Policy<'_>, layers: &Layers) -> io::Result<Vec<(Call, World)>> {
        let mut found = Vec::new();
        for layer in layers.layers.iter().filter(|it| it.kind != LayerKind::SelfProtection) {
            let is_new = |it: &&Source| self.files.insert((layer.root.clone(), it.file().digest));
            for source in layer.source.files().into_iter().filter(is_new) {
                for example in examples_in(source, policy)? {
                    let world = example::world(&example);
                    let call = example::call(&example, &layer.root, &world);
                    if self.calls.insert(format!("{call:?} {:?}", example.env)) {
                        found.push((call, world));
                    }
                }
            }
        }
        Ok(found)
    }
}

/// A disabled rule's examples count too, since they show what disabling it lets through.
fn examples_in(source: &Source, policy: &Policy<'_>) -> io::Result<Vec<Example>> {
    let text = match source.name.strip_prefix(builtin::PREFIX).and_then(builtin::find) {
        Some(builtin) => builtin.text().to_owned(),
        None => world::decode(&policy.read(&source.name, &World::new())?).into_owned(),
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
            *verdict = listed.verdict.max(*verdict);
        }
        verdicts
    };
    let now = enforced(new);
    let is_milder = |(id, was): &(String, Verdict)| now.get(id).copied().unwrap_or_default() < *was;
    enforced(old).into_iter().filter(is_milder).map(|(id, _)| id).collect()
}
