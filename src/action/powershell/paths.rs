//! Windows' spelling of paths, wildcards, and listings.

use super::{Session, Values};
use crate::action::command::Command;
use crate::action::files::{full_path, locate};
use crate::action::limit::Limited;
use crate::action::unknown::{self, Hole};
use crate::path;
use crate::world::Entry;

/// Some of what a path stands for, where it stood for everything in a folder.
pub fn some_of(path: &str) -> String {
    path.replace(&Hole::Beneath.labelled("*"), &Hole::Name.labelled("*"))
}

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
    flags.iter().flat_map(|name| command.values_of(name)).map(str::to_owned).collect()
}

impl Session<'_, '_> {
    /// A word in the form that paths have everywhere else, unless it looks like code or prose.
    pub(super) fn as_path(&self, word: &str) -> String {
        let word = word.strip_prefix(r"\\?\").unwrap_or(word);
        let word = word.split_once("FileSystem::").map_or(word, |(_, path)| path);
        if !has_drive(word) && word.contains(['\n', ';', '(', '{', '|', '"', '\'']) {
            return word.to_owned();
        }
        let mut path = word.replace('\\', "/");
        if has_drive(&path) {
            let colon = path.find(':').unwrap_or(0);
            path[..colon].make_ascii_uppercase();
            // Where there are no drives, such a path must still not be taken for one in the project.
            if !path::is_absolute(&path) {
                path.insert(0, '/');
            }
        }
        path::expand_home(&path, &self.analyzer.environment_variable("HOME", &self.state))
            .into_owned()
    }

    /// A command's words, with wildcards expanded in its operands and its `-Path`.
    pub(super) fn globbed(&mut self, command: &Command<'_>) -> Limited<Values> {
        let mut is_path = vec![false; command.argv.len() + 1];
        command.operands.iter().for_each(|operand| is_path[operand.at] = true);
        command.flags_named("-Path").for_each(|flag| is_path[flag.at + 1] = true);
        let mut argv = Values::new();
        for (at, word) in command.argv.iter().enumerate() {
            let found = if is_path[at] { self.matches(word)? } else { Vec::new() };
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

    fn matches(&mut self, pattern: &str) -> Limited<Values> {
        if !pattern.contains(['*', '?']) {
            return Ok(Vec::new());
        }
        if let Some(folder) = pattern.strip_suffix('*').filter(|_| path::file_name(pattern) == "*")
        {
            self.analyzer.control.swept.push(full_path(&self.state.cwd, folder));
        }
        if self.context.is_remote || !unknown::is_known(&locate(&self.state.cwd, pattern)) {
            return Ok(Vec::new());
        }
        self.analyzer.glob(&self.state.cwd, pattern, false)
    }

    /// What `Get-ChildItem` gives.
    pub(super) fn listing(&mut self, command: &Command<'_>) -> Limited<Values> {
        let (mut folders, mut names) =
            (given(command), values_of(command, &["-Filter", "-Include"]));
        names.extend(folders.pop_if(|last| last.starts_with('*') && command.argv[1] != *last));
        names.retain(|name| name != "*");
        folders.extend(folders.is_empty().then(|| ".".to_owned()));
        let is_partial =
            ["-File", "-Directory", "-Exclude"].iter().any(|flag| command.has_flag(flag));
        let mut found = Vec::new();
        for folder in folders {
            if folder.contains(['*', '?']) {
                found.push(folder.replace(['*', '?'], &Hole::Name.labelled("*")));
            } else if self.analyzer.world.target(&locate(&self.state.cwd, &folder)) == Entry::File {
                found.push(folder);
            } else if names.is_empty() {
                let all = format!("{folder}/{}", Hole::Beneath.labelled("*"));
                found.push(if is_partial { some_of(&all) } else { all });
            } else {
                for name in &names {
                    let paths =
                        self.analyzer.files_named(&full_path(&self.state.cwd, &folder), name)?;
                    self.spend_on(&paths)?;
                    found.extend(paths);
                }
            }
        }
        Ok(found)
    }
}
