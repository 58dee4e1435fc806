//! Findings as SARIF 2.1.0.

use serde_json::{Value, json};
use url::Url;

use super::view::View;
use crate::lint::{Finding, Lint};
use crate::path;

pub fn log(view: &View<'_>) -> Value {
    let (mut lints, mut results) = (Vec::<Lint>::new(), Vec::new());
    for finding in &view.report.findings {
        let index = lints.iter().position(|lint| *lint == finding.lint).unwrap_or_else(|| {
            lints.push(finding.lint);
            lints.len() - 1
        });
        results.push(result(finding, index, view));
    }
    let rule = |lint: &Lint| {
        json!({
            "id": lint.code(),
            "shortDescription": { "text": lint.summary() },
            "defaultConfiguration": { "level": lint.severity() },
        })
    };
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "demur",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": lints.iter().map(rule).collect::<Vec<_>>(),
            } },
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    })
}

fn result(finding: &Finding, index: usize, view: &View<'_>) -> Value {
    let mut place = json!({ "artifactLocation": { "uri": uri(&finding.file, view.base) } });
    if finding.span.line > 0 {
        let (end_line, end_column) = view.end(finding);
        place["region"] = json!({
            "startLine": finding.span.line,
            "startColumn": finding.span.column,
            "endLine": end_line,
            "endColumn": end_column,
        });
    }
    let notes = finding.notes.iter().map(|note| format!("\nnote: {note}")).collect::<String>();
    json!({
        "ruleId": finding.lint.code(),
        "ruleIndex": index,
        "level": finding.lint.severity(),
        "message": { "text": format!("{}{notes}\nhelp: {}", finding.message, finding.fix) },
        "locations": [{ "physicalLocation": place }],
    })
}

fn uri(name: &str, base: &str) -> String {
    let Ok(file) = Url::from_file_path(name) else { return name.to_owned() };
    let folder = Url::from_directory_path(base).ok().filter(|_| path::below(base, name).is_some());
    folder.and_then(|folder| folder.make_relative(&file)).unwrap_or_else(|| file.into())
}
