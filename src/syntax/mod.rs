//! Pure parsers.
//!
//! Invariant: they know nothing of actions, policies or the disk, and say so where they are lost.

mod brackets;
pub mod code;
pub mod cursor;
pub mod document;
pub mod find;
pub mod just;
pub mod make;
pub mod powershell;
pub mod shell;
pub mod sql;
