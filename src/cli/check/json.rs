//! Findings for scripts.

use serde_json::{Value, json};

use super::view::View;
use crate::lint::{Finding, Severity};

pub fn report(view: &View<'_>) -> Value {
    let report = view.report;
    json!({
        "findings": report.findings.iter().map(|found| finding(found, view)).collect::<Vec<_>>(),
        "errors": report.count(Severity::Error),
        "warnings": report.count(Severity::Warning),
        "files": report.files.keys().map(|name| view.relative(name)).collect::<Vec<_>>(),
        "rules": report.coverage.rules,
        "examples": report.coverage.examples,
        "respellings": report.coverage.respellings,
    })
}

fn finding(finding: &Finding, view: &View<'_>) -> Value {
    let placed = |number: u32| (finding.span.line > 0).then_some(number);
    let (end_line, end_column) = view.end(finding);
    json!({
        "code": finding.lint.code(),
        "severity": finding.lint.severity(),
        "file": view.relative(&finding.file),
        "line": placed(finding.span.line),
        "column": placed(finding.span.column),
        "end_line": placed(end_line),
        "end_column": placed(end_column),
        "rule": finding.rule.as_ref().map(|(id, _)| id),
        "message": finding.message,
        "notes": finding.notes,
        "fix": finding.fix,
    })
}
