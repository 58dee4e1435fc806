//! Finds mistakes in policies.
