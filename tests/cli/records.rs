//! Decision records and `demur log`.
