//! Actions and policies in, a decision out.

mod candidates;
mod condition;
mod decision;
mod edit;
mod judge;
mod jurisdiction;
mod order;
mod reason;
mod repair;
mod rule;
mod watched;

pub use self::decision::{Decision, Match};
#[allow(unused_imports, reason = "`judge_lifting` is for `demur waive`")]
pub use self::judge::{Fault, judge, judge_lifting};
pub use self::rule::{Probe, Scene};
