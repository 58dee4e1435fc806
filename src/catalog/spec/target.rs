//! Where a program finds what it reaches, compiled.

use rkyv::{Archive, Serialize};

use super::selector::{Matching, Selector};

/// A value that a program looks for, such as its context or its settings file.
#[derive(Debug, Archive, Serialize)]
#[rkyv(derive(Debug))]
pub struct Lookup {
    pub name: String,
    pub sources: Vec<Source>,
}

#[derive(Debug, Archive, Serialize)]
#[rkyv(derive(Debug))]
pub struct Source {
    pub from: Vec<Selector>,
    /// The first words of earlier commands, or of wrappers, that `from` is about.
    pub after: Vec<String>,
    pub inside: Vec<String>,
    pub files: Vec<String>,
    pub keys: Vec<String>,
    pub variable: Option<String>,
    pub find: Option<String>,
    pub matching: Option<Matching>,
}
