//! How the hook gets into a host's settings, and whether the host would then run it.

pub(super) mod child;
pub(super) mod command;
mod coverage;
pub(super) mod file;
mod finding;
mod format;
pub(super) mod hooks;
mod inspect;
mod interface;
pub(super) mod json;
pub(super) mod launch;
mod probe;
mod session;
mod source;

pub use self::command::{IF_MISSING, INSTALL_HINT, Plan};
pub use self::coverage::{is_guarded, others_in_use};
pub use self::file::{SettingsFile, Unusable};
pub use self::finding::{Finding, Status};
pub use self::format::Format;
pub use self::inspect::{command_line, inspect};
pub use self::interface::Wiring;
pub use self::launch::{Gap, Handler};
pub use self::probe::Prober;
pub use self::session::{Session, project_root};
pub use self::source::{Scope, Source};
