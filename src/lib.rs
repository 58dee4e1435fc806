//! A policy engine for Claude Code's `PreToolUse` hook.

#[doc(hidden)]
pub mod cli;

mod action;
mod brace;
mod call;
mod claude;
mod engine;
mod glob;
mod lint;
mod path;
mod policy;
mod record;
mod redact;
mod replay;
mod verdict;
mod world;

pub use verdict::Verdict;
pub use world::World;
