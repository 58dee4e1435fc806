//! find, whose expression says which files its actions are about.

use super::Run;
use crate::action::analyzer::Analyzer;
use crate::action::files::{Reach, locate};
use crate::action::flow::Stream;
use crate::action::limit::Limited;
use crate::action::unknown::{self, Hole};
use crate::words::find::{NAME_TESTS, OTHER_TESTS};
use crate::{glob, path};

/// What the tests in one alternative of the expression let through.
#[derive(Default, Clone)]
struct Filter {
    names: Vec<String>,
    is_narrowed: bool,
    /// It has an action of its own, such as `-prune`.
    is_spent: bool,
}

impl<'a> Analyzer<'a> {
    pub(super) fn find(&mut self, run: &mut Run<'a>) -> Limited<()> {
        let command = run.command.clone();
        let is_option = |word: &&String| {
            ["-H", "-L", "-P", "-E", "-x", "-d", "-s", "--"].contains(&word.as_str())
                || word.starts_with("-O")
        };
        let words = &command.argv[1..];
        let (options, words) = words.split_at(words.iter().take_while(is_option).count());
        let (starts, expression) = words
            .split_at(words.iter().take_while(|word| !word.starts_with(['-', '(', '!'])).count());
        // A slash makes a link stand for its target.
        let slash = if options.iter().any(|word| word == "-L" || word == "-H") { "/" } else { "" };
        let mut starts: Vec<_> = starts.iter().map(|start| format!("{start}{slash}")).collect();
        starts.extend(starts.is_empty().then(|| ".".to_owned()));
        let (mut done, mut filter) = (Vec::new(), Filter::default());
        let (mut depth, mut negated_from, mut prints, mut acts) = (0_usize, None, None, false);
        let mut words = expression.iter().map(String::as_str);
        while let Some(word) = words.next() {
            match word {
                "!" | "-not" => negated_from = negated_from.or(Some(depth)),
                "(" => depth += 1,
                ")" => depth = depth.saturating_sub(1),
                "-o" | "-or" | "," if depth == 0 => done.push(std::mem::take(&mut filter)),
                "-prune" => {
                    filter.is_spent = expression.iter().any(|word| word == "-o" || word == "-or")
                }
                "-type" => {
                    filter.is_narrowed |= words.next() == Some("l") && negated_from.is_none()
                }
                _ if NAME_TESTS.contains(&word) => {
                    let pattern = words.next().filter(|pattern| {
                        negated_from.is_none() && pattern.contains(|c| !"*./".contains(c))
                            || *pattern == ".*"
                    });
                    filter.names.extend(
                        pattern.map(|pattern| {
                            path::file_name(pattern.trim_end_matches("/*")).to_owned()
                        }),
                    );
                }
                "-delete" => {
                    acts = true;
                    self.found(run, &starts, &filter)?
                        .iter()
                        .try_for_each(|path| self.delete(path, Reach::Beneath, &run.origin))?;
                }
                "-exec" | "-execdir" | "-ok" | "-okdir" => {
                    let (mut template, mut is_batch) = (Vec::new(), false);
                    for word in words.by_ref().take_while(|word| *word != ";") {
                        is_batch = word == "+" && template.last() == Some(&"{}");
                        if is_batch {
                            break;
                        }
                        template.push(word);
                    }
                    acts = true;
                    let found = self.found(run, &starts, &filter)?;
                    self.find_exec(run, &template, &found, is_batch)?;
                }
                "-fprint" | "-fprint0" | "-fprintf" | "-fls" => words
                    .next()
                    .into_iter()
                    .try_for_each(|file| self.write(file, Reach::Itself, &run.origin))?,
                "-print" | "-print0" => {
                    prints =
                        Some((vec![filter.clone()], if word == "-print" { "\n" } else { "\0" }))
                }
                "-printf" | "-ls" => acts = true,
                _ => {
                    filter.is_narrowed |= negated_from.is_none()
                        && OTHER_TESTS.iter().any(|test| word.starts_with(test))
                }
            }
            negated_from =
                negated_from.filter(|from| *from < depth || ["!", "-not"].contains(&word));
        }
        done.push(filter);
        if !acts && self.is_capturing() {
            let (filters, end) = prints.unwrap_or((done, "\n"));
            run.delegates = true;
            for filter in filters.iter().filter(|filter| !filter.is_spent) {
                let text: String =
                    self.found(run, &starts, filter)?.iter().flat_map(|path| [path, end]).collect();
                self.print(&Stream { text, makers: vec![run.node] })?;
            }
        }
        Ok(())
    }

    fn found(&mut self, run: &Run<'a>, starts: &[String], filter: &Filter) -> Limited<Vec<String>> {
        let mut found = Vec::new();
        for start in starts {
            let folder = locate(&run.state.cwd, start);
            self.spend((folder.len() + 64) * (filter.names.len() + 1))?;
            for name in &filter.names {
                let is_start = unknown::is_known(name)
                    && glob::matches(name, path::file_name(start))
                    && !start.ends_with('.');
                found.extend(is_start.then(|| start.clone()));
                found.extend(self.files_named(&folder, name)?);
            }
            if filter.names.is_empty() {
                found.push(format!(
                    "{start}/{}",
                    if filter.is_narrowed { Hole::Name } else { Hole::Beneath }.labelled("*")
                ));
            }
        }
        Ok(found)
    }

    fn find_exec(
        &mut self,
        run: &Run<'a>,
        template: &[&str],
        found: &[String],
        is_batch: bool,
    ) -> Limited<()> {
        for paths in found.chunks(if is_batch { found.len().max(1) } else { 1 }) {
            let filled = |word: &&str| {
                if *word == "{}" { paths.to_vec() } else { vec![word.replace("{}", &paths[0])] }
            };
            self.spend(
                template.iter().map(|word| word.matches("{}").count()).sum::<usize>()
                    * paths.concat().len(),
            )?;
            self.branch(|this| {
                this.start(
                    template.iter().flat_map(filled).collect(),
                    run.state.clone(),
                    &run.context,
                )
            })?;
        }
        Ok(())
    }
}
