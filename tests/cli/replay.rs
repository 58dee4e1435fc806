//! `demur replay`.
