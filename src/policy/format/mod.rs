//! Turns the text of one policy file into its compiled form.
//!
//! Nothing here touches the disk, and the build script includes this module to compile the
//! built-in policies: `yaml` → `syntax` → `compile` → `compiled` → `archive`.

pub mod archive;
pub mod compile;
pub mod compiled;
mod deserialize;
pub mod prefilter;
pub mod problem;
pub mod syntax;
pub mod template;
pub mod yaml;
