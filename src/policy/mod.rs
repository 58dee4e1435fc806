//! Policies: from YAML files to layers of compiled rules, and the patterns in them.

pub mod builtin;
mod cache;
mod compiled_file;
pub mod format;
mod include;
mod layer;
mod layers;
pub mod load;
mod locations;
mod near_miss;
pub mod nested;
pub mod pattern;
pub mod pinned;
mod reader;
mod source;

pub use self::layer::{Layer, LayerKind};
pub use self::layers::{Layers, Search, shared_files};
pub use self::locations::{PROJECT_NAMES, is_project_file};
pub use self::reader::Snapshot;
pub use self::source::{Included, Listed, Source};
