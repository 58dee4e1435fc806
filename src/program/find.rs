//! find, whose expression says which files its actions are about.

use std::borrow::Cow;

use super::fd;
use super::run::Run;
use crate::catalog::spec::Grammar;
use crate::glob;
use crate::syntax::find::{self, Expression, Hint, Name};
use crate::trace::{Command, Limit, Limited, MAX_DEPTH, Reach, Stream, Tracing, WORD_WORK};
use crate::value::{Kind, TextBuf, text};

/// An upper bound on the files that reach one point of the expression.
#[derive(Default, Clone)]
struct Selection<'w> {
    /// Files of any name.
    share: Share,
    /// And those whose names match these globs.
    names: Vec<Name<'w>>,
}

#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Share {
    #[default]
    None,
    Some,
    All,
}

impl Selection<'_> {
    fn add(&mut self, more: Self) {
        self.share = self.share.max(more.share);
        self.names.extend(more.names);
    }

    fn simplified(mut self) -> Self {
        self.names.sort_unstable();
        self.names.dedup();
        self
    }
}

struct Finder<'a, 't, 'r> {
    run: &'r mut Run<'a, 't>,
    starts: Vec<TextBuf>,
    /// Without an action, find prints what the expression accepts.
    has_action: bool,
    printed: TextBuf,
    /// It prints more than paths.
    prints_other: bool,
}

/// The starting points and the expression of a find, or of an fd.
pub fn find_arguments<'c>(command: &'c Command<'_>) -> Cow<'c, [TextBuf]> {
    match command.grammar() {
        Some(Grammar::Fd) => fd::find_arguments(command).into(),
        _ => command.argv[1..].into(),
    }
}

pub(super) fn run(run: &mut Run<'_, '_>) -> Limited<()> {
    let command = run.command.clone();
    let arguments = find_arguments(&command);
    let (starts, words) = find::split(&arguments);
    let expression = find::parse(words, MAX_DEPTH).map_err(|_| Limit::Depth)?;
    let mut finder =
        Finder { run, starts, has_action: false, printed: TextBuf::new(), prints_other: false };
    let (accepted, _) =
        finder.evaluate(&expression, Selection { share: Share::All, names: Vec::new() })?;
    if !finder.has_action {
        finder.print(&accepted, "\n")?;
    }
    let Finder { printed, prints_other, .. } = finder;
    run.found.delegates = !prints_other;
    run.trace.print(&Stream { text: printed, makers: vec![run.node] })
}

impl Finder<'_, '_, '_> {
    /// The files that may be accepted, and those that may be rejected.
    fn evaluate<'w>(
        &mut self,
        expression: &Expression<'w>,
        files: Selection<'w>,
    ) -> Limited<(Selection<'w>, Selection<'w>)> {
        self.run.trace.spend((files.names.len() + 1) * WORD_WORK)?;
        let none = Selection::default;
        Ok(match expression {
            Expression::And(parts) => {
                let (mut accepted, mut rejected) = (files, none());
                for part in parts {
                    let (passed, failed) = self.evaluate(part, accepted)?;
                    accepted = passed;
                    rejected.add(failed);
                }
                (accepted, rejected.simplified())
            }
            Expression::Or(parts) => {
                let (mut accepted, mut rejected) = (none(), files);
                for part in parts {
                    let (passed, failed) = self.evaluate(part, rejected)?;
                    accepted.add(passed);
                    rejected = failed;
                }
                (accepted.simplified(), rejected)
            }
            Expression::List(parts) => parts
                .iter()
                .try_fold((none(), none()), |_, part| self.evaluate(part, files.clone()))?,
            Expression::Not(inner) => {
                let (accepted, rejected) = self.evaluate(inner, files)?;
                (rejected, accepted)
            }
            Expression::Test { hint: Hint::Name(name), .. } => {
                let mut names = files.names.clone();
                names.extend((files.share != Share::None).then_some(*name));
                (Selection { share: Share::None, names }, files)
            }
            Expression::Test { hint: Hint::Narrow, .. } => {
                (Selection { share: files.share.min(Share::Some), ..files.clone() }, files)
            }
            Expression::Test { hint: Hint::Any, .. } => (files.clone(), files),
            Expression::Prune => (files, none()),
            action => {
                self.act(action, &files)?;
                let may_fail =
                    matches!(action, Expression::Exec { is_batch: false, .. } | Expression::Delete);
                (files.clone(), if may_fail { files } else { none() })
            }
        })
    }

    fn act(&mut self, action: &Expression<'_>, files: &Selection<'_>) -> Limited<()> {
        self.has_action = true;
        self.prints_other |= matches!(action, Expression::Describe | Expression::Exec { .. });
        match action {
            Expression::Print(end) => self.print(files, end),
            Expression::Delete => {
                let paths = self.paths(files)?;
                paths.iter().try_for_each(|path| {
                    self.run.trace.delete(path, Reach::Beneath, &self.run.origin)
                })
            }
            Expression::Exec { template, is_batch } => {
                let paths = self.paths(files)?;
                let mut batches = paths.chunks(if *is_batch { paths.len().max(1) } else { 1 });
                batches.try_for_each(|batch| exec(self.run, template, batch))
            }
            Expression::WriteTo(file) => {
                self.run.trace.write(file, Reach::Itself, &self.run.origin)
            }
            _ => Ok(()),
        }
    }

    fn print(&mut self, files: &Selection<'_>, end: &str) -> Limited<()> {
        if self.run.trace.is_capturing() {
            for path in self.paths(files)? {
                self.printed.push(&text![path, end]);
            }
        }
        Ok(())
    }

    fn paths(&mut self, files: &Selection<'_>) -> Limited<Vec<TextBuf>> {
        let (trace, mut paths) = (&mut *self.run.trace, Vec::new());
        for start in &self.starts {
            let folder = self.run.environment.cwd.locate(start);
            trace.spend((folder.len() + WORD_WORK) * (files.names.len() + 1))?;
            for Name { glob: name, ignores_case } in &files.names {
                if glob::matches(name.marked(), start.file_name().marked()) && !start.ends_with('.')
                {
                    paths.push(start.clone());
                }
                paths.extend(trace.files_named(&folder, name)?);
                if *ignores_case {
                    paths.extend(trace.files_named_in_other_case(&folder, name)?);
                }
            }
            let kind = match files.share {
                Share::None => continue,
                Share::Some => Kind::Name,
                Share::All => Kind::Beneath,
            };
            paths.push(text![start, "/", trace.unknowns().labelled(kind, "*")]);
        }
        Ok(paths)
    }
}

fn exec(run: &mut Run<'_, '_>, template: &[TextBuf], paths: &[TextBuf]) -> Limited<()> {
    let uses = template.iter().map(|word| word.split("{}").count() - 1).sum::<usize>();
    run.trace.spend(uses * paths.iter().map(|path| path.len()).sum::<usize>())?;
    let filled = |word: &TextBuf| {
        if word == "{}" { paths.to_vec() } else { vec![word.replace("{}", &paths[0])] }
    };
    let (environment, context) = (run.environment.clone(), run.context.clone());
    run.branch(|run| run.start(template.iter().flat_map(filled).collect(), &environment, &context))
}
