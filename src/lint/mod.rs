//! Finds what is wrong with a policy: one file a lint.

pub mod why;
