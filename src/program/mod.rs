//! What a program does: its arguments and its description in, effects out.
//!
//! Invariant: it knows no shell. Code that a program is given goes back through an [`Interpreter`].

mod arguments;
mod code;
mod effect;
mod embedded;
mod fd;
mod find;
mod git;
mod grep;
mod interpreter;
mod output;
mod patch;
mod plan;
mod print;
mod readings;
mod run;
pub mod script;
pub mod search;
mod select;
mod task;
mod transfer;
mod unpack;
mod wrap;
mod xargs;

pub use self::arguments::command;
pub use self::find::find_arguments;
pub use self::interpreter::{Interpreter, Process};
pub use self::plan::{Plan, Step, TaskRequest};
pub use self::print::{printf, quoted};
pub use self::run::{announce, run, start};
