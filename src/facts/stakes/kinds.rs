//! Which files are work, by the lists in `policies/words/stakes.yaml`.

use std::sync::LazyLock;

use crate::path;
use crate::words::stakes::{
    DATA_EXTENSIONS, DATA_FILES, DATA_FOLDERS, GENERATED_EXTENSIONS, GENERATED_FILES,
    GENERATED_FOLDERS, OUTPUT_FOLDERS,
};
use crate::words::{Globs, listed};
use crate::world::git::Status;

static OUTPUT: LazyLock<Globs<'_>> = LazyLock::new(|| Globs::of(OUTPUT_FOLDERS));
static DATA_IN: LazyLock<Globs<'_>> = LazyLock::new(|| Globs::of(DATA_FOLDERS));
static DATA: LazyLock<Globs<'_>> = LazyLock::new(|| Globs::of(DATA_FILES));

/// Whether a folder can hold work, whatever the folders above it are.
pub fn may_hold_work(folder: &str, status: Status) -> bool {
    let name = path::file_name(folder);
    !listed(GENERATED_FOLDERS, name) && (status == Status::Tracked || !OUTPUT.has(name))
}

/// Whether a file is work, in a folder that can hold some.
pub fn is_work(file: &str, status: Status) -> bool {
    let name = path::file_name(file);
    // A log that has been rotated ends in a number.
    let extension =
        name.rsplit('.').find(|part| part.parse::<u32>().is_err()).filter(|_| name.contains('.'));
    let has = |extensions| extension.is_some_and(|extension| listed(extensions, extension));
    let is_generated =
        || has(GENERATED_EXTENSIONS) || listed(GENERATED_FILES, name) || name.ends_with('~');
    let in_data_folder = || path::components(file).rev().skip(1).any(|folder| DATA_IN.has(folder));
    match status {
        Status::Ignored => {
            (has(DATA_EXTENSIONS) || DATA.has(name) || in_data_folder()) && !is_generated()
        }
        Status::Untracked | Status::Tracked => !is_generated(),
    }
}

/// The same for a file that git tracks, or would.
pub fn is_tracked_work(file: &str) -> bool {
    let mut folders = path::components(file).rev().skip(1);
    is_work(file, Status::Tracked) && folders.all(|folder| may_hold_work(folder, Status::Tracked))
}

/// Whether a file starts as a compiled program does: ELF, or Mach-O for one processor or several.
pub fn is_program(start: [u8; 4]) -> bool {
    matches!(&start, b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe")
}
