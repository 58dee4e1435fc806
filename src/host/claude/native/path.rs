//! `Read(…)` and `Edit(…)`: gitignore patterns, anchored by how they start.

use super::rule::{Conditions, NativeRule, Pattern, Refusal, Subject};
use crate::host::wiring::Scope;
use crate::verdict::Verdict;
use crate::{glob, path};

const EDITING_TOOLS: [&str; 2] = ["Edit", "Write"];

pub fn patterns(specifier: &str, scope: Scope) -> Result<Vec<Pattern>, Refusal> {
    let glob = to_glob(specifier)?;
    let (anchor, rest) = if let Some(rest) = glob.strip_prefix("//") {
        ("/", rest)
    } else if let Some(rest) = path::below("~", &glob) {
        ("~/", rest)
    } else if let Some(rest) = glob.strip_prefix('/') {
        (if scope == Scope::User { "$CLAUDE_CONFIG_DIR/" } else { "./" }, rest)
    } else {
        return Ok(relative(covered(glob.strip_prefix("./").unwrap_or(&glob))));
    };
    Ok(vec![Pattern::Plain([anchor, covered(rest)].concat())])
}

/// What a `Read` rule stops.
pub fn reads(paths: Vec<Pattern>, verdict: Verdict) -> Vec<Subject> {
    // A policy's path also stops a search of any folder above it. The original never stopped a
    // search of the whole project, which is most of an agent's searches.
    let is_in_project = |pattern: &Pattern| matches!(pattern, Pattern::Plain(glob) if glob.starts_with("./") && glob != "./");
    let root = paths.iter().any(is_in_project).then(|| Pattern::Exact("./".to_owned()));
    let read = Subject { read: paths.clone(), except: Vec::from_iter(root), ..Subject::default() };
    if verdict != Verdict::Deny {
        return vec![read];
    }
    // A deny stops the editing tools too, but not `rm -r node_modules`.
    let when = Conditions { tool: Subject::tools(&EDITING_TOOLS).tool, ..Conditions::default() };
    vec![read, Subject { write: paths, when, ..Subject::default() }]
}

/// A single name matches at any depth.
fn relative(glob: &str) -> Vec<Pattern> {
    let name = glob.trim_start_matches("**/");
    let is_name = !name.contains('/') && !matches!(name, "" | "." | "*" | "**");
    let in_project = Pattern::Plain(format!("./{glob}"));
    if !is_name {
        vec![if name == glob { in_project } else { Pattern::Plain(glob.to_owned()) }]
    } else if name.contains('.') || glob::has_wildcard(name) {
        vec![Pattern::Plain(name.to_owned())]
    } else {
        // As a bare name, a folder such as `tmp` or `lib` would cover the system's as well.
        // The regex leaves out absolute paths, which start with `/` or with `C:`.
        let nested = format!("^[^/]([^:].*)?/{}(/|$)", regex::escape(name));
        vec![Pattern::Plain(format!("./{name}")), Pattern::Regex(nested)]
    }
}

/// `Read(!name)` takes files out of the earlier wildcard rules, but not out of a denied folder.
pub fn lift<'a>(
    specifier: &str,
    earlier: impl Iterator<Item = &'a mut NativeRule>,
) -> Result<(), Refusal> {
    let lifted = patterns(specifier, Scope::Project)?;
    let is_wildcard = |pattern: &Pattern| {
        matches!(pattern, Pattern::Plain(glob)
            if !glob.starts_with(['/', '~', '$']) && glob::has_wildcard(path::file_name(glob)))
    };
    let mut outcome = Err("no wildcard rule before it has anything to take back");
    for NativeRule { subject, .. } in earlier {
        if subject.read.iter().chain(&subject.write).any(is_wildcard) {
            subject.except.extend(lifted.iter().cloned());
            outcome = Ok(());
        }
    }
    outcome
}

/// In a policy, a folder covers what is in it.
fn covered(glob: &str) -> &str {
    if glob == "**" { "" } else { glob.trim_end_matches("/**").trim_end_matches('/') }
}

fn to_glob(specifier: &str) -> Result<String, Refusal> {
    if path::components(specifier).any(|part| part == "..") {
        return Err("Claude Code never matches a path with `..`");
    }
    if specifier.contains(['{', '}']) || specifier.starts_with('$') {
        return Err("Claude Code expands neither braces nor variables in a path");
    }
    let (mut glob, mut characters) = (String::new(), specifier.chars());
    while let Some(c) = characters.next() {
        match (c == '\\').then(|| characters.next()).flatten() {
            Some(escaped) => glob.push_str(&glob::escape(&escaped.to_string())),
            None => glob.push(c),
        }
    }
    Ok(glob)
}
