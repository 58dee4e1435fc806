//! The policy that `init` writes: the starter, with any converted rules at the top.

use std::collections::HashMap;
use std::io::{self, Write};

use crate::cli::output::say;
use crate::host::{Conversion, NativeRule};
use crate::lint::{self, Lint};
use crate::path;
use crate::policy::PROJECT_NAMES;
use crate::policy::format::compile::compile;
use crate::world::World;

const STARTER: &str = include_str!("starter.yaml");
const RULES_KEY: &str = "\nrules:\n";

#[derive(Default)]
pub struct Draft {
    rules: Vec<Converted>,
    /// What the user should know about single native rules.
    remarks: Vec<String>,
}

struct Converted {
    id: String,
    rule: NativeRule,
    /// An item of `rules`.
    yaml: String,
}

impl Draft {
    pub fn of(conversion: Conversion, world: &World) -> anyhow::Result<Self> {
        let skipped = |native: &str, cause: &str| format!("Not converted: {native}: {cause}");
        let remarks = conversion.skipped.iter().map(|(native, why)| skipped(native, why)).collect();
        let mut draft = Self { rules: Vec::new(), remarks };
        let mut uses = HashMap::new();
        for rule in conversion.rules {
            let slug = rule.slug();
            // No slug has a dot, so a numbered id is never another rule's slug.
            let id = match *uses.entry(slug.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => slug,
                count => format!("{slug}.{count}"),
            };
            let yaml = rule.to_yaml(&id)?;
            match compile(&format!("version: 1{RULES_KEY}{yaml}")).1.first() {
                Some(problem) => draft.remarks.push(skipped(&rule.native, &problem.cause)),
                None => draft.rules.push(Converted { id, rule, yaml }),
            }
        }
        draft.remarks.dedup();
        // A rule that goes may have hidden a warning about another.
        while draft.settle_warnings(world)? {}
        Ok(draft)
    }

    /// Leaves out the rules that would never decide, and marks those that are as loose as their
    /// originals. The user hears of each now, and starts from a policy that passes `check`.
    /// Returns whether any rule was left out.
    fn settle_warnings(&mut self, world: &World) -> io::Result<bool> {
        let scratch = tempfile::tempdir()?;
        let root = path::portable(&scratch.path().to_string_lossy()).into_owned();
        let file = path::join(&root, PROJECT_NAMES[0]);
        std::fs::write(&file, self.policy())?;
        let mut by_rule: HashMap<_, Vec<_>> = HashMap::new();
        for finding in lint::check(&[file], &root, false, world).findings {
            match finding.rule {
                Some((id, _)) => {
                    by_rule.entry(id).or_default().push((finding.lint, finding.message))
                }
                None => return Err(io::Error::other(finding.message)),
            }
        }
        let count = self.rules.len();
        self.rules.retain_mut(|Converted { id, rule, yaml }| {
            // The other half of its native rule gets any remark that is due.
            let is_reported = !rule.is_for_editing_tools();
            let mut remark = |heading: &str, message: &str| {
                let text = format!("{heading}: {}: {message}", rule.native);
                self.remarks.extend(is_reported.then_some(text));
            };
            let mut findings = by_rule.remove(id).unwrap_or_default();
            let is_loose = |lint: &Lint| {
                matches!(lint, Lint::Dodged | Lint::FalseAlarm | Lint::IncludedInstead)
            };
            if let Some((lint, message)) = findings.iter().find(|(lint, _)| !is_loose(lint)) {
                let heading = if *lint == Lint::Shadowed { "Not needed" } else { "Not converted" };
                remark(heading, message);
                return false;
            }
            findings.dedup_by_key(|(lint, _)| *lint);
            for (lint, message) in findings {
                yaml.insert_str(0, &format!("  # demur: ignore[{}]\n", lint.code()));
                // That one is no fault of the rule, which is to deny just what its original did.
                if lint != Lint::IncludedInstead {
                    remark("Worth rewriting", &message);
                }
            }
            true
        });
        Ok(self.rules.len() < count)
    }

    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    pub fn policy(&self) -> String {
        let rules: String = self.rules.iter().flat_map(|rule| [&rule.yaml, "\n"]).collect();
        STARTER.replacen(RULES_KEY, &format!("{RULES_KEY}{rules}"), 1)
    }

    /// Prints the rules, for a policy that is already there and is never overwritten.
    pub fn offer(&self, out: &mut impl Write) -> io::Result<()> {
        if self.has_rules() {
            writeln!(out, "Add any of these that it lacks, at the top of its `rules`:\n")?;
        }
        // Redaction would change what they match. No rule with a control character is converted.
        self.rules.iter().try_for_each(|rule| writeln!(out, "{}", rule.yaml))
    }

    pub fn summarise(&self, settings: &str, out: &mut impl Write) -> io::Result<()> {
        let count = self.rules.iter().filter(|each| !each.rule.is_for_editing_tools()).count();
        say(out, &format!("Rules converted from {settings}: {count}. The originals stay there."))?;
        self.remarks.iter().try_for_each(|remark| say(out, remark))
    }
}
