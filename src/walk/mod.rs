//! Follows what a call runs.

pub mod task;
