//! The mistakes for which Claude Code drops a whole settings file, hooks included.
//!
//! This covers the hooks and the commonest keys. The client knows the rest: see `client`.

use super::EVENT;
use crate::host::wiring::json::Node;

/// A bad entry under any other event is dropped alone.
const GUARDING_EVENTS: [&str; 2] = [EVENT, "PermissionRequest"];

#[derive(Clone, Copy)]
enum FieldKind {
    Text,
    Texts,
    Flag,
    Positive,
    Array,
    Object,
    Url,
    OneOf(&'static [&'static str]),
}

type Fields = &'static [(&'static str, FieldKind)];

const SETTINGS: Fields = &[
    ("disableAllHooks", FieldKind::Flag),
    ("enabledPlugins", FieldKind::Object),
    ("env", FieldKind::Object),
    ("model", FieldKind::Text),
    ("permissions", FieldKind::Object),
    ("statusLine", FieldKind::Object),
];
const PERMISSIONS: Fields = &[
    ("additionalDirectories", FieldKind::Array),
    ("allow", FieldKind::Array),
    ("ask", FieldKind::Array),
    ("deny", FieldKind::Array),
];
const HANDLER_TYPES: FieldKind =
    FieldKind::OneOf(&["command", "prompt", "agent", "http", "mcp_tool"]);
const ANY_HANDLER: Fields = &[
    ("if", FieldKind::Text),
    ("once", FieldKind::Flag),
    ("statusMessage", FieldKind::Text),
    ("timeout", FieldKind::Positive),
];
const COMMAND_HANDLER: Fields = &[
    ("args", FieldKind::Texts),
    ("async", FieldKind::Flag),
    ("onFailure", FieldKind::OneOf(&["block", "continue"])),
    ("shell", FieldKind::OneOf(&["bash", "powershell"])),
];

impl FieldKind {
    fn admits(self, node: &Node) -> bool {
        match self {
            Self::Text => node.to::<String>().is_some(),
            Self::Texts => node.to::<Vec<String>>().is_some(),
            Self::Flag => node.to::<bool>().is_some(),
            Self::Positive => node.to::<f64>().is_some_and(|number| number > 0.0),
            Self::Array => node.is_array(),
            Self::Object => node.is_object(),
            Self::Url => node.to::<String>().is_some_and(|text| url::Url::parse(&text).is_ok()),
            Self::OneOf(names) => node.to::<String>().is_some_and(|name| names.contains(&&*name)),
        }
    }

    fn describe(self) -> String {
        match self {
            Self::Text => "a string".into(),
            Self::Texts => "an array of strings".into(),
            Self::Flag => "true or false".into(),
            Self::Positive => "a number above 0".into(),
            Self::Array => "an array".into(),
            Self::Object => "an object".into(),
            Self::Url => "a URL".into(),
            Self::OneOf(names) => format!("one of \"{}\"", names.join("\", \"")),
        }
    }
}

/// The first mistake that voids the file, with its line.
pub fn check(root: &Node) -> Result<(), String> {
    optional(root, SETTINGS)?;
    root.get("permissions").map_or(Ok(()), |node| optional(&node, PERMISSIONS))?;
    for event in GUARDING_EVENTS {
        if let Some(stray) = root.get(event).filter(|stray| stray.child_count() > 0) {
            return Err(format!("line {}: \"{event}\" belongs inside \"hooks\"", stray.line()));
        }
        let groups = root.get("hooks").and_then(|hooks| hooks.get(event));
        let Some(groups) = groups.filter(|groups| groups.to::<()>().is_none()) else {
            continue;
        };
        if !groups.is_array() {
            return Err(format!("line {}: \"{event}\" must be an array", groups.line()));
        }
        groups.items().iter().try_for_each(group)?;
    }
    Ok(())
}

fn group(node: &Node) -> Result<(), String> {
    required(node, &[("hooks", FieldKind::Array)])?;
    optional(node, &[("matcher", FieldKind::Text)])?;
    node.get("hooks").iter().flat_map(Node::items).try_for_each(|node| handler(&node))
}

fn handler(node: &Node) -> Result<(), String> {
    required(node, &[("type", HANDLER_TYPES)])?;
    optional(node, ANY_HANDLER)?;
    match node.value::<String>("type").as_deref() {
        Some("command") => {
            required(node, &[("command", FieldKind::Text)])?;
            optional(node, COMMAND_HANDLER)
        }
        Some("http") => required(node, &[("url", FieldKind::Url)]),
        Some("mcp_tool") => {
            required(node, &[("server", FieldKind::Text), ("tool", FieldKind::Text)])
        }
        _ => required(node, &[("prompt", FieldKind::Text)]),
    }
}

fn required(node: &Node, fields: Fields) -> Result<(), String> {
    match fields.iter().find(|(key, _)| node.get(key).is_none()) {
        Some((key, kind)) => Err(format!(
            "line {}: this entry must be an object whose \"{key}\" is {}",
            node.line(),
            kind.describe()
        )),
        None => optional(node, fields),
    }
}

fn optional(node: &Node, fields: Fields) -> Result<(), String> {
    fields.iter().try_for_each(|(key, kind)| match node.get(key) {
        Some(value) if !kind.admits(&value) => {
            Err(format!("line {}: \"{key}\" must be {}", value.line(), kind.describe()))
        }
        _ => Ok(()),
    })
}
