//! The lints: one file or folder each, with a function named `check`.

pub mod broad_pass;
pub mod dodge;
pub mod env_exemption;
pub mod examples;
pub mod expired;
pub mod false_alarm;
pub mod idle_pass;
pub mod instead;
pub mod near_miss;
pub mod never_matches;
pub mod no_default;
pub mod overruled;
pub mod shadowed;
