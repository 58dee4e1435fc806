//! The ignore files that ripgrep goes by. Its own walker compiles each to a regex, which takes longer
//! than all the rest of a decision.

use crate::world::World;
use crate::world::git::Ignores;
use crate::{brace, path};

const MAX_LIST_BYTES: usize = 1 << 20;

/// The lists in force in one folder, the strongest kind first. They speak of absolute paths.
#[derive(Clone, Default)]
pub struct Skips {
    own: Ignores,
    dot: Ignores,
    /// It is `None` outside a repository.
    git: Option<Ignores>,
    given: Ignores,
}

impl Skips {
    /// Those that a search of `top` starts with.
    pub fn above(top: &str, cwd: &str, ignoring: &Ignoring, world: &World) -> Self {
        let mut skips = Self::default();
        for file in &ignoring.files {
            let base = if path::below(cwd, top).is_some() { cwd } else { top };
            skips.given = with_file(skips.given, base, &path::join(cwd, file), world);
        }
        let root = world.repository(top).map(|repository| repository.root.clone());
        let above: Vec<_> = path::ancestors(top).skip(1).collect();
        for folder in above.into_iter().rev() {
            let has = |name: &str| match name {
                ".git" => root.as_deref() == Some(folder),
                _ => ignoring.parents,
            };
            let git_exclude = ignoring.git_exclude && ignoring.parents;
            let ignoring = Ignoring { git_exclude, files: Vec::new(), ..*ignoring };
            skips = skips.within(folder, &has, &ignoring, world).unwrap_or(skips);
        }
        skips
    }

    /// With a folder's own lists, if it `has` any.
    pub fn within(
        &self,
        folder: &str,
        has: &dyn Fn(&str) -> bool,
        ignoring: &Ignoring,
        world: &World,
    ) -> Option<Self> {
        let names = [".git", ".gitignore", ".ignore", ".rgignore"];
        ((ignoring.git || ignoring.dot) && names.into_iter().any(has)).then_some(())?;
        let with = |lists, name, is_wanted: bool| match is_wanted && has(name) {
            true => with_file(lists, folder, &path::join(folder, name), world),
            false => lists,
        };
        let git = match ignoring.git && has(".git") {
            true => Some(of_repository(folder, ignoring, world).unwrap_or_default()),
            false => self.git.clone(),
        };
        Some(Self {
            own: with(self.own.clone(), ".rgignore", ignoring.dot),
            dot: with(self.dot.clone(), ".ignore", ignoring.dot),
            git: git.map(|lists| with(lists, ".gitignore", true)),
            given: self.given.clone(),
        })
    }

    /// Whether a path is left out or taken in, if any list says.
    pub fn verdict(&self, file: &str, is_folder: bool) -> Option<bool> {
        let kinds = [Some(&self.own), Some(&self.dot), self.git.as_ref(), Some(&self.given)];
        kinds.into_iter().flatten().find_map(|lists| lists.verdict(file, is_folder))
    }
}

fn of_repository(root: &str, ignoring: &Ignoring, world: &World) -> Option<Ignores> {
    let files = world.repository(root)?.exclude_files(world)?;
    let files = files.iter().zip([ignoring.git_global, ignoring.git_exclude]);
    let wanted = files.filter(|(_, is_wanted)| *is_wanted);
    Some(wanted.fold(Ignores::default(), |lists, (file, _)| with_file(lists, root, file, world)))
}

fn with_file(lists: Ignores, folder: &str, file: &str, world: &World) -> Ignores {
    match world.read_text(file, MAX_LIST_BYTES) {
        Ok(text) => with_lines(lists, folder, &text),
        Err(_) => lists,
    }
}

/// Unlike git, ripgrep knows braces.
pub fn with_lines(lists: Ignores, folder: &str, text: &str) -> Ignores {
    if !text.contains('{') {
        return lists.with_lines(folder, text.as_bytes());
    }
    let lines: Vec<_> =
        text.lines().flat_map(|line| brace::choices(line).unwrap_or_default()).collect();
    lists.with_lines(folder, lines.join("\n").as_bytes())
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
