//! git's settings, from every place that git takes them.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::path::Path;
use std::rc::Rc;

use foldhash::HashMap;
use gix_config::file::includes::{self, conditional};
use gix_config::file::{Metadata, init};
use gix_config::path::interpolate;
use gix_config::{Boolean, File};

use super::layout::{Layout, MAX_GIT_FILE};
use super::refs;
use crate::path;
use crate::world::Machine;
use crate::world::memory::remembered;

const MAX_INCLUDED_BYTES: usize = 2 << 20;
/// What a small include counts as, which bounds their number.
const MIN_INCLUDE_BYTES: usize = 8 << 10;

pub struct Config {
    files: File,
    /// How many values they have. A look-up may go through all of them.
    pub size: usize,
    /// From the environment and the command line, which beat the files.
    overrides: Vec<(String, String)>,
}

/// Looks a variable up in git's environment.
pub type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The settings that have been read so far.
#[derive(Default)]
pub(super) struct Configs(RefCell<HashMap<String, Option<Rc<Config>>>>);

impl Configs {
    /// See [`crate::world::World::git_config`].
    pub fn get(
        &self,
        folder: &str,
        layout: Option<&Layout>,
        var: Variables<'_>,
        given: &[(String, String)],
        machine: &Machine,
    ) -> Option<Rc<Config>> {
        let home = var("HOME").unwrap_or_else(|| machine.home().to_owned());
        let outer: Vec<_> =
            outer_files(&home, var).iter().map(|it| path::join(folder, it)).collect();
        let overrides = [&from_environment(var), given].concat();
        let key = format!("{:?}", (layout.map(|it| &it.git_dir), &outer, &overrides));
        remembered(&self.0, &key, || {
            Config::load(machine, layout, &home, &outer, overrides).map(Rc::new)
        })
    }
}

/// The system's file, then the user's.
fn outer_files(home: &str, var: Variables<'_>) -> Vec<String> {
    let mut files = Vec::new();
    if !var("GIT_CONFIG_NOSYSTEM").is_some_and(|value| is_true(&value)) {
        files.push(var("GIT_CONFIG_SYSTEM").unwrap_or_else(|| "/etc/gitconfig".to_owned()));
    }
    match var("GIT_CONFIG_GLOBAL") {
        Some(file) => files.push(file),
        None => {
            let folder = var("XDG_CONFIG_HOME").filter(|folder| !folder.is_empty());
            let folder = folder.unwrap_or_else(|| path::join(home, ".config"));
            files.extend([path::join(&folder, "git/config"), path::join(home, ".gitconfig")]);
        }
    }
    files
}

fn from_environment(var: Variables<'_>) -> Vec<(String, String)> {
    let count = var("GIT_CONFIG_COUNT").and_then(|count| count.parse().ok()).unwrap_or(0usize);
    let numbered = (0..count).map_while(|at| {
        var(&format!("GIT_CONFIG_KEY_{at}")).zip(var(&format!("GIT_CONFIG_VALUE_{at}")))
    });
    let words = var("GIT_CONFIG_PARAMETERS").and_then(|text| shlex::split(&text));
    numbered.chain(words.iter().flatten().map(|word| Config::setting(word))).collect()
}

fn parse(file: &str, bytes: &[u8]) -> Option<File> {
    let options = init::Options { lossy: true, ..init::Options::default() };
    File::from_bytes_no_includes(bytes, Metadata::api().at(file), options).ok()
}

/// Takes all that a file may include from `room`, since gitoxide has no limit. `None` if it runs out.
fn count_includes(file: &File, machine: &Machine, home: &str, room: &mut usize) -> Option<()> {
    let sections = ["include", "includeIf"].map(|name| file.sections_by_name(name));
    for section in sections.into_iter().flatten().flatten() {
        let folder = section.meta().path.as_deref().and_then(Path::parent);
        let folder = folder.map(Path::to_string_lossy).unwrap_or_default();
        for name in section.values("path").iter().map(ToString::to_string) {
            let name = path::expand_home(&path::portable(&name), home).into_owned();
            let included = path::absolute(&path::portable(&folder), &name);
            let bytes = match machine.read(&included, MAX_GIT_FILE) {
                Err(error) if error.kind() == ErrorKind::FileTooLarge => return None,
                read => read.unwrap_or_default(),
            };
            *room = room.checked_sub(bytes.len().max(MIN_INCLUDE_BYTES))?;
            if let Some(inner) = parse(&included, &bytes) {
                count_includes(&inner, machine, home, room)?;
            }
        }
    }
    Some(())
}

fn is_true(value: &str) -> bool {
    Boolean::try_from(gix_object::bstr::BStr::new(value)).is_ok_and(|value| value.0)
}

/// Letter case counts only in a key's middle part, such as a branch's name.
fn is_same_key(one: &str, other: &str) -> bool {
    fn subsection(key: &str) -> Option<&str> {
        Some(key.split_once('.')?.1.rsplit_once('.')?.0)
    }
    one.eq_ignore_ascii_case(other) && subsection(one) == subsection(other)
}

impl Config {
    /// The key and value in the argument of `-c`.
    pub fn setting(word: &str) -> (String, String) {
        let (key, value) = word.split_once('=').unwrap_or((word, "true"));
        (key.to_owned(), value.to_owned())
    }

    /// The settings of a git whose files are on another machine.
    pub fn only(var: Variables<'_>, given: &[(String, String)]) -> Self {
        Self {
            files: File::new(Metadata::api()),
            size: 0,
            overrides: [&from_environment(var), given].concat(),
        }
    }

    fn load(
        machine: &Machine,
        layout: Option<&Layout>,
        home: &str,
        outer: &[String],
        overrides: Vec<(String, String)>,
    ) -> Option<Self> {
        let mut config = Self { files: File::new(Metadata::api()), size: 0, overrides };
        for file in outer {
            config.add(machine, file)?;
        }
        if let Some(layout) = layout {
            config.add(machine, &path::join(&layout.common_dir, "config"))?;
            if config.is_on("extensions.worktreeConfig") {
                config.add(machine, &path::join(&layout.git_dir, "config.worktree"))?;
            }
        }
        let included = config.overridden("include.path").map(str::to_owned).collect::<Vec<_>>();
        for file in included {
            config.add(machine, &path::expand_home(&file, home))?;
        }
        if ["include", "includeIf"].iter().any(|name| config.files.sections_by_name(name).is_some())
        {
            count_includes(&config.files, machine, home, &mut { MAX_INCLUDED_BYTES })?;
            config.follow_includes(machine, layout, home)?;
        }
        config.size = config.files.num_values();
        Some(config)
    }

    fn add(&mut self, machine: &Machine, file: &str) -> Option<()> {
        let bytes = match machine.read(file, MAX_GIT_FILE) {
            Ok(bytes) => bytes,
            Err(error) => return (error.kind() != ErrorKind::FileTooLarge).then_some(()),
        };
        self.files.append(parse(file, &bytes)?).ok().map(drop)
    }

    fn follow_includes(
        &mut self,
        machine: &Machine,
        layout: Option<&Layout>,
        home: &str,
    ) -> Option<()> {
        let branch = layout.and_then(|layout| refs::branch(layout, machine));
        let branch =
            branch.and_then(|name| gix_ref::FullName::try_from(format!("refs/heads/{name}")).ok());
        let paths = interpolate::Context {
            git_install_dir: None,
            home_dir: Some(Path::new(home)),
            // A static binary can't ask the name service.
            home_for_user: None,
        };
        let conditions = conditional::Context {
            git_dir: layout.map(|layout| Path::new(&layout.git_dir)),
            branch_name: branch.as_ref().map(AsRef::as_ref),
            ..conditional::Context::default()
        };
        let includes = includes::Options {
            err_on_missing_config_path: false,
            ..includes::Options::follow(paths, conditions)
        };
        self.files
            .resolve_includes(init::Options { includes, lossy: true, ignore_io_errors: true })
            .ok()
    }

    fn overridden<'c>(&'c self, key: &'c str) -> impl Iterator<Item = &'c str> {
        let found = self.overrides.iter().filter(move |(own, _)| is_same_key(own, key));
        found.map(|(_, value)| value.as_str())
    }

    /// Whether a key's value comes from the environment or the command line.
    pub fn is_overridden(&self, key: &str) -> bool {
        self.overridden(key).next().is_some()
    }

    /// Every value of a key such as `remote.origin.push`, the strongest last.
    pub fn all(&self, key: &str) -> Vec<String> {
        let in_files = self.files.strings(key).into_iter().flatten().map(|value| value.to_string());
        in_files.chain(self.overridden(key).map(str::to_owned)).collect()
    }

    pub fn remotes(&self) -> impl Iterator<Item = String> {
        let sections = self.files.sections_by_name("remote").into_iter().flatten();
        sections.filter_map(|section| Some(section.header().subsection_name()?.to_string()))
    }

    pub fn get(&self, key: &str) -> Option<String> {
        self.all(key).pop()
    }

    pub fn is_on(&self, key: &str) -> bool {
        match self.overridden(key).last() {
            Some(value) => is_true(value),
            None => matches!(self.files.boolean(key), Ok(Some(true))),
        }
    }

    /// The file that a key names, or else the one with this name among the user's settings.
    pub(super) fn users_file(
        &self,
        key: &str,
        name: &str,
        root: &str,
        machine: &Machine,
    ) -> String {
        self.get(key).map_or_else(
            || path::join(&machine.config_home(), name),
            |file| path::join(root, &path::expand_home(&file, machine.home())),
        )
    }

    pub(super) fn object_hash(&self) -> gix_hash::Kind {
        match self.get("extensions.objectFormat").as_deref() {
            Some("sha256") => gix_hash::Kind::Sha256,
            _ => gix_hash::Kind::Sha1,
        }
    }
}
