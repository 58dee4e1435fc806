//! Findings for people.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::view::View;
use crate::cli::output::stdout;
use crate::lint::{Finding, Severity};
use crate::policy::format::problem::Span;
use crate::redact;
use crate::words::counted;

/// A longer line is cut, so that a policy on one line isn't printed once for each finding.
const MAX_LINE: usize = 1000;

pub fn print(view: &View<'_>, has_no_policy: bool) -> io::Result<()> {
    let (mut out, report) = (stdout(), view.report);
    let quotable = report.files.iter().filter(|(_, file)| looks_like_a_policy(&file.text));
    let texts: HashMap<_, _> = quotable.map(|(name, file)| (name, file.text.as_str())).collect();
    for finding in &report.findings {
        let group = group(finding, view.name(&finding.file), texts.get(&finding.file).copied());
        writeln!(out, "{}\n", Renderer::styled().render(&[group]))?;
    }
    if has_no_policy {
        writeln!(
            out,
            "There is no policy file here, so builtin:default is in force. `demur init` writes one."
        )?;
        return out.flush();
    }
    let found = match (report.count(Severity::Error), report.count(Severity::Warning)) {
        (0, 0) => "no findings".to_owned(),
        (errors, warnings) => {
            format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"))
        }
    };
    let checked = match report.files.keys().collect::<Vec<_>>()[..] {
        [only] => view.name(only),
        ref files => counted(files.len(), "file"),
    };
    writeln!(
        out,
        "Checked {checked} ({}, {}, {}): {found}.",
        counted(report.coverage.rules, "rule"),
        counted(report.coverage.examples, "example"),
        counted(report.coverage.respellings, "respelling"),
    )?;
    out.flush()
}

/// An agent may run `demur check` on any file, which must not become a way to read secrets.
fn looks_like_a_policy(text: &str) -> bool {
    text.lines().any(|line| {
        let line = line.trim_start_matches([' ', '\t', '-', '{', '"']).replace(['"', ' '], "");
        ["rules:", "verdict:", "programs:"].iter().any(|key| line.starts_with(key))
    })
}

fn group<'a>(finding: &'a Finding, name: String, text: Option<&str>) -> Group<'a> {
    let level = match finding.lint.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let group = Group::with_title(level.primary_title(&finding.message).id(finding.lint.code()));
    let span = finding.span;
    let group = match text {
        _ if span.line == 0 => group.element(Origin::path(name)),
        None => group
            .element(Origin::path(name).line(span.line as usize).char_column(span.column as usize)),
        Some(text) => {
            let snippet = |span: Span, kind: AnnotationKind, label: Option<&'a String>| {
                let (line, marked) = excerpt(text, span);
                let source =
                    Snippet::source(line).line_start(span.line as usize).path(name.clone());
                source.annotation(kind.span(marked).label(label))
            };
            let related = finding.related.iter();
            group.element(snippet(span, AnnotationKind::Primary, None)).elements(
                related.map(|(span, label)| snippet(*span, AnnotationKind::Context, Some(label))),
            )
        }
    };
    let notes = finding.notes.iter().map(|note| Level::NOTE.message(note));
    group.elements(notes).element(Level::HELP.message(&finding.fix))
}

/// The line that a span starts on, safe to show, and the part of it to mark.
fn excerpt(text: &str, span: Span) -> (String, Range<usize>) {
    let start = text.floor_char_boundary(span.start as usize);
    let earliest = text.floor_char_boundary(start.saturating_sub(MAX_LINE));
    let from = text[earliest..start].rfind('\n').map_or(earliest, |at| earliest + at + 1);
    let rest = &text[start..text.floor_char_boundary(start + MAX_LINE)];
    let line = &text[from..start + rest.find(['\r', '\n']).unwrap_or(rest.len())];
    let redacted = redact::redact(line);
    let safe = |part: &str| part.replace(|c| c != '\t' && redact::steers_display(c), "\u{fffd}");
    let place = |at: usize| {
        let before = &line[..line.floor_char_boundary(at.saturating_sub(from))];
        if redacted.starts_with(before) { safe(before).len() } else { safe(&redacted).len() }
    };
    (safe(&redacted), place(start)..place(span.end as usize).max(place(start)))
}
