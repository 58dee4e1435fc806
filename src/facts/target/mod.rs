//! The cluster, account, workspace, environment or database that a command would reach.
//!
//! Where each program looks is in `policies/programs/targets.yaml`.

mod file;
mod lookup;
mod name;

use std::fmt;

use self::lookup::Lookups;
pub use self::name::Name;
use super::step::Step;
use crate::world::World;

#[derive(Debug, Default)]
pub struct Reached {
    /// One, unless the call may have chosen any of several.
    pub names: Vec<Name>,
    /// Other things that it is known by, such as a namespace. They can't exempt it.
    pub also: Vec<Name>,
}

impl Reached {
    pub fn stated(name: &str) -> Self {
        Self { names: vec![Name::of(name)], also: Vec::new() }
    }

    /// Without a world, only the call itself can say.
    pub fn by(step: Step<'_>, world: Option<&World>) -> Self {
        let Some(lookups) = Lookups::new(step, world) else { return Self::default() };
        let named = |values: Vec<String>| values.into_iter().map(|value| Name::of(&value));
        Self {
            names: named(lookups.first("name")).collect(),
            also: named(lookups.every("also")).filter(Name::is_whole).collect(),
        }
    }
}

impl fmt::Display for Reached {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown: Vec<_> = self.names.iter().chain(&self.also).map(Name::shown).collect();
        shown.dedup();
        f.write_str(&shown.join(", "))
    }
}
