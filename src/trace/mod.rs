//! What a walk has found: actions, the flow of data, the files that the call makes, and where the
//! analysis gave up.
//!
//! Invariants: every walker spends from one budget. Input is dropped only through
//! [`Trace::give_up`], which yields an unknown value, or [`Trace::opaque`], which yields an action.

mod action;
mod address;
mod budget;
mod command;
mod context;
mod doubt;
mod environment;
mod files;
mod flow;
mod frame;
mod gap;
mod glob;
mod scope;
mod state;
mod table;
mod touch;

pub use self::action::{Action, Actions, Change, Content, Effect, Origin, Place, Target};
pub use self::address::{Address, Parsed, split_host};
pub use self::budget::{Limit, Limited, MAX_COMMAND_BYTES, MAX_DEPTH, STEP_WORK, WORD_WORK};
pub use self::command::{Command, Flag, Operand, program_name, same_flag};
pub use self::context::{Certainty, Context, Source};
pub use self::environment::{Environment, Variable, Variables};
pub use self::files::{FileTooLarge, Planned, Version, is_standard_input};
pub use self::flow::{Data, Flows, Routes, Stream};
pub use self::frame::Frame;
pub use self::gap::{Cap, Gap};
pub use self::scope::Tracing;
pub use self::state::{Setting, Trace, Watched};
pub use self::table::Table;
pub use self::touch::Reach;
