//! The coding agents that demur guards. Nothing outside this folder knows one.
//!
//! Policies speak of tools and their fields by Claude Code's names. Every other host's reader
//! translates a call into those, and the rest of demur sees one vocabulary.

pub mod answer;
pub mod archives;
mod claude;
mod codex;
mod copilot;
mod cursor;
pub mod event;
pub mod example;
mod gemini;
mod interface;
pub mod judge;
mod opencode;
mod patch;
pub mod receive;
mod registry;
mod reply;
pub mod tools;
pub mod transcript;
mod translate;
pub mod wiring;

pub use self::claude::native::{Conversion, NativeRule};
pub use self::interface::Host;
pub use self::registry::{ALL, DEFAULT, named, names, of};
