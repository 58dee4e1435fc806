//! grep and ripgrep, whose flags say which lines of a folder's files they show.

use super::Run;
use super::spec::{Grammar, Output};
use crate::action::analyzer::Analyzer;
use crate::action::limit::Limited;
use crate::world::World;
use crate::world::search::{Flag, Search};

const MAX_CONFIG_BYTES: usize = 64 << 10;

impl<'a> Analyzer<'a> {
    /// `folder` is one that the command reads recursively.
    pub(super) fn grep(&mut self, run: &Run<'a>, folder: &str) -> Limited<()> {
        let (program, world) = (run.command.program.as_str(), self.world);
        let search = match (run.command.grammar(), run.output) {
            (_, Some(Output::Summary)) => return Ok(()),
            (Some(Grammar::Grep), _) => {
                with_arguments(Search::grep(program), run, world, Search::take_grep_flag)
            }
            // With no path, it searches its input if it has any.
            (Some(Grammar::Ripgrep), _) if run.context.stdin.is_some() && !names(run, folder) => {
                return Ok(());
            }
            (Some(Grammar::Ripgrep), _) => {
                let file = run.origin.place.var("RIPGREP_CONFIG_PATH", world);
                let file = file.filter(|_| !run.command.has_flag("--no-config"));
                let config = file.and_then(|file| world.read_text(&file, MAX_CONFIG_BYTES).ok());
                let search = Search::ripgrep(program, &config.unwrap_or_default());
                with_arguments(search, run, world, Search::take_ripgrep_flag)
            }
            // As in `find . -exec cat {} +`.
            (_, Some(Output::Files)) => Search::matching(""),
            _ => return Ok(()),
        };
        self.search(folder, &search, &run.origin)
    }
}

fn names(run: &Run<'_>, folder: &str) -> bool {
    run.command.operands.iter().any(|operand| run.command.text(operand) == folder)
}

fn with_arguments(
    mut search: Search,
    run: &Run<'_>,
    world: &World,
    take: fn(&mut Search, &Flag<'_>, &str, &World),
) -> Search {
    let command = &run.command;
    for flag in &command.flags {
        let value = flag.value.as_deref().unwrap_or_default();
        for _ in 0..command.times(flag) {
            take(
                &mut search,
                &Flag { names: flag.names().collect(), value },
                &run.state.cwd,
                world,
            );
        }
    }
    if !command.has_flag("-e") && !command.has_flag("-f") {
        search
            .lines
            .patterns
            .extend(command.arguments().first().map(|it| command.text(it).to_owned()));
    }
    search
}
