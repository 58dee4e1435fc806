//! Starts a handler as Claude Code would, on a call that demur denies under every policy.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use super::child::{self, Finished};
use super::handler::{EVENT, Handler, Launch};
use super::sources::Source;

const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// What a shell exits with when it can't find a program.
const SHELL_NOT_FOUND: i32 = 127;

/// The session that the handler would run in.
pub struct Session<'a> {
    folder: &'a str,
    search_path: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("its program is not on PATH, or is not executable")]
    Missing,
    /// demur ran, and refuses every call until the cause is mended.
    #[error("{0}")]
    Fault(String),
    #[error("it did not deny a call that must be denied: {0}")]
    NotDenied(String),
    #[error("it could not be run: {0}")]
    Io(#[from] io::Error),
}

impl<'a> Session<'a> {
    pub fn new(folder: &'a str, sources: &[Source]) -> Self {
        let from_settings = sources.iter().rev().find_map(Source::search_path);
        Self { folder, search_path: from_settings.or_else(|| std::env::var("PATH").ok()) }
    }

    /// Where this session finds a program.
    pub fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, self.search_path.as_ref(), self.folder).ok()
    }

    /// Has the handler judge a write into demur's records, which are in a scratch folder for
    /// this one call so that the user's log stays as it is.
    pub fn probe(&self, handler: &Handler) -> Result<(), Failure> {
        let scratch = tempfile::tempdir()?;
        let mut command = self.command(&handler.launch)?;
        command.current_dir(self.folder).env("CLAUDE_PROJECT_DIR", self.folder);
        command.env("XDG_STATE_HOME", scratch.path());
        command.envs(self.search_path.iter().map(|path| ("PATH", path)));
        let timeout = handler.timeout_seconds().and_then(|s| Duration::try_from_secs_f64(s).ok());
        let limit = timeout.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT);
        denial(&child::run(&mut command, &self.event(scratch.path()), limit)?)
    }

    /// `text` with the one variable that Claude Code fills in for the exec form.
    pub fn expand(&self, text: &str) -> String {
        text.replace("${CLAUDE_PROJECT_DIR}", self.folder)
    }

    fn command(&self, launch: &Launch) -> Result<Command, Failure> {
        let (program, args) = match &launch.args {
            Some(args) => {
                (self.expand(&launch.command), args.iter().map(|arg| self.expand(arg)).collect())
            }
            None => {
                let shell = if cfg!(windows) { "bash" } else { "/bin/sh" };
                (shell.to_owned(), vec!["-c".to_owned(), launch.command.clone()])
            }
        };
        let mut command = Command::new(self.find(&program).ok_or(Failure::Missing)?);
        command.args(args);
        Ok(command)
    }

    fn event(&self, state: &Path) -> String {
        let target = state.join("demur").join("doctor.jsonl");
        let event = json!({
            "session_id": "demur-doctor",
            "cwd": self.folder,
            "permission_mode": "default",
            "hook_event_name": EVENT,
            "tool_name": "Write",
            "tool_input": { "file_path": target.to_string_lossy(), "content": "" },
            "tool_use_id": "demur-doctor",
        });
        format!("{event}\n")
    }
}

fn denial(Finished { status, stdout, stderr }: &Finished) -> Result<(), Failure> {
    let answer: Value = serde_json::from_str(stdout).unwrap_or_default();
    let output = &answer["hookSpecificOutput"];
    let denies = output["hookEventName"] == EVENT && output["permissionDecision"] == "deny";
    let reason = output["permissionDecisionReason"].as_str().filter(|_| denies);
    match (status.code(), reason) {
        (Some(0), Some(_)) => Ok(()),
        (_, Some(reason)) => Err(Failure::Fault(reason.to_owned())),
        (Some(SHELL_NOT_FOUND), None) => Err(Failure::Missing),
        (_, None) => {
            let printed = [stdout, stderr].into_iter().find_map(|text| text.trim().lines().next());
            Err(Failure::NotDenied(format!("{status}, printed {}", printed.unwrap_or("nothing"))))
        }
    }
}
