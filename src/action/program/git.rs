//! Git's aliases and branches.

use std::rc::Rc;

use super::spec::Language;
use super::{Run, quoted};
use crate::action::Place;
use crate::action::analyzer::Analyzer;
use crate::action::kind::OpaqueKind;
use crate::action::limit::Limited;
use crate::action::shell::state::State;
use crate::action::unknown::{self, Hole};
use crate::world::World;
use crate::world::git::Config;

impl Place {
    /// A variable as a program here gets it, from the call or inherited.
    pub fn var(&self, name: &str, world: &World) -> Option<String> {
        match self.variables.get(name) {
            Some(variable) => variable.values.first().filter(|_| variable.is_exported).cloned(),
            None if self.variables.is_cleared || self.is_remote => None,
            None => world.var(name),
        }
    }

    /// The branches that `branch` conditions see: none outside a repository or on a detached head.
    pub fn current_branches(&self, world: &World) -> Rc<[String]> {
        self.branches.clone().unwrap_or_else(|| {
            let unknown = || Hole::Any.labelled("HEAD");
            if self.is_remote || unknown::is_wild(&self.cwd) {
                return [unknown()].into();
            }
            let branch = world
                .repository(&self.cwd)
                .map(|repository| repository.branch(world).unwrap_or_else(unknown));
            branch.into_iter().filter(|branch| !branch.is_empty()).collect()
        })
    }
}

impl<'a> Analyzer<'a> {
    /// The branches that a push changes.
    pub(super) fn destinations(&self, refspecs: &[String], run: &Run<'a>) -> Rc<[String]> {
        let (command, config) = (&run.command, self.git_config(run));
        let words: Vec<_> = command.arguments().iter().map(|it| command.text(it)).collect();
        let current = || run.origin.place.current_branches(self.world).to_vec();
        let named = |refspec: &String| {
            let refspec = refspec.trim_start_matches('+');
            let name = refspec.rsplit(':').next().unwrap_or_default();
            let name = name.trim_start_matches("refs/").trim_start_matches("heads/");
            match (name, &config) {
                ("HEAD", Some(config)) if words.len() < 2 => {
                    let pushed =
                        |branch: &String| config.plain_push(words.first().copied(), branch);
                    current().iter().flat_map(pushed).collect()
                }
                ("HEAD" | "@", _) => current(),
                ("", _) => vec!["*".to_owned()],
                (_, Some(config)) if !refspec.contains(':') && words.len() > 1 => {
                    vec![config.push_of(words[0], name)]
                }
                _ => vec![name.to_owned()],
            }
        };
        refspecs.iter().flat_map(named).collect()
    }

    /// The settings that this git would have. `None` if they can't be read.
    fn git_config(&self, run: &Run<'a>) -> Option<Rc<Config>> {
        let place = &run.origin.place;
        let from_variable = |word: &str| {
            let (key, name) = word.split_once('=')?;
            Some((key.to_owned(), place.var(name, self.world)?))
        };
        let on_command_line =
            (run.command.flags.iter().filter(|flag| flag.level == 0)).filter_map(|flag| {
                match (flag.name.as_str(), flag.value.as_deref()?) {
                    ("-c", word) => Some(Config::setting(word)),
                    ("--config-env", word) => from_variable(word),
                    _ => None,
                }
            });
        let set_earlier =
            self.control.git_aliases.iter().map(|(key, text)| (key.clone(), text.clone()));
        let given: Vec<_> = set_earlier.chain(on_command_line).collect();
        let var = |name: &str| place.var(name, self.world);
        match place.is_remote {
            true => Some(Config::only(&var, &given).into()),
            false => self.world.git_config(&place.cwd, &var, &given),
        }
    }

    pub(super) fn git_alias(&mut self, run: &mut Run<'a>) -> Limited<()> {
        let command = run.command.clone();
        if let Some(at) =
            command.argv.iter().position(|word| word.starts_with("alias.") && !word.contains('='))
        {
            self.control.git_aliases.extend(
                command.argv.get(at + 1).map(|text| (command.argv[at].clone(), text.clone())),
            );
        }
        // An alias can't hide a subcommand, so a described one needs no look-up.
        let Some(operand) = command.operands.first().filter(|_| command.specs.len() == 1) else {
            return Ok(());
        };
        let key = format!("alias.{}", command.text(operand));
        self.spend(
            self.control.git_aliases.iter().map(|(key, text)| key.len() + text.len()).sum(),
        )?;
        let Some(config) = self.git_config(run) else {
            return self.opaque(OpaqueKind::Code, &command.shown(), &run.origin);
        };
        let Some(text) = config.get(&key).filter(|_| !self.control.is_running(&key)) else {
            return Ok(());
        };
        let is_from_call = config.is_overridden(&key);
        let text = if is_from_call { text } else { unknown::sanitize(&text).into_owned() };
        let (before, after) = (&command.argv[..operand.at], &command.argv[operand.at + 1..]);
        run.delegates = true;
        self.running(&key, |this| match (text.strip_prefix('!'), shlex::split(&text)) {
            (Some(code), _) => {
                let state = State {
                    cwd: this.world.project_root(&run.state.cwd).into(),
                    ..run.state.child(&command.argv[operand.at..])
                };
                this.interpret(
                    &format!("{code} {}", quoted(after)),
                    Language::Shell,
                    &state,
                    &run.context,
                )
            }
            (None, Some(words)) if !unknown::is_wholly_unknown(&text) => {
                let state = State { cwd: run.outer_cwd.clone(), ..run.state.clone() };
                this.start([before, &words, after].concat(), state, &run.context)
            }
            _ => this.opaque(OpaqueKind::Code, &command.shown(), &run.origin),
        })
    }
}
