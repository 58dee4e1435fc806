//! An explanation for the terminal.

use std::io::{self, Write};

use anstyle::Style;

use super::report::Report;
use super::tree::{Matched, Node, Origin, Site};
use crate::cli::output::{stdout, verdict_style};
use crate::policy::builtin::PREFIX;
use crate::verdict::Verdict;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub fn print(report: &Report, is_verbose: bool) -> io::Result<()> {
    let mut out = stdout();
    let mut children = vec![Vec::new(); report.actions.len()];
    for (at, node) in report.actions.iter().enumerate() {
        node.parent.into_iter().for_each(|parent| children[parent].push(at));
    }
    if !report.actions.is_empty() {
        Tree { nodes: &report.actions, children, is_verbose }.write(&mut out, 0, "")?;
        writeln!(out)?;
    }
    let colour = verdict_style(report.verdict);
    writeln!(out, "verdict: {colour}{}{colour:#}", report.verdict)?;
    for Origin { layer, policy } in &report.decided_by {
        writeln!(out, "layer:   {layer} ({policy})")?;
    }
    if let Some(reason) = &report.reason {
        writeln!(out, "reason:  {reason}")?;
    }
    match &report.output {
        _ if !is_verbose => {}
        Some(output) => writeln!(out, "answer:  {DIM}{output}{DIM:#}")?,
        None => writeln!(out, "answer:  none, so the host's own permissions decide")?,
    }
    out.flush()
}

struct Tree<'a> {
    nodes: &'a [Node],
    children: Vec<Vec<usize>>,
    is_verbose: bool,
}

impl Tree<'_> {
    fn write(&self, out: &mut impl Write, at: usize, indent: &str) -> io::Result<()> {
        let (node, children) = (&self.nodes[at], &self.children[at]);
        write!(out, "{BOLD}{}{BOLD:#} {}", node.kind, node.object)?;
        if !node.details.is_empty() {
            write!(out, " {DIM}({}){DIM:#}", node.details.join(", "))?;
        }
        writeln!(out)?;
        let margin = format!("{indent}{}", if children.is_empty() { "    " } else { "│   " });
        let near: Vec<_> = node.near.iter().filter(|near| self.is_verbose || !near.far).collect();
        // A built-in `pass` is news only beside a rule that it keeps from objecting.
        let is_news = |rule: &&Matched| {
            let is_builtin = rule.site.file.as_ref().is_some_and(|it| it.starts_with(PREFIX));
            self.is_verbose || rule.verdict != Verdict::Pass || !is_builtin || !near.is_empty()
        };
        node.facts.iter().try_for_each(|fact| writeln!(out, "{margin}{fact}"))?;
        for rule in node.rules.iter().filter(is_news) {
            let colour = verdict_style(rule.verdict);
            let class = rule.class.as_ref().map(|class| format!(", {class}")).unwrap_or_default();
            let trial = if rule.trial { " (trial: not enforced)" } else { "" };
            let doubt = if rule.doubtful { " (may apply: a value is unknown)" } else { "" };
            let (id, place) = (&rule.site.id, place(&rule.site));
            writeln!(
                out,
                "{margin}{colour}{}{colour:#} [{id}{class}] {place}{trial}{doubt}",
                rule.verdict
            )?;
        }
        for near in near {
            let (id, place) = (&near.site.id, place(&near.site));
            writeln!(out, "{margin}{DIM}not [{id}] {place}: {}{DIM:#}", near.why)?;
        }
        node.gaps.iter().try_for_each(|gap| writeln!(out, "{margin}{gap}"))?;
        for child in children {
            let (branch, deeper) = if Some(child) == children.last() {
                ("└─ ", "   ")
            } else {
                ("├─ ", "│  ")
            };
            write!(out, "{indent}{branch}")?;
            self.write(out, *child, &format!("{indent}{deeper}"))?;
        }
        Ok(())
    }
}

fn place(site: &Site) -> String {
    match (&site.file, site.line) {
        (Some(file), Some(line)) => format!("{file}:{line}"),
        _ => format!("the {} layer has no rule for it", site.layer),
    }
}
