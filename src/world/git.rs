//! What git would say, read from its files. Starting git would cost more than a decision, and would
//! let a repository's configuration run code.

mod attributes;
mod changes;
mod config;
mod history;
mod ignore;
mod intake;
mod layout;
mod pathspec;
mod push;
mod refs;
mod reftable;
mod repository;
mod revision;
mod survey;
mod work_tree;

pub use gix_hash::ObjectId;

pub use self::changes::{Picked, Side};
pub use self::config::{Config, Variables};
pub use self::history::History;
pub use self::ignore::Ignores;
pub use self::intake::{Intake, Taken};
pub use self::pathspec::Pathspec;
pub use self::repository::{Repositories, Repository};
pub use self::survey::{Found, Scope, Status, Survey};
pub use self::work_tree::WorkTree;
