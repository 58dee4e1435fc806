//! The shell command around `demur hook`, which blocks a call when demur can't.

use serde_json::Value;

use crate::host::answer;
use crate::words::in_quotes;

/// How to install demur, unless `init` is told of a better way.
pub const INSTALL_HINT: &str = "run `cargo install --locked --path .` in a checkout of demur";
/// How long a command may take, with [`Wrapper::Limited`].
pub const LIMIT_SECONDS: f64 = 8.0;

/// The hook ignores this option. Claude Code quotes a handler's arguments when it can't start it,
/// so the value reaches someone who lacks demur with no need for a shell.
pub const IF_MISSING: &str = "--if-missing";
const TO_INSTALL: &str = "To install demur on PATH: ";

/// What `init` once put around Claude Code's command, and now takes away.
const EARLIER_START: &str = "command -v demur >/dev/null && DEMUR_WIRING=shell exec ";
const EARLIER_OTHERWISE: &str = "; printf %s ";
/// macOS has no `timeout`. There the hook's own deadline has to do.
const WITH_LIMIT: &str = "command -v timeout >/dev/null && set -- timeout -s KILL 8; ";
const LIMIT: &str = "\"$@\" ";
const OF_USER: &str = "DEMUR_WIRING=user ";
/// demur has given its own reason when it exits with 2.
const ON_FAILURE: &str = " || { [ $? = 2 ] || printf %s ";
/// Exits with 2 on any failure, in either shell. Success is `True - True` in PowerShell, and `-0` in
/// a POSIX shell.
const EXIT_IN_EITHER_SHELL: &str = "; exit $((2*!!($true-$?)))";

/// What `init` is to write.
pub struct Plan<'a> {
    /// The host's name.
    pub host: &'static str,
    /// As in [`crate::host::Host`].
    pub denial: &'static str,
    pub is_user: bool,
    /// How to install demur, if that is to be said anew.
    pub install_hint: Option<&'a str>,
}

/// What the host leaves to the command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wrapper {
    /// It blocks on any failure, and the command says why on standard error.
    Complaining,
    /// It lets a call through when its hook hangs or dies.
    Limited,
    /// The same, for a host that gives the command to PowerShell on Windows. A team shares one
    /// file, so this also works in a POSIX shell.
    Portable,
}

impl Wrapper {
    /// The whole command, where `core` starts the hook.
    pub fn around(self, core: &str, plan: &Plan) -> String {
        let mark = if plan.is_user { OF_USER } else { "" };
        match self {
            Self::Complaining => {
                let complaint = in_quotes(&message(plan));
                format!("{mark}{core}{ON_FAILURE}{complaint} >&2; exit 2; }}")
            }
            Self::Portable => format!("{core}{EXIT_IN_EITHER_SHELL}"),
            Self::Limited => {
                let sets_variable = core.split(' ').next().is_some_and(|first| first.contains('='));
                let env = if sets_variable { "env " } else { "" };
                let denial = in_quotes(&answer::deny(plan.denial, &message(plan)));
                format!(
                    "{WITH_LIMIT}{mark}{LIMIT}{env}{core}{ON_FAILURE}{denial}; \
                     echo demur failed >&2; exit 2; }}"
                )
            }
        }
    }

    /// The wrapper of a command, if it has one, and what is inside.
    pub fn of(command: &str) -> (Option<Self>, &str) {
        if let Some(core) = command.strip_suffix(EXIT_IN_EITHER_SHELL) {
            return (Some(Self::Portable), core);
        }
        if let Some((core, _)) = earlier_parts(command) {
            return (None, core);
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

/// The core of Claude Code's earlier command, and the shell words that print its denial.
fn earlier_parts(command: &str) -> Option<(&str, &str)> {
    command.strip_prefix(EARLIER_START)?.strip_suffix("; exit 2")?.split_once(EARLIER_OTHERWISE)
}

/// The advice in Claude Code's earlier command, which may be the team's own.
pub fn earlier_advice(command: &str) -> Option<String> {
    let (_, quoted) = earlier_parts(command)?;
    let denial: Value = serde_json::from_str(shlex::split(quoted)?.first()?).ok()?;
    let reason = denial["hookSpecificOutput"]["permissionDecisionReason"].as_str()?;
    Some(reason[reason.find(TO_INSTALL)?..].to_owned())
}

/// What to tell someone who lacks demur.
pub fn advice(plan: &Plan) -> String {
    format!("{TO_INSTALL}{}.", plan.install_hint.unwrap_or(INSTALL_HINT).trim_end_matches('.'))
}

/// Why a call is blocked when demur gives no answer.
pub fn message(plan: &Plan) -> String {
    format!(
        "This call is blocked because its guard, demur, is not installed or did not answer. {}",
        advice(plan)
    )
}
