//! Which records a command is about.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use globset::{GlobBuilder, GlobMatcher};
use jiff::{Span, Timestamp, ZonedDateTime, civil};

use super::line::{Line, Record};
use crate::record::{self, Note};
use crate::verdict::Verdict;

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
    /// Only this user; a glob works
    #[arg(long, value_name = "NAME", value_parser = glob)]
    user: Option<GlobMatcher>,
    /// Only this repository; a glob such as '*/acme/*' works
    #[arg(long, value_name = "NAME", value_parser = glob)]
    repository: Option<GlobMatcher>,
    /// Only this session; the start of its id is enough
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// Only from this time on: 2027-01-31, 2027-01-31T09:00, or an age such as 2h or 7d
    #[arg(long, value_name = "TIME", value_parser = time)]
    since: Option<Timestamp>,
    /// Only before this time
    #[arg(long, value_name = "TIME", value_parser = time)]
    until: Option<Timestamp>,
}

impl Filter {
    pub fn wants(&self, line: &Line<'_>) -> bool {
        match line {
            Line::Call(record) => self.wants_call(record),
            Line::Note(note) => self.wants_note(note),
        }
    }

    fn wants_call(&self, record: &Record<'_>) -> bool {
        let matched = record.rules.iter().chain(&record.trials).map(|rule| &*rule.id);
        let mut matched = matched.chain(record.waived.iter().map(|waived| &*waived.rule));
        (self.verdict.is_empty() || self.verdict.contains(&record.verdict))
            && self.rule.as_ref().is_none_or(|glob| matched.any(|id| glob.is_match(id)))
            && fits(&self.tool, record.tool.as_deref())
            && fits(&self.user, record.user.as_deref())
            && fits(&self.repository, record.repository.as_deref())
            && self.wants_moment(record.session_id.as_deref(), record.time)
    }

    fn wants_note(&self, note: &Note<'_>) -> bool {
        self.verdict.is_empty()
            && self.tool.is_none()
            && fits(&self.rule, note.waiver.as_ref().map(|waiver| &*waiver.lifts))
            && fits(&self.user, Some(&note.user))
            && fits(&self.repository, note.repository.as_deref())
            && self.wants_moment(note.session_id.as_deref(), note.time)
    }

    fn wants_moment(&self, session: Option<&str>, time: Timestamp) -> bool {
        self.session.as_ref().is_none_or(|id| session.is_some_and(|it| it.starts_with(id)))
            && self.since.is_none_or(|since| time >= since)
            && self.until.is_none_or(|until| time < until)
    }
}

fn fits(wanted: &Option<GlobMatcher>, value: Option<&str>) -> bool {
    wanted.as_ref().is_none_or(|glob| value.is_some_and(|value| glob.is_match(value)))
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
