//! `demur check`.
