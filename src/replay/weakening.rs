//! Compares two policies by their rules. Whatever can't be shown to stop as much as before is listed.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::outcome::Level;
use super::side::Side;
use crate::host::{self, Host, wiring};
use crate::lint::outline::{Enforced, Outline, Pattern};
use crate::path;
use crate::policy::format::compiled::Warnings;
use crate::policy::format::yaml::{Node, Value};
use crate::policy::pattern::Roots;
use crate::policy::{Layer, Source};
use crate::verdict::Verdict;
use crate::world::World;

#[derive(Debug, Serialize)]
pub struct Weakening {
    /// A rule's id, or a key of the file.
    pub id: String,
    pub file: String,
    pub cause: &'static str,
    /// The rule that `cause` ends with.
    pub by: Option<String>,
}

struct Outlined<'a> {
    layer: &'a Layer,
    /// For a nested policy.
    folder: Option<&'a str>,
    outline: Outline<'a>,
    /// Places in the outline, by id.
    places: HashMap<&'a str, usize>,
}

pub fn between(old: &Side, new: &Side, world: &World) -> Vec<Weakening> {
    let (before, after) = (old.in_force(world), new.in_force(world));
    let changed: Vec<_> =
        before.iter().filter(|was| !after.iter().any(|now| is_same(was, now))).collect();
    let is_relevant =
        |now: &&(&Layer, Option<&str>)| changed.iter().any(|was| reaches(now.1, was.1));
    let after: Vec<_> =
        after.iter().filter(is_relevant).map(|it| outlined(it, new, world)).collect();
    let mut found = Vec::new();
    for was in changed.into_iter().map(|it| outlined(it, old, world)) {
        let heirs: Vec<_> = after.iter().filter(|now| reaches(now.folder, was.folder)).collect();
        let objections = was.outline.rules.iter().filter(|rule| rule.verdict != Verdict::Pass);
        found.extend(objections.filter_map(|rule| was.lost(rule, &heirs)));
        found.extend(was.doubt_lifted(&heirs));
        found.extend(was.descriptions_lost(&heirs));
    }
    found.extend(hooks_lost(old, new, world));
    let (roots, mut seen) = (Roots::new(&new.layers.root, world), HashSet::new());
    found.retain(|it| seen.insert((it.id.clone(), it.file.clone())));
    found.into_iter().map(|it| Weakening { file: roots.shorten(&it.file), ..it }).collect()
}

/// The hosts that the project's own files no longer guard.
fn hooks_lost(old: &Side, new: &Side, world: &World) -> Vec<Weakening> {
    let root = &new.layers.root;
    let is_guarded = |host, side: &Side| {
        wiring::is_guarded(host, |name| side.reader.read(&path::join(root, name), world).ok())
    };
    let lost =
        host::ALL.into_iter().filter(|host| is_guarded(*host, old) && !is_guarded(*host, new));
    let weakening = |host: &dyn Host| Weakening {
        id: format!("{} hook", host.name()),
        file: path::join(root, host.wiring().committed()[0]),
        cause: "removed, narrowed or switched off",
        by: None,
    };
    lost.map(weakening).collect()
}

fn is_same(one: &(&Layer, Option<&str>), other: &(&Layer, Option<&str>)) -> bool {
    let digests = |layer: &Layer| -> Vec<_> {
        layer.source.files().iter().map(|source| source.header().digest).collect()
    };
    (one.1, &one.0.root) == (other.1, &other.0.root) && digests(one.0) == digests(other.0)
}

/// Whether a policy in one folder judges all that one in another does.
fn reaches(outer: Option<&str>, inner: Option<&str>) -> bool {
    outer.is_none_or(|outer| inner.is_some_and(|inner| path::below(outer, inner).is_some()))
}

fn outlined<'a>(
    &(layer, folder): &(&'a Layer, Option<&'a str>),
    side: &Side,
    world: &World,
) -> Outlined<'a> {
    let outline = Outline::of(&layer.source, &|source| side.written(source, world));
    let ids = outline.rules.iter().map(|rule| rule.compiled.id.as_str());
    Outlined { layer, folder, places: ids.zip(0..).collect(), outline }
}

fn weakening(rule: &Enforced<'_>, cause: &'static str) -> Weakening {
    Weakening { id: rule.compiled.id.to_string(), file: rule.source.name.clone(), cause, by: None }
}

impl<'a> Outlined<'a> {
    fn level(&self, rule: &Enforced<'_>) -> Level {
        let is_note = self.layer.source.header().warnings == Warnings::Note;
        if rule.verdict == Verdict::Warn && is_note { Level::Note } else { rule.verdict.into() }
    }

    fn namesake(&self, rule: &Enforced<'_>) -> Option<&Enforced<'a>> {
        self.places.get(rule.compiled.id.as_str()).map(|at| &self.outline.rules[*at])
    }

    /// `./` may have another meaning in another layer.
    fn speaks_alike(&self, other: &Self, source: &Source) -> bool {
        self.layer.root == other.layer.root || source.is_builtin()
    }

    /// How one of this layer's objections has ceased to hold, unless some rule now does its work.
    fn lost(&self, rule: &Enforced<'a>, heirs: &[&Self]) -> Option<Weakening> {
        rule.patterns.iter().find_map(|pattern| {
            let is_local = !matches!(pattern, Pattern::Shape(kind, _) if !kind.is_path());
            let heirs = heirs.iter().filter(|now| !is_local || now.speaks_alike(self, rule.source));
            let namesakes = heirs.clone().filter_map(|now| Some((now, now.namesake(rule)?)));
            let all = heirs.flat_map(|now| now.outline.rules.iter().map(move |heir| (now, heir)));
            let is_upheld = |(now, heir): (&&Self, _)| self.gap(rule, pattern, now, heir).is_none();
            if namesakes.clone().chain(all).any(is_upheld) {
                return None;
            }
            let mut gaps = namesakes.filter_map(|(now, heir)| self.gap(rule, pattern, now, heir));
            gaps.next().or_else(|| Some(weakening(rule, "removed, disabled or put on trial")))
        })
    }

    /// Why `heir` doesn't stop all that `rule` stopped by one pattern.
    fn gap(
        &self,
        rule: &Enforced<'a>,
        pattern: &Pattern,
        now: &Self,
        heir: &Enforced<'a>,
    ) -> Option<Weakening> {
        let level = self.level(rule);
        if now.level(heir) < level {
            return Some(weakening(rule, "has a milder verdict"));
        }
        if !heir.covers(rule, pattern) {
            return Some(weakening(rule, "may match less"));
        }
        if now.layer.allows_waivers_in(heir.source) && !self.layer.allows_waivers_in(rule.source) {
            return Some(Weakening { id: "waivers".to_owned(), ..weakening(rule, "now allowed") });
        }
        let is_new_exception = |milder: &&Enforced<'a>| {
            let mut overlapping =
                milder.patterns.iter().filter(|it| it.may_meet(pattern, milder.verdict));
            overlapping.any(|own| !self.outline.preceding(rule).any(|was| was.covers(milder, own)))
        };
        let milder = now.outline.preceding(heir).filter(|earlier| now.level(earlier) < level);
        let exception = milder.into_iter().find(is_new_exception)?;
        let by = Some(rule.compiled.id.to_string());
        Some(Weakening { by, ..weakening(exception, "may now decide in place of") })
    }

    /// An opaque action asks unless a rule speaks of it, so a mild rule about one lifts that.
    fn doubt_lifted(&self, heirs: &[&Self]) -> Vec<Weakening> {
        let own = heirs
            .iter()
            .filter(|now| now.folder == self.folder && now.layer.root == self.layer.root);
        let mild = own.flat_map(|now| {
            let rules = now.outline.rules.iter().filter(|rule| rule.verdict < Verdict::Ask);
            rules.map(|rule| (rule, now.level(rule)))
        });
        let is_new = |(rule, level): &(&Enforced<'a>, Level)| {
            let mut opaque = rule.patterns.iter().filter(|it| matches!(it, Pattern::Opaque(_)));
            let as_mild = || self.outline.rules.iter().filter(|was| self.level(was) <= *level);
            opaque.any(|pattern| !as_mild().any(|was| was.covers(rule, pattern)))
        };
        mild.filter(is_new)
            .map(|(rule, _)| weakening(rule, "lifts the ask for opaque actions"))
            .collect()
    }

    /// What a layer says of programs gives its rules actions to match.
    fn descriptions_lost(&self, heirs: &[&Self]) -> Vec<Weakening> {
        let mut lost = Vec::new();
        for key in ["programs", "targets", "mcp"] {
            let kept = heirs.iter().flat_map(|now| &now.outline.files);
            let kept: Vec<_> = kept.flat_map(|(_, root)| entries(root, key)).collect();
            for (source, root) in &self.outline.files {
                let gone = entries(root, key).iter().filter(|entry| !kept.contains(entry));
                lost.extend(gone.map(|(name, _)| Weakening {
                    id: format!("{key}: {}", name.text().unwrap_or_default()),
                    file: source.name.clone(),
                    cause: "removed or changed",
                    by: None,
                }));
            }
        }
        lost
    }
}

fn entries<'n>(root: &'n Node, key: &str) -> &'n [(Node, Node)] {
    match root.get(key).map(|node| &node.value) {
        Some(Value::Map(entries)) => entries,
        _ => &[],
    }
}
