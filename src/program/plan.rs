//! What a task runner is asked, and what it would run. All text here is in its marked form.

use crate::world::World;

/// One call of a task runner.
pub struct TaskRequest<'a> {
    pub world: &'a World,
    pub folder: &'a str,
    /// The tasks, and whatever else the runner takes among them.
    pub words: &'a [String],
    /// The words after those, which are passed on.
    pub arguments: &'a [String],
    /// Selectors of a workspace's packages.
    pub packages: &'a [String],
    /// A value for each use of a flag, under any of its names. A plain flag's is empty.
    pub flag: &'a dyn Fn(&str) -> Vec<String>,
    /// A variable that the call itself has set.
    pub assigned: &'a dyn Fn(&str) -> Option<String>,
    /// A file's text as it will be by then. `-` is standard input.
    pub read: &'a dyn Fn(&str) -> Option<String>,
    /// Whether the call has changed no file so far, so that what is up to date stays so.
    pub is_untouched: bool,
}

impl TaskRequest<'_> {
    pub fn has(&self, flag: &str) -> bool {
        !(self.flag)(flag).is_empty()
    }

    pub fn option(&self, flag: &str) -> Option<String> {
        (self.flag)(flag).pop()
    }
}

#[derive(Debug, Default)]
pub struct Plan {
    pub steps: Vec<Step>,
    /// What may run and is not among the steps, each as a place and a cause.
    pub unread: Vec<String>,
    /// The files that a recipe can make again.
    pub products: Vec<String>,
    /// Whether a word named a task.
    pub is_found: bool,
    /// The bytes read and made.
    pub work: usize,
}

/// Shell code that may run, in a shell of its own.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Step {
    pub code: String,
    pub folder: String,
    /// Exported to it. `None` is a value that can't be known.
    pub variables: Vec<(String, Option<String>)>,
    /// `$0` and the positional parameters, if it gets any.
    pub arguments: Vec<String>,
    pub file: String,
    pub line: usize,
}
