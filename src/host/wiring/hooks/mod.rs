//! JSON files with a list of handlers for each event under `hooks`. All but one host have them.

mod edit;
mod format;

use std::time::Duration;

use super::command::{LIMIT_SECONDS, Wrapper};
use super::json::Node;
use super::launch::{Gap, Handler, Launch};

/// How one host's files differ from the others'.
pub struct Hooks {
    /// The event before a call.
    pub event: &'static str,
    /// The events that tell the records whether a call ran.
    pub events_after: &'static [&'static str],
    /// Whether an event lists groups with a `matcher` and `hooks`, and not the handlers themselves.
    pub is_grouped: bool,
    /// Whether the file says `"version": 1`.
    pub has_version: bool,
    pub allows_comments: bool,
    /// The encodings whose byte-order mark the host understands.
    pub marks: &'static [&'static str],
    /// Whether a handler's `args` reach its program.
    pub takes_args: bool,
    /// The keys that can hold the command, and the timeout. The usual one comes first.
    pub command_keys: &'static [&'static str],
    pub timeout_keys: &'static [&'static str],
    pub timeout_unit: Duration,
    /// The JSON object that a new handler starts from.
    pub blank: &'static str,
    /// Unless it is [`Wrapper::Limited`], the handler also needs `"onFailure": "block"`. Without
    /// one the host starts demur itself, and no shell.
    pub wrapper: Option<Wrapper>,
    /// What takes its place on Windows, where the host may have no POSIX shell.
    pub windows_wrapper: Option<Wrapper>,
    /// Finds the mistakes for which the host drops a file, beyond those in its syntax.
    pub check: fn(&Hooks, &Node) -> Result<(), String>,
}

/// The shape that Claude Code brought in.
pub const GROUPED: Hooks = Hooks {
    event: "PreToolUse",
    events_after: &[],
    is_grouped: true,
    has_version: false,
    allows_comments: false,
    marks: &[],
    takes_args: false,
    command_keys: &["command"],
    timeout_keys: &["timeout"],
    timeout_unit: Duration::from_secs(1),
    blank: r#"{"type": "command"}"#,
    wrapper: Some(Wrapper::Limited),
    windows_wrapper: Some(Wrapper::Portable),
    check: timeouts_are_numbers,
};

pub const FLAT: Hooks =
    Hooks { event: "preToolUse", is_grouped: false, has_version: true, ..GROUPED };

/// A handler's place in a file.
struct Listed {
    group: Option<Node>,
    node: Node,
}

impl Hooks {
    /// The wrapper that `init` writes on this system.
    fn local_wrapper(&self) -> Option<Wrapper> {
        if cfg!(windows) { self.windows_wrapper } else { self.wrapper }
    }

    fn listed(&self, root: &Node, event: &str) -> Vec<Listed> {
        let entries = root.get("hooks").and_then(|hooks| hooks.get(event));
        let in_entry = |entry: Node| match entry.get("hooks").filter(|_| self.is_grouped) {
            Some(handlers) => {
                let in_group = |node| Listed { group: Some(entry.clone()), node };
                handlers.items().into_iter().map(in_group).collect()
            }
            None if self.is_grouped => Vec::new(),
            None => vec![Listed { group: None, node: entry }],
        };
        entries.iter().flat_map(Node::items).flat_map(in_entry).collect()
    }

    /// demur's handlers for an event.
    fn ours(&self, root: &Node, event: &str) -> Vec<(Listed, Launch)> {
        let with_launch = |listed: Listed| {
            let command = self.command_keys.iter().find_map(|key| listed.node.value(key))?;
            let args = listed.node.value("args").filter(|_| self.takes_args);
            Some((listed, Launch { command, args })).filter(|(_, launch)| launch.is_demur())
        };
        self.listed(root, event).into_iter().filter_map(with_launch).collect()
    }

    fn handler(&self, Listed { group, node }: &Listed, launch: &Launch) -> Handler {
        let matcher = group.as_ref().unwrap_or(node).value::<String>("matcher");
        let is_on = |key| node.value(key) == Some(true);
        let timeout = self.timeout_keys.iter().find_map(|key| node.value::<f64>(key));
        let timeout = timeout.and_then(|count| {
            Duration::try_from_secs_f64(count * self.timeout_unit.as_secs_f64()).ok()
        });
        let mut gaps = Vec::new();
        gaps.extend(matcher.filter(|it| !matches_every_tool(it)).map(Gap::NarrowMatcher));
        gaps.extend(node.get("if").map(|_| Gap::Conditional));
        gaps.extend((is_on("async") || is_on("asyncRewake")).then_some(Gap::Background));
        let needs_posix = matches!(launch.wrapper(), Some(Wrapper::Limited | Wrapper::Complaining));
        if cfg!(windows) && needs_posix && launch.wrapper() != self.windows_wrapper {
            gaps.push(Gap::NotForWindows);
        }
        if self.wrapper == Some(Wrapper::Limited) {
            let blocks = matches!(launch.wrapper(), Some(Wrapper::Limited | Wrapper::Portable));
            gaps.extend((!blocks).then_some(Gap::Unwrapped));
            gaps.extend(timeout.filter(|it| it.as_secs_f64() <= LIMIT_SECONDS).map(Gap::Hasty));
        } else {
            let blocks = node.value::<String>("onFailure").as_deref() == Some("block");
            let exits = self.wrapper.is_none() && launch.exits_on_failure();
            gaps.extend((!blocks && !exits).then_some(Gap::FailsOpen));
        }
        let is_current = match self.wrapper {
            None => launch.args.is_some() && launch.advice().is_some(),
            Some(_) => launch.wrapper().is_some() || self.local_wrapper().is_none(),
        };
        let is_dated = !is_current && is_plain(launch);
        Handler { launch: launch.clone(), timeout, gaps, is_dated }
    }
}

/// Whether nothing about a launch is the user's own choice.
fn is_plain(launch: &Launch) -> bool {
    ["demur", "demur hook"].contains(&launch.to_string().as_str()) && !launch.exits_on_failure()
}

fn matches_every_tool(matcher: &str) -> bool {
    let unanchored = matcher.trim_start_matches('^').trim_end_matches('$');
    matches!(matcher, "" | "*") || matches!(unanchored, ".*" | ".+")
}

fn timeouts_are_numbers(hooks: &Hooks, root: &Node) -> Result<(), String> {
    for Listed { node, .. } in hooks.listed(root, hooks.event) {
        for key in hooks.timeout_keys {
            if let Some(wrong) = node.get(key).filter(|timeout| timeout.to::<f64>().is_none()) {
                return Err(format!("line {}: \"{key}\" must be a number", wrong.line()));
            }
        }
    }
    Ok(())
}
