//! Policy files as they were in a git commit.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use anyhow::Context;
use foldhash::HashMap;

use crate::path;
use crate::policy::PROJECT_NAMES;

pub struct Commit {
    /// As the user gave it.
    pub name: String,
    id: String,
    root: String,
    files: Mutex<HashMap<String, Stored>>,
}

#[derive(Clone)]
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
        let (name, root) = (name.to_owned(), root.to_owned());
        Ok((!id.is_empty()).then(|| Self { name, id, root, files: Mutex::default() }))
    }

    /// A file's bytes, or `None` for a path outside the repository.
    pub fn read(&self, file: &str) -> Option<io::Result<Vec<u8>>> {
        let inside = path::below(&self.root, file)?;
        Some(self.stored(inside).and_then(|stored| match stored {
            Stored::File(bytes) => Ok(bytes),
            Stored::Missing => Err(io::ErrorKind::NotFound.into()),
            Stored::Outside(target) => std::fs::read(path::join(&self.root, &target)),
        }))
    }

    /// The folders that have a policy, in the commit or now.
    pub fn policy_folders(&self) -> io::Result<Vec<String>> {
        let tree = format!("--with-tree={}", self.id);
        let patterns = PROJECT_NAMES.map(|name| format!(":(glob)**/{name}"));
        let patterns = patterns.each_ref().map(String::as_str);
        let options = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", &tree, "--"];
        let listed = git(&self.root, &[&options[..], &patterns].concat(), "")?;
        let folder = |file: &str| path::absolute(&path::join(&self.root, file), "..");
        Ok(String::from_utf8_lossy(&listed).split_terminator('\0').map(folder).collect())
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

/// Git's output. It is an error only if git says why it failed.
fn git(root: &str, arguments: &[&str], input: &str) -> io::Result<Vec<u8>> {
    let mut command = Command::new("git");
    command.arg("-C").arg(root).args(arguments);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    child.stdin.take().map_or(Ok(()), |mut stdin| stdin.write_all(input.as_bytes()))?;
    let output = child.wait_with_output()?;
    if output.status.success() || output.stderr.is_empty() {
        return Ok(output.stdout);
    }
    Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().to_owned()))
}
