//! Reading and editing the hook in a file, whatever its form.

use super::{Handler, Plan, SettingsFile, Unusable};

/// A kind of file that can hold the hook.
pub trait Format: Sync {
    /// The handlers that run `demur hook`, whether or not the host accepts the file.
    fn handlers(&self, file: &SettingsFile) -> Vec<Handler>;

    /// The first mistake for which the host drops the file.
    fn validate(&self, file: &SettingsFile) -> Result<(), String>;

    /// The text with a handler that sees every call, or `None` if it has one already.
    fn wired(&self, file: &SettingsFile, plan: &Plan) -> Result<Option<String>, Unusable>;

    /// The text without demur's handlers, or `None` if it has none. It is empty if the file should go.
    fn unwired(&self, file: &SettingsFile) -> Result<Option<String>, Unusable>;
}
