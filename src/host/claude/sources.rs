//! The files that a Claude Code session takes its hooks from.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{EVENTS_AFTER, NAME, validity};
use crate::host::wiring::hooks::{GROUPED, Hooks};
use crate::host::wiring::{Scope, Source, project_root};
use crate::path;
use crate::world::World;

pub const SETTINGS: Hooks = Hooks {
    events_after: &EVENTS_AFTER,
    marks: &["UTF-8", "UTF-16LE"],
    takes_args: true,
    wrapper: None,
    windows_wrapper: None,
    check: |_, root| validity::check(root),
    ..GROUPED
};

const MANAGED_FOLDER: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/ClaudeCode"
} else if cfg!(windows) {
    "C:/Program Files/ClaudeCode"
} else {
    "/etc/claude-code"
};

/// A scope's main file, where `folder` is the project's or the plugin's.
pub fn file(scope: Scope, folder: &str, world: &World) -> String {
    match scope {
        Scope::User => world.host_file(NAME, "settings.json"),
        Scope::Project | Scope::Borrowed => path::join(folder, ".claude/settings.json"),
        Scope::Local => path::join(folder, ".claude/settings.local.json"),
        Scope::Managed => path::join(MANAGED_FOLDER, "managed-settings.json"),
        Scope::Plugin => path::join(folder, "hooks/hooks.json"),
    }
}

/// The sources of a session that starts in `folder`, weakest first, then plugins.
pub fn all(folder: &str, world: &World) -> Vec<Source> {
    let root = project_root(world, folder);
    let main = |scope: Scope, folder: &str| (scope, file(scope, folder, world));
    let mut places = vec![
        main(Scope::User, folder),
        main(Scope::Project, folder),
        main(Scope::Local, folder),
        main(Scope::Local, &root),
        main(Scope::Managed, folder),
    ];
    let drop_ins = path::join(MANAGED_FOLDER, "managed-settings.d");
    places.extend(Source::places_in(world, Scope::Managed, &drop_ins, ".json"));

    let mut sources = Source::all(world, &SETTINGS, places);
    let skills = Source::places_in(world, Scope::Plugin, &world.host_file(NAME, "skills"), "");
    let plugins =
        plugin_folders(world, &sources).into_iter().chain(skills.into_iter().map(|it| it.1));
    let places = plugins.map(|plugin| main(Scope::Plugin, &plugin)).collect();
    sources.extend(Source::all(world, &SETTINGS, places));
    sources
}

/// The file and the setting that turn off the hooks of `scope`, if any do.
pub fn switched_off(sources: &[Source], scope: Scope) -> Option<(&Source, &'static str)> {
    let is_managed = |source: &&Source| source.scope == Scope::Managed;
    // The strongest file decides, except that a project's shared file can't turn hooks back on.
    let set_by = |key: &'static str, managed_only: bool| {
        let files = sources.iter().rev().filter(|source| !managed_only || is_managed(source));
        let mut values = files.filter_map(|source| Some((source, source.value::<bool>(&[key])?)));
        let (source, is_on) = values.find(|(source, on)| *on || source.scope != Scope::Project)?;
        is_on.then_some((source, key))
    };
    let enables_plugins = |source: &Source| source.value::<Value>(&["enabledPlugins"]).is_some();
    let may_be_managed = scope == Scope::Managed
        || (scope == Scope::Plugin && sources.iter().filter(is_managed).any(enables_plugins));
    set_by("disableAllHooks", scope == Scope::Managed)
        .or_else(|| set_by("allowManagedHooksOnly", true).filter(|_| !may_be_managed))
}

/// Where the enabled plugins are installed.
fn plugin_folders(world: &World, sources: &[Source]) -> Vec<String> {
    let switches = sources.iter().filter_map(|source| source.value(&["enabledPlugins"]));
    let enabled: BTreeMap<String, Value> =
        switches.flat_map(|switches: BTreeMap<_, _>| switches).collect();
    let registry = world.host_file(NAME, "plugins/installed_plugins.json");
    let registry = Source::read(world, &SETTINGS, Scope::Plugin, registry);
    let installed: BTreeMap<String, Value> =
        registry.and_then(|registry| registry.value(&["plugins"])).unwrap_or_default();
    installed
        .iter()
        .filter(|(id, _)| enabled.get(*id).is_some_and(|switch| switch != false))
        .filter_map(|(_, copies)| copies[0]["installPath"].as_str())
        .map(|folder| path::portable(folder).into_owned())
        .collect()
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
            Source::read(&World::new(), &SETTINGS, *scope, path.to_str().unwrap().to_owned())
                .unwrap()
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
