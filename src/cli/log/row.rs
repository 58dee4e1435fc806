//! A call or a waiver as the cells of a table or a spreadsheet.

use std::borrow::Cow;
use std::io::{self, Write};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::line::{Line, Record};
use crate::cli::output;
use crate::record::{Note, summary};
use crate::verdict::Verdict;
use crate::{path, redact};

/// How much of a call a spreadsheet's cell holds.
pub const CELL_WIDTH: usize = 500;
pub const TABLE_WIDTH: usize = 80;
pub const COLUMNS: [&str; 16] = [
    "time",
    "user",
    "machine",
    "host",
    "demur",
    "repository",
    "project",
    "branch",
    "session",
    "policy",
    "verdict",
    "answer",
    "rules",
    "tool",
    "call",
    "ran",
];

#[derive(Default)]
pub struct Row {
    time: Timestamp,
    has_run: bool,
    user: String,
    machine: String,
    host: String,
    demur: String,
    repository: String,
    project: String,
    branch: String,
    session: String,
    policy: String,
    verdict: String,
    answer: String,
    rules: String,
    tool: String,
    call: String,
}

fn text(field: &Option<Cow<'_, str>>) -> String {
    field.as_deref().unwrap_or_default().to_owned()
}

impl Row {
    /// `None` for a note that a call ran, which shows in that call's row.
    pub fn of(line: &Line<'_>, width: usize) -> Option<Self> {
        match line {
            Line::Call(record) => Some(Self::of_call(record, width)),
            Line::Note(note) => Self::of_waiver(note, width),
        }
    }

    fn of_call(record: &Record<'_>, width: usize) -> Self {
        let input = record.input.and_then(|input| serde_json::from_str(input.get()).ok());
        Self {
            time: record.time,
            has_run: false,
            user: text(&record.user),
            machine: text(&record.machine),
            host: text(&record.host),
            demur: text(&record.demur),
            repository: text(&record.repository),
            project: record.project.to_string(),
            branch: text(&record.branch),
            session: text(&record.session_id),
            policy: text(&record.policy),
            verdict: record.verdict.to_string(),
            answer: record.answer.to_string(),
            rules: rules(record),
            tool: text(&record.tool),
            call: match (&record.tool, &record.reason) {
                (None, Some(reason)) => redact::display(reason, width),
                _ => summary::of_stored(&input.unwrap_or_default(), width),
            },
        }
    }

    fn of_waiver(note: &Note<'_>, width: usize) -> Option<Self> {
        let waiver = note.waiver.as_ref()?;
        let why = waiver.why.as_ref().map(|why| format!(": {why}")).unwrap_or_default();
        Some(Self {
            time: note.time,
            user: note.user.to_string(),
            machine: text(&note.machine),
            demur: note.demur.to_string(),
            repository: text(&note.repository),
            project: note.project.to_string(),
            verdict: "waiver".to_owned(),
            rules: waiver.lifts.clone(),
            call: redact::display(&format!("{} {}{why}", waiver.change, waiver.id), width),
            ..Self::default()
        })
    }

    pub fn with_outcome(self, has_run: bool) -> Self {
        Self { has_run, ..self }
    }

    pub fn write_csv(&self, out: &mut csv::Writer<impl Write>) -> io::Result<()> {
        let ran = if self.answer == "ask" { self.has_run.to_string() } else { String::new() };
        let cells = [
            &format!("{:.3}", self.time),
            &self.user,
            &self.machine,
            &self.host,
            &self.demur,
            &self.repository,
            &self.project,
            &self.branch,
            &self.session,
            &self.policy,
            &self.verdict,
            &self.answer,
            &self.rules,
            &self.tool,
            &self.call,
            &ran,
        ];
        Ok(out.write_record(cells.map(|cell| inert(cell)))?)
    }
}

/// A cell that neither a spreadsheet nor a terminal will obey. Some spreadsheets also split a line
/// at semicolons, so a formula could start after one.
fn inert(cell: &str) -> String {
    let plain = cell.replace(redact::steers_display, " ");
    let guarded = plain.split(';').map(|part| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        [if is_formula { "'" } else { "" }, part].concat()
    });
    guarded.collect::<Vec<_>>().join(";")
}

/// A column for the user or the project appears only where the rows differ in it.
pub fn table(rows: &[Row]) -> String {
    let differs = |cell: fn(&Row) -> &str| rows.iter().any(|row| cell(row) != cell(&rows[0]));
    let header = ["USER", "PROJECT", "TIME", "SESSION", "VERDICT", "RULE", "TOOL", "CALL"];
    let optional = [differs(|row| &row.user), differs(|row| &row.project)];
    let is_shown = |at: usize| optional.get(at) != Some(&false);
    let header: Vec<_> =
        (0..header.len()).filter(|at| is_shown(*at)).map(|at| header[at]).collect();
    let (mut table, zone) = (output::table(&header), TimeZone::system());
    for row in rows {
        let cells = [
            redact::display(&row.user, 24),
            redact::display(path::file_name(&row.project), 24),
            zone.to_datetime(row.time).strftime("%F %T").to_string(),
            redact::display(&row.session.chars().take(8).collect::<String>(), 8),
            if row.has_run { format!("{}, ran", row.verdict) } else { row.verdict.clone() },
            redact::display(&row.rules, 48),
            redact::display(&row.tool, 32),
            row.call.clone(),
        ];
        table.add_row((0..cells.len()).filter(|at| is_shown(*at)).map(|at| &cells[at]));
    }
    table.trim_fmt()
}

fn rules(record: &Record<'_>) -> String {
    let is_telling = |verdict| verdict == record.verdict || record.verdict == Verdict::Pass;
    let deciding = record.rules.iter().filter(|rule| is_telling(rule.verdict));
    let mut names: Vec<String> = record.fault.then(|| "(fault)".to_owned()).into_iter().collect();
    names.extend(record.waived.iter().map(|waived| format!("{} (waived)", waived.rule)));
    names.extend(deciding.map(|rule| rule.id.to_string()));
    names.extend(record.trials.iter().map(|rule| format!("{} (trial)", rule.id)));
    names.dedup();
    names.join(", ")
}
