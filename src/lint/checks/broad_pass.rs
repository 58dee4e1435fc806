//! A `pass` that is wider than the included denies that it lifts.

use rayon::prelude::*;

use crate::lint::cover::{Shape, shapes};
use crate::lint::finding::{Finding, Lint};
use crate::lint::written::{SubjectKind, WrittenFile, WrittenFiles, WrittenRule, cite, subjects};
use crate::policy::Listed;
use crate::policy::format::compiled::{Anchor, PathPattern, Segment};
use crate::policy::load::Reader;
use crate::verdict::Verdict;
use crate::world::World;

const MAX_NAMED: usize = 3;

struct Deny<'a> {
    listed: Listed<'a>,
    /// How many of the file's own rules stand above its include.
    position: usize,
    shapes: Vec<(SubjectKind, Shape)>,
}

pub fn check(file: &WrittenFile<'_>, world: &World) -> Vec<Finding> {
    // Conditions are a sign that the author has drawn the line with care.
    let is_plain_pass = |rule: &&WrittenRule<'_>| {
        let compiled = rule.compiled;
        compiled.verdict == Verdict::Pass
            && !compiled.trial
            && !compiled.has_expired()
            && compiled.when.is_empty()
            && compiled.unless.is_empty()
    };
    let passes: Vec<_> = file.rules.iter().filter(is_plain_pass).collect();
    let denies = if passes.is_empty() { Vec::new() } else { included_denies(file, world) };
    passes.into_par_iter().filter_map(|pass| lifted(pass, &denies)).collect()
}

fn included_denies<'a>(file: &WrittenFile<'a>, world: &World) -> Vec<Deny<'a>> {
    let files = file.source.includes.iter().flat_map(|included| included.source.files());
    let files = WrittenFiles::read(files, Reader::Disk, world);
    let written = files.rules();
    let mut denies = Vec::new();
    for included in file.source.includes.iter().filter(|included| !included.trial) {
        for listed in included.source.rules() {
            let is_off = listed.is_disabled || listed.is_trial || included.disables(listed.rule);
            if included.adjusted(listed.rule, listed.verdict) != Verdict::Deny || is_off {
                continue;
            }
            let rule = written.get(&(&*listed.source.name, listed.rule.id.as_str()));
            let patterns = rule.into_iter().flat_map(|rule| subjects(rule));
            let shapes = patterns.flat_map(|(kind, all)| {
                all.iter().flat_map(move |one| shapes(kind, one)).map(move |shape| (kind, shape))
            });
            denies.push(Deny { listed, position: included.position, shapes: shapes.collect() });
        }
    }
    denies
}

fn lifted(pass: &WrittenRule<'_>, denies: &[Deny<'_>]) -> Option<Finding> {
    let patterns =
        subjects(pass.written).flat_map(|(kind, all)| all.iter().map(move |one| (kind, one)));
    patterns.into_iter().find_map(|(kind, pattern)| {
        let excepted = pass.written.except.iter().flat_map(|except| except.iter());
        let excepted: Vec<_> = excepted.flat_map(|one| shapes(kind, one)).collect();
        let own = shapes(kind, pattern);
        let is_lifted = |(denied_kind, denied): &(SubjectKind, Shape)| {
            (kind == *denied_kind
                || (kind, *denied_kind) == (SubjectKind::Delete, SubjectKind::Write))
                && own.iter().any(|wide| is_wider(wide, denied))
                && !excepted.iter().any(|excepted| excepted.covers(denied))
        };
        let below = denies.iter().filter(|deny| deny.position > pass.position);
        let lifted: Vec<_> = below.filter(|deny| deny.shapes.iter().any(is_lifted)).collect();
        let names =
            lifted.iter().take(MAX_NAMED).map(|deny| cite(deny.listed.source, deny.listed.rule));
        let mut note = format!("it lifts {}", names.collect::<Vec<_>>().join(", "));
        if lifted.len() > MAX_NAMED {
            note += &format!(" and {} more", lifted.len() - MAX_NAMED);
        }
        let message = format!("`{}` is so broad that it lifts included denies", pass.id());
        let fix = "name just what should pass, or drop a rule with `disable` on the include";
        let finding = pass.finding(Lint::BroadPass, pattern.span, &message, fix);
        (!lifted.is_empty()).then(|| finding.with_notes([note]))
    })
}

fn is_wider(pass: &Shape, deny: &Shape) -> bool {
    // The whole project or home holds whatever a bare name such as `.env` stands for.
    (is_whole_tree(pass) && is_at_any_depth(deny)) || (pass.covers(deny) && !deny.covers(pass))
}

fn is_whole_tree(shape: &Shape) -> bool {
    let Shape::Path(PathPattern::Segments { anchor, segments, exact: false, .. }) = shape else {
        return false;
    };
    matches!(anchor, Anchor::PolicyFolder | Anchor::Project | Anchor::Home)
        && segments.iter().all(|segment| matches!(segment, Segment::AnyDepth))
}

fn is_at_any_depth(shape: &Shape) -> bool {
    let Shape::Path(PathPattern::Segments { anchor, segments, .. }) = shape else { return false };
    *anchor == Anchor::Anywhere && !segments.is_empty()
}
