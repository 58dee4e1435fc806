//! Files that look like a policy and are never read as one.

use super::layers::{Layers, shared_files};
use super::locations::PROJECT_NAMES;
use crate::path;
use crate::world::{Entry, World};

/// What an editor, or a guess at the format, puts at the end of a name.
const EXTENSIONS: [&str; 7] = ["yaml", "yml", "json", "toml", "txt", "conf", "config"];

#[derive(Debug)]
pub struct NearMiss {
    pub path: String,
    /// The path that demur would read.
    pub expected: String,
}

impl Layers {
    /// The near misses in and below the project's root, and beside the user's and managed policies.
    pub fn near_misses(&self, world: &World) -> Vec<NearMiss> {
        let in_project = path::join(&self.root, PROJECT_NAMES[0]);
        let folders =
            ["", ".claude", ".config", ".github"].map(|sub| path::absolute(&self.root, sub));
        let misnamed = folders.iter().flat_map(|folder| files_in(world, folder));
        let misnamed = misnamed.filter(|file| is_like_project_name(path::file_name(file)));
        let mut found: Vec<_> = misnamed.map(|file| (file, in_project.clone())).collect();
        let own_folders = files_in(world, &path::join(&self.root, ".demur"));
        found.extend(
            own_folders.filter(|file| has_extension(file)).map(|file| (file, in_project.clone())),
        );
        for (_, expected) in shared_files(world) {
            let beside = files_in(world, path::parent(&expected).unwrap_or("/"));
            let is_alone = world.entry(&expected) == Entry::Missing;
            found.extend(
                beside
                    .filter(|file| is_alone && has_extension(file))
                    .map(|file| (file, expected.clone())),
            );
        }
        found.sort();
        let is_read = |file: &String| {
            self.paths.iter().any(|read| world.resolve(read) == world.resolve(file))
                || PROJECT_NAMES.iter().any(|name| *file == path::join(&self.root, name))
        };
        let unread = found.into_iter().filter(|(file, _)| !is_read(file));
        unread.map(|(path, expected)| NearMiss { path, expected }).collect()
    }
}

fn files_in<'a>(world: &'a World, folder: &str) -> impl Iterator<Item = String> + use<'a> {
    let base = folder.to_owned();
    let paths = world.list(folder).map(move |name| path::join(&base, &name));
    paths.filter(|path| world.target(path) == Entry::File)
}

fn has_extension(file: &str) -> bool {
    EXTENSIONS.contains(&file.rsplit('.').next().unwrap_or_default().to_lowercase().as_str())
}

fn is_like_project_name(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    let mut parts = name.trim_start_matches(['.', '_']).split('.');
    let stem = parts.next().unwrap_or_default();
    let is_close = |word: &str, to: &str| strsim::damerau_levenshtein(word, to) <= 1;
    // Without a dot, `demur` is the program.
    name.contains('.')
        && is_close(stem.trim_end_matches("rc"), "demur")
        && parts.all(|part| EXTENSIONS.contains(&part) || is_close(part, "yaml"))
}
