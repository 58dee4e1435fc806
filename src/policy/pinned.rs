//! The committed copies of files from other repositories, which are all that the hook reads.

use super::format::compiled::ArchivedPin;
use crate::path;

/// Beside the policy that includes them.
const STORE: &str = ".demur/pinned";

/// A file at a commit of another repository.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pinned {
    pub url: String,
    pub rev: String,
    /// From the repository's root.
    pub path: String,
    /// The folder of the local policy that leads to it.
    pub home: String,
}

impl Pinned {
    /// `None` if the path leaves the repository.
    pub(super) fn new(pin: &ArchivedPin, path: &str, home: &str) -> Option<Self> {
        let (url, rev) = (pin.url.to_string(), pin.rev.to_string());
        Self { url, rev, path: String::new(), home: home.to_owned() }
            .beside(path.trim_start_matches('/'))
    }

    /// A file that this one includes by a relative path.
    pub(super) fn beside(&self, relative: &str) -> Option<Self> {
        let root = self.root();
        let folder = path::parent(&self.path).map_or(root.clone(), |rest| path::join(&root, rest));
        let copy = path::absolute(&folder, relative);
        let path = path::below(&root, &copy).filter(|rest| !rest.is_empty())?;
        // Git would take the copy's folder for a repository, and read its configuration.
        let is_plain = path::components(path).all(|name| !name.eq_ignore_ascii_case(".git"));
        is_plain.then(|| Self { path: path.to_owned(), ..self.clone() })
    }

    /// The folder with a copy's folder for each commit.
    pub fn store(home: &str) -> String {
        path::join(home, STORE)
    }

    fn root(&self) -> String {
        path::join(&Self::store(&self.home), &self.rev)
    }

    /// A copy of a `.demur.yaml` must not be taken for the policy of the folder that it is in.
    pub fn copy(&self) -> String {
        path::join(&self.root(), &self.path.replace(".demur.y", "_demur.y"))
    }

    /// The file with the digest that the copy had when it was made.
    pub fn checksum_file(&self) -> String {
        self.copy() + ".sha256"
    }
}
