//! Which files of records a command works on.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::Context;

use crate::cli::output::shown;
use crate::cli::project::recorded_project;
use crate::path;
use crate::record::{self, Lines};
use crate::world::{Entry, World};

/// What every `log` command takes.
#[derive(clap::Args)]
pub struct Files {
    /// Files of records, or folders of them [default: this project's]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Take the records of every project
    #[arg(long, conflicts_with = "files")]
    pub all: bool,
}

impl Files {
    /// The files to work on. If there are none, it tells the user where it looked.
    pub fn find(&self, world: &World) -> anyhow::Result<Vec<String>> {
        let here = world.current_dir().context("cannot find the current folder")?;
        let named =
            |file: &PathBuf| path::absolute(&here, &path::portable(&file.to_string_lossy()));
        let files: Vec<_> = match (self.all, self.files.is_empty()) {
            (true, _) => record::all_files(world),
            (false, true) => Vec::from_iter(
                recorded_project(&here, world).map(|root| record::file_of(&root, world)),
            ),
            (false, false) => {
                let found = self.files.iter().map(|given| files_at(named(given), world));
                found.collect::<anyhow::Result<Vec<_>>>()?.concat()
            }
        };
        if files.is_empty() {
            let folder = world.state_dir();
            if let Err(error) = fs::read_dir(&folder)
                && error.kind() != io::ErrorKind::NotFound
            {
                return Err(error).with_context(|| format!("cannot read {folder}"));
            }
            let advice = if record::all_files(world).is_empty() {
                "`demur doctor` checks that the hook is wired"
            } else {
                "--all takes those of other projects"
            };
            let whose = if self.all { "" } else { " for this project" };
            eprintln!("No records{whose} in {}. {advice}.", shown(&folder));
        }
        Ok(files)
    }
}

/// The file itself, or the `.jsonl` files at any depth in a folder.
fn files_at(given: String, world: &World) -> anyhow::Result<Vec<String>> {
    if world.target(&given) != Entry::Folder {
        return Ok(vec![given]);
    }
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(&given).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && entry.path().extension().is_some_and(|it| it == "jsonl") {
            files.push(path::portable(&entry.path().to_string_lossy()).into_owned());
        }
    }
    anyhow::ensure!(!files.is_empty(), "{given} holds no .jsonl files");
    Ok(files)
}

/// Hands a file's lines to `read`, and names the file in any error.
pub fn reading<T>(
    file: &str,
    world: &World,
    read: impl FnOnce(Lines) -> io::Result<T>,
) -> anyhow::Result<T> {
    Lines::open(file, world).and_then(read).with_context(|| format!("cannot read {file}"))
}
