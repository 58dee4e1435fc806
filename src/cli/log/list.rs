//! `demur log`: recent decisions.

use std::io::{self, Write};
use std::process::ExitCode;

use jiff::Timestamp;

use super::files::{Files, reading};
use super::filter::Filter;
use super::line::Line;
use super::row::{self, CELL_WIDTH, COLUMNS, Row, TABLE_WIDTH};
use super::source::Source;
use crate::cli::output::stdout;
use crate::json;
use crate::world::World;

const TABLE_ROWS: usize = 50;

#[derive(clap::Args)]
#[group(id = "list")]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    filter: Filter,
    /// Show only the last N [default: 50 in a table, else all]
    #[arg(long, short = 'n', value_name = "N")]
    limit: Option<usize>,
    /// How to print the records
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// With --format json, also print the notes about waivers and approved prompts
    #[arg(long)]
    notes: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

struct Listing<'a> {
    args: &'a Args,
    files: Vec<String>,
    source: Source<'a>,
    world: &'a World,
}

pub fn run(args: &Args, world: &World) -> anyhow::Result<ExitCode> {
    let mut listing =
        Listing { args, files: args.files.find(world)?, source: Source::new(&args.filter), world };
    let mut out = stdout();
    match args.format {
        Format::Json => listing.json(&mut out)?,
        Format::Csv => listing.csv(&mut out)?,
        Format::Text if listing.files.is_empty() => {}
        Format::Text => listing.table(&mut out)?,
    }
    out.flush()?;
    listing.source.report_unreadable();
    Ok(ExitCode::SUCCESS)
}

impl Listing<'_> {
    fn json(&mut self, out: &mut impl Write) -> anyhow::Result<()> {
        let args = self.args;
        let is_listed = |line: &Line<'_>| args.notes || matches!(line, Line::Call(_));
        if let Some(limit) = args.limit {
            let lines =
                self.latest(limit, |line, text, _| is_listed(line).then(|| text.to_vec()))?;
            return Ok(lines.iter().try_for_each(|text| write_json(out, text))?);
        }
        let mut write = |line: &Line<'_>, text: &[u8]| {
            if is_listed(line) { write_json(out, text) } else { Ok(()) }
        };
        for file in &self.files {
            reading(file, self.world, |lines| self.source.each(lines, &mut write))?;
        }
        Ok(())
    }

    fn csv(&mut self, out: &mut impl Write) -> anyhow::Result<()> {
        let mut sheet = csv::Writer::from_writer(out);
        sheet.write_record(COLUMNS)?;
        if let Some(limit) = self.args.limit {
            self.latest_rows(limit, CELL_WIDTH)?
                .iter()
                .try_for_each(|row| row.write_csv(&mut sheet))?;
            return Ok(sheet.flush()?);
        }
        let mut write = |row: Row, has_run| row.with_outcome(has_run).write_csv(&mut sheet);
        for file in &self.files {
            reading(file, self.world, |lines| {
                self.source.oldest_first(lines, |line| Row::of(line, CELL_WIDTH), &mut write)
            })?;
        }
        Ok(sheet.flush()?)
    }

    fn table(&mut self, out: &mut impl Write) -> anyhow::Result<()> {
        let limit = self.args.limit.unwrap_or(TABLE_ROWS);
        let rows = self.latest_rows(limit.saturating_add(1), TABLE_WIDTH)?;
        let (earlier, rows) = rows.split_at(rows.len().saturating_sub(limit));
        writeln!(
            out,
            "{}",
            if rows.is_empty() { "No records match.".to_owned() } else { row::table(rows) }
        )?;
        if !earlier.is_empty() {
            writeln!(out, "\nThese are the last {limit}. --limit N shows more.")?;
        }
        Ok(())
    }

    fn latest_rows(&mut self, limit: usize, width: usize) -> anyhow::Result<Vec<Row>> {
        self.latest(limit, |line, _, has_run| Some(Row::of(line, width)?.with_outcome(has_run)))
    }

    /// What `keep` makes of the last wanted lines of all the files together, oldest first.
    fn latest<T>(
        &mut self,
        limit: usize,
        keep: impl Fn(&Line<'_>, &[u8], bool) -> Option<T>,
    ) -> anyhow::Result<Vec<T>> {
        let mut found: Vec<(Timestamp, T)> = Vec::new();
        for file in &self.files {
            let enough = found.len().saturating_add(limit);
            reading(file, self.world, |lines| {
                self.source.newest_first(lines, |line, text, has_run| {
                    found.extend(keep(line, text, has_run).map(|kept| (line.time(), kept)));
                    found.len() < enough
                })
            })?;
            found.sort_by_key(|(time, _)| std::cmp::Reverse(*time));
            found.truncate(limit);
        }
        Ok(found.into_iter().rev().map(|(_, kept)| kept).collect())
    }
}

/// The same JSON value, so it still verifies, with nothing in it that a terminal would obey.
fn write_json(out: &mut impl Write, line: &[u8]) -> io::Result<()> {
    let line = String::from_utf8_lossy(line.trim_ascii());
    // Outside a string, a tab or a carriage return is mere space, and must not be escaped.
    writeln!(out, "{}", json::escaped(&line.replace(['\t', '\r'], " ")))
}
