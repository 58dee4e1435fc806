//! The paths that Gemini CLI may take one for, after the hook has seen it.

use std::collections::VecDeque;

use percent_encoding::percent_decode_str;

use crate::call::Call;
use crate::host::event::Unreadable;
use crate::path;
use crate::world::{Entry, World};

/// Gemini CLI looks through 50 folders that git doesn't ignore, the nearest first.
const MAX_FOLDERS: usize = 5000;
const NEVER_SEARCHED: [&str; 2] = [".git", "node_modules"];

/// It drops NUL bytes and a leading `@`, takes a `file://` URL, and decodes `%61` at each of
/// several steps.
pub fn readings(path: &str) -> Vec<String> {
    let path = path.replace('\0', "");
    let mentioned = path.strip_prefix('@').map(|rest| rest.trim_start_matches(['/', '\\']));
    let from_url = path.strip_prefix("file://").map(|rest| rest.trim_start_matches("localhost"));
    let spellings = [Some(path.as_str()), mentioned, from_url].into_iter().flatten();
    spellings
        .flat_map(|it| std::iter::successors(Some(it.to_owned()), |it| decoded(it)).take(8))
        .collect()
}

fn decoded(path: &str) -> Option<String> {
    percent_decode_str(path).decode_utf8().ok().filter(|it| it != path).map(Into::into)
}

/// Where a command that names `folder` starts.
pub fn folder(cwd: &str, folder: &str, world: &World) -> String {
    let located = |folder: &str| path::absolute(cwd, &path::portable(folder));
    let mut folders = readings(folder).into_iter().map(|it| located(&it));
    folders.find(|it| world.target(it) == Entry::Folder).unwrap_or_else(|| located(folder))
}

/// The files that `replace` may pick when its relative path names none: those that end the same.
pub fn namesakes(call: &Call, world: &World) -> Result<Vec<String>, Unreadable> {
    let Some(given) = call.input["file_path"].as_str().filter(|it| !path::is_absolute(it)) else {
        return Ok(Vec::new());
    };
    let endings: Vec<_> = readings(given).iter().map(|it| it.replace('\\', "/")).collect();
    let exists =
        |ending: &String| world.target(&path::absolute(&call.cwd, ending)) != Entry::Missing;
    if endings.iter().all(exists) {
        return Ok(Vec::new());
    }
    let (mut found, mut folders) = (Vec::new(), VecDeque::from([call.cwd.clone()]));
    for _ in 0..MAX_FOLDERS {
        let Some(folder) = folders.pop_front() else { return Ok(found) };
        for (name, kind) in world.list_kinds(&folder) {
            let inside = path::join(&folder, &name);
            let is_meant = |it: &String| path::file_name(it) == name && inside.ends_with(it);
            if !kind.is_dir() && endings.iter().any(is_meant) {
                found.push(inside);
            } else if kind.is_dir() && !NEVER_SEARCHED.contains(&name.as_str()) {
                folders.push_back(inside);
            }
        }
    }
    Err(Unreadable::Unfound)
}
