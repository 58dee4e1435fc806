//! Which records a command is about.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use globset::{GlobBuilder, GlobMatcher};
use jiff::{Span, Timestamp, ZonedDateTime, civil};
use serde_json::value::RawValue;

use crate::record::{self, Link};
use crate::verdict::Verdict;

/// A record whose input is left unparsed.
pub type Record<'a> = record::Record<'a, &'a RawValue>;

const VERDICTS: [Verdict; 4] = record::Verdicts::STRICTEST_FIRST;

#[derive(clap::Args)]
pub struct Filter {
    /// Only these verdicts
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = verdict())]
    verdict: Vec<Verdict>,
    /// Only calls that this rule matched, also on trial; a glob such as 'git/*' works
    #[arg(long, value_name = "ID", value_parser = glob)]
    rule: Option<GlobMatcher>,
    /// Only this tool; a glob such as 'mcp__*' works
    #[arg(long, value_parser = glob)]
    tool: Option<GlobMatcher>,
    /// Only this Claude Code session; the start of its id is enough
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// Only from this time on: 2027-01-31, 2027-01-31T09:00, or an age such as 2h or 7d
    #[arg(long, value_name = "TIME", value_parser = time)]
    since: Option<Timestamp>,
    /// Only before this time
    #[arg(long, value_name = "TIME", value_parser = time)]
    until: Option<Timestamp>,
}

/// Counts the lines that could not be read, so that they are never skipped unseen.
#[derive(Default)]
pub struct Unreadable(u64);

impl Unreadable {
    pub fn report(&self) {
        if self.0 > 0 {
            let lines = super::counted(self.0, "unreadable line");
            eprintln!("Skipped {lines}. `demur log verify` says where and why.");
        }
    }
}

impl Filter {
    /// The decision on a line, if it is one of those wanted.
    pub fn pick<'a>(&self, line: &'a [u8], unreadable: &mut Unreadable) -> Option<Record<'a>> {
        let Ok(record) = serde_json::from_slice::<Record<'_>>(line) else {
            let is_note = serde_json::from_slice::<Link>(line).is_ok_and(|it| it.pruned.is_some());
            unreadable.0 += u64::from(!is_note);
            return None;
        };
        let matched = || record.rules.iter().chain(&record.trials);
        let (tool, session) = (record.tool.as_deref(), record.session_id.as_deref());
        let is_wanted = (self.verdict.is_empty() || self.verdict.contains(&record.verdict))
            && self.rule.as_ref().is_none_or(|id| matched().any(|rule| id.is_match(&*rule.id)))
            && self.tool.as_ref().is_none_or(|glob| tool.is_some_and(|it| glob.is_match(it)))
            && self.session.as_ref().is_none_or(|id| session.is_some_and(|it| it.starts_with(id)))
            && self.since.is_none_or(|since| record.time >= since)
            && self.until.is_none_or(|until| record.time < until);
        is_wanted.then_some(record)
    }
}

fn verdict() -> impl TypedValueParser<Value = Verdict> {
    PossibleValuesParser::new(VERDICTS.map(Verdict::as_str)).try_map(|name| {
        VERDICTS.into_iter().find(|it| it.as_str().eq_ignore_ascii_case(&name)).ok_or("no verdict")
    })
}

fn glob(text: &str) -> Result<GlobMatcher, globset::Error> {
    Ok(GlobBuilder::new(text).case_insensitive(true).build()?.compile_matcher())
}

/// An instant, a local date or time, or an age.
pub fn time(text: &str) -> Result<Timestamp, &'static str> {
    let now = ZonedDateTime::now();
    let local = || text.parse::<civil::DateTime>()?.to_zoned_datetime(now.time_zone().clone());
    let age = || now.checked_sub(text.parse::<Span>()?.abs());
    text.parse()
        .or_else(|_| local().or_else(|_| age()).map(|zoned| zoned.timestamp()))
        .map_err(|_| "write a date (2027-01-31), a time (2027-01-31T09:00) or an age (2h, 7d)")
}
