//! How much work may go into following code, and what is given up as it runs out.

use super::source::Code;
use crate::trace::Trace;

/// The work that may go into following code exactly: some to start with, and more for each byte.
const EXACT_WORK: (usize, usize) = (4 << 20, 80);
/// The same for files on disk, which are long and are run often.
const EXACT_WORK_ON_DISK: (usize, usize) = (1 << 20, 32);
/// Widening may go on until this many times as much is spent.
const WIDENING_FACTOR: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Exact,
    /// Loops are widened at once, and repeated calls are joined.
    Widened,
    /// Nothing is walked twice. Where that leaves an action unjudged, it is opaque.
    Coarse,
}

pub struct Effort {
    /// The work that was left when the process started.
    start: usize,
    allowance: usize,
}

fn rates(code: &Code) -> (usize, usize) {
    if code.is_on_disk() { EXACT_WORK_ON_DISK } else { EXACT_WORK }
}

impl Effort {
    pub fn new(code: &Code, trace: &Trace<'_>) -> Self {
        Self { start: trace.work_left(), allowance: rates(code).0 }
    }

    pub fn allow_for(&mut self, code: &Code) {
        self.allowance += code.length() * rates(code).1;
    }

    pub fn precision(&self, trace: &Trace<'_>) -> Precision {
        match self.start.saturating_sub(trace.work_left()) {
            _ if trace.is_short_of_work() => Precision::Coarse,
            spent if spent <= self.allowance => Precision::Exact,
            spent if spent <= self.allowance * WIDENING_FACTOR => Precision::Widened,
            _ => Precision::Coarse,
        }
    }
}
