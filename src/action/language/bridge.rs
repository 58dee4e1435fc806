//! What other languages do, in the terms that rules about the shell already use.

use crate::action::analyzer::{Analyzer, Context};
use crate::action::limit::Limited;
use crate::action::program::quoted;
use crate::action::shell::state::State;
use crate::action::unknown::{self, Hole};

impl<'a> Analyzer<'a> {
    /// A variable as a program that starts in `state` sees it.
    pub fn environment_variable(&self, name: &str, state: &State) -> String {
        match (state.variables.get(name), name) {
            (Some(variable), _) => variable.values.concat(),
            (_, "HOME" | "USERPROFILE") => self.world.home().to_owned(),
            (_, "PWD") => state.cwd.to_string(),
            (_, "TMPDIR" | "TEMP" | "TMP") => self.world.temp_dir(),
            _ => Hole::variable(name),
        }
    }

    /// Showing the inherited variables in `text` is an `echo` of them.
    pub fn show_variables(
        &mut self,
        text: &str,
        state: &State,
        context: &Context<'a>,
    ) -> Limited<()> {
        let variables = unknown::variables(text).map(|name| Hole::variable(&name));
        let argv: Vec<_> = ["echo".to_owned()].into_iter().chain(variables).collect();
        if argv.len() > 1 { self.start(argv, state.clone(), context) } else { Ok(()) }
    }

    pub fn reverse_shell(
        &mut self,
        (host, port): &(String, String),
        state: &State,
        context: &Context<'a>,
    ) -> Limited<()> {
        let socket = quoted(&[format!("/dev/tcp/{host}/{port}")]);
        self.shell(&format!("sh -i >& {socket} 0>&1"), state.child(&[]), context)
    }
}
