//! Files as they were in a git commit, or in the commits of its submodules.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use anyhow::Context;
use foldhash::HashMap;

use crate::path;
use crate::policy::{Snapshot, is_project_file};

#[derive(Debug)]
pub struct Commit {
    /// As the user gave it.
    pub name: String,
    id: String,
    root: String,
    policy_files: Vec<String>,
    /// Each with its commit, if that is on this machine.
    submodules: Vec<(String, Option<Commit>)>,
    files: Mutex<HashMap<String, Stored>>,
}

#[derive(Debug, Clone)]
enum Stored {
    File(Vec<u8>),
    Missing,
    /// A symlink to this path, which is outside the repository.
    Outside(String),
}

impl Commit {
    /// The commit that `name` stands for in the repository at `root`, if there is one.
    pub fn find(name: &str, root: &str) -> anyhow::Result<Option<Self>> {
        let commit = format!("{name}^{{commit}}");
        let arguments = ["rev-parse", "--verify", "--quiet", "--end-of-options", &commit];
        let id = git(root, &arguments, "").context("cannot ask git for the commit")?;
        let id = String::from_utf8_lossy(&id).trim().to_owned();
        if id.is_empty() {
            return Ok(None);
        }
        let listing = git(root, &["ls-tree", "-r", "-z", "--full-tree", &id], "")?;
        let (mut policy_files, mut submodules) = (Vec::new(), Vec::new());
        for entry in String::from_utf8_lossy(&listing).split_terminator('\0') {
            let Some((about, inside)) = entry.split_once('\t') else { continue };
            if let Some(pinned) = about.strip_prefix("160000 commit ") {
                let folder = path::join(root, inside);
                let is_checked_out = std::fs::exists(path::join(&folder, ".git"))?;
                let commit = if is_checked_out { Self::find(pinned, &folder)? } else { None };
                submodules.push((folder, commit));
            } else if is_project_file(inside) {
                policy_files.push(path::join(root, inside));
            }
        }
        let (name, root) = (name.to_owned(), root.to_owned());
        Ok(Some(Self { name, id, root, policy_files, submodules, files: Mutex::default() }))
    }

    /// Fetches one commit of another repository into an empty folder.
    pub fn fetch(url: &str, id: &str, folder: &str) -> anyhow::Result<Self> {
        let format = if id.len() == 64 { "--object-format=sha256" } else { "--object-format=sha1" };
        git(folder, &["init", "--quiet", "--bare", "--template=", format], "")?;
        let fetch = |what: &[&str]| git(folder, &[&["fetch", "--quiet"], what].concat(), "");
        // Not every server gives out a commit by its id.
        fetch(&["--depth=1", "--", url, id])
            .or_else(|_| fetch(&["--", url, "+refs/*:refs/fetched/*"]))?;
        Self::find(id, folder)?.context("the repository has no such commit")
    }

    /// A file's bytes, if it is in this very commit.
    pub fn blob(&self, inside: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(if let Stored::File(bytes) = self.stored(inside)? { Some(bytes) } else { None })
    }

    /// For a command that reads it until it exits.
    pub fn leak(self) -> &'static Self {
        Box::leak(Box::new(self))
    }

    /// Every `.demur.yaml` in it.
    pub fn policy_files(&self) -> Vec<String> {
        let inner = self.submodules.iter().flat_map(|(_, commit)| commit);
        inner.flat_map(Self::policy_files).chain(self.policy_files.iter().cloned()).collect()
    }

    fn stored(&self, file: &str) -> io::Result<Stored> {
        let mut files = self.files.lock().expect("no reader panics");
        if let Some(known) = files.get(file) {
            return Ok(known.clone());
        }
        let arguments = ["cat-file", "--batch=%(objecttype)", "--follow-symlinks"];
        // Git reads one name a line, so it can't be asked for a name with a line break.
        let request = format!("{}:{}\n", self.id, file.replace('\n', " "));
        let answer = git(&self.root, &arguments, &request)?;
        let answer = answer.strip_suffix(b"\n").unwrap_or(&answer);
        let stored =
            match memchr::memchr(b'\n', answer).map(|at| (&answer[..at], &answer[at + 1..])) {
                Some((b"blob", bytes)) => Stored::File(bytes.to_vec()),
                Some((kind, target)) if kind.starts_with(b"symlink ") => {
                    Stored::Outside(String::from_utf8_lossy(target).into_owned())
                }
                _ => Stored::Missing,
            };
        Ok(files.entry(file.to_owned()).or_insert(stored).clone())
    }
}

impl Snapshot for Commit {
    fn read(&self, file: &str) -> Option<io::Result<Vec<u8>>> {
        let inside = path::below(&self.root, file)?;
        match self.submodules.iter().find(|(folder, _)| path::below(folder, file).is_some()) {
            Some((_, Some(commit))) => commit.read(file),
            Some((_, None)) => Some(Err(io::Error::other(
                "its submodule's commit isn't here: run `git submodule update --init`, and fetch in it",
            ))),
            None => Some(self.stored(inside).and_then(|stored| match stored {
                Stored::File(bytes) => Ok(bytes),
                Stored::Missing => Err(io::ErrorKind::NotFound.into()),
                Stored::Outside(target) => std::fs::read(path::join(&self.root, &target)),
            })),
        }
    }
}

/// Git's output. It is an error only if git says why it failed.
fn git(root: &str, arguments: &[&str], input: &str) -> io::Result<Vec<u8>> {
    let mut command = Command::new("git");
    command.arg("-C").arg(root).args(arguments);
    // A git hook sets these, and they would outweigh `-C`.
    for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"] {
        command.env_remove(name);
    }
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    child.stdin.take().map_or(Ok(()), |mut stdin| stdin.write_all(input.as_bytes()))?;
    let output = child.wait_with_output()?;
    if output.status.success() || output.stderr.is_empty() {
        return Ok(output.stdout);
    }
    Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().to_owned()))
}
