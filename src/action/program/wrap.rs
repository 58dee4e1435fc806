//! Programs that run another command.

use super::Run;
use super::select::Chosen;
use super::spec::ArchivedSelector;
use crate::action::analyzer::{Analyzer, Context};
use crate::action::limit::{Limited, Nesting};
use crate::action::shell::parse::is_name;
use crate::action::shell::state::State;
use crate::action::unknown::{self, Hole};

impl Chosen<'_> {
    /// Whether this is the program's main job, and not a helper such as a pager that a setting names.
    pub fn is_main_job(&self) -> bool {
        self.effect.keys.is_empty()
            && self.effect.matching.is_none()
            && !self
                .effect
                .select
                .iter()
                .any(|selector| matches!(selector, ArchivedSelector::Variable(_)))
    }
}

/// A package runner takes `name@version`, and `@maker/cli` is nearly always the program `maker`.
fn program_of_package(word: &str) -> &str {
    let name =
        word.rsplit_once('@').filter(|(name, version)| !name.is_empty() && !version.contains('/'));
    let name = name.map_or(word, |(name, _)| name);
    name.strip_prefix('@').and_then(|name| name.strip_suffix("/cli")).unwrap_or(name)
}

impl<'a> Analyzer<'a> {
    pub(super) fn exec(
        &mut self,
        run: &mut Run<'a>,
        chosen: &Chosen<'a>,
        remote: bool,
    ) -> Limited<()> {
        let (mut state, context) = self.inside(run, remote);
        let mut words = &chosen.values[..];
        while let [word, rest @ ..] = words {
            match word.split_once('=').filter(|(name, _)| is_name(name)) {
                Some((name, value)) => state.variables.set(name, [value.to_owned()], true),
                None if word == "-" || word == "--" => {}
                None => break,
            }
            self.spend(state.weight())?;
            words = rest;
        }
        run.delegates |= !words.is_empty();
        // An unknown word is opaque, and may be assignments, so what follows it may be the command.
        let unknown = words
            .iter()
            .take_while(|word| {
                unknown::is_wholly_unknown(word) && unknown::nodes(word).next().is_some()
            })
            .count();
        if unknown > 0 {
            self.branch(|this| this.start(words[unknown..].to_vec(), state.clone(), &context))?;
        }
        let mut argv = words.to_vec();
        if let Some(name) = argv.first_mut() {
            *name = program_of_package(name).to_owned();
        }
        self.start(argv, state, &context)
    }

    /// Starts a program, as `execvp` would.
    pub fn start(&mut self, argv: Vec<String>, state: State, context: &Context<'a>) -> Limited<()> {
        if argv.is_empty() {
            return Ok(());
        }
        let command = self.command(argv, context)?;
        self.nested(|this| this.program(&command, state, context)).map(drop)
    }

    /// What a wrapped command starts with. On another machine, that is some folder under its home.
    pub(super) fn inside(&self, run: &Run<'a>, remote: bool) -> (State, Context<'a>) {
        if !remote {
            return (run.state.clone(), run.context.clone());
        }
        let cwd = format!("{}/{}", self.world.home(), Hole::Name.labelled("…"));
        (State::new(&cwd), Context { is_remote: true, ..run.context.clone() })
    }
}
