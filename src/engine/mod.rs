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
mod secrets;
mod watched;

pub use self::decision::{Decision, Match, OPAQUE_ID};
pub use self::judge::{Fault, judge, judge_lifting};
pub use self::reason::add_sentence;
pub use self::rule::{Probe, Scene};
