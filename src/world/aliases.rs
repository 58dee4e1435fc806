//! The second names that Windows and macOS give to files, with no symlink to show for them.

use std::rc::Rc;

use crate::path;

/// macOS keeps `/Users` and its kin here, and shows them at the root.
const DATA_VOLUME: &str = "/System/Volumes/Data";

/// Where a folder leads that is mounted from another.
pub(super) fn mounted_from(folder: &str, temp_dir: impl FnOnce() -> String) -> Option<Rc<str>> {
    match folder {
        DATA_VOLUME => Some("/".into()),
        // These are Git Bash's.
        "/tmp" if cfg!(windows) => Some(temp_dir().into()),
        _ => Some(path::portable(folder)).filter(|drive| drive != folder).map(Rc::from),
    }
}

/// Whether a path is on a network share that holds none of the folders in use. A look at it could
/// take seconds, and would have Windows offer the user's credentials to any host that a call names.
pub(super) fn is_on_foreign_share(path: &str, in_use: impl FnOnce() -> Vec<String>) -> bool {
    if !cfg!(windows) || !path.starts_with("//") {
        return false;
    }
    let mut own = in_use().into_iter().flat_map(|it| [real_path(&it), Some(it)]).flatten();
    !own.any(|folder| path::root(&folder).eq_ignore_ascii_case(path::root(path)))
}

/// The full name of an existing file, if its last component is a short name such as `PROGRA~1`.
pub(super) fn long_name(path: &str) -> Option<String> {
    let is_short = cfg!(windows) && path::file_name(path).contains('~');
    Some(path::file_name(&is_short.then(|| real_path(path))??).to_owned())
}

fn real_path(path: &str) -> Option<String> {
    Some(path::portable(std::fs::canonicalize(path).ok()?.to_str()?).into_owned())
}
