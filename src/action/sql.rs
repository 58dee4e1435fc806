//! SQL, statement by statement.

use super::kind::SqlKind;

/// What each statement in the text does.
pub fn kinds(_text: &str) -> Vec<SqlKind> {
    Vec::new()
}
