//! A policy engine for coding agents' pre-tool hooks. It can deny, ask or warn, and never approves.
//!
//! Load policies into a [`Guard`], and give it a [`Call`] to get a [`Ruling`].

#![warn(missing_docs)]

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod internals;

mod brace;
mod call;
mod catalog;
mod engine;
mod facts;
mod glob;
mod guard;
mod host;
mod json;
mod lint;
mod path;
mod policy;
mod program;
mod record;
mod redact;
mod replay;
mod syntax;
mod trace;
mod value;
mod verdict;
mod waiver;
mod walk;
mod words;
mod world;

pub use call::{Call, Session, State, Stated, Turn, TurnReader};
pub use guard::{Guard, LoadError, Ruling};
pub use verdict::Verdict;

/// An unoptimised build gets as much more time as it needs for the same calls.
const SLOWNESS: u32 = if cfg!(debug_assertions) { 8 } else { 1 };
