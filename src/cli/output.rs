//! What the subcommands share for printing.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use comfy_table::Table;

use crate::redact;
use crate::verdict::Verdict;

const MAX_SHOWN: usize = 300;

/// Standard output for a report. Colour follows the terminal and `NO_COLOR`.
pub fn stdout() -> impl Write {
    io::BufWriter::new(IgnoreClosedPipe(anstream::stdout().lock()))
}

/// Lets a command finish with its own exit status when its reader, such as `head`, has left.
struct IgnoreClosedPipe<W>(W);

impl<W: Write> Write for IgnoreClosedPipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush())
    }
}

fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

pub fn print_json(report: &impl serde::Serialize) -> anyhow::Result<()> {
    let mut out = stdout();
    writeln!(out, "{}", crate::json::pretty(report)?)?;
    Ok(out.flush()?)
}

/// Prints a line that may hold the user's text.
pub fn say(out: &mut impl Write, line: &str) -> io::Result<()> {
    writeln!(out, "{}", redact::display(line, usize::MAX))
}

/// Users' text without its secrets and control characters.
pub fn shown(text: &str) -> String {
    redact::display(text, MAX_SHOWN)
}

/// Columns with no borders.
pub fn table(header: &[&str]) -> Table {
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header);
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table
}

pub fn verdict_style(verdict: Verdict) -> Style {
    let colour = match verdict {
        Verdict::Deny => AnsiColor::Red,
        Verdict::Ask => AnsiColor::Yellow,
        Verdict::Warn => AnsiColor::Cyan,
        Verdict::Pass => AnsiColor::Green,
    };
    colour.on_default().bold()
}
