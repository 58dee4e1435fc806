//! Comments such as `# demur: ignore[shadowed]`, which silence warnings.

use std::collections::{BTreeMap, HashSet};

use super::finding::{Finding, Lint};
use super::written::Written;
use crate::policy::format::problem::{Span, choose_from};

pub fn apply(findings: &mut Vec<Finding>, files: &BTreeMap<String, Written>) {
    let known = Lint::SILENCEABLE.map(Lint::code);
    let mut silenced = HashSet::new();
    for (name, written) in files {
        for (code, span, scope) in comments(written) {
            if known.contains(&code) {
                silenced.insert((name.as_str(), code, scope));
            } else {
                let message = "this is no warning that a comment can silence";
                let fix = choose_from(code, &known);
                findings.push(Finding::new(Lint::BadIgnore, name, span, message, &fix));
            }
        }
    }
    findings.retain(|finding| {
        let scopes = [None, finding.rule.as_ref().map(|(_, line)| *line)];
        !scopes.iter().any(|scope| silenced.contains(&(&finding.file, finding.lint.code(), *scope)))
    });
}

/// Each code in a comment, with the first line of the entry that the comment is in or directly
/// above. Before the first entry it speaks for the whole file.
fn comments(written: &Written) -> Vec<(&str, Span, Option<u32>)> {
    let text = written.text.as_str();
    let mut starts: Vec<_> = written.policy.rules.iter().map(|entry| entry.span.line).collect();
    starts.sort_unstable();
    let (mut found, mut waiting, mut offset) = (Vec::new(), Vec::new(), 0);
    let mut scope = None;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        for code in codes(line).into_iter().flat_map(|codes| codes.split(',')).map(str::trim) {
            let column = line.rfind(code).unwrap_or(0);
            let (start, end) = ((offset + column) as u32, (offset + column + code.len()) as u32);
            let column = line[..column].chars().count() as u32 + 1;
            waiting.push((code, Span { start, end, line: number, column }));
        }
        offset += line.len();
        if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            scope = starts[..starts.partition_point(|start| *start <= number)].last().copied();
            found.extend(waiting.drain(..).map(|(code, span)| (code, span, scope)));
        }
    }
    found.extend(waiting.into_iter().map(|(code, span)| (code, span, scope)));
    found
}

fn codes(line: &str) -> Option<&str> {
    let (before, after) = line.split_once("demur:")?;
    let rest =
        after.trim_start().strip_prefix("ignore").filter(|_| before.trim_end().ends_with('#'))?;
    let listed = rest.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
    Some(listed.map_or("ignore", |(codes, _)| codes))
}
