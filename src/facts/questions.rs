//! The questions that a condition can ask.

use std::rc::Rc;

use super::secret::Exposure;
use super::stakes::Loss;
use super::step::Step;
use super::target::Reached;
use crate::trace::{Place, Target};
use crate::value::TextBuf;

/// In each answer, `None` means that it can't be known.
pub trait Facts {
    /// A variable that the call inherits.
    fn var(&self, name: &str) -> Option<String>;

    /// A path with its symlinks followed.
    fn resolve(&self, path: &str) -> String;

    /// The current branch, or a push's destinations.
    fn branches(&self, place: &Place) -> Rc<[TextBuf]>;

    fn exists(&self, target: &Target) -> Option<bool>;

    /// The text that is in a file now. It is empty where there is no file. A folder that is
    /// taken whole holds the names in it, two levels deep.
    fn text(&self, step: Step<'_>) -> Option<Rc<str>>;

    /// What the action's command would reach.
    fn target(&self, step: Step<'_>) -> Rc<Reached>;

    /// The size of the action's file.
    fn size(&self, step: Step<'_>) -> Option<u64>;

    /// Whether what the action would show, send or commit is as `wanted` says.
    fn exposes(&self, step: Step<'_>, wanted: Exposure) -> Option<bool>;

    /// The files in which a git command would take in or show a secret, as far as they are known.
    fn holders(&self, step: Step<'_>) -> Vec<String>;

    /// Whether git tracks the action's path, or anything beneath it.
    fn is_tracked(&self, step: Step<'_>) -> Option<bool>;

    /// What the action destroys that git couldn't bring back.
    fn loss(&self, step: Step<'_>) -> Option<Rc<Loss>>;

    /// Whether all of [`Self::loss`] came about in this session.
    fn is_fresh(&self, step: Step<'_>) -> Option<bool>;
}
