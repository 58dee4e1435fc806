//! A policy engine for Claude Code's `PreToolUse` hook.

#[doc(hidden)]
pub mod cli;

mod call;
mod claude;
mod path;
mod record;
mod redact;
mod verdict;
mod world;

pub use verdict::Verdict;
pub use world::World;
