//! A tool call, in terms that belong to no host.

use serde_json::Value;

/// One tool call that an agent wants to make.
#[derive(Debug, Clone, Default)]
pub struct Call {
    /// The tool's name, such as `Bash` or `mcp__db__query`.
    pub tool: String,
    /// The tool's arguments.
    pub input: Value,
    /// The absolute folder that the call starts in.
    pub cwd: String,
    /// The permission mode.
    pub mode: Option<String>,
    /// The type of the subagent that makes the call.
    pub agent: Option<String>,
    /// The current git branch, where it should not be read from disk.
    pub branch: Option<String>,
}

/// Something that a tool's input asks for. The host's adapter knows which field means what.
#[derive(Debug, Clone, PartialEq)]
pub enum Request<'a> {
    Bash(&'a str),
    PowerShell(&'a str),
    Read(&'a str),
    /// Show matching lines from a file or folder, maybe only from files that match a glob.
    Search {
        path: &'a str,
        glob: Option<&'a str>,
    },
    Write {
        path: &'a str,
        content: Vec<&'a str>,
    },
    Fetch(&'a str),
    /// A third party's tool, whose arguments can only be told by their names.
    Foreign {
        operation: &'a str,
    },
}
