//! Windows' spelling of paths, wildcards, and listings.

use super::{Session, Values};
use crate::trace::{Command, Limited};
use crate::value::{Kind, Text, TextBuf, text};
use crate::walk::bridge;
use crate::world::Entry;
use crate::{glob, path};

/// Whether a word starts with a drive, such as `C:` or the registry's `HKLM:`.
fn has_drive(word: &str) -> bool {
    word.split_once(':').is_some_and(|(drive, rest)| {
        let is_hive = drive.len() == 4 && drive.to_uppercase().starts_with("HK");
        (drive.len() == 1 || is_hive)
            && drive.chars().all(|c| c.is_ascii_alphabetic())
            && (rest.is_empty() || rest.starts_with(['/', '\\']))
    })
}

/// The paths that a cmdlet is given.
pub fn given(command: &Command<'_>) -> Values {
    let operands = command.operands.iter().map(|operand| command.text(operand).to_owned());
    values_of(command, &["-Path", "-LiteralPath"]).into_iter().chain(operands).collect()
}

pub fn values_of(command: &Command<'_>, flags: &[&str]) -> Values {
    flags.iter().flat_map(|name| command.values_of(name)).map(Text::to_owned).collect()
}

/// Whether a path that a wildcard finds gets past `-Include` and `-Exclude`.
fn is_picked(command: &Command<'_>, path: &Text) -> bool {
    let name = path.file_name().marked().to_lowercase();
    let fits = |glob: &TextBuf| glob::matches(&glob.marked().to_lowercase(), &name);
    let included = values_of(command, &["-Filter", "-Include"]);
    // With `-Recurse`, a folder may hold what is included.
    let is_included = included.is_empty()
        || command.has_flag("-Recurse")
        || included.iter().any(|glob| fits(glob) || !glob.is_known());
    is_included && !values_of(command, &["-Exclude"]).iter().any(fits)
}

impl Session<'_, '_> {
    /// Some of what a path stands for, where it stood for everything in a folder.
    pub(super) fn some_of(&self, path: &Text) -> TextBuf {
        path.replace(self.wildcard(Kind::Beneath).marked(), &self.wildcard(Kind::Name))
    }

    /// What a filter leaves of some paths. `names` are the globs that it picks by, if it does.
    pub(super) fn picked(
        &mut self,
        paths: &[TextBuf],
        names: Option<&[String]>,
    ) -> Limited<Values> {
        let (any, mut left) = (text!["/", self.wildcard(Kind::Name)], Values::new());
        for path in paths.iter().map(|path| self.some_of(path)).collect::<Values>() {
            match path.strip_suffix(any.marked()).zip(names) {
                Some((folder, names)) => {
                    for name in names {
                        left.extend(self.named(folder, &Text::new(name))?);
                    }
                }
                None => left.push(path),
            }
        }
        Ok(left)
    }

    fn named(&mut self, folder: &Text, name: &Text) -> Limited<Values> {
        let folder = self.cwd().absolute(folder);
        let mut paths = self.trace.files_named(&folder, name)?;
        paths.extend(self.trace.files_named_in_other_case(&folder, name)?);
        self.spend_on(&paths)?;
        Ok(paths)
    }

    /// Whether a value stands for files that a listing has found.
    pub(super) fn is_listed(&self, item: &Text) -> bool {
        [Kind::Beneath, Kind::Name].iter().any(|kind| item.contains(self.wildcard(*kind).marked()))
    }

    fn wildcard(&self, kind: Kind) -> TextBuf {
        self.trace.unknowns().labelled(kind, "*")
    }

    /// A word in the form that paths have everywhere else, unless it looks like code or prose.
    pub(super) fn as_path(&self, word: &Text) -> TextBuf {
        let word = word.strip_prefix(r"\\?\").filter(|it| has_drive(it.marked())).unwrap_or(word);
        let word = word.split_once("FileSystem::").map_or(word, |(_, path)| path);
        if !has_drive(word.marked()) && word.contains(['\n', ';', '(', '{', '|', '"', '\'']) {
            return word.to_owned();
        }
        let mut path = word.marked().replace('\\', "/");
        if has_drive(&path) {
            let colon = path.find(':').unwrap_or(0);
            path[..colon].make_ascii_uppercase();
            // Where there are no drives, such a path must still not be taken for one in the project.
            if !path::is_absolute(&path) {
                path.insert(0, '/');
            }
        } else if word.starts_with('\\') && !path.starts_with("//") {
            path.insert_str(0, path::root(self.cwd().marked()));
        }
        Text::from_marked(&path).with_home(&bridge::variable(
            self.trace,
            "HOME",
            &self.state.environment,
        ))
    }

    /// A command's words, with wildcards expanded in its operands and its `-Path`.
    pub(super) fn globbed(&mut self, command: &Command<'_>) -> Limited<Values> {
        let mut is_path = vec![false; command.argv.len() + 1];
        command.operands.iter().for_each(|operand| is_path[operand.at] = true);
        command.flags_named("-Path").for_each(|flag| is_path[flag.at + 1] = true);
        let mut argv = Values::new();
        for (at, word) in command.argv.iter().enumerate() {
            let mut found = if is_path[at] { self.matches(word)? } else { Vec::new() };
            found.retain(|path| is_picked(command, path));
            let is_operand =
                command.operands.binary_search_by_key(&at, |operand| operand.at).is_ok();
            let flag = argv.last().filter(|_| !is_operand).cloned();
            argv.extend(found.is_empty().then(|| word.clone()));
            for (count, path) in found.into_iter().enumerate() {
                argv.extend(flag.clone().filter(|_| count > 0));
                argv.push(path);
            }
        }
        Ok(argv)
    }

    fn matches(&mut self, pattern: &Text) -> Limited<Values> {
        if !pattern.contains(['*', '?']) {
            return Ok(Vec::new());
        }
        if let Some(folder) = pattern.strip_suffix('*').filter(|_| pattern.file_name() == "*") {
            let earlier =
                self.context.globbed_folders.iter().flat_map(|folders| folders.iter().cloned());
            self.context.globbed_folders =
                Some(earlier.chain([self.cwd().absolute(folder)]).collect());
            self.trace.spend(
                self.context.globbed_folders.as_ref().map_or(0, |folders| folders.len() * 64),
            )?;
        }
        if self.context.is_remote || !self.cwd().locate(pattern).is_known() {
            return Ok(Vec::new());
        }
        self.trace.glob(&self.state.environment.cwd, pattern, false)
    }

    /// What `Get-ChildItem` gives.
    pub(super) fn listing(&mut self, command: &Command<'_>) -> Limited<Values> {
        let (mut folders, mut names) =
            (given(command), values_of(command, &["-Filter", "-Include"]));
        names.extend(folders.pop_if(|last| last.starts_with('*') && command.argv[1] != *last));
        names.retain(|name| name != "*");
        folders.extend(folders.is_empty().then(|| ".".into()));
        let is_partial =
            ["-File", "-Directory", "-Exclude"].iter().any(|flag| command.has_flag(flag));
        let mut found = Vec::new();
        for folder in folders {
            let whole = folder.strip_suffix("/*").filter(|_| !names.is_empty());
            let folder = whole.map(Text::to_owned).unwrap_or(folder);
            if folder.contains(['*', '?']) {
                found.push(folder.replace(['*', '?'], &self.wildcard(Kind::Name)));
            } else if self.trace.files().target(&folder, &self.origin().place) == Entry::File {
                found.push(folder);
            } else if names.is_empty() {
                let all = text![folder, "/", self.wildcard(Kind::Beneath)];
                found.push(if is_partial { self.some_of(&all) } else { all });
            } else {
                for name in &names {
                    found.extend(self.named(&folder, name)?);
                }
            }
        }
        Ok(found)
    }
}
