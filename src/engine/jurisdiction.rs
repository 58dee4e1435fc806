//! Which nested policies judge an action: those at or above its path or its working folder, and
//! for a recursive one, those beneath its path.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crate::call::Call;
use crate::path;
use crate::policy::Layers;
use crate::policy::nested::{Nested, NestedPolicy};
use crate::trace::{Actions, Effect, Limit, Limited};
use crate::world::{Entry, World};

/// How many folders one call may list in search of policies. Searches are frequent, and get fewer.
const FOLDERS_FOR_READS: usize = 64;
const FOLDERS_FOR_CHANGES: usize = 2048;
/// Each policy that a call reaches is held against each of its paths.
const MAX_PAIRS: usize = 2_000_000;

/// Where a call's actions happen, outside the folder that the session started in.
pub struct Whereabouts<'a>(Vec<Site<'a>>);

struct Site<'a> {
    /// Its place in the list of actions.
    action: usize,
    path: Cow<'a, str>,
    reach: Reach,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Itself,
    ReadsTree,
    ChangesTree,
}

impl<'a> Whereabouts<'a> {
    pub fn of(actions: &'a Actions<'_>, call: &'a Call, layers: &Layers, world: &World) -> Self {
        let (mut sites, mut cwd) = (Vec::new(), Cow::from(&call.cwd));
        for (at, action) in actions.list.iter().enumerate() {
            let mut add = |path, reach| sites.push(Site { action: at, path, reach });
            // An unknown or remote folder is no way out of the last one that is known.
            if let Some(known) = action.place.cwd.known().filter(|_| !action.place.is_remote) {
                cwd = known;
            }
            if cwd != layers.start {
                let real = Some(world.resolve(&cwd)).filter(|real| *real != cwd);
                real.into_iter().for_each(|real| add(real.into(), Reach::Itself));
                add(cwd.clone(), Reach::Itself);
            }
            let Some(target) = action.effect.target().filter(|_| !action.place.is_remote) else {
                continue;
            };
            let reach = match action.effect {
                Effect::Read(_) if target.recursive => Reach::ReadsTree,
                _ if target.is_deep => Reach::ChangesTree,
                _ => Reach::Itself,
            };
            target.forms().for_each(|form| add(action.show(form), reach));
        }
        Self(sites)
    }

    /// Each once, in the order of their files.
    pub fn policies<'n>(
        &self,
        nested: &'n Nested,
        world: &World,
    ) -> Limited<Vec<&'n NestedPolicy>> {
        let (mut for_reads, mut for_changes) = (FOLDERS_FOR_READS, FOLDERS_FOR_CHANGES);
        let (mut found, mut last_folder) = (Vec::new(), None);
        for (path, reach) in BTreeSet::from_iter(self.0.iter().map(|site| (&site.path, site.reach)))
        {
            let is_sibling = last_folder.replace(path::parent(path)) == Some(path::parent(path));
            if !is_sibling || world.entry(path) == Entry::Folder {
                found.extend(nested.at_or_above(path, world));
            }
            found.extend(match reach {
                Reach::Itself => Vec::new(),
                Reach::ReadsTree => nested.beneath(path, &mut for_reads, world),
                Reach::ChangesTree => nested.beneath(path, &mut for_changes, world),
            });
        }
        found.sort_by_key(|policy| (&policy.folder, &policy.file));
        found.dedup_by(|one, other| std::ptr::eq(*one, *other));
        if found.len() * self.0.len() > MAX_PAIRS { Err(Limit::Work) } else { Ok(found) }
    }

    pub fn into_atlas(self) -> Atlas {
        let mut by_path = BTreeMap::<_, Vec<_>>::new();
        for Site { action, path, reach } in self.0 {
            by_path.entry(path.into_owned()).or_default().push((action, reach));
        }
        Atlas(by_path)
    }
}

/// The same by path, for a call that meets many policies.
pub struct Atlas(BTreeMap<String, Vec<(usize, Reach)>>);

impl Atlas {
    /// The places of the actions that a policy in this folder judges, in order.
    pub fn actions_in(&self, folder: &str) -> Vec<usize> {
        let near =
            self.0.range(folder.to_owned()..).take_while(|(path, _)| path.starts_with(folder));
        let within = near.filter(|(path, _)| path::below(folder, path).is_some());
        let around = path::ancestors(folder).filter_map(|above| self.0.get(above)).flatten();
        let trees = around.filter(|(_, reach)| *reach != Reach::Itself);
        let all = within.flat_map(|(_, actions)| actions).chain(trees);
        BTreeSet::from_iter(all.map(|(action, _)| *action)).into_iter().collect()
    }
}
