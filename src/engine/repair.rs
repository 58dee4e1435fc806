//! The calls that a broken policy still lets through, so that it can be mended.

use super::decision::Decision;
use crate::policy::load::PolicyFault;
use crate::trace::{Action, Effect};

/// What is wrong with a policy that would have judged the call.
pub fn blocking_fault<'a>(decision: &Decision<'a>) -> Option<&'a PolicyFault> {
    let mut nested = decision.nested.iter().filter(|policy| policy.layer.is_err());
    let mut of_nested = || nested.find(|policy| !only_leaves(&policy.folder, decision));
    let fault = decision.layers.faults.first().or_else(|| of_nested()?.layer.as_ref().err());
    fault.filter(|_| !is_repair(decision))
}

/// Whether all that the call does in a folder is to `cd`.
fn only_leaves(folder: &str, decision: &Decision<'_>) -> bool {
    let actions = &decision.readings[0];
    let effects =
        decision.actions_in(Some(folder), 0).into_iter().map(|at| &actions.list[at].effect);
    let mut effects = effects.filter(|effect| !matches!(effect, Effect::Tool(_))).peekable();
    effects.peek().is_some()
        && effects.all(|effect| matches!(effect, Effect::Run(command) if command.argv[0] == "cd"))
}

/// Whether the call only reads or edits a broken policy's YAML, or runs `demur check` or `update`.
fn is_repair(decision: &Decision<'_>) -> bool {
    let actions = &decision.readings[0].list;
    let nested = decision.nested.iter().filter(|policy| policy.layer.is_err());
    let broken = nested.flat_map(|policy| &policy.paths).chain(&decision.layers.broken_paths);
    let is_broken = |path: &str| {
        let is_same = |file: &String| file == path || decision.facts.resolve(file) == path;
        [".yaml", ".yml"].iter().any(|extension| path.ends_with(extension))
            && broken.clone().any(is_same)
    };
    let is_on_file = |action: &Action<'_>| {
        action.effect.target().is_some_and(|target| {
            !target.recursive
                && target.forms().all(|form| form.known().is_some_and(|path| is_broken(&path)))
        })
    };
    let is_part = |action: &Action<'_>| match &action.effect {
        Effect::Tool(name) => !name.starts_with("mcp__"),
        // The command's own effect has its node; a redirect has another.
        Effect::Run(command) => {
            ["check", "update"].iter().any(|word| command.argv == ["demur", word])
                || actions.iter().any(|other| other.node == action.node && is_on_file(other))
        }
        _ => is_on_file(action),
    };
    (2..=8).contains(&actions.len()) && actions.iter().all(is_part)
}
