//! The files on disk that an action's path stands for.

use std::rc::Rc;

use gix_glob::wildmatch::Mode;

use super::sieve::Sieve;
use crate::path;
use crate::trace::{Action, Target};
use crate::value::Text;

pub struct Paths {
    pub top: String,
    /// Picks among the paths beneath `top`. Its `*` crosses folders.
    pub glob: Option<String>,
    /// Whether what is beneath each counts too.
    pub is_deep: bool,
    pub sieve: Option<Rc<Sieve>>,
}

pub fn known(text: &Text) -> Option<String> {
    text.known().map(String::from)
}

impl Paths {
    /// `None` for a computed path. What `find` leaves unknown is a wildcard, which the disk can settle.
    pub fn of(target: &Target, action: &Action<'_>) -> Option<Self> {
        let (top, glob) = match known(target.real()) {
            Some(top) => (top, None),
            None => action.place.as_glob(target.real()).map(|(top, glob)| (top, Some(glob)))?,
        };
        Some(Self { top, glob, is_deep: target.recursive, sieve: None })
    }

    pub fn has(&self, file: &str) -> bool {
        let Some(rest) = path::below(&self.top, file) else { return false };
        let is_named = match &self.glob {
            None => self.is_deep || rest.is_empty(),
            Some(glob) => {
                // It may be from `find -iname`, or from PowerShell.
                let fits = |name: &str| {
                    gix_glob::wildmatch(glob.as_str().into(), name.into(), Mode::IGNORE_CASE)
                };
                path::ancestors(rest).take(if self.is_deep { usize::MAX } else { 1 }).any(fits)
            }
        };
        is_named && self.sieve.as_ref().is_none_or(|sieve| sieve.may_take(file))
    }
}
