//! The bounds that keep any call from taking long. Passing one is a fault, and so a denial.

pub const MAX_COMMAND_BYTES: usize = 1 << 20;
pub const MAX_DEPTH: usize = 64;
/// Work is counted in bytes made or copied, so it bounds memory as well as time.
const MAX_WORK: usize = 128 << 20;
/// What a command or an action costs beside its text.
pub const STEP_WORK: usize = 512;
/// What a word costs beside its text.
pub const WORD_WORK: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("the command is longer than 1 MiB. Put long text in a file with the Write tool")]
    Length,
    #[error("the command is nested more than 64 deep. Split it into simpler commands")]
    Depth,
    #[error(
        "the call expands to too many commands, words or files to judge. Split it into smaller ones"
    )]
    Work,
}

pub type Limited<T> = Result<T, Limit>;

#[derive(Debug)]
pub(super) struct Budget {
    pub work_left: usize,
    /// What the current part of the call began with.
    pub share: usize,
    pub depth: usize,
}

impl Budget {
    pub fn new() -> Self {
        Self { work_left: MAX_WORK, share: MAX_WORK, depth: 0 }
    }

    pub fn spend(&mut self, work: usize) -> Limited<()> {
        self.work_left = self.work_left.checked_sub(work).ok_or(Limit::Work)?;
        Ok(())
    }

    pub fn is_half_spent(&self) -> bool {
        self.work_left < self.share / 2
    }
}
