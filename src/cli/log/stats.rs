//! `demur log stats`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::process::ExitCode;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::files::{Files, reading};
use super::filter::Filter;
use super::line::{Line, Record};
use super::source::Source;
use crate::cli::options::{Format, PolicyArg};
use crate::cli::output::{print_json, shown, stdout, table};
use crate::policy::Layers;
use crate::record::{RecordedRule, Verdicts};
use crate::verdict::Verdict;
use crate::words::counted;
use crate::world::World;

const CHART_WIDTH: u64 = 40;
const BUSIEST: usize = 15;
/// Stands for a field that a record lacks.
const UNKNOWN: &str = "unknown";
/// How many digits tell one policy's digest from another.
const DIGEST_WIDTH: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    policy: PolicyArg,
}

#[derive(Default, Serialize)]
struct Stats {
    calls: u64,
    faults: u64,
    verdicts: Verdicts,
    days: BTreeMap<Date, Verdicts>,
    /// What each rule decided, in calls.
    rules: BTreeMap<String, Verdicts>,
    /// Of the calls that each rule asked about, how many then ran.
    ran: BTreeMap<String, u64>,
    /// How many calls each rule was waived for.
    waived: BTreeMap<String, u64>,
    users: BTreeMap<String, Verdicts>,
    policies: BTreeMap<String, Verdicts>,
    versions: BTreeMap<String, Verdicts>,
    trials: BTreeMap<String, Trial>,
    /// The team's own rules that no record names.
    never_fired: Vec<String>,
}

#[derive(Default, Serialize)]
struct Trial {
    /// What the rule would have decided, in calls.
    would: Verdicts,
    /// The calls for which that is stricter than what they got.
    stricter: u64,
}

pub fn run(args: &Args, world: &World) -> anyhow::Result<ExitCode> {
    let (mut stats, mut source) = (Stats::default(), Source::new(&args.filter));
    let zone = TimeZone::system();
    let files = args.files.find(world)?;
    for file in &files {
        reading(file, world, |lines| {
            source.newest_first(lines, |line, _, has_run| {
                if let Line::Call(record) = line {
                    stats.add(record, zone.to_datetime(record.time).date(), has_run);
                }
                true
            })
        })?;
    }
    stats.note_idle_rules(&args.policy.layers(&world.current_dir()?, world)?);
    match args.format {
        Format::Json => print_json(&stats)?,
        Format::Text if files.is_empty() => {}
        Format::Text => stats.write_text(&mut stdout())?,
    }
    source.report_unreadable();
    Ok(ExitCode::SUCCESS)
}

/// A rule that several layers include counts once for a call.
fn distinct<'a>(rules: &'a [RecordedRule<'a>]) -> impl Iterator<Item = &'a RecordedRule<'a>> {
    let is_first =
        |(at, rule): &(usize, &RecordedRule<'_>)| rules[..*at].iter().all(|it| it.id != rule.id);
    rules.iter().enumerate().filter(is_first).map(|(_, rule)| rule)
}

impl Stats {
    fn add(&mut self, record: &Record<'_>, day: Date, has_run: bool) {
        self.calls += 1;
        self.faults += u64::from(record.fault);
        self.verdicts.add(record.verdict);
        self.days.entry(day).or_default().add(record.verdict);
        for rule in distinct(&record.rules) {
            self.rules.entry(rule.id.to_string()).or_default().add(rule.verdict);
            if has_run {
                *self.ran.entry(rule.id.to_string()).or_default() += 1;
            }
        }
        for waived in &record.waived {
            *self.waived.entry(waived.rule.clone()).or_default() += 1;
        }
        for (group, name) in [
            (&mut self.users, &record.user),
            (&mut self.policies, &record.policy),
            (&mut self.versions, &record.demur),
        ] {
            group
                .entry(name.as_deref().unwrap_or(UNKNOWN).to_owned())
                .or_default()
                .add(record.verdict);
        }
        for rule in distinct(&record.trials) {
            let trial = self.trials.entry(rule.id.to_string()).or_default();
            trial.would.add(rule.verdict);
            trial.stricter += u64::from(rule.verdict > record.verdict);
        }
    }

    /// Most built-in rules are idle in any one project, and that is no news.
    fn note_idle_rules(&mut self, layers: &Layers) {
        if let Some(fault) = layers.faults.first() {
            eprintln!("A broken policy's rules are left out: {}", shown(&fault.to_string()));
        }
        let mut rules: Vec<_> =
            layers.layers.iter().flat_map(|layer| layer.source.rules()).collect();
        rules.retain(|listed| !listed.source.is_builtin());
        let mut seen: BTreeSet<&str> = self
            .rules
            .keys()
            .chain(self.trials.keys())
            .chain(self.waived.keys())
            .map(|id| &**id)
            .collect();
        let ids = rules.iter().filter(|listed| !listed.is_disabled).map(|listed| &*listed.rule.id);
        self.never_fired = ids.filter(|id| seen.insert(id)).map(str::to_owned).collect();
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let (calls, faults) = (counted(self.calls, "call"), counted(self.faults, "fault"));
        writeln!(out, "{calls}: {}; {faults}", self.verdicts)?;
        if !self.days.is_empty() {
            writeln!(out, "\n{}", self.by_day())?;
        }
        if !self.rules.is_empty() {
            writeln!(out, "\n{}", self.busiest())?;
        }
        if !self.waived.is_empty() {
            let mut waived = table(&["WAIVED", "CALLS"]);
            waived.add_rows(self.waived.iter().map(|(id, calls)| [shown(id), calls.to_string()]));
            writeln!(out, "\n{}", waived.trim_fmt())?;
        }
        for (title, group, width) in [
            ("USER", &self.users, usize::MAX),
            ("POLICY", &self.policies, DIGEST_WIDTH),
            ("VERSION", &self.versions, usize::MAX),
        ] {
            let mut rows = table(&[title, "CALLS", "VERDICTS"]);
            for (name, verdicts) in busiest_first(group) {
                let name = shown(&name[..name.floor_char_boundary(width)]);
                rows.add_row([name, verdicts.total().to_string(), verdicts.to_string()]);
            }
            if !group.is_empty() {
                writeln!(out, "\n{}", rows.trim_fmt())?;
            }
        }
        if !self.trials.is_empty() {
            let mut trials = table(&["ON TRIAL", "WOULD HAVE GIVEN", "STRICTER THAN THE VERDICT"]);
            for (id, trial) in &self.trials {
                trials.add_row([shown(id), trial.would.to_string(), trial.stricter.to_string()]);
            }
            writeln!(out, "\n{}", trials.trim_fmt())?;
        }
        if !self.never_fired.is_empty() {
            writeln!(out, "\nNEVER FIRED ({})", self.never_fired.len())?;
            for ids in self.never_fired.chunks(4) {
                writeln!(out, "{}", shown(&ids.join(", ")))?;
            }
        }
        out.flush()
    }

    fn by_day(&self) -> String {
        let most = self.days.values().map(Verdicts::total).max().unwrap_or(1);
        let marks =
            [(Verdict::Deny, "█"), (Verdict::Ask, "▓"), (Verdict::Warn, "▒"), (Verdict::Pass, "░")];
        let mut days = table(&["DAY", "█ DENY", "▓ ASK", "▒ WARN", "░ PASS", ""]);
        for (day, verdicts) in &self.days {
            let counts = marks.map(|(verdict, _)| verdicts.of(verdict).to_string());
            let width = |verdict| (verdicts.of(verdict) * CHART_WIDTH).div_ceil(most) as usize;
            let bar = marks.map(|(verdict, mark)| mark.repeat(width(verdict))).concat();
            days.add_row([day.to_string()].into_iter().chain(counts).chain([bar]));
        }
        days.trim_fmt()
    }

    fn busiest(&self) -> String {
        let mut busiest = table(&["BUSIEST RULES", "CALLS", "VERDICTS", "RAN AFTER A PROMPT"]);
        for (id, verdicts) in busiest_first(&self.rules).into_iter().take(BUSIEST) {
            let ran = self.ran.get(id).map(u64::to_string).unwrap_or_default();
            busiest.add_row([shown(id), verdicts.total().to_string(), verdicts.to_string(), ran]);
        }
        busiest.trim_fmt()
    }
}

fn busiest_first(group: &BTreeMap<String, Verdicts>) -> Vec<(&String, &Verdicts)> {
    let mut sorted: Vec<_> = group.iter().collect();
    sorted.sort_by_key(|(_, verdicts)| std::cmp::Reverse(verdicts.total()));
    sorted
}
