//! grep and ripgrep, whose flags say which lines of a folder's files they show.

use super::Run;
use super::spec::{Grammar, Output};
use crate::action::analyzer::Analyzer;
use crate::action::command::Command;
use crate::action::limit::Limited;
use crate::action::search::{Search, Syntax};

impl<'a> Analyzer<'a> {
    /// `folder` is one that the command reads recursively.
    pub(super) fn grep(&mut self, run: &Run<'a>, folder: &str) -> Limited<()> {
        let command = &*run.command;
        let search = match (command.grammar(), run.output) {
            (_, Some(Output::Summary)) => None,
            (Some(Grammar::Grep), _) => grep(command),
            // With no path, it searches its input if it has any.
            (Some(Grammar::Ripgrep), _) if folder == "." && run.context.stdin.is_some() => None,
            (Some(Grammar::Ripgrep), _) => ripgrep(command),
            // As in `find . -exec cat {} +`.
            (_, Some(Output::Files)) => Some(Search { patterns: vec![""], ..Search::default() }),
            _ => None,
        };
        search.map_or(Ok(()), |search| self.search(folder, &search, &run.origin))
    }
}

/// What the two have in common.
fn search<'s>(command: &'s Command<'_>, syntax: Syntax) -> Search<'s> {
    let mut patterns: Vec<_> = command.values_of("-e").collect();
    if patterns.is_empty() && !command.has_flag("-f") {
        patterns.extend(command.arguments().first().map(|operand| command.text(operand)));
    }
    let is_literal = command.has_flag("-F") || command.program == "fgrep";
    Search {
        patterns,
        syntax: if is_literal { Syntax::Literal } else { syntax },
        ignores_case: command.has_flag("-i") || command.has_flag("--smart-case"),
        whole_words: command.has_flag("-w"),
        inverts: command.has_flag("-v"),
        only_matches: command.has_flag("-o"),
        ..Search::default()
    }
}

/// `None` if a flag picks the files, since they are then read by that name.
fn grep<'s>(command: &'s Command<'_>) -> Option<Search<'s>> {
    let is_extended =
        command.has_flag("-E") || command.has_flag("-P") || command.program == "egrep";
    (!command.has_flag("--include")).then(|| Search {
        excluded: command
            .values_of("--exclude")
            .chain(command.values_of("--exclude-dir"))
            .collect(),
        ..search(command, if is_extended { Syntax::Extended } else { Syntax::Basic })
    })
}

fn ripgrep<'s>(command: &'s Command<'_>) -> Option<Search<'s>> {
    let globs = command.values_of("--glob").chain(command.values_of("--iglob"));
    let excluded = globs.map(|glob| glob.strip_prefix('!')).collect::<Option<_>>()?;
    let is_unrestricted = command.has_flag("-u");
    let is_doubled = command.flags_named("-u").count() > 1
        || command.flags_named("-u").any(|flag| command.argv[flag.at].contains("uu"));
    (!command.has_flag("--type")).then(|| Search {
        excluded,
        skips_hidden: !is_doubled && !command.has_flag("--hidden"),
        skips_ignored: !is_unrestricted && !command.has_flag("--no-ignore"),
        ..search(command, Syntax::Extended)
    })
}
