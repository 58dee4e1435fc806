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

impl Place {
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
    pub(super) fn destinations(&self, refspecs: &[String], place: &Place) -> Rc<[String]> {
        let named = |refspec: &String| match refspec
            .trim_start_matches('+')
            .rsplit(':')
            .next()
            .unwrap_or_default()
        {
            "HEAD" | "@" => place.current_branches(self.world).to_vec(),
            "" => vec!["*".to_owned()],
            name => vec![name.trim_start_matches("refs/").trim_start_matches("heads/").to_owned()],
        };
        refspecs.iter().flat_map(named).collect()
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
        let Some(text) = self.alias_text(run, &key).filter(|_| !self.control.is_running(&key))
        else {
            return Ok(());
        };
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

    fn alias_text(&self, run: &Run<'a>, key: &str) -> Option<String> {
        let on_command_line =
            run.command.values_of("-c").filter_map(|setting| setting.split_once('='));
        let variable = |name: String| {
            run.state.variables.exported().find(|(known, _)| *known == name).map(|(_, value)| value)
        };
        let in_environment = (0..16).map_while(|at| {
            variable(format!("GIT_CONFIG_KEY_{at}")).zip(variable(format!("GIT_CONFIG_VALUE_{at}")))
        });
        let set_earlier = self
            .control
            .git_aliases
            .iter()
            .rev()
            .take(64)
            .rev()
            .map(|(name, text)| (name.as_str(), text.as_str()));
        let in_call = set_earlier
            .chain(in_environment)
            .chain(on_command_line)
            .filter(|(name, _)| name.eq_ignore_ascii_case(key))
            .last();
        let on_disk =
            || Some(unknown::sanitize(&self.world.git_setting(&run.state.cwd, key)?).into_owned());
        in_call
            .map(|(_, text)| text.to_owned())
            .or_else(|| (!run.context.is_remote).then(on_disk).flatten())
    }
}
