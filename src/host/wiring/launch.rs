//! A handler that runs `demur hook`, and how it starts it.

use std::fmt;
use std::time::Duration;

use super::command::{IF_MISSING, Wrapper, earlier_advice};
use crate::path;

/// Programs that people put before `demur`, as in `uv run demur hook`.
const LAUNCHERS: [&str; 10] =
    ["direnv", "env", "exec", "mise", "pipx", "pixi", "poetry", "timeout", "uv", "uvx"];
/// The shell form's stand-in for `onFailure`.
const EXIT_ON_FAILURE: &str = "|| exit 2";

#[derive(Debug, Clone)]
pub struct Handler {
    pub launch: Launch,
    pub timeout: Option<Duration>,
    pub gaps: Vec<Gap>,
    /// Whether it guards, and `init` would still improve it.
    pub is_dated: bool,
}

/// Something about a handler that lets calls past it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Gap {
    #[error("its matcher is \"{0}\", so calls to other tools never reach it")]
    NarrowMatcher(String),
    #[error("it has an \"if\", so other calls never reach it")]
    Conditional,
    #[error("it runs in the background, so calls don't wait for its answer")]
    Background,
    #[error("it lacks \"onFailure\": \"block\", so calls go through if demur is missing or dies")]
    FailsOpen,
    #[error(
        "it lacks the wrapper that `demur init` writes, so calls go through if demur hangs or dies"
    )]
    Unwrapped,
    #[error("its wrapper needs a POSIX shell, which the host doesn't use on Windows")]
    NotForWindows,
    #[error("its timeout is {0:?}, and a call goes through once that has passed")]
    Hasty(Duration),
    #[error("it is not as `demur init` writes it, and a plugin with a mistake is skipped")]
    Edited,
}

/// How a handler starts its program.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Launch {
    pub command: String,
    /// Without these, `command` goes to a shell.
    pub args: Option<Vec<String>>,
}

impl Launch {
    pub fn wrapper(&self) -> Option<Wrapper> {
        Wrapper::of(&self.command).0
    }

    /// The command without what only handles its failure.
    pub fn core(&self) -> &str {
        let core = Wrapper::of(&self.command).1.trim();
        core.strip_suffix(EXIT_ON_FAILURE).map_or(core, str::trim_end)
    }

    /// The arguments, less the advice for someone who lacks demur.
    pub fn own_args(&self) -> Option<&[String]> {
        match self.args.as_deref()? {
            [own @ .., flag, _] if flag == IF_MISSING => Some(own),
            own => Some(own),
        }
    }

    /// What it tells someone who lacks demur, if it has no [`Wrapper`] for that.
    pub fn advice(&self) -> Option<String> {
        match self.args.as_deref() {
            Some([.., flag, advice]) if flag == IF_MISSING => Some(advice.clone()),
            _ => earlier_advice(&self.command),
        }
    }

    pub fn words(&self) -> Vec<String> {
        match self.own_args() {
            Some(args) => std::iter::once(&self.command).chain(args).cloned().collect(),
            None => shlex::split(self.core()).unwrap_or_default(),
        }
    }

    /// Whether it blocks a call on any client when demur is missing or dies.
    pub fn exits_on_failure(&self) -> bool {
        self.args.is_none() && self.command.trim_end().ends_with(EXIT_ON_FAILURE)
    }

    /// Whether it takes `demur` from `PATH`.
    pub fn is_from_path(&self) -> bool {
        self.words().first().is_some_and(|first| first == "demur")
    }

    /// The file that `--policy` names.
    pub fn named_policy(&self) -> Option<String> {
        let mut words = self.words().into_iter().skip_while(|word| !word.starts_with("--policy"));
        words.next()?.strip_prefix("--policy=").map(str::to_owned).or_else(|| words.next())
    }

    /// Whether it runs `demur hook` and nothing else, so that removing it loses nothing else.
    pub fn is_demur(&self) -> bool {
        let words = self.words();
        let is_compound = self.args.is_none()
            && (self.core().contains('\n')
                || words.iter().any(|word| word.contains(['|', '&', ';'])));
        let is_hook = |pair: &[String]| program(&pair[0]) == "demur" && pair[1] == "hook";
        let mut programs =
            words.iter().filter(|word| !word.contains('=')).map(|word| program(word));
        let first = programs.next().unwrap_or_default();
        let is_bare = first == "demur" && words.len() == 1;
        !is_compound
            && (is_bare || words.windows(2).any(is_hook))
            && (first == "demur" || LAUNCHERS.contains(&first))
    }
}

impl fmt::Display for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.core())?;
        self.own_args().into_iter().flatten().try_for_each(|arg| write!(f, " {arg}"))
    }
}

/// A program's base name, on any platform.
fn program(word: &str) -> &str {
    let name = path::file_name(word).rsplit('\\').next().unwrap_or_default();
    name.strip_suffix(".exe").unwrap_or(name)
}
