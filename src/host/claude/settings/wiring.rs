//! Adds demur's handler to a settings file, and takes it out.

use serde_json::{Map, Value, json};

use super::file::{SettingsFile, Unusable, array, object};
use super::handler::{EVENT, Handler};
use super::json::Node;

/// Twice the time that demur allows itself for a decision.
const TIMEOUT_SECONDS: u32 = 10;

impl SettingsFile {
    /// The text with a handler that sees every call, or `None` if it has one already.
    pub fn wired(&self) -> Result<Option<String>, Unusable> {
        let handlers = Handler::all_in(self.root()?);
        if handlers.iter().any(|handler| handler.gaps().is_empty()) {
            return Ok(None);
        }
        // A handler with gaps is mended, which keeps its path and its `--policy`.
        let old = handlers.first();
        let mut handler: Map<_, _> = old.and_then(|old| old.node.to()).unwrap_or_default();
        handler.retain(|key, _| !matches!(key.as_str(), "if" | "async" | "asyncRewake"));
        handler.insert("type".into(), json!("command"));
        if !handler.contains_key("command") {
            handler.insert("command".into(), json!("demur"));
            handler.insert("args".into(), json!(["hook"]));
        }
        handler.entry("timeout").or_insert(json!(TIMEOUT_SECONDS));
        handler.insert("onFailure".into(), json!("block"));

        // Adding before removing leaves the containers where they are.
        let text = with_group(self.root()?, json!({ "matcher": "*", "hooks": [handler] }))?;
        let mended = if old.is_some() { without_first_handler(&text)? } else { None };
        Ok(Some(mended.unwrap_or(text)))
    }

    /// The text without demur's handlers, or `None` if it has none.
    pub fn unwired(&self) -> Result<Option<String>, Unusable> {
        let mut text = None;
        while let Some(less) = without_first_handler(text.as_deref().unwrap_or(self.document()))? {
            text = Some(less);
        }
        Ok(text)
    }
}

fn with_group(root: Node, group: Value) -> Result<String, Unusable> {
    let Some(hooks) = root.get("hooks") else {
        return Ok(root.with_appended(Some("hooks"), &json!({ EVENT: [group] }))?);
    };
    Ok(match object(hooks, "\"hooks\"")?.get(EVENT) {
        Some(groups) => array(groups, "\"hooks.PreToolUse\"")?.with_appended(None, &group)?,
        None => hooks.with_appended(Some(EVENT), &json!([group]))?,
    })
}

/// Removes a handler along with the containers that held nothing else.
fn without_first_handler(document: &str) -> Result<Option<String>, Unusable> {
    let root = Node::parse(document)?;
    let remove = |Handler { group, node, .. }| {
        let (handlers, hooks) = (group.get("hooks")?, root.get("hooks")?);
        let groups = hooks.get(EVENT)?;
        // Removing a repeated key would bring its earlier value to life.
        Some(if handlers.child_count() > 1 {
            handlers.without(node)
        } else if groups.child_count() > 1 || hooks.all(EVENT).count() > 1 {
            groups.without(group)
        } else if hooks.child_count() > 1 || root.all("hooks").count() > 1 {
            hooks.without(groups)
        } else {
            root.without(hooks)
        })
    };
    Ok(Handler::all_in(root).into_iter().next().and_then(remove))
}
