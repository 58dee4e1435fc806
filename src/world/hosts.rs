//! Where the hosts keep their settings, as `policies/words/hosts.yaml` has it.

use super::Machine;
use crate::path;
use crate::words::hosts::config_folders;

impl Machine {
    /// Every folder that may hold a host's settings for this user, the one in use first.
    pub(crate) fn host_folders(&self, host: &str) -> impl Iterator<Item = String> {
        config_folders(host).unwrap_or_default().split(' ').filter_map(|template| {
            let (start, rest) = template.split_once('/').unwrap_or((template, ""));
            let base = match start.strip_prefix('$') {
                Some(variable) => self.folder_var(variable)?,
                None => self.home().to_owned(),
            };
            Some(path::absolute(&base, rest))
        })
    }

    /// A path in the folder that a host uses.
    pub(crate) fn host_file(&self, host: &str, name: &str) -> String {
        path::absolute(&self.host_folders(host).next().unwrap_or_default(), name)
    }
}
