//! The rules in force, for the terminal.

use std::io::{self, Write};

use anstyle::Style;

use super::listing::{Listing, Row, subjects};
use crate::cli::output::{stdout, verdict_style};
use crate::redact;

const MAX_SUBJECTS: usize = 70;
const MAX_NAME: usize = 200;
/// A longer id or place pushes its own row along, and not every row.
const MAX_COLUMN: usize = 40;

pub(super) fn print(listings: &[Listing], digest: &str) -> io::Result<()> {
    let (mut out, bold, dim) = (stdout(), Style::new().bold(), Style::new().dimmed());
    for Listing { layer, file, folder, rules, .. } in listings {
        let nested = if folder.is_some() { "nested " } else { "" };
        writeln!(out, "{bold}{nested}{layer} layer{bold:#}: {}", redact::display(file, MAX_NAME))?;
        let cells = |row: &Row| {
            [row.id.clone(), format!("{}:{}", row.file, row.line)]
                .map(|cell| redact::display(&cell, MAX_NAME))
        };
        let cells: Vec<_> = rules.iter().map(cells).collect();
        let [id_width, place_width] = [0, 1].map(|column| {
            cells.iter().map(|row| row[column].chars().count().min(MAX_COLUMN)).max().unwrap_or(0)
        });
        for (row, [id, place]) in rules.iter().zip(cells) {
            let colour = if row.status == "enforced" { verdict_style(row.verdict) } else { dim };
            let status = Some(row.status).filter(|status| *status != "enforced");
            let status = status.map(|status| format!("[{status}] ")).unwrap_or_default();
            writeln!(
                out,
                "  {colour}{:4}{colour:#}  {id:id_width$}  {dim}{place:place_width$}{dim:#}  {status}{}",
                row.verdict,
                summary(row)
            )?;
        }
        writeln!(out)?;
    }
    if listings.is_empty() {
        writeln!(out, "No rule fits the filter.\n")?;
    }
    writeln!(out, "digest: {digest}")?;
    out.flush()
}

fn summary(row: &Row) -> String {
    let subjects = redact::display(&subjects(row), MAX_SUBJECTS);
    match &row.narrowed_by[..] {
        [] => subjects,
        keys => format!("{subjects} (with {})", keys.join(", ")),
    }
}
