//! Starts a handler as its host would, on a call that demur denies under every policy.

use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use serde::Deserialize;

use super::child::{self, Finished};
use super::launch::{Handler, Launch};
use super::session::Session;
use crate::host::Host;
use crate::host::answer::{FAULT, REASON};
use crate::world::World;

const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// What a shell exits with when it can't find a program.
const SHELL_NOT_FOUND: i32 = 127;

/// Runs programs as a session of a host would.
pub struct Prober<'a> {
    pub host: &'static dyn Host,
    pub session: Session<'a>,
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

impl<'a> Prober<'a> {
    pub fn new(host: &'static dyn Host, folder: &'a str, world: &'a World) -> Self {
        let sources = host.wiring().sources(folder, world);
        let search_path = host.wiring().search_path(&sources).or_else(|| world.var("PATH"));
        Self { host, session: Session { folder, world, sources }, search_path }
    }

    /// Where this session finds a program.
    pub fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, self.search_path.as_ref(), self.session.folder).ok()
    }

    /// Has the handler judge a write into demur's records, which are in a scratch folder for
    /// this one call so that the user's log stays as it is.
    pub(super) fn probe(&self, handler: &Handler) -> Result<(), Failure> {
        let scratch = tempfile::tempdir()?;
        let mut command = self.command(&handler.launch)?;
        command.current_dir(self.session.folder).env("CLAUDE_PROJECT_DIR", self.session.folder);
        command.env("XDG_STATE_HOME", scratch.path());
        command.envs(self.search_path.iter().map(|path| ("PATH", path)));
        let target = scratch.path().join("demur").join("doctor.jsonl");
        let event = self.host.wiring().write_event(self.session.folder, &target.to_string_lossy());
        let limit = handler.timeout.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT);
        self.denial(&child::run(&mut command, &format!("{event}\n"), limit)?)
    }

    fn command(&self, launch: &Launch) -> Result<Command, Failure> {
        if launch.is_from_path() {
            self.find("demur").ok_or(Failure::Missing)?;
        }
        let (program, args) = match &launch.args {
            Some(args) => (
                self.session.expand(&launch.command),
                args.iter().map(|arg| self.session.expand(arg)).collect(),
            ),
            // Windows has no one shell that every host uses, and this command needs none.
            None if cfg!(windows) && launch.is_from_path() => {
                ("demur".to_owned(), launch.words().split_off(1))
            }
            None => (self.posix_shell(), vec!["-c".to_owned(), launch.command.clone()]),
        };
        let mut command = Command::new(self.find(&program).ok_or(Failure::Missing)?);
        command.args(args);
        Ok(command)
    }

    /// On Windows it is the one beside git. A `bash` on `PATH` would be WSL's.
    fn posix_shell(&self) -> String {
        let git = self.find("git").filter(|_| cfg!(windows));
        let mut shells =
            git.iter().flat_map(|git| git.ancestors()).map(|it| it.join("bin/bash.exe"));
        shells.find(|it| it.is_file()).map_or("/bin/sh".to_owned(), |it| it.display().to_string())
    }

    fn denial(&self, Finished { status, stdout, stderr }: &Finished) -> Result<(), Failure> {
        let start = self.host.denial().split(REASON).next().unwrap_or_default();
        let quoted = stdout.strip_prefix(start.trim_end_matches('"'));
        let reason = quoted
            .and_then(|it| String::deserialize(&mut serde_json::Deserializer::from_str(it)).ok());
        match (status.code(), reason) {
            (Some(0), Some(_)) => Ok(()),
            (_, Some(reason)) if reason.starts_with(FAULT) => Err(Failure::Fault(reason)),
            (Some(SHELL_NOT_FOUND), None) => Err(Failure::Missing),
            _ => {
                let printed =
                    [stderr, stdout].into_iter().find_map(|text| text.trim().lines().next());
                Err(Failure::NotDenied(format!(
                    "{status}, printed {}",
                    printed.unwrap_or("nothing")
                )))
            }
        }
    }
}
