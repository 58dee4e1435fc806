//! An inverted index of a bundle's rules, so that an action is tested against few of them.
//!
//! Each pattern is listed under a term that every matching action has. So a look-up may give rules
//! that don't match, and never leaves out one that does.

mod builder;
mod index;

pub use self::builder::build;
pub use self::index::{ActionKind, ArchivedPrefilter, Field, Lookup, Numbers, Prefilter, Term};
