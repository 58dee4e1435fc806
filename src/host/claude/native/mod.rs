//! Turns Claude Code's own deny and ask rules into demur rules.

mod command;
mod path;
mod rule;

pub use self::rule::NativeRule;
use self::rule::{Pattern, Refusal, Subject, glob};
use crate::host::wiring::file::{array, object};
use crate::host::wiring::json::Node;
use crate::host::wiring::{Scope, SettingsFile, Unusable};
use crate::redact;
use crate::verdict::Verdict;

/// The fields of a shell tool's input. Any other `word:` starts a command.
const SHELL_FIELDS: [&str; 5] =
    ["command", "dangerouslyDisableSandbox", "description", "run_in_background", "timeout"];
/// The fields of the Agent tool's input. Any other `word:` is a plugin's name.
const AGENT_FIELDS: [&str; 7] =
    ["description", "isolation", "model", "name", "prompt", "run_in_background", "subagent_type"];
/// Claude Code never matches these by name.
const MAIN_FIELDS: [&str; 5] = ["command", "file_path", "notebook_path", "path", "url"];

#[derive(Debug, Default)]
pub struct Conversion {
    /// The denies come first, since a policy's first match decides.
    pub rules: Vec<NativeRule>,
    pub skipped: Vec<(String, Refusal)>,
}

pub fn convert(file: &SettingsFile, scope: Scope) -> Result<Conversion, Unusable> {
    let mut conversion = Conversion::default();
    let Some(permissions) = file.root(false)?.get("permissions") else { return Ok(conversion) };
    let permissions = object(permissions, "\"permissions\"")?;
    for verdict in [Verdict::Deny, Verdict::Ask] {
        let Some(list) = permissions.get(verdict.as_str()) else {
            continue;
        };
        for native in array(list, "a list of rules")?.items().iter().filter_map(Node::to::<String>)
        {
            if let Err(refusal) = conversion.add(native.trim(), verdict, scope) {
                conversion.skipped.push((native, refusal));
            }
        }
    }
    Ok(conversion)
}

impl Conversion {
    fn add(&mut self, native: &str, verdict: Verdict, scope: Scope) -> Result<(), Refusal> {
        let (tool, specifier) = parse(native)?;
        if let ("Read" | "Edit", Some(lifted)) = (tool, specifier.strip_prefix('!')) {
            let is_peer =
                |rule: &&mut NativeRule| rule.verdict == verdict && rule.native.starts_with(tool);
            return path::lift(lifted, self.rules.iter_mut().filter(is_peer));
        }
        let subjects = subjects(tool, &specifier, verdict, scope)?;
        let rule = |subject| NativeRule { native: native.to_owned(), verdict, subject };
        self.rules.extend(subjects.into_iter().map(rule));
        Ok(())
    }
}

/// Splits `Tool` or `Tool(specifier)`. The first is short for `Tool(*)`.
fn parse(native: &str) -> Result<(&str, String), Refusal> {
    const MALFORMED: Refusal = "it is not of the form Tool or Tool(specifier)";
    if native.contains(redact::steers_display) {
        return Err("it has a line break or an invisible character");
    }
    let (tool, rest) = native.split_once('(').unwrap_or((native, "*)"));
    let specifier = rest.strip_suffix(')').ok_or(MALFORMED)?.trim();
    let is_name = tool.chars().all(|c| c.is_ascii_alphanumeric() || "_-*".contains(c));
    if tool.is_empty() || !is_name || specifier.is_empty() {
        return Err(MALFORMED);
    }
    if tool.starts_with(|c: char| c.is_ascii_lowercase()) && !tool.starts_with("mcp__") {
        return Err("no tool has this name: names start with a capital or with mcp__");
    }
    let tool = if tool == "Task" { "Agent" } else { tool };
    Ok((tool, specifier.replace("\\(", "(").replace("\\)", ")")))
}

fn subjects(
    tool: &str,
    specifier: &str,
    verdict: Verdict,
    scope: Scope,
) -> Result<Vec<Subject>, Refusal> {
    let is_field = |name: &str| match tool {
        "Bash" | "PowerShell" => SHELL_FIELDS.contains(&name),
        "Agent" => AGENT_FIELDS.contains(&name),
        "Skill" => ["args", "skill"].contains(&name),
        "WebFetch" => ["prompt", "url"].contains(&name),
        _ => name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && name.len() > 1,
    };
    let parameter = specifier.split_once(':').map(|(name, value)| (name.trim(), value.trim()));
    let subject = match (tool, parameter.filter(|(name, _)| is_field(name))) {
        _ if specifier == "*" => whole_tool(tool, verdict),
        // `timeout` is a program as well as a field, and Claude Code takes this as both.
        ("Bash", Some(("timeout", "*"))) => {
            let field = Subject::input(tool, "timeout", glob("*"));
            return Ok(vec![command::subject(tool, specifier)?, field]);
        }
        (_, Some((name, _))) if MAIN_FIELDS.contains(&name) && !tool.starts_with("mcp__") => {
            return Err("Claude Code ignores a rule on this field; leave out the field's name");
        }
        (_, Some((name, value))) => Subject::input(&tool_pattern(tool), name, glob(value)),
        ("Bash" | "PowerShell", None) => command::subject(tool, specifier)?,
        ("Read", None) => return Ok(path::reads(path::patterns(specifier, scope)?, verdict)),
        ("Edit", None) => {
            Subject { write: path::patterns(specifier, scope)?, ..Subject::default() }
        }
        ("WebFetch", None) => web_fetch(specifier)?,
        ("Agent", None) => Subject::input(tool, "subagent_type", glob(specifier)),
        ("Skill", None) => {
            let name = specifier.trim_start_matches('/');
            let name = name.strip_suffix(" *").unwrap_or(name);
            Subject::input(tool, "skill", glob(name))
        }
        ("Write" | "MultiEdit" | "NotebookEdit", None) => {
            return Err("Claude Code ignores it; a path rule for writes is spelled Edit(path)");
        }
        ("Glob" | "Grep", None) => {
            return Err("Claude Code ignores it; a path rule for reads is spelled Read(path)");
        }
        _ => return Err("this tool has no specifier that demur knows"),
    };
    Ok(vec![subject])
}

fn whole_tool(tool: &str, verdict: Verdict) -> Subject {
    match (tool, verdict) {
        ("Bash", _) => Subject::tools(&["Bash", "Monitor"]),
        ("Read", Verdict::Deny) => Subject::tools(&["Read", "Edit", "Write"]),
        _ => Subject::tools(&[&tool_pattern(tool)]),
    }
}

/// `mcp__server` stands for all of a server's tools.
fn tool_pattern(tool: &str) -> String {
    match tool.strip_prefix("mcp__") {
        Some(server) if !server.contains("__") && !server.ends_with('*') => format!("{tool}__*"),
        _ => tool.to_owned(),
    }
}

fn web_fetch(specifier: &str) -> Result<Subject, Refusal> {
    let host = specifier.strip_prefix("domain:").map(str::trim).filter(|host| !host.contains('/'));
    match host.ok_or("Claude Code ignores it; the form is WebFetch(domain:example.com)")? {
        "*" => Ok(Subject::tools(&["WebFetch"])),
        host => Ok(Subject { fetch: vec![Pattern::Plain(host.to_owned())], ..Subject::default() }),
    }
}
