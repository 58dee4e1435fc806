//! The options that several subcommands share.

use std::io::{self};

use crate::host::{self, Host, event};
use crate::path;
use crate::policy::load::Reader;
use crate::policy::{Layers, Search, builtin};
use crate::world::World;

/// How a report is printed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(clap::Args, Default)]
pub struct PolicyArg {
    /// A policy file, or builtin:NAME, in place of the user's and the project's
    #[arg(long, value_name = "FILE")]
    pub policy: Option<String>,
}

impl PolicyArg {
    pub fn name(&self, world: &World) -> io::Result<Option<String>> {
        self.policy.as_deref().map(|given| policy_name(given, world)).transpose()
    }

    /// The layers that the hook would use for a call from `cwd`.
    pub fn layers(&self, cwd: &str, world: &World) -> io::Result<Layers> {
        let (project_dir, policy) = (event::project_dir(cwd, world), self.name(world)?);
        let search =
            Search { project_dir: &project_dir, policy: policy.as_deref(), reader: Reader::Disk };
        Ok(Layers::discover(search, world))
    }
}

#[derive(clap::Args, Default)]
pub struct HostArg {
    /// The coding agent
    #[arg(long, default_value = host::DEFAULT.name(), value_parser = host::names())]
    pub host: String,
}

impl HostArg {
    pub fn get(&self) -> &'static dyn Host {
        host::named(&self.host).unwrap_or(host::DEFAULT)
    }
}

/// A policy as the command line gives it, as an absolute path or `builtin:NAME`.
pub fn policy_name(given: &str, world: &World) -> io::Result<String> {
    if given.starts_with(builtin::PREFIX) {
        return Ok(given.to_owned());
    }
    let given = path::expand_home(&path::portable(given), world.home()).into_owned();
    // The current folder may have been deleted, which an absolute path doesn't mind.
    let base = if path::is_absolute(&given) { String::new() } else { world.current_dir()? };
    Ok(path::absolute(&base, &given))
}
