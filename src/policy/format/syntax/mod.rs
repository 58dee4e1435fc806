//! A policy as it is written. The doc comments here become the JSON Schema's descriptions.

mod program;
mod value;
mod version;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

pub use self::program::{Effect, Lookups, McpNames, Program, Source};
pub use self::value::{Input, Many, Pattern, ShortOr, Spanned};
use self::version::VERSION;
use super::compiled::Warnings;
use super::deserialize::read;
use super::problem::{Code, Problem};
use super::yaml::{self, Node, Value};
use crate::catalog::kind::{OpaqueKind, Sink, SqlKind};
use crate::verdict::Verdict;

pub type Patterns = Spanned<Many<Spanned<Pattern>>>;

/// A demur policy: ordered rules that deny, ask about or warn of tool calls.
#[derive(Debug, Default, JsonSchema)]
#[schemars(deny_unknown_fields, rename = "demur policy")]
pub struct Policy {
    /// The policy format's version.
    #[schemars(range(min = 1, max = 1))]
    #[expect(dead_code, reason = "it is checked before the rest is read, and here for the schema")]
    pub version: u32,
    /// The oldest demur that can read this file, such as `0.2`.
    #[expect(dead_code, reason = "it is checked before the rest is read, and here for the schema")]
    pub requires: Option<String>,
    /// One line on what the policy is for.
    pub description: Option<String>,
    /// How this layer's warnings reach the user. Only a layer's root file sets it.
    pub warn: Option<Spanned<Warnings>>,
    /// Whether `demur waive` may lift this file's rules and its includes'. By default it may,
    /// except in the managed layer.
    pub waivers: Option<bool>,
    /// Rules and includes. The first rule that matches an action decides it.
    #[schemars(default)]
    pub rules: Vec<Spanned<Entry>>,
    /// What a team's own programs do. A key is a program's names, separated by spaces.
    #[schemars(default)]
    pub programs: BTreeMap<Spanned<String>, Program>,
    /// Where those programs find what `target` conditions test.
    #[serde(default)]
    pub targets: BTreeMap<Spanned<String>, Lookups>,
    /// Further words by which MCP tools and their arguments are understood.
    pub mcp: Option<McpNames>,
}

#[derive(Debug, JsonSchema)]
#[schemars(untagged)]
pub enum Entry {
    Rule(Box<RuleEntry>),
    Include(Include),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a rule, with `id` and `verdict`")]
#[schemars(rename = "Rule")]
pub struct RuleEntry {
    /// The name that reasons, records and `disable` use.
    pub id: Spanned<String>,
    /// `pass` is no objection, for the matching action only.
    #[schemars(with = "Verdict")]
    pub verdict: Spanned<String>,
    /// Tool names, such as `WebFetch` or `mcp__db__*`.
    pub tool: Option<Patterns>,
    /// Commands, such as `git push --force`.
    pub run: Option<Patterns>,
    /// Paths whose content is shown, copied or sent.
    pub read: Option<Patterns>,
    /// Paths that are created, changed or deleted.
    pub write: Option<Patterns>,
    /// Paths that are removed or moved away.
    pub delete: Option<Patterns>,
    /// Hosts, `*.example.com` for subdomains, or URL prefixes.
    pub fetch: Option<Patterns>,
    /// Parts of a command that can't be known beforehand.
    pub opaque: Option<Spanned<Many<OpaqueKind>>>,
    /// Patterns of the subject's kind that the rule leaves alone.
    pub except: Option<Patterns>,
    /// Conditions that must all hold. In a list, any one set will do.
    pub when: Option<Spanned<Many<Spanned<Conditions>>>>,
    /// Conditions that cancel the rule if all hold. In a list, any one set will do.
    pub unless: Option<Spanned<Many<Spanned<Conditions>>>>,
    /// Why, for the agent and the user. It may hold placeholders such as `{path}`.
    pub reason: Option<Spanned<String>>,
    /// What to do instead, offered to the agent.
    pub instead: Option<Spanned<String>>,
    /// Who to ask about the rule, such as `@acme/security`. The reason shows it.
    pub owner: Option<String>,
    /// A link to more about the rule. The reason shows it.
    pub url: Option<Spanned<String>>,
    /// A label for reasons and records, such as `C4`.
    pub class: Option<String>,
    /// Record matches without enforcing them.
    #[serde(default)]
    pub trial: bool,
    /// The last day (UTC) of a `pass` or `trial` rule, as YYYY-MM-DD, or the time at which it ends.
    pub expires: Option<Spanned<String>>,
    /// Calls that `demur check` runs against the whole policy.
    pub examples: Option<Examples>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Include {
    /// `builtin:NAME`, a file's path relative to this file, or a file in another repository.
    pub include: Spanned<ShortOr<Target>>,
    /// Ids of included rules to leave out. Globs work.
    #[serde(default)]
    pub disable: Many<Spanned<String>>,
    /// Classes or ids of included rules that deny where they would ask or warn. Globs work.
    #[serde(default)]
    pub deny: Many<Spanned<String>>,
    /// Classes or ids of included rules that ask where they would deny. Globs work.
    #[serde(default)]
    pub ask: Many<Spanned<String>>,
    /// Record the included rules' matches without enforcing them.
    #[serde(default)]
    pub trial: bool,
}

/// What is included. Plain text is short for `path`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Target {
    /// The repository's URL. `demur update` copies the file from there.
    pub git: Option<Spanned<String>>,
    /// A commit's full id.
    pub rev: Option<Spanned<String>>,
    /// The file's path in the repository.
    pub path: String,
}

impl From<String> for Target {
    fn from(path: String) -> Self {
        Self { git: None, rev: None, path }
    }
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "conditions, such as `{ branch: main }`")]
pub struct Conditions {
    /// The tool's name.
    pub tool: Option<Patterns>,
    /// The permission mode.
    pub mode: Option<Patterns>,
    /// The subagent's type.
    pub agent: Option<Patterns>,
    /// The coding agent, as `demur init --host` names it.
    pub host: Option<Patterns>,
    /// Fields of the tool's input, by dotted name.
    pub input: Option<BTreeMap<String, Patterns>>,
    /// The command that the action came from, or a wrapper around it.
    pub run: Option<Patterns>,
    /// Text being added to a file or fed to a command. A plain string is a substring.
    pub content: Option<Patterns>,
    /// The current branch; for a push, its destination.
    pub branch: Option<Patterns>,
    /// The working folder.
    pub cwd: Option<Patterns>,
    /// Environment variables by name, whether the call sets them or inherits them.
    pub env: Option<BTreeMap<String, Patterns>>,
    /// Variables that the call itself sets for the command. Names may be globs.
    pub assigned: Option<BTreeMap<String, Patterns>>,
    /// The path by which the command names its program. A bare name has none.
    pub program: Option<Patterns>,
    /// Whether a write leaves the text different from before.
    pub changes: Option<bool>,
    /// A write takes out at least this many more lines than it puts in.
    pub removes: Option<u32>,
    /// Whether the path is already there.
    pub exists: Option<bool>,
    /// Whether the action reaches everything beneath its path.
    pub recursive: Option<bool>,
    /// Whether it happens on another machine or in a container. Path rules need `true` to see those.
    pub remote: Option<bool>,
    /// A command whose output reaches this one, by pipe, substitution, variable or file.
    pub from: Option<Patterns>,
    /// A command that this one's output passes through. To exempt, all of the output must.
    pub into: Option<Patterns>,
    /// Where the output of the action's command ends up.
    pub to: Option<Many<Sink>>,
    /// The name of an inherited variable whose value is in the command's arguments or input.
    pub variable: Option<Patterns>,
    /// The kind of an SQL statement in `content`.
    pub sql: Option<Many<SqlKind>>,
    /// Whether the command's program has a description that isn't `partial`.
    pub described: Option<bool>,
    /// Whether git tracks the path, or anything beneath it.
    pub tracked: Option<bool>,
    /// The text that is in the file now. A plain string is a substring.
    pub holds: Option<Patterns>,
    /// The cluster, account, workspace, environment or database that the command would reach.
    pub target: Option<Patterns>,
    /// A write takes out most of a file that has at least this many lines.
    pub rewrites: Option<u32>,
    /// The path is a file of fewer than this many bytes.
    pub smaller: Option<u32>,
    /// What would be shown, sent or committed holds a secret (`true`), or plainly none (`false`).
    pub secret: Option<bool>,
    /// Whether the action destroys content or commits that git couldn't bring back.
    pub unsaved: Option<bool>,
    /// Whether all that the action destroys came about in this agent session.
    pub fresh: Option<bool>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "`match` and `miss` lists")]
pub struct Examples {
    /// Calls that this rule must decide.
    #[serde(default, rename = "match")]
    pub matches: Many<Spanned<ShortOr<Example>>>,
    /// Calls that this rule must not match.
    #[serde(default, rename = "miss")]
    pub misses: Many<Spanned<ShortOr<Example>>>,
}

/// A call. Plain text is short for `command`.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Example {
    /// A command for the Bash tool.
    pub command: Option<String>,
    /// A tool's name.
    pub tool: Option<String>,
    /// The tool's input.
    pub input: Option<Input>,
    pub branch: Option<String>,
    /// Whether the paths that it names are already there.
    pub exists: Option<bool>,
    /// Whether git tracks them.
    pub tracked: Option<bool>,
    /// Whether what it shows, sends or commits holds a secret.
    pub secret: Option<bool>,
    /// The text that is in them.
    pub holds: Option<String>,
    /// What its commands would reach.
    pub target: Option<String>,
    /// Whether the call destroys what git couldn't bring back.
    pub unsaved: Option<bool>,
    /// Whether all of that came about in the session.
    pub fresh: Option<bool>,
    /// The working folder, from the project's root.
    pub cwd: Option<String>,
    pub mode: Option<String>,
    pub agent: Option<String>,
    pub host: Option<String>,
    #[serde(default)]
    pub env: BTreeMap<String, String>,
}

impl From<String> for Example {
    fn from(command: String) -> Self {
        Self { command: Some(command), ..Self::default() }
    }
}

/// The top level, less the parts that are read one at a time so that each gets its own report.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "`version: 1` and `rules:`")]
struct Header {
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    #[serde(rename = "requires")]
    _requires: Option<IgnoredAny>,
    description: Option<String>,
    warn: Option<Spanned<Warnings>>,
    waivers: Option<bool>,
    #[serde(rename = "rules")]
    _rules: Option<IgnoredAny>,
    #[serde(default)]
    programs: BTreeMap<Spanned<String>, Program>,
    #[serde(default)]
    targets: BTreeMap<Spanned<String>, Lookups>,
    mcp: Option<McpNames>,
}

/// Reads as much of a policy as can be read, and adds what is wrong with the rest to `problems`.
pub fn parse(text: &str, problems: &mut Vec<Problem>) -> Policy {
    let mut policy = Policy { version: VERSION, ..Policy::default() };
    let root = match yaml::parse(text, problems) {
        Ok(root) => root,
        Err(problem) => {
            problems.push(problem);
            return policy;
        }
    };
    if !version::check(&root, problems) || !matches!(root.value, Value::Map(_)) {
        return policy;
    }
    if let Some(Header { description, warn, waivers, programs, targets, mcp, .. }) =
        read(&root, problems)
    {
        policy = Policy { description, warn, waivers, programs, targets, mcp, ..policy };
    }
    match root.get("rules").map(|node| (&node.value, node.span)) {
        None | Some((Value::Empty, _)) => {}
        Some((Value::List(nodes), _)) => {
            policy.rules.extend(nodes.iter().filter_map(|node| entry(node, problems)))
        }
        Some((_, span)) => {
            problems.push(Problem::new(
                Code::BadValue,
                span,
                "`rules` is not a list",
                "start each rule with `- `",
            ));
        }
    }
    policy
}

/// Reads a built-in data file that is not a policy.
#[allow(dead_code, reason = "only the build script has such files to read")]
pub fn parse_as<T: DeserializeOwned>(text: &str, problems: &mut Vec<Problem>) -> Option<T> {
    let root = yaml::parse(text, problems).map_err(|problem| problems.push(problem)).ok()?;
    read(&root, problems)
}

fn entry(node: &Node, problems: &mut Vec<Problem>) -> Option<Spanned<Entry>> {
    let is_near_include = |(key, _): &(Node, Node)| {
        let name = key.text().unwrap_or_default();
        name == "include"
            || (node.get("id").is_none() && super::problem::nearest(name, ["include"]).is_some())
    };
    let value = match &node.value {
        Value::Map(entries) if entries.iter().any(is_near_include) => {
            Entry::Include(read(node, problems)?)
        }
        _ => Entry::Rule(read(node, problems)?),
    };
    Some(Spanned { value, span: node.span })
}
