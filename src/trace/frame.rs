//! What the walk is inside. Recursion is found by looking for a frame that is already open.

use crate::value::TextBuf;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Frame {
    Function(String),
    Alias(String),
    GitAlias(TextBuf),
    /// A file, by its real path.
    Script(TextBuf),
    /// Code that came on standard input, at this depth.
    Input(usize),
    /// A task runner, by its folder and its command line.
    Task(TextBuf, String),
    Trap,
    /// A process that runs beside its parent.
    Fork,
}
