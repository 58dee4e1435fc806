//! Adds demur's handlers to a file, and takes them out.

use serde_json::{Map, Value, json};

use super::{Hooks, Listed, is_plain};
use crate::host::wiring::command::{IF_MISSING, Wrapper, advice};
use crate::host::wiring::file::{array, object};
use crate::host::wiring::json::Node;
use crate::host::wiring::launch::{Gap, Launch};
use crate::host::wiring::{Plan, Unusable};

/// Twice the time that demur allows itself for a decision, and more than the wrapper allows it.
const TIMEOUT_SECONDS: u64 = 10;

pub fn wire(hooks: &Hooks, root: &Node, plan: &Plan) -> Result<(), Unusable> {
    if hooks.has_version && root.get("version").is_none() {
        root.insert("version", &json!(1));
    }
    let mut ours = hooks.ours(root, hooks.event);
    ours.sort_by_key(|(listed, launch)| hooks.handler(listed, launch).gaps.len());
    let old = ours.into_iter().next();
    let handler = mended(hooks, old.as_ref(), plan);
    let is_sound = old.as_ref().is_some_and(|(listed, launch)| {
        let old = hooks.handler(listed, launch);
        let is_same = listed.node.to::<Map<_, _>>().as_ref() == Some(&handler);
        let is_narrow = old.gaps.iter().any(|gap| matches!(gap, Gap::NarrowMatcher(_)));
        (is_same && !is_narrow)
            || (old.gaps.is_empty() && !old.is_dated && plan.install_hint.is_none())
    });
    let launch = old.as_ref().map(|(_, launch)| launch.clone());
    if !is_sound {
        // Adding before removing leaves the containers where they are.
        add(hooks, root, hooks.event, handler.into())?;
        old.into_iter().for_each(|(listed, _)| remove(root, hooks.event, listed));
    }
    for event in hooks.events_after.iter().filter(|event| hooks.ours(root, event).is_empty()) {
        add(hooks, root, event, after(launch.as_ref()))?;
    }
    Ok(())
}

/// A handler without gaps. It keeps what it can of an old one, such as a path and a `--policy`.
fn mended(hooks: &Hooks, old: Option<&(Listed, Launch)>, plan: &Plan) -> Map<String, Value> {
    let mut handler: Map<_, _> = serde_json::from_str(hooks.blank).unwrap_or_default();
    handler.extend(old.and_then(|(listed, _)| listed.node.to::<Map<_, _>>()).unwrap_or_default());
    handler.retain(|key, _| !matches!(key.as_str(), "if" | "async" | "asyncRewake" | "matcher"));
    let launch = old.map(|(_, launch)| launch);
    match hooks.wrapper {
        Some(_) => set_command(&mut handler, hooks, launch, plan),
        None => set_args(&mut handler, launch, plan),
    }
    let gaps = old.map(|(listed, launch)| hooks.handler(listed, launch).gaps).unwrap_or_default();
    if gaps.iter().any(|gap| matches!(gap, Gap::Hasty(_))) {
        handler.retain(|key, _| !hooks.timeout_keys.contains(&key.as_str()));
    }
    let timeout = u128::from(TIMEOUT_SECONDS * 1000) / hooks.timeout_unit.as_millis();
    handler.entry(hooks.timeout_keys[0]).or_insert(json!(timeout));
    if hooks.wrapper != Some(Wrapper::Limited) {
        handler.insert("onFailure".into(), json!("block"));
    }
    handler
}

/// For a host that gives the command to a shell.
fn set_command(handler: &mut Map<String, Value>, hooks: &Hooks, old: Option<&Launch>, plan: &Plan) {
    let wrapper = hooks.local_wrapper();
    let has_wrapper = wrapper.is_some() && old.and_then(Launch::wrapper) == wrapper;
    if has_wrapper && plan.install_hint.is_none() {
        return; // It may hold the team's own hint.
    }
    let core = match old.filter(|launch| !is_plain(launch)) {
        Some(own) => own.core().to_owned(),
        None => format!("demur hook --host {}", plan.host),
    };
    let command = wrapper.map(|it| it.around(&core, plan)).unwrap_or(core);
    handler.retain(|key, _| key != "args" && !hooks.command_keys[1..].contains(&key.as_str()));
    handler.insert(hooks.command_keys[0].into(), command.into());
}

/// For a host that starts demur itself. A shell command of the user's own is left as it is.
fn set_args(handler: &mut Map<String, Value>, old: Option<&Launch>, plan: &Plan) {
    let mut args = match old.filter(|launch| !is_plain(launch)).map(Launch::own_args) {
        None => {
            handler.insert("command".into(), "demur".into());
            vec!["hook".to_owned()]
        }
        Some(Some(own)) if plan.install_hint.is_some() => own.to_vec(),
        Some(_) => return,
    };
    if args.is_empty() {
        args.push("hook".to_owned());
    }
    let kept = old.and_then(Launch::advice).filter(|_| plan.install_hint.is_none());
    args.extend([IF_MISSING.to_owned(), kept.unwrap_or_else(|| advice(plan))]);
    handler.insert("args".into(), args.into());
}

/// The handler for an event after a call. It has nothing to block, or to advise.
fn after(before: Option<&Launch>) -> Value {
    let mut handler = json!({ "type": "command", "command": "demur", "args": ["hook"] });
    match before.filter(|launch| !launch.is_from_path()) {
        Some(launch @ Launch { command, args: Some(_) }) => {
            (handler["command"], handler["args"]) = (json!(command), json!(launch.own_args()));
        }
        Some(launch) => handler = json!({ "type": "command", "command": launch.core() }),
        None => {}
    }
    handler["timeout"] = TIMEOUT_SECONDS.into();
    handler
}

fn add(hooks: &Hooks, root: &Node, event: &str, handler: Value) -> Result<(), Unusable> {
    let entry =
        if hooks.is_grouped { json!({ "matcher": "*", "hooks": [handler] }) } else { handler };
    let Some(events) = root.get("hooks") else {
        root.insert("hooks", &json!({ event: [entry] }));
        return Ok(());
    };
    let events = object(events, "\"hooks\"")?;
    match events.get(event) {
        Some(entries) => array(entries, "an event's hooks")?.push(&entry),
        None => events.insert(event, &json!([entry])),
    }
    Ok(())
}

pub fn unwire(hooks: &Hooks, root: &Node) {
    for event in hooks.events_after.iter().rev().chain([&hooks.event]) {
        hooks.ours(root, event).into_iter().for_each(|(listed, _)| remove(root, event, listed));
    }
}

/// Removes a handler along with the containers that held nothing else.
fn remove(root: &Node, event: &str, Listed { group, node }: Listed) {
    let Some(events) = root.get("hooks") else { return };
    let Some(entries) = events.get(event) else { return };
    let has_company = |group: &Node| group.get("hooks").is_some_and(|list| list.child_count() > 1);
    // Removing a repeated key would bring its earlier value to life.
    if group.as_ref().is_some_and(has_company) {
        node.remove();
    } else if entries.child_count() > 1 || events.all(event).len() > 1 {
        group.unwrap_or(node).remove();
    } else if events.child_count() > 1 || root.all("hooks").len() > 1 {
        entries.remove();
    } else {
        events.remove();
    }
}
