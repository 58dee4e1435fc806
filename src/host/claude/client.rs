//! Questions that only the installed Claude Code client can answer.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, io};

use semver::Version;

use crate::host::wiring::{SettingsFile, child};

/// The first client that honours `"onFailure": "block"`.
pub const FIRST_WITH_ON_FAILURE: Version = Version::new(2, 1, 295);

const TIME_LIMIT: Duration = Duration::from_secs(15);

pub struct Client {
    program: PathBuf,
    pub version: Version,
}

impl Client {
    /// The `claude` on `PATH`.
    pub fn find() -> Option<&'static Self> {
        static FOUND: LazyLock<Option<Client>> = LazyLock::new(Client::ask);
        FOUND.as_ref()
    }

    fn ask() -> Option<Self> {
        let program = which::which("claude").ok()?;
        let answer = child::run(Command::new(&program).arg("--version"), "", TIME_LIMIT).ok()?;
        let version = answer.stdout.split_whitespace().find_map(|word| word.parse().ok())?;
        Some(Self { program, version })
    }

    /// Why the client would drop this file. Any of its hundreds of keys can void it.
    ///
    /// `claude doctor` reads a copy, in a scratch project with no account and with its
    /// network checks off.
    pub fn objection(&self, file: &SettingsFile) -> io::Result<Option<String>> {
        let scratch = tempfile::tempdir()?;
        let project = scratch.path().join("project");
        fs::create_dir_all(project.join(".claude"))?;
        fs::write(project.join(".claude/settings.json"), file.document())?;
        let mut command = Command::new(&self.program);
        command.arg("doctor").current_dir(project);
        command.env("CLAUDE_CONFIG_DIR", scratch.path().join("config"));
        command.env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
        for credential in ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"] {
            command.env_remove(credential);
        }
        let report = child::run(&mut command, "", TIME_LIMIT)?.stdout;
        let name = scratch.path().file_name().unwrap_or_default().to_string_lossy();
        let about_copy = report.lines().filter(|line| line.contains(&*name));
        let mut complaints = about_copy.filter_map(|line| Some(line.split_once(" › ")?.1));
        Ok(complaints.find(|complaint| voids(complaint)).map(str::to_owned))
    }
}

/// The client also lists the parts that it merely skips, and only the wording tells them apart.
fn voids(complaint: &str) -> bool {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| complaint.contains(phrase));
    says(&["nothing it sits in is applied"])
        || (says(&[": Expected ", ": Invalid "]) && !says(&[" ignored", " skipped", " removed"]))
}
