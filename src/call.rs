//! A tool call, in terms that belong to no host.

use std::time::SystemTime;

use serde_json::Value;

/// One tool call that an agent wants to make.
#[derive(Debug, Clone, Default)]
pub struct Call {
    /// The tool's name, such as `Bash` or `mcp__db__query`.
    pub tool: String,
    /// Other names that the tool answers to, such as the one that its host has for it.
    pub aliases: Vec<String>,
    /// The agent that makes the call, as `--host` names it. Empty stands for the default.
    pub host: String,
    /// The tool's arguments.
    pub input: Value,
    /// The folder that the call starts in.
    pub cwd: String,
    /// The permission mode.
    pub mode: Option<String>,
    /// The type of the subagent that makes the call.
    pub agent: Option<String>,
    /// The current git branch, where it should not be read from disk.
    pub branch: Option<String>,
    /// Whether the paths that it names are there, where that should not be read from disk.
    pub exists: Option<bool>,
    /// The agent's session, without which nothing is `fresh`.
    pub session: Option<Session>,
    /// Where the state of files and git comes from.
    pub state: State,
}

/// One conversation with an agent.
#[derive(Debug, Clone, Default)]
pub struct Session {
    /// The host's id for it.
    pub id: String,
    /// The file in which the host keeps it.
    pub transcript: Option<String>,
    /// Reads a line of that file. Without it, what the user saves between turns looks `fresh`.
    pub turn_reader: Option<TurnReader>,
}

/// Gives the message in a line of a transcript, if it has one.
pub type TurnReader = fn(&str) -> Option<Turn>;

/// One message of a session.
#[derive(Debug, Clone, Copy)]
pub struct Turn {
    /// When it was sent.
    pub at: SystemTime,
    /// Whether a person typed it.
    pub is_prompt: bool,
}

/// The state of the machine that a call is judged in.
#[derive(Debug, Clone, Default)]
pub enum State {
    /// As it is now.
    #[default]
    Now,
    /// As it was for a past call, which can't be known.
    Past,
    /// The same, had there been nothing at stake.
    PastWithoutStakes,
    /// As an example has it.
    Stated(Stated),
}

/// The facts that an example states. Each is named after its condition.
#[derive(Debug, Clone, Default)]
pub struct Stated {
    /// Whether the call destroys what git couldn't bring back.
    pub unsaved: Option<bool>,
    /// Whether all of that came about in the session.
    pub fresh: Option<bool>,
    /// Whether git tracks its paths.
    pub tracked: Option<bool>,
    /// The text that is in its files.
    pub holds: Option<String>,
    /// What its commands would reach.
    pub target: Option<String>,
    /// Whether what it shows, sends or commits holds a secret.
    pub secret: Option<bool>,
}

impl Call {
    /// A call of any tool, from the project's folder.
    pub fn new(tool: &str, input: Value) -> Self {
        Self { tool: tool.to_owned(), input, ..Self::default() }
    }

    /// A call of the Bash tool, from the project's folder.
    pub fn bash(command: &str) -> Self {
        Self::new("Bash", serde_json::json!({ "command": command }))
    }

    /// Every name that a `tool` pattern may match.
    pub(crate) fn tool_names(&self) -> impl Iterator<Item = &str> {
        [&self.tool].into_iter().chain(&self.aliases).map(String::as_str)
    }
}

/// Something that a tool's input asks for. The host's adapter knows which field means what.
#[derive(Debug, Clone, PartialEq)]
pub enum Request<'a> {
    Bash(&'a str),
    PowerShell(&'a str),
    Read(&'a str),
    /// Search a file or folder, maybe only the files that match a glob.
    Search {
        path: &'a str,
        glob: Option<&'a str>,
        /// Absent when it shows no lines.
        lines: Option<Lines<'a>>,
    },
    /// Puts `content` in place of the `replaced` pieces, or of the whole file.
    Write {
        path: &'a str,
        content: Vec<&'a str>,
        replaced: Option<Vec<&'a str>>,
    },
    Delete(&'a str),
    /// Takes a file from where it is. A `Write` to its new path follows.
    Move {
        from: &'a str,
        to: &'a str,
    },
    Fetch(&'a str),
    /// A third party's tool, whose arguments can only be told by their names.
    Foreign {
        operation: &'a str,
    },
}

impl<'a> Request<'a> {
    /// The same request for another path or URL, if it is about one.
    pub fn at(&self, target: &'a str) -> Option<Self> {
        let mut other = self.clone();
        match &mut other {
            Self::Read(path)
            | Self::Search { path, .. }
            | Self::Write { path, .. }
            | Self::Fetch(path) => *path = target,
            _ => return None,
        }
        Some(other)
    }
}

/// The lines that a search shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lines<'a> {
    pub pattern: &'a str,
    pub ignores_case: bool,
    pub is_multiline: bool,
    pub has_context: bool,
    /// Whether it also searches what git ignores.
    pub includes_ignored: bool,
    /// One of ripgrep's types, to which the search is limited.
    pub file_type: Option<&'a str>,
}
