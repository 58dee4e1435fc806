//! `demur log stats`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::process::ExitCode;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::filter::{Filter, Record, Unreadable};
use super::{Common, counted, reading, shown, table};
use crate::cli::{Format, PolicyArg, print_json, stdout};
use crate::policy::{LayerKind, Layers, Listed, builtin};
use crate::record::{Rule, Verdicts};
use crate::verdict::Verdict;
use crate::world::World;

const CHART_WIDTH: u64 = 40;
const BUSIEST: usize = 15;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    common: Common,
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
    trials: BTreeMap<String, Trial>,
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
    let (mut stats, mut unreadable) = (Stats::default(), Unreadable::default());
    let zone = TimeZone::system();
    let files = args.common.files(world)?;
    for file in &files {
        reading(file, world, |mut lines| {
            while let Some(line) = lines.next()? {
                if let Some(record) = args.filter.pick(line, &mut unreadable) {
                    stats.add(&record, zone.to_datetime(record.time).date());
                }
            }
            Ok(())
        })?;
    }
    stats.note_idle_rules(&args.policy.layers(&world.current_dir()?, world)?);
    match args.common.format {
        Format::Json => print_json(&stats)?,
        Format::Text if files.is_empty() => {}
        Format::Text => stats.write_text(&mut stdout())?,
    }
    unreadable.report();
    Ok(ExitCode::SUCCESS)
}

/// A rule that several layers include counts once for a call.
fn distinct<'a>(rules: &'a [Rule<'a>]) -> impl Iterator<Item = &'a Rule<'a>> {
    let is_first = |(at, rule): &(usize, &Rule<'_>)| rules[..*at].iter().all(|it| it.id != rule.id);
    rules.iter().enumerate().filter(is_first).map(|(_, rule)| rule)
}

impl Stats {
    fn add(&mut self, record: &Record<'_>, day: Date) {
        self.calls += 1;
        self.faults += u64::from(record.fault);
        self.verdicts.add(record.verdict);
        self.days.entry(day).or_default().add(record.verdict);
        for rule in distinct(&record.rules) {
            self.rules.entry(rule.id.to_string()).or_default().add(rule.verdict);
        }
        for rule in distinct(&record.trials) {
            let trial = self.trials.entry(rule.id.to_string()).or_default();
            trial.would.add(rule.verdict);
            trial.stricter += u64::from(rule.verdict > record.verdict);
        }
    }

    /// Lists the rules now in force that no record names, the user's own first.
    fn note_idle_rules(&mut self, layers: &Layers) {
        if let Some(fault) = layers.faults.first() {
            eprintln!("A broken policy's rules are left out: {}", shown(&fault.to_string()));
        }
        let chosen = layers.layers.iter().filter(|layer| layer.kind != LayerKind::SelfProtection);
        let mut rules: Vec<_> = chosen.flat_map(|layer| layer.source.rules()).collect();
        let is_builtin = |listed: &Listed<'_>| listed.source.name.starts_with(builtin::PREFIX);
        rules.retain(|listed| !is_builtin(listed) || listed.rule.verdict != Verdict::Pass);
        rules.sort_by_key(is_builtin);
        let mut seen: BTreeSet<&str> =
            self.rules.keys().chain(self.trials.keys()).map(|id| &**id).collect();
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
        let mut rules: Vec<_> = self.rules.iter().collect();
        rules.sort_by_key(|(_, verdicts)| std::cmp::Reverse(verdicts.total()));
        let mut busiest = table(&["BUSIEST RULES", "CALLS", "VERDICTS"]);
        for (id, verdicts) in rules.into_iter().take(BUSIEST) {
            busiest.add_row([shown(id), verdicts.total().to_string(), verdicts.to_string()]);
        }
        busiest.trim_fmt()
    }
}
