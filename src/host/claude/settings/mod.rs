//! Claude Code's settings files: where they are, what they say, and demur's place in them.

mod child;
pub mod client;
mod file;
mod handler;
mod json;
pub mod native;
pub mod probe;
mod sources;
mod validity;
mod wiring;

pub use self::file::{SettingsFile, Unusable};
pub use self::handler::Handler;
pub use self::sources::{Scope, Source, project_root, sources, switched_off};
