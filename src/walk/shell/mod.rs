//! Walks shell code as bash would run it, down every branch at once: abstract interpretation.
//!
//! The call's own conditions are never decided. Each command is taken to succeed and to fail, and
//! the walk carries the set of states that could result.

mod builtin;
mod call;
mod control;
mod expand;
mod folder;
mod loops;
mod redirect;
mod state;
mod statement;
mod states;
mod test;
mod variable;
mod widen;

pub use self::state::Functions;
pub use self::statement::{Dialect, run};
