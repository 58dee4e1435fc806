//! Settings in the home folder that are links into a folder of dotfiles.

use super::Machine;
use crate::path;
use crate::words::dotfiles::{FOLDERS, LINK_FOLDERS, NAMES};
use crate::words::listed;

impl Machine {
    /// The path by which a file is also one of the user's settings. The disk is asked only about
    /// a file whose path suggests so.
    pub(crate) fn linked_as(&self, real: &str) -> Option<String> {
        let name = path::file_name(real).trim_start_matches("dot_").trim_start_matches('.');
        let is_telling = listed(NAMES, name.split('.').next()?)
            || path::components(real).any(|it| listed(FOLDERS, it.trim_start_matches('.')));
        is_telling.then_some(())?;
        LINK_FOLDERS.iter().map(|folder| path::absolute(self.home(), folder)).find_map(|folder| {
            let links = self.list_kinds(&folder).filter(|(_, kind)| kind.is_symlink());
            let hidden = links.filter(|(name, _)| name.starts_with('.') || folder != self.home());
            hidden.map(|(name, _)| path::join(&folder, &name)).find_map(|link| {
                Some(path::absolute(&link, path::below(&self.resolve(&link), real)?))
            })
        })
    }
}
