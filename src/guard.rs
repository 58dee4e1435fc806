//! The library's public face.

use std::path::Path;

use crate::call::Call;
use crate::host;
use crate::host::answer::Answer;
use crate::host::judge::judge;
use crate::path;
use crate::policy::load::Reader;
use crate::policy::{Layers, Search, builtin};
use crate::verdict::Verdict;
use crate::world::World;

/// Loaded policies, ready to judge any number of calls from any thread.
///
/// ```
/// use demur::{Call, Guard, Verdict};
///
/// let guard = Guard::load("builtin:default", ".")?;
/// assert_eq!(guard.judge(&Call::bash("git push --force")).verdict, Verdict::Deny);
/// assert_eq!(guard.judge(&Call::bash("git status")).verdict, Verdict::Pass);
/// # Ok::<(), demur::LoadError>(())
/// ```
#[derive(Debug)]
pub struct Guard {
    layers: Layers,
    project_dir: String,
}

/// What the policies make of one call.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// A call that can't be judged is denied.
    pub verdict: Verdict,
    /// The ids of the rules that give the verdict.
    pub rules: Vec<String>,
    /// Why, redacted and safe to show. A pass has none.
    pub reason: Option<String>,
    /// What the hook would print for the call's host: a line of JSON, or nothing.
    pub answer: String,
}

/// A policy that can't be used. It gives the file, line, cause and fix.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(String);

impl Guard {
    /// Loads the policies that the hook would find for a project.
    pub fn discover(project_dir: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::new(None, project_dir.as_ref())
    }

    /// Loads a file, or `builtin:NAME`, in place of the user's and the project's policies.
    pub fn load(policy: &str, project_dir: impl AsRef<Path>) -> Result<Self, LoadError> {
        let is_builtin = policy.starts_with(builtin::PREFIX);
        let name = if is_builtin { policy.to_owned() } else { absolute(policy.as_ref())? };
        Self::new(Some(&name), project_dir.as_ref())
    }

    fn new(policy: Option<&str>, project_dir: &Path) -> Result<Self, LoadError> {
        let project_dir = absolute(project_dir)?;
        let search = Search { project_dir: &project_dir, policy, reader: Reader::Disk };
        let layers = Layers::discover(search, &World::new());
        match layers.faults.first() {
            Some(fault) => Err(LoadError(fault.to_string())),
            None => Ok(Self { layers, project_dir }),
        }
    }

    /// Judges a call against the disk as it is now. It runs nothing and records nothing.
    pub fn judge(&self, call: &Call) -> Ruling {
        let host = host::of(call);
        let call = Call {
            host: host.name().to_owned(),
            cwd: path::absolute(&self.project_dir, &path::portable(&call.cwd)),
            ..call.clone()
        };
        let world = World::new();
        let (verdict, rules, answer) = match judge(&call, &self.layers, &world) {
            Ok(decision) => {
                let rules = decision.deciding().iter().map(|found| found.id().to_owned()).collect();
                (decision.verdict(), rules, Answer::of(&decision))
            }
            Err(fault) => (Verdict::Deny, Vec::new(), Answer::fault(&fault)),
        };
        Ruling {
            verdict,
            rules,
            reason: answer.reason().map(str::to_owned),
            answer: host.render(&answer),
        }
    }
}

fn absolute(given: &Path) -> Result<String, LoadError> {
    let full = std::path::absolute(given)
        .map_err(|error| LoadError(format!("{}: {error}", given.display())))?;
    Ok(path::normalize(&path::portable(&full.to_string_lossy())))
}
