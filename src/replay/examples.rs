//! Compares two policies on their own examples, which needs no history.

use std::collections::BTreeSet;

use super::outcome::Outcome;
use super::side::Side;
use super::tally::Tally;
use crate::call::Call;
use crate::host::example;
use crate::world::World;

pub fn compare(old: &Side, new: &Side, world: &World, tally: &mut Tally) {
    for (call, world) in examples([old, new], world) {
        // Unless an example says, its paths may or may not be there. The worse change counts.
        let states = call.exists.map_or(vec![true, false], |exists| vec![exists]);
        let changes = states.into_iter().filter_map(|exists| {
            let call = Call { exists: Some(exists), ..call.clone() };
            let outcome = |side: &Side| Outcome::of_call(&call, &side.layers, &world);
            outcome(old).zip(outcome(new))
        });
        let worst = changes.max_by_key(|(was, now)| {
            (now.ruling.verdict < was.ruling.verdict, now.ruling.verdict != was.ruling.verdict)
        });
        worst.into_iter().for_each(|(was, now)| tally.add_example(&call, &was, &now));
    }
}

/// Each once, though most are on both sides. A disabled rule's count too, since they show what
/// disabling it lets through.
fn examples(sides: [&Side; 2], world: &World) -> Vec<(Call, World)> {
    let (mut files, mut calls, mut found) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for side in sides {
        for (layer, _) in side.in_force(world) {
            for source in layer.source.files() {
                // A pack's examples are tried where it is first included, and not in every folder.
                let root = Some(&layer.root).filter(|_| !source.is_builtin());
                if !files.insert((root, source.header().digest)) {
                    continue;
                }
                let written = side.written(source, world);
                let all = written.rules().flat_map(|(rule, _)| &rule.examples);
                for example in all.flat_map(|all| all.matches.iter().chain(&*all.misses)) {
                    let world = example::world(World::new(), &example.0);
                    let call = example::call(&example.0, &layer.root, &world);
                    if calls.insert(format!("{call:?} {:?}", example.0.env)) {
                        found.push((call, world));
                    }
                }
            }
        }
    }
    found
}
