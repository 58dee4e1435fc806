//! `demur log`: recent decisions.

use std::io::{self, Write};
use std::process::ExitCode;

use jiff::tz::TimeZone;

use super::filter::{Filter, Record, Unreadable};
use super::{Common, reading};
use crate::cli::{Format, stdout};
use crate::record::summary;
use crate::verdict::Verdict;
use crate::world::World;
use crate::{path, redact};

const TABLE_ROWS: usize = 50;

#[derive(clap::Args)]
#[group(id = "list")]
pub struct Args {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    filter: Filter,
    /// Show only the last N [default: 50 in a table, all as JSON]
    #[arg(long, short = 'n', value_name = "N")]
    limit: Option<usize>,
}

pub fn run(args: &Args, world: &World) -> anyhow::Result<ExitCode> {
    let files = args.common.files(world)?;
    let mut unreadable = Unreadable::default();
    let mut out = stdout();
    match (args.common.format, args.limit) {
        (Format::Json, None) => {
            for file in &files {
                reading(file, world, |mut lines| {
                    while let Some(line) = lines.next()? {
                        if args.filter.pick(line, &mut unreadable).is_some() {
                            write_json(&mut out, line)?;
                        }
                    }
                    Ok(())
                })?;
            }
        }
        (Format::Json, Some(limit)) => {
            let lines = latest(&files, &args.filter, limit, &mut unreadable, world)?;
            lines.iter().try_for_each(|line| write_json(&mut out, line))?;
        }
        (Format::Text, _) if files.is_empty() => {}
        (Format::Text, limit) => {
            let limit = limit.unwrap_or(TABLE_ROWS);
            let lines =
                latest(&files, &args.filter, limit.saturating_add(1), &mut unreadable, world)?;
            let (earlier, lines) = lines.split_at(lines.len().saturating_sub(limit));
            write_table(&mut out, lines, files.len() > 1)?;
            if !earlier.is_empty() {
                writeln!(out, "\nThese are the last {limit}. --limit N shows more.")?;
            }
        }
    }
    out.flush()?;
    unreadable.report();
    Ok(ExitCode::SUCCESS)
}

/// The last wanted lines of all the files together, oldest first.
fn latest(
    files: &[String],
    filter: &Filter,
    limit: usize,
    unreadable: &mut Unreadable,
    world: &World,
) -> anyhow::Result<Vec<Vec<u8>>> {
    let mut found = Vec::new();
    for file in files {
        let enough = found.len().saturating_add(limit);
        reading(file, world, |lines| {
            lines.backwards(|line| {
                found.extend(filter.pick(line, unreadable).map(|it| (it.time, line.to_vec())));
                found.len() < enough
            })
        })?;
        found.sort_by_key(|(time, _)| std::cmp::Reverse(*time));
        found.truncate(limit);
    }
    Ok(found.into_iter().rev().map(|(_, line)| line).collect())
}

/// The same JSON value, so it still verifies, with nothing in it that a terminal would obey.
fn write_json(out: &mut impl Write, line: &[u8]) -> io::Result<()> {
    writeln!(out, "{}", crate::json::escaped(&String::from_utf8_lossy(line.trim_ascii())))
}

fn write_table(out: &mut impl Write, lines: &[Vec<u8>], names_project: bool) -> anyhow::Result<()> {
    if lines.is_empty() {
        return Ok(writeln!(out, "No records match.")?);
    }
    let header = ["PROJECT", "TIME", "SESSION", "VERDICT", "RULE", "TOOL", "CALL"];
    let first = usize::from(!names_project);
    let mut table = super::table(&header[first..]);
    let zone = TimeZone::system();
    for line in lines {
        let record: Record<'_> = serde_json::from_slice(line)?;
        let input = serde_json::from_str(record.input.get()).unwrap_or_default();
        let call = match (&record.tool, &record.reason) {
            (None, Some(reason)) => redact::display(reason, 80),
            _ => summary::of_stored(&input, 80),
        };
        let session: String = record.session_id.iter().flat_map(|id| id.chars()).take(8).collect();
        let row = [
            redact::display(path::file_name(&record.project), 24),
            zone.to_datetime(record.time).strftime("%F %T").to_string(),
            redact::display(&session, 8),
            record.verdict.to_string(),
            redact::display(&rules(&record), 48),
            redact::display(record.tool.as_deref().unwrap_or_default(), 32),
            call,
        ];
        table.add_row(&row[first..]);
    }
    Ok(writeln!(out, "{}", table.trim_fmt())?)
}

fn rules(record: &Record<'_>) -> String {
    let is_telling = |verdict| verdict == record.verdict || record.verdict == Verdict::Pass;
    let deciding = record.rules.iter().filter(|rule| is_telling(rule.verdict));
    let mut names: Vec<String> = record.fault.then(|| "(fault)".to_owned()).into_iter().collect();
    names.extend(deciding.map(|rule| rule.id.to_string()));
    names.extend(record.trials.iter().map(|rule| format!("{} (trial)", rule.id)));
    names.dedup();
    names.join(", ")
}
