//! Finds what is wrong with a policy. `checks/` has the lints, and the other files serve them.

mod checks;
mod cover;
mod finding;
pub mod outline;
mod overlap;
mod sample;
mod silence;
mod testbed;
pub mod why;
pub mod written;

use std::collections::{BTreeMap, HashMap, HashSet};

use rayon::prelude::*;
use serde::Serialize;

use self::checks::overruled::HigherLayers;
use self::checks::{
    broad_pass, dodge, env_exemption, examples, expired, false_alarm, idle_pass, instead,
    near_miss, never_matches, no_default, shadowed,
};
pub use self::finding::{Finding, Lint, Severity};
use self::testbed::Testbed;
use self::written::{Written, WrittenFile, WrittenRule};
use crate::path;
use crate::policy::load::{Loaded, PolicyFault, Reader, load};
use crate::policy::{Source, is_project_file};
use crate::verdict::Verdict;
use crate::world::World;

#[derive(Default)]
pub struct Report {
    pub findings: Vec<Finding>,
    /// Each file that was checked, by name.
    pub files: BTreeMap<String, Written>,
    pub coverage: Coverage,
}

/// How much was tested.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Coverage {
    pub rules: usize,
    pub examples: usize,
    pub respellings: usize,
}

/// Checks policies, each an absolute path or `builtin:NAME`, with the files that they include.
/// `root` is the project's root for those that don't mark one. `in_force` is whether they were
/// found there, and not named by the user.
pub fn check(names: &[String], root: &str, in_force: bool, world: &World) -> Report {
    // Each file is parsed for the hook and for the lints, and the two needn't wait for each other.
    let (loaded, mut texts): (Vec<_>, HashMap<_, _>) = rayon::join(
        || names.par_iter().map(|name| load(name, Reader::Disk, &World::new())).collect(),
        || names.par_iter().map(|name| (name.clone(), read(name))).collect(),
    );
    let mut report = Report::default();
    let beside = names.iter().filter(|name| is_project_file(name));
    let folders = beside.filter_map(|name| path::parent(name)).chain(in_force.then_some(root));
    let paths: Vec<_> = loaded.iter().flat_map(|loaded| loaded.paths.clone()).collect();
    report.findings.extend(near_miss::check(&folders.collect::<Vec<_>>(), &paths, world));
    // A file that another one includes is checked as part of that one.
    let is_sound = |loaded: &&Loaded| loaded.faults.is_empty();
    let included: HashSet<_> = (loaded.iter().filter(is_sound))
        .flat_map(|loaded| &loaded.source)
        .flat_map(|source| own_files(source).into_iter().skip(1).map(|file| file.name.clone()))
        .collect();
    for (name, loaded) in names.iter().zip(loaded).filter(|(name, _)| !included.contains(*name)) {
        report.findings.extend(loaded.faults.iter().map(Finding::from));
        if let Some(source) = loaded.source {
            let testbed = Testbed::new(source, &loaded.paths, testbed::project_root(name, root));
            report.add(&testbed, &loaded.faults, &mut texts, world);
        }
    }
    let Report { findings, files, .. } = &mut report;
    silence::apply(findings, files);
    findings.sort_by_cached_key(|found| (found.file.clone(), found.span.start, found.lint.code()));
    // An alias makes one pattern part of several rules.
    findings.dedup_by(|one, other| {
        (&one.file, one.span, &one.message) == (&other.file, other.span, &other.message)
    });
    report
}

fn read(name: &str) -> Written {
    Written::read(name, Reader::Disk, &World::new())
}

/// A policy's files, less the built-in ones that it merely uses.
fn own_files(root: &Source) -> Vec<&Source> {
    root.files().into_iter().filter(|file| root.is_builtin() || !file.is_builtin()).collect()
}

impl Report {
    /// `texts` are the files that have been parsed already.
    fn add(
        &mut self,
        testbed: &Testbed,
        faults: &[PolicyFault],
        texts: &mut HashMap<String, Written>,
        world: &World,
    ) {
        let root = testbed.policy();
        let higher = HigherLayers::of(&root.name, world).filter(|_| faults.is_empty());
        let listed = root.rules().into_iter().filter(|listed| !listed.is_disabled);
        let enabled: HashSet<_> = listed.map(|listed| std::ptr::from_ref(listed.rule)).collect();
        for source in own_files(root) {
            if self.files.contains_key(&source.name) {
                continue;
            }
            let written = texts.remove(&source.name).unwrap_or_else(|| read(&source.name));
            let file = WrittenFile::new(source, &written, faults);
            let findings = &mut self.findings;
            findings.extend(shadowed::check(&file));
            findings.extend(broad_pass::check(&file, world));
            for rule in &file.rules {
                findings.extend(never_matches::check(rule, &testbed.real_root, world));
                findings.extend(expired::check(rule));
                findings.extend(env_exemption::check(rule));
            }
            // What follows would go wrong over a rule or include that didn't load.
            if faults.is_empty() {
                findings.extend(idle_pass::check(&file));
                if std::ptr::eq(source, root) {
                    findings.extend(no_default::check(&file, world));
                    findings.extend(instead::check_included(&file, testbed));
                    findings.extend(higher.iter().flat_map(|higher| higher.check_includes(&file)));
                }
            }
            let is_live = |rule: &&WrittenRule<'_>| {
                enabled.contains(&std::ptr::from_ref(rule.compiled)) && !rule.compiled.has_expired()
            };
            let live: Vec<_> = file.rules.iter().filter(is_live).collect();
            let tested: Vec<_> = live
                .par_iter()
                .map(|rule| judge_examples(rule, testbed, higher.as_ref(), faults.is_empty()))
                .collect();
            self.coverage.rules += source.own_rules().len();
            for (findings, coverage) in tested {
                self.findings.extend(findings);
                self.coverage.examples += coverage.examples;
                self.coverage.respellings += coverage.respellings;
            }
            self.files.insert(source.name.clone(), written);
        }
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.lint.severity() == severity).count()
    }
}

/// The lints that judge calls.
fn judge_examples(
    rule: &WrittenRule<'_>,
    testbed: &Testbed,
    higher: Option<&HigherLayers>,
    has_loaded: bool,
) -> (Vec<Finding>, Coverage) {
    let (mut findings, mut witnesses) = examples::check(rule, testbed, has_loaded);
    let written = rule.written.examples.as_ref();
    let examples = written.map_or(0, |examples| examples.matches.len() + examples.misses.len());
    let mut coverage = Coverage { examples, ..Coverage::default() };
    if has_loaded {
        findings.extend(instead::check(rule, testbed));
    }
    let objects = rule.compiled.verdict != Verdict::Pass;
    if has_loaded && (objects || higher.is_some()) && !rule.has_match_example() {
        witnesses = examples::derived(rule, testbed);
    }
    findings.extend(higher.and_then(|higher| higher.check(rule, &witnesses)));
    if has_loaded && objects {
        let count = &mut coverage.respellings;
        findings.extend(witnesses.iter().find_map(|witness| dodge::check(rule, witness, count)));
        findings
            .extend(witnesses.iter().find_map(|witness| false_alarm::check(rule, witness, count)));
    }
    (findings, coverage)
}
