//! Judges past calls.
