//! Make's second phase: follows the goals through their prerequisites.

use std::time::SystemTime;

use super::{Make, MakeRule, Place, names, stem};
use crate::walk::task::blank;
use crate::walk::task::planner::{ITEM_WORK, Planned, TaskContext};
use crate::words::listed;
use crate::words::tasks::DATABASE_EXTENSIONS;

/// Those beyond are not taken for products, which errs toward asking.
const MAX_PREREQUISITES: usize = 4096;
/// The same, for each pair of a prerequisite and a pattern rule.
const MAX_PAIRS: usize = 1 << 20;
/// How many pattern rules may be chained to make a missing prerequisite.
const MAX_CHAIN: usize = 3;

/// All that the rules say about one target.
#[derive(Default)]
struct Job {
    stem: String,
    prerequisites: Vec<String>,
    order_only: Vec<String>,
    recipe: Vec<(Place, String)>,
}

impl Job {
    fn add(&mut self, rule: &MakeRule, target: &str) {
        let (folder, stem) = fit(rule, target).unwrap_or_default();
        let named = |name: &String| match name.contains('%') && !rule.patterns.is_empty() {
            true => format!("{folder}{}", name.replacen('%', stem, 1)),
            false => name.clone(),
        };
        // The rule with the recipe gives the first prerequisite.
        let at = if rule.recipe.is_empty() { self.prerequisites.len() } else { 0 };
        self.prerequisites.splice(at..at, rule.prerequisites.iter().map(named));
        self.order_only.extend(rule.order_only.iter().map(named));
        if !rule.recipe.is_empty() {
            self.stem = format!("{folder}{stem}");
            self.recipe.retain(|_| rule.is_double_colon);
            self.recipe.extend(rule.recipe.iter().cloned());
        }
    }
}

/// The folder that a pattern rule leaves aside, and the stem.
fn fit<'t>(rule: &MakeRule, target: &'t str) -> Option<(&'t str, &'t str)> {
    let (folder, name) = target.split_at(target.rfind('/').map_or(0, |slash| slash + 1));
    rule.patterns.iter().find_map(|pattern| {
        let in_folder = stem(pattern, name).filter(|_| !pattern.contains('/'));
        in_folder.map(|stem| (folder, stem)).or_else(|| Some(("", stem(pattern, target)?)))
    })
}

impl Make<'_, '_> {
    pub(super) fn make_goals(&mut self, given: &[String]) -> Planned {
        let goals = if given.is_empty() { self.value(".DEFAULT_GOAL")? } else { given.join(" ") };
        for goal in names(&goals) {
            self.make(&goal)?;
            // One goal may remove what the next one needs, as in `make clean all`.
            self.trusts_times = false;
        }
        Ok(())
    }

    /// Notes the files that have a recipe, which `make clean` may then remove at no loss.
    pub(super) fn note_products(&mut self) {
        let has_recipe = |at: &usize| !self.rules[*at].recipe.is_empty();
        let named = self.explicit.iter().filter(|(_, rules)| rules.iter().any(has_recipe));
        let has_pattern = |name: &&String| {
            let is_made_by = |rule: &MakeRule| rule.patterns != ["%"] && fit(rule, name).is_some();
            self.implicit.iter().any(|at| has_recipe(at) && is_made_by(&self.rules[*at]))
        };
        let most = MAX_PREREQUISITES.min(MAX_PAIRS / self.implicit.len().max(1));
        let needed = self.rules.iter().flat_map(|rule| &rule.prerequisites).take(most);
        let is_file = |name: &&String| {
            let extension = name.rsplit('.').next().unwrap_or_default();
            !self.phony.contains(*name) && !listed(DATABASE_EXTENSIONS, extension)
        };
        let names = named.map(|(name, _)| name).chain(needed.filter(has_pattern)).filter(is_file);
        let files: Vec<_> = names.map(|name| self.path(name)).collect();
        files.into_iter().for_each(|file| self.planner.product(file));
    }

    /// Whether the target would be made.
    fn make(&mut self, target: &str) -> Planned<bool> {
        if let Some(is_remade) = self.remade.get(target) {
            return Ok(*is_remade);
        }
        self.remade.insert(target.to_owned(), true);
        if !blank::is_known(target) {
            let place = format!("{}:{}", self.place.file, self.place.line);
            self.planner.unread(&place, "the name of a target is computed");
        }
        self.planner.enter()?;
        self.planner.spend(ITEM_WORK + self.scoped.len())?;
        let outer = self.variables.local.len();
        let scoped = self.scoped.iter().filter(|(pattern, _)| stem(pattern, target).is_some());
        for assignment in scoped.map(|(_, assignment)| assignment.clone()).collect::<Vec<_>>() {
            let assigned = self.assigned(&assignment)?;
            self.variables.local.extend(assigned);
        }
        let job = self.job(target)?;
        let mut is_remade = false;
        for prerequisite in &job.prerequisites {
            is_remade |= self.make(prerequisite)?;
        }
        job.order_only.iter().try_for_each(|name| self.make(name).map(drop))?;
        is_remade = is_remade || !self.is_up_to_date(target, &job);
        if is_remade && !job.recipe.is_empty() {
            self.run(target, &job)?;
        }
        self.variables.local.truncate(outer);
        self.remade.insert(target.to_owned(), is_remade);
        self.planner.leave();
        Ok(is_remade)
    }

    fn job(&mut self, target: &str) -> Planned<Job> {
        let mut job = Job::default();
        for at in self.explicit.get(target).into_iter().flatten() {
            job.add(&self.rules[*at], target);
        }
        if job.recipe.is_empty() && !self.phony.contains(target) {
            let is_unknown = !self.explicit.contains_key(target) && !self.exists(target);
            let fallback = self.explicit.get(".DEFAULT").and_then(|rules| rules.last().copied());
            if let Some(at) = self.pattern_rule(target, 0)?.or(fallback.filter(|_| is_unknown)) {
                job.add(&self.rules[at], target);
            }
        }
        let size = |job: &Job| job.prerequisites.len() + job.order_only.len() + job.recipe.len();
        self.planner.spend(size(&job) * 64)?;
        // Left for a second expansion.
        if self.explicit.contains_key(".SECONDEXPANSION") {
            self.variables.bind("@", target.to_owned());
            self.variables.bind("*", job.stem.clone());
            job.prerequisites = names(&self.expand(&job.prerequisites.join(" "))?);
        }
        Ok(job)
    }

    /// The one with the shortest stem, of those whose prerequisites are there or can be made.
    fn pattern_rule(&mut self, target: &str, chain: usize) -> Planned<Option<usize>> {
        self.planner.spend(self.implicit.len() * 16)?;
        let mut candidates = Vec::new();
        for &at in &self.implicit {
            let rule = &self.rules[at];
            let is_usable = !rule.recipe.is_empty() && (chain == 0 || rule.patterns != ["%"]);
            if let Some((folder, stem)) = fit(rule, target).filter(|_| is_usable) {
                candidates.push((folder.len() + stem.len(), at));
            }
        }
        candidates.sort_unstable();
        'rules: for (_, at) in candidates {
            let mut job = Job::default();
            job.add(&self.rules[at], target);
            for name in &job.prerequisites {
                self.planner.spend(ITEM_WORK)?;
                let can_be_had = self.explicit.contains_key(name)
                    || self.phony.contains(name)
                    || name.contains('$')
                    || self.exists(name)
                    || chain < MAX_CHAIN && self.pattern_rule(name, chain + 1)?.is_some();
                if !can_be_had {
                    continue 'rules;
                }
            }
            return Ok(Some(at));
        }
        Ok(None)
    }

    fn exists(&self, name: &str) -> bool {
        self.planner.exists(&self.path(name))
    }

    fn is_up_to_date(&self, target: &str, job: &Job) -> bool {
        let changed = |name: &str| -> Option<SystemTime> {
            let (file, _) = self.planner.request.world.open(&self.path(name)).ok()?;
            file.metadata().ok()?.modified().ok()
        };
        let is_older = |name: &String| {
            changed(name).zip(changed(target)).is_some_and(|(source, made)| source <= made)
        };
        self.trusts_times
            && !self.phony.contains(target)
            && self.exists(target)
            && job.prerequisites.iter().all(is_older)
    }

    fn run(&mut self, target: &str, job: &Job) -> Planned {
        let mut seen = foldhash::HashSet::default();
        let distinct: Vec<_> =
            job.prerequisites.iter().filter(|name| seen.insert(*name)).cloned().collect();
        let automatic = [
            ("@", target.to_owned()),
            ("<", job.prerequisites.first().cloned().unwrap_or_default()),
            ("^", distinct.join(" ")),
            ("?", distinct.join(" ")),
            ("+", job.prerequisites.join(" ")),
            ("|", job.order_only.join(" ")),
            ("*", job.stem.clone()),
        ];
        automatic.into_iter().for_each(|(name, value)| self.variables.bind(name, value));
        let mut commands = Vec::new();
        for (place, written) in &job.recipe {
            self.place = place.clone();
            let is_recursive = written.contains("$(MAKE)") || written.contains("${MAKE}");
            for line in logical_lines(&self.expand(written)?) {
                let code = line.trim_start_matches(['@', '-', '+', ' ', '\t']);
                if !self.is_dry_run || is_recursive || line[..line.len() - code.len()].contains('+')
                {
                    commands.push((self.setting(), code.to_owned()));
                }
            }
        }
        if self.explicit.contains_key(".ONESHELL") && !commands.is_empty() {
            let lines: Vec<_> = commands.iter().map(|(_, code)| code.as_str()).collect();
            commands = vec![(commands[0].0.clone(), lines.join("\n"))];
        }
        let variables = self.environment()?;
        commands.into_iter().try_for_each(|(setting, code)| {
            self.planner.step(&code, &TaskContext { variables: variables.clone(), ..setting })
        })
    }
}

/// A variable may hold several lines of a recipe, and each gets a shell of its own.
fn logical_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut is_escaped = false;
    text.split(move |c| {
        let ends_line = c == '\n' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends_line
    })
}
