//! The bounds that keep any call from taking long. Passing one is a fault, and so a denial.

pub const MAX_COMMAND_BYTES: usize = 1 << 20;
pub const MAX_DEPTH: usize = 64;
/// Work is counted in bytes made or copied, so it bounds memory as well as time.
pub const MAX_WORK: usize = 128 << 20;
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

/// A walk that keeps to [`MAX_DEPTH`].
pub trait Nesting: Sized {
    fn depth(&mut self) -> &mut usize;

    fn nested<T>(&mut self, walk: impl FnOnce(&mut Self) -> Limited<T>) -> Limited<T> {
        if *self.depth() >= MAX_DEPTH {
            return Err(Limit::Depth);
        }
        *self.depth() += 1;
        let result = walk(self);
        *self.depth() -= 1;
        result
    }
}
