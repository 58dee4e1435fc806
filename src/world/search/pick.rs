//! The flags that choose a search's files.

use std::cell::OnceCell;

use gix_glob::wildmatch::Mode;
use ignore::types::{Types, TypesBuilder};

use super::skip;
use super::skip::Ignoring;
use crate::world::git::Ignores;
use crate::{glob, path};

/// The default visits every file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Picker {
    pub skips_hidden: bool,
    pub follows_links: bool,
    pub max_depth: Option<usize>,
    pub ignoring: Ignoring,
    /// ripgrep's `--glob`, each with whether it ignores letter case.
    pub globs: Vec<(String, bool)>,
    pub globs_ignore_case: bool,
    /// ripgrep's `--type` (true) and `--type-not`.
    pub types: Vec<(String, bool)>,
    /// ripgrep's `--type-add`.
    pub new_types: Vec<String>,
    /// grep's `--include` (true) and `--exclude`, for the names of files.
    pub names: Vec<(String, bool)>,
    /// grep's `--exclude-dir`.
    pub skipped_folders: Vec<String>,
}

impl Picker {
    /// Every file but those that an archiver's or copier's globs leave out.
    pub fn without<'g>(globs: impl Iterator<Item = &'g str>) -> Self {
        let skipped_folders: Vec<_> = globs.map(|glob| path::file_name(glob).to_owned()).collect();
        let names = skipped_folders.iter().map(|glob| (glob.clone(), false)).collect();
        Self { names, skipped_folders, ..Self::default() }
    }

    fn file_types(&self) -> Option<Types> {
        let mut types = TypesBuilder::new();
        types.add_defaults();
        self.new_types.iter().try_for_each(|definition| types.add_def(definition)).ok()?;
        for (name, is_selected) in &self.types {
            if *is_selected {
                types.select(name)
            } else {
                types.negate(name)
            };
        }
        types.build().ok()
    }

    /// By the flags of grep.
    fn takes(&self, name: &str, is_folder: bool) -> bool {
        let fits = |glob: &str| gix_glob::wildmatch(glob.into(), name.into(), Mode::empty());
        if is_folder {
            let is_skipped = |glob: &String| fits(glob.trim_end_matches('/'));
            return !self.skipped_folders.iter().any(is_skipped);
        }
        // Only some greps know braces, so they take a file in, and leave none out.
        let speaks = |(glob, includes): &&(String, bool)| {
            fits(glob) || (*includes && glob::matches(glob, name))
        };
        match self.names.iter().rfind(speaks) {
            Some((_, includes)) => *includes,
            None => self.names.first().is_none_or(|(_, includes)| !includes),
        }
    }
}

/// A picker at work.
pub struct Chooser<'a> {
    picker: &'a Picker,
    cwd: &'a str,
    /// Each is a list in which a line that matches takes a path in.
    globs: Vec<Ignores>,
    types: OnceCell<Option<Types>>,
}

impl<'a> Chooser<'a> {
    pub fn new(picker: &'a Picker, cwd: &'a str) -> Self {
        let list = |(glob, ignores_case): &(String, bool)| {
            skip::with_lines(Ignores::new(*ignores_case || picker.globs_ignore_case), "", glob)
        };
        Self { picker, cwd, globs: picker.globs.iter().map(list).collect(), types: OnceCell::new() }
    }

    /// It asks in ripgrep's order. `is_ignored` is what the ignore files say, if anything.
    pub fn takes(
        &self,
        file: &str,
        is_folder: bool,
        is_ignored: impl Fn() -> Option<bool>,
    ) -> bool {
        let (picker, name) = (self.picker, path::file_name(file));
        if !picker.takes(name, is_folder) {
            return false;
        }
        let given = path::below(self.cwd, file).unwrap_or(file.trim_start_matches('/'));
        if let Some(is_taken) = self.globs.iter().rev().find_map(|it| it.verdict(given, is_folder))
        {
            return is_taken;
        }
        if !is_folder && picker.globs.iter().any(|(glob, _)| !glob.starts_with('!')) {
            return false;
        }
        let is_ignored = is_ignored();
        if is_ignored == Some(true) {
            return false;
        }
        let by_type =
            (!is_folder && !picker.types.is_empty()).then(|| self.by_type(name)).flatten();
        by_type.unwrap_or(is_ignored.is_some() || !(picker.skips_hidden && name.starts_with('.')))
    }

    fn by_type(&self, name: &str) -> Option<bool> {
        // Another release of ripgrep may know a type that this one doesn't: then any file may be it.
        let Some(types) = self.types.get_or_init(|| self.picker.file_types()) else {
            return Some(true);
        };
        let found = types.matched(name, false);
        (!found.is_none()).then(|| found.is_whitelist())
    }
}
