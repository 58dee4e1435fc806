//! How a description picks out some of a command's words.

use rkyv::{Archive, Serialize};

#[derive(Debug, Archive, Serialize)]
#[rkyv(derive(Debug))]
pub struct Matching {
    pub source: String,
    /// Every match holds one of these, in some letter case, unless there are none.
    pub needs: Vec<String>,
}

#[derive(Debug, Archive, Serialize)]
#[rkyv(derive(Debug))]
pub enum Selector {
    /// Counted from 0, after any subcommand.
    Operand(u32),
    From(u32),
    Last,
    /// The operand, if there is just one.
    Only,
    AllButLast,
    BeforeDashes,
    AfterDashes,
    Stdin,
    Flag(String),
    /// Every word after this flag.
    AfterFlag(String),
    Variable(String),
    Text(String),
}
