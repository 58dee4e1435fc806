//! Where policies are looked for.

use crate::path;
use crate::world::World;

pub const PROJECT_NAMES: [&str; 2] = [".demur.yaml", ".demur.yml"];
/// Not under `ProgramData`, where any user may make a folder.
pub(super) const MANAGED_FOLDER: &str =
    if cfg!(windows) { "C:/Program Files/demur" } else { "/etc/demur" };
const SHARED_NAME: &str = "policy.yaml";

pub(super) fn managed_file() -> String {
    path::join(MANAGED_FOLDER, SHARED_NAME)
}

pub(super) fn user_files(world: &World) -> impl Iterator<Item = String> {
    let usual = path::join(world.home(), ".config");
    let moved = world.folder_var("XDG_CONFIG_HOME").filter(|folder| *folder != usual);
    [usual].into_iter().chain(moved).map(|folder| [&folder, "/demur/", SHARED_NAME].concat())
}

pub(super) fn project_files(folder: &str) -> [String; 2] {
    PROJECT_NAMES.map(|name| path::join(folder, name))
}

pub fn is_project_file(name: &str) -> bool {
    PROJECT_NAMES.contains(&path::file_name(name))
}
