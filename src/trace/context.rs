//! What code inherits from the code around it.

use std::rc::Rc;

use super::command::Command;
use super::flow::Stream;
use crate::value::TextBuf;

/// Where code was read from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Source {
    /// The call itself, files that it writes included.
    #[default]
    Call,
    /// A file on disk. Lines count from 1.
    File { path: Rc<TextBuf>, line: u32 },
}

impl Source {
    pub fn file(path: TextBuf) -> Self {
        Self::File { path: path.into(), line: 1 }
    }

    pub fn is_file(&self) -> bool {
        matches!(self, Self::File { .. })
    }

    pub fn line(&self) -> u32 {
        if let Self::File { line, .. } = self { *line } else { 1 }
    }

    pub fn at_line(&self, line: u32) -> Self {
        match self {
            Self::Call => Self::Call,
            Self::File { path, .. } => Self::File { path: path.clone(), line },
        }
    }
}

/// How sure it is that some code is run at all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Certainty {
    /// On some path through the call, it runs.
    #[default]
    Runs,
    /// Nothing in sight calls it, so what it would be given is a guess.
    Uncalled,
    /// It may be no code at all, or not in this language.
    Guessed,
}

#[derive(Clone, Default)]
pub struct Context<'a> {
    /// The command that runs this code.
    pub wrapper: Option<Rc<Command<'a>>>,
    pub stdin: Option<Rc<Stream>>,
    pub is_remote: bool,
    pub source: Source,
    pub certainty: Certainty,
    /// The folders whose whole content a glob among the current command's words stands for.
    pub globbed_folders: Option<Rc<[TextBuf]>>,
}
