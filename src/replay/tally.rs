//! Counts outcomes. Tallies merge to the same result however the work was shared out.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::outcome::{Level, Outcome, RuledLevel};
use super::weakening::Weakening;
use crate::call::Call;
use crate::host::transcript::Past;
use crate::record::summary;
use crate::redact::{self, Known};

const SAMPLE_WIDTH: usize = 120;

/// The number of a file and of a line in it.
pub type Position = (usize, u64);

pub struct Tally {
    samples: usize,
    zone: TimeZone,
    pub now: Counts,
    /// By the baseline, if there is one.
    pub was: Counts,
    pub days: BTreeSet<Date>,
    pub examples: u64,
    pub rules: BTreeMap<RuledLevel, Group>,
    pub trials: BTreeMap<RuledLevel, Group>,
    pub undecided: BTreeMap<RuledLevel, Group>,
    /// By what the baseline and then the policy made of the calls.
    pub changes: BTreeMap<(RuledLevel, RuledLevel), Group>,
    pub weakened: Vec<Weakening>,
    pub broken_lines: u64,
    pub first_broken: Option<Position>,
    pub incomplete_calls: u64,
}

#[derive(Default)]
pub struct Counts {
    pub levels: BTreeMap<Level, u64>,
    pub prompts: u64,
    /// The prompts among calls whose day is known.
    pub dated_prompts: u64,
}

/// The calls that share a rule or a change.
#[derive(Default)]
pub struct Group {
    pub calls: u64,
    pub examples: u64,
    /// The first few that differ, in the order of the input.
    pub samples: Vec<(Position, String)>,
}

impl Counts {
    fn add(&mut self, outcome: &Outcome, is_dated: bool) {
        *self.levels.entry(outcome.ruling.verdict).or_default() += 1;
        self.prompts += u64::from(outcome.prompts);
        self.dated_prompts += u64::from(outcome.prompts && is_dated);
    }

    fn merge(&mut self, other: Self) {
        other.levels.into_iter().for_each(|(level, n)| *self.levels.entry(level).or_default() += n);
        self.prompts += other.prompts;
        self.dated_prompts += other.dated_prompts;
    }
}

/// A call that may be shown in the report.
#[derive(Clone, Copy)]
struct Sample<'a> {
    call: &'a Call,
    /// The part of it that the rule objects to.
    part: Option<&'a str>,
    secrets: &'a Known,
    at: Position,
}

impl<'a> Sample<'a> {
    fn of(call: &'a Call, outcome: &'a Outcome, at: Position) -> Self {
        Self { call, part: outcome.part.as_deref(), secrets: &outcome.secrets, at }
    }

    fn text(&self) -> String {
        let summary = summary::of_call(self.call, self.secrets, SAMPLE_WIDTH);
        match (self.call.tool.as_str(), self.part) {
            // The start of a long command may not show what the rule is about.
            ("Bash", Some(part)) if summary.ends_with('…') => format!("… {part}"),
            ("Bash", _) => summary,
            (tool, _) => format!("{} {summary}", redact::display(tool, SAMPLE_WIDTH)),
        }
    }
}

impl Group {
    fn add_call(&mut self, sample: Sample<'_>, most: usize) {
        self.calls += 1;
        self.sample(sample, most);
    }

    fn sample(&mut self, sample: Sample<'_>, most: usize) {
        if self.samples.len() < most {
            self.keep(sample.at, sample.text());
        }
    }

    fn keep(&mut self, at: Position, sample: String) {
        if self.samples.iter().all(|(_, known)| *known != sample) {
            self.samples.push((at, sample));
        }
    }

    fn merge(&mut self, other: Self, most: usize) {
        self.calls += other.calls;
        self.examples += other.examples;
        let mut samples = [std::mem::take(&mut self.samples), other.samples].concat();
        samples.sort_by_key(|(at, _)| *at);
        samples.into_iter().for_each(|(at, sample)| self.keep(at, sample));
        self.samples.truncate(most);
    }
}

impl Tally {
    pub fn new(samples: usize) -> Self {
        Self {
            samples,
            zone: TimeZone::system(),
            now: Counts::default(),
            was: Counts::default(),
            days: BTreeSet::new(),
            examples: 0,
            rules: BTreeMap::new(),
            trials: BTreeMap::new(),
            undecided: BTreeMap::new(),
            changes: BTreeMap::new(),
            weakened: Vec::new(),
            broken_lines: 0,
            first_broken: None,
            incomplete_calls: 0,
        }
    }

    pub(super) fn add_call(
        &mut self,
        past: &Past,
        was: Option<&Outcome>,
        now: &Outcome,
        at: Position,
    ) {
        let (call, most) = (&past.call, self.samples);
        self.days.extend(past.time.map(|time| self.zone.to_datetime(time).date()));
        self.now.add(now, past.time.is_some());
        let sample = Sample::of(call, now, at);
        if now.ruling.verdict != Level::Pass {
            self.rules.entry(now.ruling.clone()).or_default().add_call(sample, most);
        }
        let whole = Sample { part: None, ..sample };
        if let Some(ruling) = &now.undecided {
            self.undecided.entry(ruling.clone()).or_default().add_call(whole, most);
        }
        for trial in &now.trials {
            self.trials.entry(trial.clone()).or_default().add_call(whole, most);
        }
        if let Some(was) = was {
            self.was.add(was, past.time.is_some());
            if let Some(group) = self.change(was, now) {
                group.add_call(Sample::of(call, objecting(was, now), at), most);
            }
        }
    }

    /// Real calls make better samples, so examples are placed after them.
    pub(super) fn add_example(&mut self, call: &Call, was: &Outcome, now: &Outcome) {
        self.examples += 1;
        let (at, most) = ((usize::MAX, self.examples), self.samples);
        if let Some(group) = self.change(was, now) {
            group.examples += 1;
            group.sample(Sample { part: None, ..Sample::of(call, objecting(was, now), at) }, most);
        }
    }

    fn change(&mut self, was: &Outcome, now: &Outcome) -> Option<&mut Group> {
        let is_changed = was.ruling.verdict != now.ruling.verdict;
        is_changed
            .then(|| self.changes.entry((was.ruling.clone(), now.ruling.clone())).or_default())
    }

    pub(super) fn add_broken(&mut self, at: Position) {
        self.broken_lines += 1;
        self.first_broken.get_or_insert(at);
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.now.merge(other.now);
        self.was.merge(other.was);
        self.days.extend(other.days);
        merge_groups(&mut self.rules, other.rules, self.samples);
        merge_groups(&mut self.trials, other.trials, self.samples);
        merge_groups(&mut self.undecided, other.undecided, self.samples);
        merge_groups(&mut self.changes, other.changes, self.samples);
        self.broken_lines += other.broken_lines;
        self.first_broken = self.first_broken.into_iter().chain(other.first_broken).min();
        self.incomplete_calls += other.incomplete_calls;
    }
}

/// Of two outcomes whose verdicts differ, one that objects to the call.
fn objecting<'a>(was: &'a Outcome, now: &'a Outcome) -> &'a Outcome {
    if now.ruling.verdict == Level::Pass { was } else { now }
}

fn merge_groups<K: Ord>(into: &mut BTreeMap<K, Group>, from: BTreeMap<K, Group>, most: usize) {
    from.into_iter().for_each(|(key, group)| into.entry(key).or_default().merge(group, most));
}
