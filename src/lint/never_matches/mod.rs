//! A pattern or condition that looks active and can't match.

mod command;
mod path;
mod tool;

use super::cover::shapes;
use super::written::{Kind, Rule, sets, subjects};
use super::{Finding, Lint};
use crate::policy::format::problem::{Span, choose_from};
use crate::policy::format::syntax::{Conditions, Pattern, Patterns, Spanned};
use crate::words::check::TOOLS;
use crate::words::hosts::{MODES, NAMES};
use crate::world::World;

/// A message and its fix.
type Mistake = (String, String);

fn mistake(message: impl Into<String>, fix: impl Into<String>) -> Option<Mistake> {
    Some((message.into(), fix.into()))
}

/// `root` is the real project's.
pub fn check(rule: &Rule<'_>, root: &str, world: &World) -> Vec<Finding> {
    let written = rule.written;
    let of_kind = |kind: Kind, pattern: &Pattern| {
        native(pattern).or_else(|| match kind {
            Kind::Tool => tool::check(pattern),
            Kind::Run => command::check(pattern, rule.has_match_example()),
            Kind::Read | Kind::Write | Kind::Delete => path::check(pattern, root, world),
            Kind::Fetch => None,
        })
    };
    let mut mistakes: Vec<(Span, Mistake)> = Vec::new();
    let mut try_each = |patterns: Option<&Patterns>,
                        check: &dyn Fn(&Pattern) -> Option<Mistake>| {
        let patterns = patterns.into_iter().flat_map(|patterns| patterns.iter());
        mistakes.extend(patterns.filter_map(|pattern| Some((pattern.span, check(pattern)?))));
    };
    for (kind, patterns) in subjects(written) {
        try_each(Some(patterns), &|pattern| of_kind(kind, pattern));
    }
    // With several subjects, an exception need only suit one.
    try_each(written.except.as_ref(), &|pattern| {
        let all: Option<Vec<_>> =
            subjects(written).map(|(kind, _)| of_kind(kind, pattern)).collect();
        all?.into_iter().next()
    });
    for set in sets(&written.when).chain(sets(&written.unless)) {
        let kinds = [
            (Kind::Tool, &set.tool),
            (Kind::Run, &set.run),
            (Kind::Run, &set.from),
            (Kind::Run, &set.into),
            (Kind::Read, &set.cwd),
            (Kind::Read, &set.program),
        ];
        for (kind, patterns) in kinds {
            try_each(patterns.as_ref(), &|pattern| of_kind(kind, pattern));
        }
        try_each(set.mode.as_ref(), &mode);
        try_each(set.host.as_ref(), &host);
        try_each(set.branch.as_ref(), &branch);
    }
    mistakes.extend(
        sets(&written.when).chain(sets(&written.unless)).filter_map(|set| unfit(set, rule)),
    );
    mistakes.extend(all_excepted(rule));
    let finding = |(span, (message, fix)): (Span, Mistake)| {
        rule.finding(Lint::NeverMatches, span, &message, &fix)
    };
    mistakes.into_iter().map(finding).collect()
}

/// One of Claude Code's own permission rules, such as `Bash(git push:*)`.
fn native(pattern: &Pattern) -> Option<Mistake> {
    let Pattern::Plain(text) = pattern else { return None };
    let (tool, inner) = text.strip_suffix(')')?.split_once('(')?;
    let better = match tool {
        "Bash" | "PowerShell" => format!("run: {}", inner.trim_end_matches([':', ' ', '*'])),
        "Read" => format!("read: {inner}"),
        "Edit" | "Write" => format!("write: {inner}"),
        "WebFetch" => format!("fetch: {}", inner.trim_start_matches("domain:")),
        _ if TOOLS.contains(&tool) || tool.starts_with("mcp__") => {
            format!("tool: {tool}` with `when: {{ input: … }}")
        }
        _ => return None,
    };
    mistake(
        "this is the form of Claude Code's own rules, which demur doesn't read",
        format!("write `{better}`"),
    )
}

fn mode(pattern: &Pattern) -> Option<Mistake> {
    let name = literal(pattern).filter(|name| !MODES.contains(name))?;
    mistake("Claude Code has no such permission mode", choose_from(name, MODES))
}

fn host(pattern: &Pattern) -> Option<Mistake> {
    let name = literal(pattern).filter(|name| !NAMES.contains(name))?;
    mistake("demur knows no such host", choose_from(name, NAMES))
}

fn branch(pattern: &Pattern) -> Option<Mistake> {
    let name = pattern.text().strip_prefix("refs/heads/")?;
    mistake("a branch goes by its short name", format!("write `{name}`"))
}

fn literal(pattern: &Pattern) -> Option<&str> {
    match pattern {
        Pattern::Exact(text) => Some(text),
        Pattern::Plain(text) if !text.contains(['*', '?', '[', '{']) => Some(text),
        _ => None,
    }
}

/// A plain string with signs that only a regex gives a meaning.
fn unmarked_regex(pattern: &Pattern) -> Option<Mistake> {
    let Pattern::Plain(text) = pattern else { return None };
    let is_regex = text.starts_with('^')
        || ["\\.", "\\s", "\\b", "\\w", "\\d", "(?"].iter().any(|sign| text.contains(sign));
    is_regex.then_some(())?;
    mistake(
        "this looks like a regex, and a plain string is a name or a glob",
        "write `{ regex: '…' }`",
    )
}

/// A condition on something that none of the rule's actions have.
fn unfit(set: &Spanned<Conditions>, rule: &Rule<'_>) -> Option<(Span, Mistake)> {
    let kinds = || subjects(rule.written).map(|(kind, _)| kind);
    let has_command = rule.written.opaque.is_some() || kinds().any(|kind| kind != Kind::Tool);
    let mistake =
        if !kinds().any(Kind::is_path) && (set.exists.is_some() || set.recursive == Some(true)) {
            mistake(
                "`exists` and `recursive` test a path, and this rule has none",
                "make the subject `read`, `write` or `delete`",
            )
        } else if !kinds().any(Kind::is_path)
            && (set.tracked.is_some() || set.holds.is_some() || set.rewrites.is_some())
        {
            mistake(
                "`tracked`, `holds` and `rewrites` test a file, and this rule has none",
                "make the subject `read`, `write` or `delete`",
            )
        } else if set.unsaved == Some(true) && !may_destroy(rule) {
            mistake(
                "only a write, a delete or a git command can be `unsaved`",
                "make the subject `write` or `delete`, and name the program in `when: { run: … }`",
            )
        } else if !has_command && (set.run.is_some() || set.from.is_some() || set.into.is_some()) {
            mistake(
                "a `tool` action comes from no command, so this never holds",
                "make `run` the rule's subject, and drop `tool`",
            )
        } else {
            None
        };
    Some((set.span, mistake?))
}

fn may_destroy(rule: &Rule<'_>) -> bool {
    let may_be_git = |pattern: &Pattern| {
        let program = pattern.text().split(' ').next().unwrap_or_default();
        matches!(pattern, Pattern::Regex(_)) || program.contains("git") || program.contains('*')
    };
    subjects(rule.written).any(|(kind, patterns)| match kind {
        Kind::Run => patterns.iter().any(|pattern| may_be_git(pattern)),
        _ => matches!(kind, Kind::Write | Kind::Delete),
    })
}

fn all_excepted(rule: &Rule<'_>) -> Option<(Span, Mistake)> {
    let except = rule.written.except.as_ref()?;
    let is_void = |(kind, patterns): (Kind, &Patterns)| {
        let excepted: Vec<_> = except.iter().flat_map(|one| shapes(kind, one)).collect();
        let mut own = patterns.iter().flat_map(|one| shapes(kind, one));
        own.all(|shape| excepted.iter().any(|excepted| excepted.covers(&shape)))
    };
    (rule.written.opaque.is_none() && subjects(rule.written).all(is_void)).then_some(())?;
    Some((
        except.span,
        mistake("`except` takes away all that the rule matches", "narrow `except`")?,
    ))
}
