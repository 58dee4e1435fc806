//! The shell command around `demur hook`, which blocks a call when demur can't.

use super::Plan;
use crate::host::answer;
use crate::words::in_quotes;

/// How to install demur, unless `init` is told of a better way.
pub const INSTALL_HINT: &str = "run `cargo install --locked --path .` in a checkout of demur";
/// How long a command may take, with [`Wrapper::Limited`].
pub const LIMIT_SECONDS: f64 = 8.0;

const IF_INSTALLED: &str = "command -v demur >/dev/null && DEMUR_WIRING=shell exec ";
const OTHERWISE: &str = "; printf %s ";
/// macOS has no `timeout`. There the hook's own deadline has to do.
const WITH_LIMIT: &str = "command -v timeout >/dev/null && set -- timeout -s KILL 8; ";
const LIMIT: &str = "\"$@\" ";
const OF_USER: &str = "DEMUR_WIRING=user ";
/// demur has given its own reason when it exits with 2.
const ON_FAILURE: &str = " || { [ $? = 2 ] || printf %s ";
/// Exits with 2 on any failure, in either shell. Success is `True - True` in PowerShell, and `-0` in
/// a POSIX shell.
const EXIT_IN_EITHER_SHELL: &str = "; exit $((2*!!($true-$?)))";

/// What the host leaves to the command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wrapper {
    /// It blocks on any failure, and the command says why when demur is missing.
    Explaining,
    /// The same, for a host that reads the reason from standard error.
    Complaining,
    /// It lets a call through when its hook hangs or dies.
    Limited,
    /// The same, for a host that gives the command to PowerShell on Windows. A team shares one
    /// file, so this also works in a POSIX shell.
    Portable,
}

impl Wrapper {
    /// The whole command, where `core` starts the hook. `denial` is as in [`crate::host::Host`].
    pub fn around(self, core: &str, denial: &str, plan: &Plan) -> String {
        let mark = if plan.is_user { OF_USER } else { "" };
        let denial = |state| in_quotes(&answer::deny(denial, &message(state, plan)));
        match self {
            Self::Explaining => {
                format!("{IF_INSTALLED}{core}{OTHERWISE}{}; exit 2", denial("is not installed"))
            }
            Self::Complaining => {
                let complaint = in_quotes(&message(FAILED, plan));
                format!("{mark}{core}{ON_FAILURE}{complaint} >&2; exit 2; }}")
            }
            Self::Portable => format!("{core}{EXIT_IN_EITHER_SHELL}"),
            Self::Limited => {
                let sets_variable = core.split(' ').next().is_some_and(|first| first.contains('='));
                let env = if sets_variable { "env " } else { "" };
                format!(
                    "{WITH_LIMIT}{mark}{LIMIT}{env}{core}{ON_FAILURE}{}; echo demur failed >&2; exit 2; }}",
                    denial(FAILED)
                )
            }
        }
    }

    /// The wrapper of a command, if it has one, and what is inside.
    pub fn of(command: &str) -> (Option<Self>, &str) {
        if let Some(core) = command.strip_suffix(EXIT_IN_EITHER_SHELL) {
            return (Some(Self::Portable), core);
        }
        let explained = command.strip_prefix(IF_INSTALLED).filter(|it| it.ends_with("; exit 2"));
        if let Some((core, _)) = explained.and_then(|rest| rest.split_once(OTHERWISE)) {
            return (Some(Self::Explaining), core);
        }
        let guarded = command.split_once(ON_FAILURE).filter(|_| command.ends_with("; exit 2; }"));
        let Some((start, _)) = guarded else { return (None, command) };
        let limited = start.strip_prefix(WITH_LIMIT);
        let start = limited.unwrap_or(start);
        let start = start.strip_prefix(OF_USER).unwrap_or(start);
        match limited.and(start.strip_prefix(LIMIT)) {
            Some(core) => (Some(Self::Limited), core),
            None => (Some(Self::Complaining), start),
        }
    }
}

pub const FAILED: &str = "is not installed or did not answer";

/// Why a call is blocked when demur is in no `state` to judge it.
pub fn message(state: &str, plan: &Plan) -> String {
    let hint = plan.install_hint.unwrap_or(INSTALL_HINT).trim_end_matches('.');
    format!(
        "This call is blocked because its guard, demur, {state}. To install demur on PATH: {hint}."
    )
}
