//! The places where the analysis knows less than it could.

use crate::value::TextBuf;

/// A bound past which something is no longer followed exactly.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cap {
    pub limit: usize,
    /// What is counted, as in "more than 16 *paths through the code*".
    pub counts: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Gap {
    /// A value became unknown.
    Capped(Cap),
    /// Code that runs was not read, for this reason.
    Unread { what: TextBuf, why: &'static str },
}
