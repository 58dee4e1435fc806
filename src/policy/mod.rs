//! Policies: from YAML files to layers of compiled rules, and the patterns in them.

pub mod builtin;
mod cache;
pub mod format;
mod layers;
pub mod load;
mod near_miss;
pub mod pattern;
mod source;

pub use self::layers::{Layer, LayerKind, Layers, PROJECT_NAMES, Search, shared_files};
pub use self::source::{Included, Listed, Source};
