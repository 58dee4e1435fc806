//! A file that a session takes its hooks from.

use serde::de::DeserializeOwned;

use super::{Format, Handler, SettingsFile, Unusable};
use crate::path;
use crate::world::World;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    User,
    Project,
    Local,
    /// The project's, for another host.
    Borrowed,
    Managed,
    Plugin,
}

/// A file that exists, and whose hooks a session would load if it is valid.
pub struct Source {
    pub scope: Scope,
    pub path: String,
    format: &'static dyn Format,
    file: Result<SettingsFile, Unusable>,
}

impl Source {
    pub fn read(
        world: &World,
        format: &'static dyn Format,
        scope: Scope,
        path: String,
    ) -> Option<Self> {
        let file = SettingsFile::read(world, &path);
        let is_missing = file.as_ref().is_ok_and(|file| file.text.is_none());
        (!is_missing).then_some(Self { scope, path, format, file })
    }

    pub(super) fn of(format: &'static dyn Format, path: &str, bytes: &[u8]) -> Self {
        Self {
            scope: Scope::Project,
            path: path.to_owned(),
            format,
            file: SettingsFile::of(path, bytes),
        }
    }

    /// Those of `places` that exist, each once.
    pub fn all(
        world: &World,
        format: &'static dyn Format,
        mut places: Vec<(Scope, String)>,
    ) -> Vec<Self> {
        places.dedup_by(|later, earlier| later.1 == earlier.1);
        places
            .into_iter()
            .filter_map(|(scope, path)| Self::read(world, format, scope, path))
            .collect()
    }

    /// The places of the files in `folder` whose names end in `ending`, in order.
    pub fn places_in(
        world: &World,
        scope: Scope,
        folder: &str,
        ending: &str,
    ) -> Vec<(Scope, String)> {
        let mut names: Vec<_> = world.list(folder).filter(|name| name.ends_with(ending)).collect();
        names.sort();
        names.iter().map(|name| (scope, path::join(folder, name))).collect()
    }

    /// The file, or why the host drops it.
    pub fn valid(&self) -> Result<&SettingsFile, String> {
        let file = self.file.as_ref().map_err(Unusable::to_string)?;
        self.format.validate(file).map(|()| file)
    }

    /// demur's handlers in the file, whether or not the host accepts it.
    pub fn handlers(&self) -> Vec<Handler> {
        self.file.iter().flat_map(|file| self.format.handlers(file)).collect()
    }

    /// A setting, by the keys that lead to it.
    pub fn value<T: DeserializeOwned>(&self, keys: &[&str]) -> Option<T> {
        let root = self.valid().ok()?.root(true).ok()?;
        keys.iter().try_fold(root, |node, key| node.get(key))?.to()
    }
}
