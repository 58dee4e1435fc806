//! What a folder's policy tries to loosen, and a higher layer still stops.

use std::collections::HashMap;

use super::examples::{Witness, cite_match};
use super::instead::{as_command, is_denial};
use crate::lint::finding::{Finding, Lint};
use crate::lint::testbed::{HOME, PROJECT, Scenario};
use crate::lint::written::{WrittenFile, WrittenRule, cite};
use crate::path;
use crate::policy::format::syntax::Example;
use crate::policy::load::{Reader, load};
use crate::policy::{Included, LayerKind, Layers, Listed, Search, is_project_file};
use crate::verdict::Verdict;
use crate::world::World;

const FIX: &str = "no layer can loosen another: make the exception in that policy, or drop it here";

/// The layers above a `.demur.yaml`, moved into the project in which examples are judged.
pub struct HigherLayers {
    layers: Layers,
    /// The policy's own folder there.
    folder: String,
}

impl HigherLayers {
    /// `None` for another file. The user's layer is left out, since it differs between machines.
    pub fn of(name: &str, world: &World) -> Option<Self> {
        let folder = path::parent(name).filter(|_| is_project_file(name))?;
        let root = world.project_root(folder);
        let moved = |real: &str| path::below(&root, real).map(|rest| path::absolute(PROJECT, rest));
        let search = Search { project_dir: folder, policy: None, reader: Reader::Disk };
        let mut files = search.files(world);
        files.retain(|(kind, file, _)| *kind != LayerKind::User && file != name);
        if files.is_empty() && folder != root {
            files.push((LayerKind::Default, "builtin:default".to_owned(), true));
        }
        files.push((LayerKind::SelfProtection, "builtin:self-protection".to_owned(), false));
        let (start, root) = (PROJECT.to_owned(), PROJECT.to_owned());
        let mut layers = Layers { start, root, ..Layers::default() };
        for (kind, file, _) in &files {
            layers.add(*kind, file, load(file, Reader::Disk, world));
        }
        // A broken one has its own findings.
        layers.faults.clear();
        for layer in layers.layers.iter_mut().filter(|layer| layer.kind == LayerKind::Project) {
            layer.root = moved(&layer.root).unwrap_or_else(|| HOME.to_owned());
        }
        Some(Self { folder: moved(folder)?, layers })
    }

    pub fn check(&self, rule: &WrittenRule<'_>, witnesses: &[Witness<'_>]) -> Option<Finding> {
        let may_be_milder = rule.compiled.verdict != Verdict::Deny && !rule.compiled.trial;
        let overruled = witnesses.iter().filter(|_| may_be_milder).find_map(|witness| {
            let scenario =
                Scenario::imagined(&self.layers, &witness.example, witness.scenario.exists);
            let call = scenario.call_in(&self.folder, &witness.example);
            let decision = scenario.judge(&call).ok()?;
            let stricter = decision.deciding().into_iter().next();
            let stricter = stricter.filter(|found| found.verdict > rule.compiled.verdict)?;
            let message = format!(
                "`{}` says {}, and the {} layer says {} by {}",
                rule.id(),
                rule.compiled.verdict,
                stricter.layer.kind,
                stricter.verdict,
                cite_match(&stricter)
            );
            Some(rule.finding(Lint::Overruled, witness.span, &message, FIX))
        });
        overruled.or_else(|| self.check_instead(rule))
    }

    fn check_instead(&self, rule: &WrittenRule<'_>) -> Option<Finding> {
        let written = rule.written.instead.as_ref()?;
        let example = Example::from(as_command(written)?);
        let scenario = Scenario::imagined(&self.layers, &example, Some(false));
        let call = scenario.call_in(&self.folder, &example);
        let decision = scenario.judge(&call).ok()?;
        let denial = decision.deciding().into_iter().find(|found| is_denial(found, &decision))?;
        let (id, denial) = (rule.id(), cite_match(&denial));
        let message = format!("the command that `{id}` offers is denied above, by {denial}");
        Some(rule.finding(Lint::Overruled, written.span, &message, "offer a command that passes"))
    }

    /// A `disable` or `ask` of a rule that a higher layer includes too.
    pub fn check_includes(&self, file: &WrittenFile<'_>) -> Vec<Finding> {
        let is_on = |listed: &Listed<'_>| !listed.is_disabled && !listed.is_trial;
        let above = self.layers.layers.iter().flat_map(|layer| layer.source.rules()).filter(is_on);
        let above: HashMap<_, _> =
            above.map(|it| ((&*it.source.name, it.rule.id.as_str()), it.verdict)).collect();
        let finding = |(included, span): (&Included, _)| {
            let has_no_effect = |it: &Listed<'_>| {
                let verdict = match included.disables(it.rule) {
                    true => Verdict::Pass,
                    false => included.adjusted(it.rule, it.verdict),
                };
                let higher = above.get(&(&*it.source.name, it.rule.id.as_str()));
                verdict < it.verdict && higher.is_some_and(|higher| *higher > verdict)
            };
            let listed = included.source.rules().into_iter().find(has_no_effect)?;
            let message =
                format!("a higher layer still enforces {}", cite(listed.source, listed.rule));
            Some(Finding::new(Lint::Overruled, &file.source.name, span, &message, FIX))
        };
        file.includes().filter_map(finding).collect()
    }
}
