//! Which project's records and waivers the current folder belongs to.

use anyhow::Context;

use crate::host::event;
use crate::world::{Entry, World};
use crate::{path, record};

/// The root of the project that the current folder is in, as its records have it.
pub fn project_here(world: &World) -> anyhow::Result<String> {
    let here = world.current_dir().context("cannot find the current folder")?;
    Ok(recorded_project(&here, world).unwrap_or_else(|| world.project_root(&here)))
}

/// Outside a repository, the project is the nearest folder that an agent was started in.
pub fn recorded_project(here: &str, world: &World) -> Option<String> {
    let here = &event::project_dir(here, world);
    let repository = world.repository(here);
    let roots: Vec<&str> = match &repository {
        Some(found) => [found.root.as_str()].into_iter().chain(found.main_root()).collect(),
        None => path::ancestors(here).collect(),
    };
    let has_records = |root: &&str| world.entry(&record::file_of(root, world)) != Entry::Missing;
    roots.into_iter().find(has_records).map(str::to_owned)
}
