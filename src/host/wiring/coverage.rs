//! Which hosts a project's own files guard.

use super::Source;
use crate::host::{ALL, Host};
use crate::path;
use crate::world::{Entry, World};

/// Whether a project's own files guard every call in a host. `read` gives one by its path from the
/// root, so that they can be those of a commit.
pub fn is_guarded(host: &dyn Host, read: impl Fn(&str) -> Option<Vec<u8>>) -> bool {
    let wiring = host.wiring();
    let source = |name: &&str| Some(Source::of(wiring.format(), name, &read(name)?));
    let sources: Vec<_> = wiring.committed().iter().filter_map(source).collect();
    let guards = |source: &Source| {
        source.valid().is_ok() && source.handlers().iter().any(|handler| handler.gaps.is_empty())
    };
    sources.iter().any(guards) && !sources.iter().any(|source| wiring.turns_off(source))
}

/// The other hosts that a project shows signs of, and whether a session there would run the hook.
pub fn others_in_use(host: &dyn Host, root: &str, world: &World) -> Vec<(&'static dyn Host, bool)> {
    let is_there = |sign: &&str| world.entry(&path::join(root, sign)) != Entry::Missing;
    let in_use = |other: &&dyn Host| {
        other.name() != host.name() && other.wiring().signs().iter().any(is_there)
    };
    let is_wired = |other: &dyn Host| {
        other.wiring().sources(root, world).iter().any(|source| !source.handlers().is_empty())
    };
    ALL.into_iter().filter(in_use).map(|other| (other, is_wired(other))).collect()
}
