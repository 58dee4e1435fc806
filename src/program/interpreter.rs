//! The way back from a program to the walkers, for the code that it is given.

use super::plan::{Plan, TaskRequest};
use crate::catalog::spec::{Language, Runner};
use crate::trace::{Context, Environment, Limited, Trace};
use crate::value::{Text, TextBuf};

/// What a process starts with.
#[derive(Clone)]
pub struct Process<'a> {
    pub environment: Environment,
    /// The script's name, then its arguments. There may be none.
    pub arguments: Vec<TextBuf>,
    pub context: Context<'a>,
}

pub trait Interpreter<'a> {
    /// Runs code in a process of its own.
    fn interpret(
        &self,
        trace: &mut Trace<'a>,
        code: &Text,
        language: Language,
        process: Process<'a>,
    ) -> Limited<()>;

    /// What a task runner would run, by its own files.
    fn plan(&self, runner: Runner, request: &TaskRequest<'_>) -> Plan;
}
