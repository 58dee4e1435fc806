//! Which policies the hook loads, and which files it passes over.

use crate::cli::options::policy_name;
use crate::host::wiring::{Finding, Status};
use crate::policy::load::Reader;
use crate::policy::{LayerKind, Layers, Search};
use crate::world::{Entry, World};

/// `named` is what each handler gives as `--policy`.
pub fn check(world: &World, folder: &str, named: &[Option<String>]) -> Vec<Finding> {
    let mut choices: Vec<_> =
        named.iter().map(|name| policy_name(name.as_ref()?, world).ok()).collect();
    choices.sort();
    choices.dedup();
    let search = |policy| Search { project_dir: folder, policy, reader: Reader::Disk };
    let usual = Layers::discover(search(None), world);
    let is_replaced = !choices.is_empty() && !choices.contains(&None);
    let given: Vec<_> =
        choices.iter().flatten().map(|name| Layers::discover(search(Some(name)), world)).collect();
    let in_force: Vec<_> = given.iter().chain((!is_replaced).then_some(&usual)).collect();
    let is_read =
        |file: &str| in_force.iter().any(|layers| layers.paths.iter().any(|path| path == file));

    let mut findings: Vec<_> = in_force.iter().flat_map(|layers| loaded(layers, world)).collect();
    let own =
        search(None).files(world).into_iter().filter(|(kind, ..)| *kind == LayerKind::Project);
    let nested = if is_replaced { usual.all_nested(world) } else { Vec::new() };
    for file in own.map(|(_, file, _)| file).chain(nested.iter().map(|it| it.file.clone())) {
        if !is_read(&file) {
            let message = format!("{file} is ignored, because the hook is given --policy");
            let fix = "take --policy out of the hook, or include this file from that policy";
            findings.push(Status::Failed.finding("policy-ignored", message).fix(fix));
        }
    }
    for miss in usual.near_misses(world).iter().filter(|miss| !is_read(&miss.path)) {
        let has_policy = is_replaced || world.entry(&miss.expected) != Entry::Missing;
        let status = if has_policy { Status::Warning } else { Status::Failed };
        let finding = status.finding("policy-ignored", format!("{} is never read", miss.path));
        findings
            .push(finding.fix(format!("if it is a policy, its rules belong in {}", miss.expected)));
    }
    findings
}

fn loaded(layers: &Layers, world: &World) -> Vec<Finding> {
    let shown = layers.layers.iter().filter(|layer| layer.kind != LayerKind::SelfProtection);
    let sound = shown.map(|layer| {
        Status::Ok.finding("policy", format!("{} policy {}", layer.kind, layer.source.name))
    });
    let nested = layers.all_nested(world);
    let count = nested.iter().filter(|policy| policy.layer.is_ok()).count();
    let summary = Status::Ok.finding("policy", format!("policies in other folders: {count}"));
    let faults = nested.iter().filter_map(|policy| policy.layer.as_ref().err());
    let broken = layers.faults.first().into_iter().chain(faults).map(|fault| {
        Status::Failed.finding("policy-broken", fault).fix("`demur check` lists every problem")
    });
    sound.chain((count > 0).then_some(summary)).chain(broken).collect()
}
