//! Hands code to the walker for its language.

use super::shell::{self, Dialect, Functions};
use super::{code, powershell, task};
use crate::catalog::spec::{Language, Runner};
use crate::program::{Interpreter, Plan, Process, TaskRequest};
use crate::trace::{Limited, Trace, Tracing};
use crate::value::Text;

#[derive(Default)]
pub struct Walkers {
    /// Those that a child shell may inherit.
    functions: Functions,
}

impl Walkers {
    pub(super) fn inheriting(functions: Functions) -> Self {
        Self { functions }
    }
}

impl<'a> Interpreter<'a> for Walkers {
    fn interpret(
        &self,
        trace: &mut Trace<'a>,
        code: &Text,
        language: Language,
        process: Process<'a>,
    ) -> Limited<()> {
        trace.nested(|trace| match language {
            Language::Shell => {
                shell::run(trace, code, dialect(code, &process), self.functions.clone(), process)
            }
            Language::Powershell => powershell::run(trace, code, process),
            Language::EncodedPowershell => powershell::run_encoded(trace, code, process),
            Language::Cmd => powershell::run_cmd(trace, code, process),
            Language::Python
            | Language::Javascript
            | Language::Ruby
            | Language::Perl
            | Language::Php => code::run(trace, code, language, process),
            Language::PythonModule => code::run_module(trace, code, process),
            Language::Other => Ok(()),
        })
    }

    fn plan(&self, runner: Runner, request: &TaskRequest<'_>) -> Plan {
        task::plan(runner, request)
    }
}

fn dialect(code: &Text, process: &Process<'_>) -> Dialect {
    let is_started_as_zsh =
        process.context.wrapper.as_ref().is_some_and(|shell| shell.unversioned() == "zsh");
    let asks_for_zsh = code.starts_with("#!") && code.before('\n').contains("zsh");
    if is_started_as_zsh || asks_for_zsh { Dialect::Zsh } else { Dialect::Bash }
}
