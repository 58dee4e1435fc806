//! Turns the text of one policy file into its compiled form.
//!
//! Nothing here touches the disk, and the build script includes this module to compile the
//! built-in policies: `yaml` → `syntax` → `compile` → `compiled`.

pub mod compile;
pub mod compiled;
mod deserialize;
pub mod problem;
pub mod sieve;
pub mod syntax;
pub mod template;
mod yaml;
