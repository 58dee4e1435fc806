//! PowerShell.

use super::analyzer::{Analyzer, Context};
use super::kind::OpaqueKind;
use super::limit::Limited;
use super::shell::state::State;

impl<'a> Analyzer<'a> {
    pub fn powershell(&mut self, code: &str, state: &State, context: &Context<'a>) -> Limited<()> {
        self.opaque(OpaqueKind::Code, code, &self.origin(state, context))
    }
}
