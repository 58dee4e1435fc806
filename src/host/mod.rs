//! The coding agents that demur guards. Nothing outside this folder knows one.

pub mod claude;
