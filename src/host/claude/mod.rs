//! Everything that knows Claude Code.

pub mod answer;
pub mod event;
pub mod example;
pub mod judge;
pub mod settings;
mod tools;
pub mod transcript;
