//! The scopes that a walk enters and leaves.

use super::action::Origin;
use super::budget::{Limit, Limited, MAX_DEPTH};
use super::flow::Stream;
use super::frame::Frame;
use super::state::{Capture, Trace};
use crate::catalog::kind::OpaqueKind;
use crate::value::Text;

/// The share of the work that one file from disk gets.
const FILE_WORK: usize = 48 << 20;

/// A walker that adds to a trace.
pub trait Tracing<'a>: Sized {
    fn trace(&mut self) -> &mut Trace<'a>;

    /// One level deeper, up to [`MAX_DEPTH`].
    fn nested<T>(&mut self, walk: impl FnOnce(&mut Self) -> Limited<T>) -> Limited<T> {
        if self.trace().budget.depth >= MAX_DEPTH {
            return Err(Limit::Depth);
        }
        self.trace().budget.depth += 1;
        let result = walk(self);
        self.trace().budget.depth -= 1;
        result
    }

    /// Code that may or may not run.
    fn branch<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.branch_if(true, walk)
    }

    fn branch_if<T>(&mut self, branches: bool, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.trace().branching += usize::from(branches);
        let result = walk(self);
        self.trace().branching -= usize::from(branches);
        result
    }

    fn within<T>(&mut self, frame: Frame, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.trace().frames.push(frame);
        let result = walk(self);
        self.trace().frames.pop();
        result
    }

    /// Walks something from disk with a share of the work, unless it is already being walked.
    fn with_share<T>(
        &mut self,
        frame: Frame,
        walk: impl FnOnce(&mut Self) -> Limited<T>,
    ) -> Limited<Option<T>> {
        if self.trace().frames.contains(&frame) {
            return Ok(None);
        }
        let budget = &mut self.trace().budget;
        let reserve = budget.work_left.saturating_sub(FILE_WORK);
        budget.work_left -= reserve;
        let outer_share = std::mem::replace(&mut budget.share, FILE_WORK);
        let result = self.within(frame, walk);
        let budget = &mut self.trace().budget;
        budget.work_left += reserve;
        budget.share = outer_share;
        result.map(Some)
    }

    /// The same for a file. One that passes a limit is opaque where the call runs it, and no fault:
    /// the agent didn't write it.
    fn within_file<T>(
        &mut self,
        frame: Frame,
        name: &Text,
        origin: &Origin<'a>,
        walk: impl FnOnce(&mut Self) -> Limited<T>,
    ) -> Limited<Option<T>> {
        match self.with_share(frame, walk) {
            Err(_) if origin.place.counts_doubt() => {
                self.trace().opaque(OpaqueKind::Code, name, origin).map(|()| None)
            }
            result => result,
        }
    }

    /// Collects what `walk` prints.
    fn capture<T>(&mut self, walk: impl FnOnce(&mut Self) -> Limited<T>) -> Limited<(T, Stream)> {
        let trace = self.trace();
        let branching = trace.branching;
        trace.captures.push(Capture { stream: Stream::default(), branching, is_certain: true });
        let result = walk(self);
        let trace = self.trace();
        let Capture { mut stream, is_certain, .. } = trace.captures.pop().expect("pushed above");
        if !is_certain {
            trace.forget(&mut stream);
        }
        Ok((result?, stream))
    }
}

impl<'a> Tracing<'a> for Trace<'a> {
    fn trace(&mut self) -> &mut Self {
        self
    }
}
