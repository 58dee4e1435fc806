//! A pattern or condition that looks active and can't match.

mod command;
mod flaw;
mod path;
mod tool;

use self::flaw::{Flaw, flaw, literal};
use crate::lint::cover::shapes;
use crate::lint::finding::{Finding, Lint};
use crate::lint::written::{SubjectKind, WrittenRule, sets, subjects};
use crate::policy::format::problem::{Span, choose_from};
use crate::policy::format::syntax::{Conditions, Pattern, Patterns, Spanned};
use crate::words::check::TOOLS;
use crate::words::hosts::{MODES, NAMES};
use crate::world::World;

/// `root` is the real project's.
pub fn check(rule: &WrittenRule<'_>, root: &str, world: &World) -> Vec<Finding> {
    let written = rule.written;
    let of_kind = |kind: SubjectKind, pattern: &Pattern| {
        native(pattern).or_else(|| match kind {
            SubjectKind::Tool => tool::check(pattern),
            SubjectKind::Run => command::check(pattern, rule.has_match_example()),
            SubjectKind::Read | SubjectKind::Write | SubjectKind::Delete => {
                path::check(pattern, root, world)
            }
            SubjectKind::Fetch => None,
        })
    };
    let mut flaws: Vec<(Span, Flaw)> = Vec::new();
    let mut try_each = |patterns: Option<&Patterns>, check: &dyn Fn(&Pattern) -> Option<Flaw>| {
        let patterns = patterns.into_iter().flat_map(|patterns| patterns.iter());
        flaws.extend(patterns.filter_map(|pattern| Some((pattern.span, check(pattern)?))));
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
            (SubjectKind::Tool, &set.tool),
            (SubjectKind::Run, &set.run),
            (SubjectKind::Run, &set.from),
            (SubjectKind::Run, &set.into),
            (SubjectKind::Read, &set.cwd),
            (SubjectKind::Read, &set.program),
        ];
        for (kind, patterns) in kinds {
            try_each(patterns.as_ref(), &|pattern| of_kind(kind, pattern));
        }
        try_each(set.mode.as_ref(), &mode);
        try_each(set.host.as_ref(), &host);
        try_each(set.branch.as_ref(), &branch);
    }
    flaws.extend(
        sets(&written.when).chain(sets(&written.unless)).filter_map(|set| unfit(set, rule)),
    );
    flaws.extend(all_excepted(rule));
    let finding = |(span, (message, fix)): (Span, Flaw)| {
        rule.finding(Lint::NeverMatches, span, &message, &fix)
    };
    flaws.into_iter().map(finding).collect()
}

/// One of Claude Code's own permission rules, such as `Bash(git push:*)`.
fn native(pattern: &Pattern) -> Option<Flaw> {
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
    flaw(
        "this is the form of Claude Code's own rules, which demur doesn't read",
        format!("write `{better}`"),
    )
}

fn mode(pattern: &Pattern) -> Option<Flaw> {
    let name = literal(pattern).filter(|name| !MODES.contains(name))?;
    flaw("Claude Code has no such permission mode", choose_from(name, MODES))
}

fn host(pattern: &Pattern) -> Option<Flaw> {
    let name = literal(pattern).filter(|name| !NAMES.contains(name))?;
    flaw("demur knows no such host", choose_from(name, NAMES))
}

fn branch(pattern: &Pattern) -> Option<Flaw> {
    let name = pattern.text().strip_prefix("refs/heads/")?;
    flaw("a branch goes by its short name", format!("write `{name}`"))
}

/// A condition on something that none of the rule's actions have.
fn unfit(set: &Spanned<Conditions>, rule: &WrittenRule<'_>) -> Option<(Span, Flaw)> {
    let kinds = || subjects(rule.written).map(|(kind, _)| kind);
    let has_command =
        rule.written.opaque.is_some() || kinds().any(|kind| kind != SubjectKind::Tool);
    let flaw = if !kinds().any(SubjectKind::is_path)
        && (set.exists.is_some() || set.recursive == Some(true))
    {
        flaw(
            "`exists` and `recursive` test a path, and this rule has none",
            "make the subject `read`, `write` or `delete`",
        )
    } else if !kinds().any(SubjectKind::is_path)
        && (set.tracked.is_some() || set.holds.is_some() || set.rewrites.is_some())
    {
        flaw(
            "`tracked`, `holds` and `rewrites` test a file, and this rule has none",
            "make the subject `read`, `write` or `delete`",
        )
    } else if set.unsaved == Some(true) && !may_destroy(rule) {
        flaw(
            "only a write, a delete or a git command can be `unsaved`",
            "make the subject `write` or `delete`, and name the program in `when: { run: … }`",
        )
    } else if set.secret.is_some() && kinds().all(|kind| kind == SubjectKind::Delete) {
        flaw(
            "`secret` tests text that is shown, sent or written, and this rule has none",
            "to go by what a file holds now, use `holds`",
        )
    } else if set.secret == Some(false)
        && kinds().all(|kind| matches!(kind, SubjectKind::Tool | SubjectKind::Fetch))
    {
        flaw(
            "a tool's input or a request is never plainly free of secrets",
            "write `unless: { secret: true }`",
        )
    } else if !has_command
        && (set.run.is_some() || set.from.is_some() || set.into.is_some() || set.target.is_some())
    {
        flaw(
            "a `tool` action comes from no command, so this never holds",
            "make `run` the rule's subject, and drop `tool`",
        )
    } else {
        None
    };
    Some((set.span, flaw?))
}

fn may_destroy(rule: &WrittenRule<'_>) -> bool {
    let may_be_git = |pattern: &Pattern| {
        let program = pattern.text().split(' ').next().unwrap_or_default();
        matches!(pattern, Pattern::Regex(_)) || program.contains("git") || program.contains('*')
    };
    subjects(rule.written).any(|(kind, patterns)| match kind {
        SubjectKind::Run => patterns.iter().any(|pattern| may_be_git(pattern)),
        _ => matches!(kind, SubjectKind::Write | SubjectKind::Delete),
    })
}

fn all_excepted(rule: &WrittenRule<'_>) -> Option<(Span, Flaw)> {
    let except = rule.written.except.as_ref()?;
    let is_void = |(kind, patterns): (SubjectKind, &Patterns)| {
        let excepted: Vec<_> = except.iter().flat_map(|one| shapes(kind, one)).collect();
        let mut own = patterns.iter().flat_map(|one| shapes(kind, one));
        own.all(|shape| excepted.iter().any(|excepted| excepted.covers(&shape)))
    };
    (rule.written.opaque.is_none() && subjects(rule.written).all(is_void)).then_some(())?;
    Some((except.span, flaw("`except` takes away all that the rule matches", "narrow `except`")?))
}
