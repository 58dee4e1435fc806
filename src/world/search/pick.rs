//! The flags that choose a search's files, as settings for ripgrep's own walker.

use gix_glob::wildmatch::Mode;
use ignore::overrides::OverrideBuilder;
use ignore::types::TypesBuilder;
use ignore::{DirEntry, WalkBuilder};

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

/// Which ignore files count.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Ignoring {
    /// `.ignore` and `.rgignore`.
    pub dot: bool,
    /// All of git's.
    pub git: bool,
    pub git_exclude: bool,
    pub git_global: bool,
    pub parents: bool,
    /// `--ignore-file`.
    pub files: Vec<String>,
}

impl Ignoring {
    pub fn all() -> Self {
        Self {
            dot: true,
            git: true,
            git_exclude: true,
            git_global: true,
            parents: true,
            files: Vec::new(),
        }
    }
}

impl Picker {
    /// Every file but those that an archiver's or copier's globs leave out.
    pub fn without<'g>(globs: impl Iterator<Item = &'g str>) -> Self {
        let skipped_folders: Vec<_> = globs.map(|glob| path::file_name(glob).to_owned()).collect();
        let names = skipped_folders.iter().map(|glob| (glob.clone(), false)).collect();
        Self { names, skipped_folders, ..Self::default() }
    }

    /// `None` if ripgrep would refuse a glob, and search nothing.
    pub(super) fn walk(&self, top: &str, cwd: &str) -> Option<WalkBuilder> {
        let Ignoring { dot, git, git_exclude, git_global, parents, ref files } = self.ignoring;
        let mut walk = WalkBuilder::new(top);
        walk.current_dir(cwd).hidden(self.skips_hidden).follow_links(self.follows_links);
        walk.max_depth(self.max_depth).ignore(dot).parents(parents).git_ignore(git);
        walk.git_exclude(git && git_exclude).git_global(git && git_global);
        if dot {
            walk.add_custom_ignore_filename(".rgignore");
        }
        for file in files {
            // As for ripgrep, a file that can't be read leaves nothing out.
            let _ = walk.add_ignore(path::join(cwd, file));
        }
        let mut globs = OverrideBuilder::new(cwd);
        for (glob, ignores_case) in &self.globs {
            globs.case_insensitive(*ignores_case || self.globs_ignore_case).ok()?.add(glob).ok()?;
        }
        walk.overrides(globs.build().ok()?);
        if !self.types.is_empty() {
            // Another release of ripgrep may know a type that this one doesn't: then any file may be it.
            match self.file_types() {
                Some(types) => walk.types(types),
                None => walk.hidden(false),
            };
        }
        let picker = self.clone();
        walk.filter_entry(move |entry| picker.takes(entry));
        Some(walk)
    }

    fn file_types(&self) -> Option<ignore::types::Types> {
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

    fn takes(&self, entry: &DirEntry) -> bool {
        let name = entry.file_name().to_string_lossy();
        let fits = |glob: &str| gix_glob::wildmatch(glob.into(), (&*name).into(), Mode::empty());
        if entry.file_type().is_some_and(|kind| kind.is_dir()) {
            let is_skipped = |glob: &String| fits(glob.trim_end_matches('/'));
            return name != ".git" && !self.skipped_folders.iter().any(is_skipped);
        }
        // Only some greps know braces, so they take a file in, and leave none out.
        let speaks = |(glob, includes): &&(String, bool)| {
            fits(glob) || (*includes && glob::matches(glob, &name))
        };
        match self.names.iter().rfind(speaks) {
            Some((_, includes)) => *includes,
            None => self.names.first().is_none_or(|(_, includes)| !includes),
        }
    }
}
