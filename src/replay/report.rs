//! A replay's findings, in the shape of its JSON.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

pub use super::outcome::{Level, RuledLevel};
use super::tally::{Counts, Group, Tally};
pub use super::weakening::Weakening;

#[derive(Serialize)]
pub struct Report {
    pub files: u64,
    pub calls: u64,
    /// The days on which there were calls.
    pub days: u64,
    pub broken_lines: u64,
    /// As `FILE:LINE`.
    pub first_broken_line: Option<String>,
    pub incomplete_calls: u64,
    #[serde(flatten)]
    pub burden: Burden,
    pub rules: Vec<ByRule>,
    pub trials: Vec<ByRule>,
    /// The rules that would have objected if there was something at stake, which can't be known now.
    pub undecided: Vec<ByRule>,
    #[serde(flatten)]
    pub comparison: Option<Comparison>,
}

/// How much a policy gets in the way.
#[derive(Serialize)]
pub struct Burden {
    pub verdicts: BTreeMap<Level, u64>,
    /// Denials and prompts.
    pub interruptions: u64,
    pub interruptions_per_100: f64,
    pub prompts: u64,
    pub prompts_per_day: Option<f64>,
}

#[derive(Serialize)]
pub struct ByRule {
    #[serde(flatten)]
    pub ruling: RuledLevel,
    pub calls: u64,
    pub per_100: f64,
    pub samples: Vec<String>,
}

#[derive(Serialize)]
pub struct Comparison {
    pub against: String,
    pub examples: u64,
    pub loosened: Vec<Change>,
    pub tightened: Vec<Change>,
    /// What may now stop less, though no call or example shows it.
    pub weakened: Vec<Weakening>,
    /// The ids of those.
    pub weakened_untested: Vec<String>,
    pub before: Burden,
}

#[derive(Serialize)]
pub struct Change {
    pub from: RuledLevel,
    pub to: RuledLevel,
    pub calls: u64,
    pub examples: u64,
    pub samples: Vec<String>,
}

impl Report {
    pub fn new(tally: Tally, files: &[String], against: Option<&str>) -> Self {
        let (calls, days) = (tally.now.levels.values().sum(), tally.days.len() as u64);
        let comparison = against.map(|against| {
            let (loosened, tightened) = changes(tally.changes);
            let mut weakened = tally.weakened;
            weakened
                .retain(|it| loosened.iter().all(|seen| seen.from.rule.as_ref() != Some(&it.id)));
            Comparison {
                against: against.to_owned(),
                examples: tally.examples,
                weakened_untested: weakened.iter().map(|it| it.id.clone()).collect(),
                weakened,
                loosened,
                tightened,
                before: Burden::new(tally.was, calls, days),
            }
        });
        Self {
            files: files.len() as u64,
            calls,
            days,
            broken_lines: tally.broken_lines,
            first_broken_line: tally
                .first_broken
                .map(|(file, line)| format!("{}:{line}", files[file])),
            incomplete_calls: tally.incomplete_calls,
            burden: Burden::new(tally.now, calls, days),
            rules: by_rule(tally.rules, calls),
            trials: by_rule(tally.trials, calls),
            undecided: by_rule(tally.undecided, calls),
            comparison,
        }
    }
}

impl Comparison {
    pub fn is_looser(&self) -> bool {
        !self.loosened.is_empty() || !self.weakened.is_empty()
    }
}

impl Burden {
    fn new(counts: Counts, calls: u64, days: u64) -> Self {
        let mut verdicts = counts.levels;
        for level in [Level::Pass, Level::Note, Level::Warn, Level::Ask, Level::Deny] {
            verdicts.entry(level).or_default();
        }
        let interruptions = verdicts.range(Level::Warn..).map(|(_, count)| count).sum();
        Self {
            verdicts,
            interruptions,
            interruptions_per_100: per_100(interruptions, calls),
            prompts: counts.prompts,
            prompts_per_day: (days > 0).then(|| counts.dated_prompts as f64 / days as f64),
        }
    }
}

fn per_100(count: u64, calls: u64) -> f64 {
    100.0 * count as f64 / calls.max(1) as f64
}

fn samples(group: Group) -> Vec<String> {
    group.samples.into_iter().map(|(_, sample)| sample).collect()
}

fn by_rule(groups: BTreeMap<RuledLevel, Group>, all: u64) -> Vec<ByRule> {
    let row = |(ruling, group): (RuledLevel, Group)| ByRule {
        ruling,
        calls: group.calls,
        per_100: per_100(group.calls, all),
        samples: samples(group),
    };
    let mut rows: Vec<_> = groups.into_iter().map(row).collect();
    rows.sort_by_key(|row| Reverse((row.calls, row.ruling.verdict)));
    rows
}

/// What is loosened and what is tightened, the largest steps first.
fn changes(groups: BTreeMap<(RuledLevel, RuledLevel), Group>) -> (Vec<Change>, Vec<Change>) {
    let change = |((from, to), group): ((RuledLevel, RuledLevel), Group)| Change {
        from,
        to,
        calls: group.calls,
        examples: group.examples,
        samples: samples(group),
    };
    let mut changes: Vec<_> = groups.into_iter().map(change).collect();
    changes.sort_by_key(|it| {
        Reverse(((it.from.verdict as u8).abs_diff(it.to.verdict as u8), it.calls))
    });
    changes.into_iter().partition(|change| change.to.verdict < change.from.verdict)
}
