//! A file that looks like a policy and is never read.

use crate::lint::finding::{Finding, Lint};
use crate::path;
use crate::policy::Layers;
use crate::policy::format::problem::Span;
use crate::world::World;

/// `read` is every file that the policies are made of.
pub fn check(folders: &[&str], read: &[String], world: &World) -> Vec<Finding> {
    let near = folders.iter().flat_map(|folder| {
        let layers =
            Layers { root: (*folder).to_owned(), paths: read.to_vec(), ..Layers::default() };
        layers.near_misses(world)
    });
    near.map(|miss| {
        let name = path::file_name(&miss.expected);
        let fix =
            format!("make it the `{name}` that demur looks for, `include` it there, or remove it");
        let message = "this file looks like a policy, and demur never reads it";
        Finding::new(Lint::NearMiss, &miss.path, Span::default(), message, &fix)
    })
    .collect()
}
