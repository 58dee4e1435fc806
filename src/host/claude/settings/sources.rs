//! The files that a Claude Code session takes its hooks from.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::file::{SettingsFile, Unusable};
use super::handler::Handler;
use super::json::Node;
use crate::host::claude::NAME;
use crate::path;
use crate::world::World;

const MANAGED_FOLDER: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/ClaudeCode"
} else if cfg!(windows) {
    "C:/Program Files/ClaudeCode"
} else {
    "/etc/claude-code"
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    User,
    Project,
    Local,
    Managed,
    Plugin,
}

/// A file that exists, and whose hooks a session would load if it is valid.
#[derive(Debug)]
pub struct Source {
    pub scope: Scope,
    pub path: String,
    file: Result<SettingsFile, Unusable>,
}

impl Scope {
    /// The scope's main file, where `folder` is the project's or the plugin's.
    pub fn path(self, world: &World, folder: &str) -> String {
        match self {
            Self::User => world.host_file(NAME, "settings.json"),
            Self::Project => path::join(folder, ".claude/settings.json"),
            Self::Local => path::join(folder, ".claude/settings.local.json"),
            Self::Managed => path::join(MANAGED_FOLDER, "managed-settings.json"),
            Self::Plugin => path::join(folder, "hooks/hooks.json"),
        }
    }
}

/// The project that `folder` is in. A home folder kept in git is not a project.
pub fn project_root(world: &World, folder: &str) -> String {
    let root = world.project_root(folder);
    if root == world.resolve(world.home()) { folder.to_owned() } else { root }
}

/// The sources of a session that starts in `folder`, weakest first, then plugins.
pub fn sources(world: &World, folder: &str) -> Vec<Source> {
    let root = project_root(world, folder);
    let main = |scope: Scope, folder: &str| (scope, scope.path(world, folder));
    let mut places = vec![
        main(Scope::User, folder),
        main(Scope::Project, folder),
        main(Scope::Local, folder),
        main(Scope::Local, &root),
        main(Scope::Managed, folder),
    ];
    places.dedup_by(|later, earlier| later.1 == earlier.1);
    let drop_ins = path::join(MANAGED_FOLDER, "managed-settings.d");
    let mut names: Vec<_> = world.list(&drop_ins).filter(|name| name.ends_with(".json")).collect();
    names.sort();
    places.extend(names.iter().map(|name| (Scope::Managed, path::join(&drop_ins, name))));

    let read = |(scope, path)| Source::read(world, scope, path);
    let mut sources: Vec<_> = places.into_iter().filter_map(read).collect();
    let plugins = plugin_folders(world, &sources);
    sources.extend(plugins.iter().map(|plugin| main(Scope::Plugin, plugin)).filter_map(read));
    sources
}

/// The file and the setting that turn off the hooks of `scope`, if any do.
pub fn switched_off(sources: &[Source], scope: Scope) -> Option<(&Source, &'static str)> {
    let is_managed = |source: &&Source| source.scope == Scope::Managed;
    // The strongest file decides, except that a project's shared file can't turn hooks back on.
    let set_by = |key: &'static str, managed_only: bool| {
        let files = sources.iter().rev().filter(|source| !managed_only || is_managed(source));
        let mut values = files.filter_map(|source| Some((source, source.value::<bool>(key)?)));
        let (source, is_on) = values.find(|(source, on)| *on || source.scope != Scope::Project)?;
        is_on.then_some((source, key))
    };
    let enables_plugins = |source: &Source| source.value::<Value>("enabledPlugins").is_some();
    let may_be_managed = scope == Scope::Managed
        || (scope == Scope::Plugin && sources.iter().filter(is_managed).any(enables_plugins));
    set_by("disableAllHooks", scope == Scope::Managed)
        .or_else(|| set_by("allowManagedHooksOnly", true).filter(|_| !may_be_managed))
}

/// Where the enabled plugins are installed.
fn plugin_folders(world: &World, sources: &[Source]) -> Vec<String> {
    let switches = sources.iter().filter_map(|source| source.value("enabledPlugins"));
    let enabled: BTreeMap<String, Value> =
        switches.flat_map(|switches: BTreeMap<_, _>| switches).collect();
    let registry = world.host_file(NAME, "plugins/installed_plugins.json");
    let Ok(registry) = SettingsFile::read(world, &registry) else { return Vec::new() };
    let installed = registry.root().ok().and_then(|root| root.get("plugins"));
    let plugins = installed.into_iter().flat_map(Node::members);
    plugins
        .filter(|(id, _)| enabled.get(id).is_some_and(|switch| switch != false))
        .filter_map(|(_, copies)| copies.items().next()?.get("installPath")?.to::<String>())
        .map(|folder| path::portable(&folder).into_owned())
        .collect()
}

impl Source {
    pub fn read(world: &World, scope: Scope, path: String) -> Option<Self> {
        let file = SettingsFile::read(world, &path);
        let is_missing = file.as_ref().is_ok_and(|file| file.text.is_none());
        (!is_missing).then_some(Self { scope, path, file })
    }

    /// The file, or why Claude Code drops it.
    pub fn valid(&self) -> Result<&SettingsFile, String> {
        let file = self.file.as_ref().map_err(Unusable::to_string)?;
        file.validate().map(|()| file)
    }

    /// demur's handlers in the file, whether or not Claude Code accepts it.
    pub fn handlers(&self) -> Vec<Handler<'_>> {
        self.file.iter().flat_map(SettingsFile::root).flat_map(Handler::all_in).collect()
    }

    /// The `PATH` that this file's `env` block gives to hooks.
    pub(super) fn search_path(&self) -> Option<String> {
        self.value::<Value>("env")?.get("PATH")?.as_str().map(str::to_owned)
    }

    fn value<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.valid().ok()?.root().ok()?.get(key)?.to()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tests through the binary can't write the managed folder.
    fn is_off(files: &[(Scope, &str)], scope: Scope) -> bool {
        let folder = tempfile::tempdir().unwrap();
        let read = |(index, (scope, text)): (usize, &(Scope, &str))| {
            let path = folder.path().join(index.to_string());
            std::fs::write(&path, text).unwrap();
            Source::read(&World::new(), *scope, path.to_str().unwrap().to_owned()).unwrap()
        };
        switched_off(&files.iter().enumerate().map(read).collect::<Vec<_>>(), scope).is_some()
    }

    #[test]
    fn only_managed_settings_turn_off_managed_hooks() {
        let off = r#"{"disableAllHooks": true}"#;
        assert!(!is_off(&[(Scope::Local, off)], Scope::Managed));
        assert!(is_off(&[(Scope::Managed, off)], Scope::Managed));
    }

    #[test]
    fn managed_hooks_only_is_a_managed_setting() {
        let only = r#"{"allowManagedHooksOnly": true}"#;
        assert!(is_off(&[(Scope::Managed, only)], Scope::User));
        assert!(is_off(&[(Scope::Managed, only)], Scope::Plugin));
        assert!(!is_off(&[(Scope::Managed, only)], Scope::Managed));
        assert!(!is_off(&[(Scope::Project, only)], Scope::User));
    }
}
