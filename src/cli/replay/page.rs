//! A replay's report for people, as plain text or as Markdown.

use std::io::{self, Write};

use crate::cli::output::shown;
use crate::replay::report::{
    Burden, ByRule, Change, Comparison, Level, Report, RuledLevel, Weakening,
};
use crate::words::counted;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Text,
    Markdown,
}

struct Page<W> {
    out: W,
    style: Style,
}

pub fn write(report: &Report, style: Style, out: impl Write) -> io::Result<()> {
    let mut page = Page { out, style };
    page.scope(report)?;
    match &report.comparison {
        Some(compared) => page.comparison(report, compared)?,
        None if report.calls == 0 => {}
        None => {
            page.burden(&report.burden)?;
            page.rules("By rule", &report.rules)?;
        }
    }
    page.rules("On trial, so not enforced", &report.trials)?;
    page.skipped(report)?;
    page.out.flush()
}

impl<W: Write> Page<W> {
    fn scope(&mut self, report: &Report) -> io::Result<()> {
        let mut scope = counted(report.calls, "past call");
        if report.days > 0 {
            scope += &format!(" on {}", counted(report.days, "day"));
        }
        if report.files > 0 {
            scope += &format!(" from {}", counted(report.files, "file"));
        }
        if let Some(compared) = &report.comparison {
            let (examples, against) =
                (counted(compared.examples, "example"), self.code(&compared.against));
            scope += &format!(" and {examples}, against {against}");
        }
        writeln!(self.out, "demur replayed {scope}.")
    }

    fn burden(&mut self, burden: &Burden) -> io::Result<()> {
        let given = burden.verdicts.iter().rev().filter(|(_, count)| **count > 0);
        let verdicts: Vec<_> = given.map(|(level, count)| format!("{count} {level}")).collect();
        let daily =
            burden.prompts_per_day.map(|prompts| format!(", and {prompts:.1} prompts a day"));
        writeln!(
            self.out,
            "\n{:.2} interruptions per 100 calls{} ({}).",
            burden.interruptions_per_100,
            daily.unwrap_or_default(),
            verdicts.join(", ")
        )
    }

    fn rules(&mut self, title: &str, rules: &[ByRule]) -> io::Result<()> {
        if !rules.is_empty() {
            self.heading(title)?;
        }
        for ByRule { ruling, calls, per_100, samples } in rules {
            let line = format!(
                "{}: {}, {per_100:.2} per 100",
                self.ruling(ruling),
                counted(*calls, "call")
            );
            self.item(&line, samples)?;
        }
        Ok(())
    }

    fn comparison(&mut self, report: &Report, compared: &Comparison) -> io::Result<()> {
        if !compared.loosened.is_empty() || !compared.is_looser() {
            self.changes("Loosened", &compared.loosened)?;
        }
        if !compared.weakened.is_empty() {
            self.heading("Loosened, with no call or example that shows it")?;
        }
        for Weakening { id, file, cause, by } in &compared.weakened {
            let by = by.as_ref().map(|other| format!(" {}", self.code(other))).unwrap_or_default();
            self.item(&format!("{} in {}: {cause}{by}", self.code(id), self.code(file)), &[])?;
        }
        self.changes("Tightened", &compared.tightened)?;
        if report.calls == 0 {
            return Ok(());
        }
        let (was, now) = (&compared.before, &report.burden);
        self.heading("Interruptions")?;
        self.shift("per 100 calls", was.interruptions_per_100, now.interruptions_per_100, 2)?;
        match was.prompts_per_day.zip(now.prompts_per_day) {
            Some((was, now)) => self.shift("prompts per day", was, now, 1),
            None => self.shift("prompts", was.prompts as f64, now.prompts as f64, 0),
        }
    }

    fn shift(&mut self, what: &str, was: f64, now: f64, digits: usize) -> io::Result<()> {
        self.item(
            &format!("{what}: {was:.digits$} → {now:.digits$} ({:+.digits$})", now - was),
            &[],
        )
    }

    fn changes(&mut self, title: &str, changes: &[Change]) -> io::Result<()> {
        self.heading(title)?;
        if changes.is_empty() {
            return self.item("nothing", &[]);
        }
        for Change { from, to, calls, examples, samples } in changes {
            let seen =
                [(*calls, "call"), (*examples, "example")].into_iter().filter(|(n, _)| *n > 0);
            let seen: Vec<_> = seen.map(|(count, noun)| counted(count, noun)).collect();
            let line = format!("{} → {}: {}", self.ruling(from), self.ruling(to), seen.join(", "));
            self.item(&line, samples)?;
        }
        Ok(())
    }

    fn skipped(&mut self, report: &Report) -> io::Result<()> {
        if let Some(first) = &report.first_broken_line {
            let (lines, first) = (counted(report.broken_lines, "broken line"), self.code(first));
            writeln!(self.out, "\nSkipped {lines}, the first at {first}.")?;
        }
        if !report.undecided.is_empty() {
            let calls = counted(report.undecided.iter().map(|it| it.calls).sum::<u64>(), "call");
            let ids = report.undecided.iter().filter_map(|it| it.ruling.rule.as_deref());
            let rules = ids.map(|id| self.code(id)).collect::<Vec<_>>().join(", ");
            writeln!(
                self.out,
                "\nCounted {calls} as if nothing was at stake, since the files and git's state of \
                 the time can't be known. Otherwise these would object: {rules}."
            )?;
        }
        if report.incomplete_calls > 0 {
            let calls = counted(report.incomplete_calls, "call");
            writeln!(self.out, "\nSkipped {calls} with a missing or cut input.")?;
        }
        Ok(())
    }

    fn ruling(&self, RuledLevel { verdict, rule }: &RuledLevel) -> String {
        let emphasis =
            if self.style == Style::Markdown && *verdict != Level::Pass { "**" } else { "" };
        let rule = rule.as_ref().map(|id| format!(" by {}", self.code(id))).unwrap_or_default();
        format!("{emphasis}{verdict}{emphasis}{rule}")
    }

    fn heading(&mut self, title: &str) -> io::Result<()> {
        match self.style {
            Style::Text => writeln!(self.out, "\n{title}:"),
            Style::Markdown => writeln!(self.out, "\n### {title}\n"),
        }
    }

    fn item(&mut self, line: &str, samples: &[String]) -> io::Result<()> {
        let (outer, inner) =
            if self.style == Style::Text { ("  ", "      ") } else { ("- ", "  - ") };
        writeln!(self.out, "{outer}{line}")?;
        samples.iter().try_for_each(|sample| writeln!(self.out, "{inner}{}", self.code(sample)))
    }

    /// Users' text. In Markdown it is a code span that nothing in it can end.
    fn code(&self, text: &str) -> String {
        let text = shown(text);
        if self.style == Style::Text {
            return text;
        }
        let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let (fence, gap) =
            ("`".repeat(longest + 1), if longest > 0 || text.is_empty() { " " } else { "" });
        format!("{fence}{gap}{text}{gap}{fence}")
    }
}
