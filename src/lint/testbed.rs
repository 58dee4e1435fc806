//! Where examples are judged.
//!
//! An example should give one result on every machine. So it is first judged in an empty project
//! in an empty home, neither of which is on disk. Only if it fails there does it get the real
//! project, whose scripts and links it may depend on.

use std::sync::OnceLock;

use super::why::{Miss, why_not};
use super::written::WrittenRule;
use crate::call::Call;
use crate::engine::{Decision, Match, Scene};
use crate::facts::Step;
use crate::host::example;
use crate::host::judge::{CallFault, judge};
use crate::path;
use crate::policy::format::syntax::Example;
use crate::policy::load::{Reader, load};
use crate::policy::pattern::{PolicyFiles, Roots, Truth};
use crate::policy::{Layer, LayerKind, Layers, Listed, Source, builtin, is_project_file};
use crate::world::World;

pub const HOME: &str = "/home/demur-example";
pub const PROJECT: &str = "/home/demur-example/project";
const USER_POLICY: &str = "/home/demur-example/.config/demur/policy.yaml";
const BRANCH: &str = "example";
/// Claude Code calls these only on files that are there.
const NEED_A_FILE: [&str; 4] = ["Read", "Edit", "MultiEdit", "NotebookEdit"];

pub struct Testbed {
    imagined: Layers,
    real: OnceLock<Option<Layers>>,
    pub real_root: String,
}

/// The circumstances in which one example, and its respellings, are judged.
pub struct Scenario<'a> {
    layers: &'a Layers,
    policy_files: PolicyFiles,
    world: World,
    pub exists: Option<bool>,
}

/// What `./` means in a policy.
pub fn project_root<'a>(name: &'a str, otherwise: &'a str) -> &'a str {
    path::parent(name).filter(|_| is_project_file(name)).unwrap_or(otherwise)
}

fn alone(source: Source, root: &str, paths: Vec<String>) -> Layers {
    let layer = Layer { kind: LayerKind::Given, root: root.to_owned(), source };
    let (start, root) = (root.to_owned(), root.to_owned());
    Layers { layers: vec![layer], start, root, paths, ..Layers::default() }
}

impl Testbed {
    /// `paths` are the policy's files.
    pub fn new(source: Source, paths: &[String], real_root: &str) -> Self {
        let paths = paths.iter().cloned().chain([USER_POLICY.to_owned()]).collect();
        Self {
            imagined: alone(source, PROJECT, paths),
            real: OnceLock::new(),
            real_root: real_root.to_owned(),
        }
    }

    pub fn policy(&self) -> &Source {
        &self.imagined.layers[0].source
    }

    pub fn imagined(&self, example: &Example, exists: bool) -> Scenario<'_> {
        Scenario::imagined(&self.imagined, example, Some(exists))
    }

    /// An example must be right in one of these scenarios. Unless the example says whether its
    /// paths exist, either will do.
    pub fn scenarios<'a>(&'a self, example: &Example) -> impl Iterator<Item = Scenario<'a>> {
        let needs_file = example.tool.as_deref().is_some_and(|tool| NEED_A_FILE.contains(&tool));
        let known = example.exists.or(needs_file.then_some(true));
        let imagined = [false, true]
            .into_iter()
            .filter(move |exists| known.is_none_or(|known| known == *exists))
            .map(|exists| self.imagined(example, exists));
        let real = move || {
            let (layers, world) = (self.real()?, example::world(World::new(), example));
            Some(Scenario::new(layers, world, known))
        };
        imagined.chain(std::iter::once_with(real).flatten())
    }

    fn real(&self) -> Option<&Layers> {
        let name = Some(&self.policy().name).filter(|name| !name.starts_with(builtin::PREFIX))?;
        let reload = || {
            let loaded = load(name, Reader::Disk, &World::new());
            Some(alone(loaded.source?, &self.real_root, loaded.paths))
        };
        self.real.get_or_init(reload).as_ref()
    }
}

impl<'a> Scenario<'a> {
    fn new(layers: &'a Layers, world: World, exists: Option<bool>) -> Self {
        Self { layers, policy_files: PolicyFiles::new(layers.paths.clone()), world, exists }
    }

    pub fn imagined(layers: &'a Layers, example: &Example, exists: Option<bool>) -> Self {
        Self::new(layers, example::world(World::new().with_var("HOME", HOME), example), exists)
    }

    pub fn call(&self, example: &Example) -> Call {
        self.call_in(&self.layers.root, example)
    }

    pub fn call_in(&self, folder: &str, example: &Example) -> Call {
        let call = example::call(example, folder, &self.world);
        let branch = call.branch.or_else(|| Some(BRANCH.to_owned()));
        Call { branch, exists: self.exists, ..call }
    }

    pub fn judge<'c>(&'c self, call: &'c Call) -> Result<Decision<'c>, CallFault> {
        judge(call, self.layers, &self.world)
    }

    /// Whether the rule matches, whatever the other rules say. That costs the same in any policy.
    pub fn fits(&self, rule: &WrittenRule<'_>, example: &Example) -> bool {
        let (call, none) = (self.call(example), Layers::default());
        let has_programs = !self.layers.layers[0].source.catalogs().is_empty();
        let fits = |layers| {
            judge(&call, layers, &self.world).is_ok_and(|decision| {
                let roots = self.roots();
                decision.readings.iter().any(|actions| {
                    (0..actions.list.len()).any(|at| {
                        let scene =
                            Scene::new(Step::new(actions, at), &call, &roots, &*decision.facts);
                        scene.test(rule.compiled) != Truth::No
                    })
                })
            })
        };
        fits(&none) || (has_programs && fits(self.layers))
    }

    /// Why the rule doesn't decide each action that it comes close to, with the action's places
    /// in the decision.
    pub fn misses(
        &self,
        rule: &WrittenRule<'_>,
        decision: &Decision<'_>,
    ) -> Vec<(Miss, [usize; 2])> {
        let listed = Listed {
            verdict: rule.compiled.verdict,
            rule: rule.compiled,
            source: rule.source,
            is_trial: false,
            is_disabled: false,
        };
        let (roots, mut misses) = (self.roots(), Vec::new());
        for (reading, actions) in decision.readings_of(&self.layers.layers[0]) {
            for at in 0..actions.list.len() {
                let scene =
                    Scene::new(Step::new(actions, at), decision.call, &roots, &*decision.facts);
                misses.extend(why_not(&scene, listed).map(|miss| (miss, [reading, at])));
            }
        }
        misses
    }

    pub fn home(&self) -> &str {
        self.world.home()
    }

    pub fn roots(&self) -> Roots<'_> {
        Roots::new(&self.layers.root, &self.world).with_policies(&self.policy_files)
    }
}

impl WrittenRule<'_> {
    /// Its strictest match in a decision.
    pub fn match_in<'a>(&self, decision: &Decision<'a>) -> Option<Match<'a>> {
        let is_own = |found: &Match<'_>| {
            found.rule.is_some_and(|(source, _)| source.name == self.source.name)
                && found.id() == self.id()
        };
        let own = decision.matches.iter().copied().filter(is_own);
        own.min_by_key(|found| (std::cmp::Reverse(found.verdict), found.is_doubtful))
    }
}
