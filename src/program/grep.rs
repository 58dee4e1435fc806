//! grep and ripgrep, whose flags say which lines of a folder's files they show.

use super::run::Run;
use super::search;
use crate::catalog::spec::{Grammar, Output};
use crate::trace::Limited;
use crate::value::{Piece, Text};
use crate::world::World;
use crate::world::search::{Flag, Picker, Search, Syntax, translate};

const MAX_CONFIG_BYTES: usize = 64 << 10;

/// `folder` is one that the command reads recursively. With `names`, only the files that have them count.
pub(super) fn search(run: &mut Run<'_, '_>, folder: &Text, names: Option<&str>) -> Limited<()> {
    let (command, world) = (&run.command, run.trace.world());
    let program = command.program.marked();
    let is_named = || command.operands.iter().any(|operand| command.text(operand) == folder);
    let search = match (command.grammar(), run.found.output) {
        (_, Some(Output::Summary)) => None,
        (Some(Grammar::Grep), _) => {
            with_arguments(Search::grep(program), run, Search::take_grep_flag)
        }
        (Some(Grammar::Git), _)
            if command.operands.first().is_some_and(|it| command.text(it) == "grep") =>
        {
            with_arguments(Search::grep(program), run, Search::take_grep_flag)
        }
        // With no path, it searches its input if it has any.
        (Some(Grammar::Ripgrep), _) if run.context.stdin.is_some() && !is_named() => None,
        (Some(Grammar::Ripgrep), _) => {
            let file = run
                .origin
                .place
                .var("RIPGREP_CONFIG_PATH", world)
                .filter(|_| !command.has_flag("--no-config"));
            let config =
                file.and_then(|file| world.read_text(&file.known()?, MAX_CONFIG_BYTES).ok());
            with_arguments(
                Search::ripgrep(program, &config.unwrap_or_default()),
                run,
                Search::take_ripgrep_flag,
            )
        }
        _ if program == "select-string" => {
            let first = command.operands.first().map(|it| command.text(it));
            let mut search = command
                .values_of("-Pattern")
                .chain(first)
                .next()
                .and_then(Text::known)
                .map(|it| Search::matching(&it));
            search.iter_mut().for_each(|search| search.lines.ignores_case = true);
            search
        }
        // As in `find . -exec cat {} +`.
        (_, Some(Output::Files)) => Some(Search::matching("")),
        _ => None,
    };
    let Some(mut search) = search else { return Ok(()) };
    if let Some(glob) = names {
        search.files = Picker { names: vec![(glob.to_owned(), true)], ..Picker::default() };
    }
    search::read_shown(run.trace, folder, &search, &run.origin)
}

/// `None` if a script computes a pattern. Scripts do so all the time.
fn with_arguments(
    mut search: Search,
    run: &Run<'_, '_>,
    take: fn(&mut Search, &Flag<'_>, &str, &World),
) -> Option<Search> {
    let (command, cwd) = (&run.command, run.environment.cwd.known().unwrap_or_default());
    for flag in command.flags.iter().flat_map(|flag| std::iter::repeat_n(flag, command.times(flag)))
    {
        let value = flag.value.as_deref().unwrap_or_default().marked();
        take(&mut search, &Flag { names: flag.names().collect(), value }, &cwd, run.trace.world());
    }
    if !command.has_flag("-e") && !command.has_flag("-f") {
        search
            .lines
            .patterns
            .extend(command.arguments().first().map(|it| command.text(it).marked().to_owned()));
    }
    let lines = &mut search.lines;
    let is_known = lines.patterns.iter().all(|pattern| Text::from_marked(pattern).is_known());
    (is_known || run.origin.place.counts_doubt()).then_some(())?;
    // What isn't known may match any text.
    let syntax = if is_known { Syntax::Extended } else { std::mem::take(&mut lines.syntax) };
    for pattern in &mut lines.patterns {
        let part = |piece: Piece<'_>| match piece {
            Piece::Known(text) => translate(&text, syntax).source,
            Piece::Unknown(_) => ".*".to_owned(),
        };
        let text = Text::from_marked(pattern);
        *pattern = match text.known().filter(|_| is_known) {
            Some(known) => known.into_owned(),
            None => text.pieces().map(part).collect(),
        };
    }
    // Its opposite may too.
    lines.shows_all |= lines.inverts && !is_known;
    Some(search)
}
