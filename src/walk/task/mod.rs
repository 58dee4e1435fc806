//! What a task runner would run, from its own files.
//!
//! Each runner turns a [`TaskRequest`] into a [`Plan`] of shell code. Nothing here knows the shell:
//! a value that can't be known is handed on as an expansion, which the walk takes for unknown.

mod blank;
mod files;
mod just;
mod make;
mod mise;
mod package;
mod planner;
mod poe;
mod taskfile;
mod template;
mod workspace;

use self::planner::Planner;
use crate::catalog::spec::Runner;
use crate::program::{Plan, Step, TaskRequest};

pub fn plan(runner: Runner, request: &TaskRequest<'_>) -> Plan {
    Planner::new(request).explore(match runner {
        Runner::Npm => package::scripts,
        Runner::Turbo => package::turbo,
        Runner::Make => make::plan,
        Runner::Just => just::plan,
        Runner::Task => taskfile::plan,
        Runner::Mise => mise::plan,
        Runner::Poe => poe::plan,
    })
}
