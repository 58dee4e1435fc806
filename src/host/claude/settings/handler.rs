//! The entries under `hooks.PreToolUse` that run `demur hook`.

use std::fmt;

use serde::Deserialize;

use super::json::Node;
use crate::path;

pub(super) const EVENT: &str = "PreToolUse";
/// Programs that people put before `demur`, as in `uv run demur hook`.
const LAUNCHERS: [&str; 9] =
    ["direnv", "env", "exec", "mise", "pipx", "pixi", "poetry", "uv", "uvx"];
/// The shell form's stand-in for `onFailure`.
const EXIT_ON_FAILURE: [&str; 3] = ["||", "exit", "2"];

/// Something about a handler that lets calls past it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Gap {
    #[error("its matcher is \"{0}\", so calls to other tools never reach it")]
    NarrowMatcher(String),
    #[error("it has an \"if\", so other calls never reach it")]
    Conditional,
    #[error("it runs in the background, so calls don't wait for its answer")]
    Background,
    #[error("it lacks \"onFailure\": \"block\", so calls go through if demur is missing or dies")]
    FailsOpen,
}

/// How a handler starts its program.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Launch {
    pub command: String,
    /// Without these, `command` goes to a shell.
    pub args: Option<Vec<String>>,
}

#[derive(Debug, Clone)]
pub struct Handler<'a> {
    pub launch: Launch,
    pub(super) group: Node<'a>,
    pub(super) node: Node<'a>,
}

impl Launch {
    fn words(&self) -> Vec<String> {
        match &self.args {
            Some(args) => std::iter::once(&self.command).chain(args).cloned().collect(),
            None => shlex::split(&self.command).unwrap_or_default(),
        }
    }

    /// Whether it blocks a call on any client when demur is missing or dies.
    pub fn exits_on_failure(&self) -> bool {
        self.args.is_none() && self.words().ends_with(&EXIT_ON_FAILURE.map(String::from))
    }

    /// The file that `--policy` names.
    pub fn named_policy(&self) -> Option<String> {
        let mut words = self.words().into_iter().skip_while(|word| !word.starts_with("--policy"));
        words.next()?.strip_prefix("--policy=").map(str::to_owned).or_else(|| words.next())
    }

    /// Whether it runs `demur hook` and nothing else, so that removing it loses nothing else.
    fn is_demur(&self) -> bool {
        let mut words = self.words();
        if self.exits_on_failure() {
            words.truncate(words.len() - EXIT_ON_FAILURE.len());
        }
        let is_compound = self.args.is_none()
            && (self.command.trim().contains('\n')
                || words.iter().any(|word| word.contains(['|', '&', ';'])));
        let is_hook = |pair: &[String]| program(&pair[0]) == "demur" && pair[1] == "hook";
        let mut programs =
            words.iter().filter(|word| !word.contains('=')).map(|word| program(word));
        let first = programs.next().unwrap_or_default();
        !is_compound
            && words.windows(2).any(is_hook)
            && (first == "demur" || LAUNCHERS.contains(&first))
    }
}

impl fmt::Display for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.command)?;
        self.args.iter().flatten().try_for_each(|arg| write!(f, " {arg}"))
    }
}

/// A program's base name, on any platform.
fn program(word: &str) -> &str {
    let name = path::file_name(word).rsplit('\\').next().unwrap_or_default();
    name.strip_suffix(".exe").unwrap_or(name)
}

impl<'a> Handler<'a> {
    pub(super) fn all_in(root: Node<'a>) -> Vec<Self> {
        let groups = root.get("hooks").and_then(|hooks| hooks.get(EVENT));
        let in_group = |group: Node<'a>| {
            group.get("hooks").into_iter().flat_map(Node::items).filter_map(move |node| {
                let launch = node.to::<Launch>().filter(Launch::is_demur)?;
                Some(Self { launch, group, node })
            })
        };
        groups.into_iter().flat_map(Node::items).flat_map(in_group).collect()
    }

    pub fn timeout_seconds(&self) -> Option<f64> {
        self.node.get("timeout")?.to()
    }

    pub fn gaps(&self) -> Vec<Gap> {
        let matcher = self.group.get("matcher").and_then(Node::to::<String>);
        let narrow = matcher.filter(|matcher| !matches_every_tool(matcher));
        let is_on = |key| self.node.get(key).and_then(Node::to) == Some(true);
        let on_failure = self.node.get("onFailure").and_then(Node::to::<String>);
        let blocks = on_failure.as_deref() == Some("block") || self.launch.exits_on_failure();
        let gaps = [
            narrow.map(Gap::NarrowMatcher),
            self.node.get("if").map(|_| Gap::Conditional),
            (is_on("async") || is_on("asyncRewake")).then_some(Gap::Background),
            (!blocks).then_some(Gap::FailsOpen),
        ];
        gaps.into_iter().flatten().collect()
    }
}

fn matches_every_tool(matcher: &str) -> bool {
    let unanchored = matcher.trim_start_matches('^').trim_end_matches('$');
    matches!(matcher, "" | "*") || matches!(unanchored, ".*" | ".+")
}
