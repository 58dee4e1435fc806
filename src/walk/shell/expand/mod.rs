//! Word expansion, in bash's order, as far as it can be known.

mod assign;
mod braces;
mod edit;
mod expander;
mod fields;
mod glob;
mod parameter;
mod reading;
mod substitution;
mod zsh;

pub use self::assign::Value;
pub use self::expander::Arrays;
pub use self::reading::Readings;
