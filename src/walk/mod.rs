//! The walkers, which take a call apart into actions. Nothing is ever run.
//!
//! Invariant: a walker adds to the [`Trace`](crate::trace::Trace) whatever the code could do on any
//! path through it. Only in a file from disk does it decide a condition.

mod bridge;
mod code;
mod interpreter;
mod library;
mod mcp;
mod powershell;
mod request;
mod shell;
mod task;
mod template;

pub use self::interpreter::Walkers;
pub use self::request::analyze;
