//! The policy that `init` writes: the starter, with any converted rules at the top.

use std::collections::HashMap;
use std::io::{self, Write};

use super::change::say;
use crate::claude::settings::native::Conversion;
use crate::policy::format::compile::compile;

const STARTER: &str = include_str!("starter.yaml");
const RULES_KEY: &str = "\nrules:\n";

#[derive(Default)]
pub struct Draft {
    /// Each is an item of `rules`, as YAML.
    rules: Vec<String>,
    /// Native rules that were left out, and why.
    skipped: Vec<(String, String)>,
}

impl Draft {
    pub fn of(conversion: Conversion) -> anyhow::Result<Self> {
        let skipped = conversion.skipped.into_iter().map(|(native, why)| (native, why.to_owned()));
        let mut draft = Self { rules: Vec::new(), skipped: skipped.collect() };
        let mut uses = HashMap::new();
        for rule in conversion.rules {
            let slug = rule.slug();
            // No slug has a dot, so a numbered id is never another rule's slug.
            let id = match *uses.entry(slug.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => slug,
                count => format!("{slug}.{count}"),
            };
            let yaml = rule.to_yaml(&id)?;
            match compile(&format!("version: 1{RULES_KEY}{yaml}")).1.into_iter().next() {
                Some(problem) => draft.skipped.push((rule.native, problem.cause)),
                None => draft.rules.push(yaml),
            }
        }
        Ok(draft)
    }

    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    pub fn policy(&self) -> String {
        let rules: String = self.rules.iter().flat_map(|rule| [rule, "\n"]).collect();
        STARTER.replacen(RULES_KEY, &format!("{RULES_KEY}{rules}"), 1)
    }

    /// Prints the rules, for a policy that is already there and is never overwritten.
    pub fn offer(&self, out: &mut impl Write) -> io::Result<()> {
        if self.has_rules() {
            writeln!(out, "Add any of these that it lacks, at the top of its `rules`:\n")?;
        }
        self.rules.iter().try_for_each(|rule| {
            rule.lines().try_for_each(|line| say(out, line))?;
            writeln!(out)
        })
    }

    pub fn summarise(&self, settings: &str, out: &mut impl Write) -> io::Result<()> {
        let count = self.rules.len();
        say(out, &format!("Rules converted from {settings}: {count}. The originals stay there."))?;
        self.skipped
            .iter()
            .try_for_each(|(native, why)| say(out, &format!("Not converted: {native}: {why}")))
    }
}
