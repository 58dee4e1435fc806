//! `demur hook`: an event on standard input, an answer on standard output.

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use super::PolicyArg;
use super::process::{self, LastWords};
use crate::engine::{Decision, Match};
use crate::host::claude::answer::Answer;
use crate::host::claude::event::{self, Event};
use crate::host::claude::judge::judge;
use crate::policy::load::Reader;
use crate::record::{self, Entry};
use crate::redact;
use crate::verdict::Verdict;
use crate::world::World;

/// The status with which Claude Code blocks a call whatever was printed.
const BLOCK: u8 = 2;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    policy: PolicyArg,
}

impl Args {
    /// The process's arguments, if they are one of the two usual ways to start the hook.
    pub fn quickly() -> Option<Self> {
        let words = std::env::args_os().skip(1).take(4).map(|word| word.into_string().ok());
        let words: Vec<_> = words.collect::<Option<_>>()?;
        let policy = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["hook"] => None,
            ["hook", "--policy", file] if !file.starts_with('-') => Some(file.to_owned()),
            _ => return None,
        };
        Some(Self { policy: PolicyArg { policy } })
    }
}

pub fn run(args: &Args) -> ExitCode {
    process::arm_deadline();
    let world = World::new();
    panic::set_hook(Box::new(|_| {}));
    match panic::catch_unwind(AssertUnwindSafe(|| serve(args, &world))) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => refuse(&error, &world),
        Err(_) => refuse(
            &"demur has a bug, and panicked. Please report it with the call that caused it",
            &world,
        ),
    }
}

/// Denies a call of which nothing is known.
pub fn refuse(cause: &dyn std::fmt::Display, world: &World) -> ! {
    let project =
        world.project_root(&event::project_dir(&world.current_dir().unwrap_or_default(), world));
    finish(
        Answer::fault(cause),
        Entry { project: &project, verdict: Verdict::Deny, fault: true, ..Entry::default() },
        world,
    )
}

fn serve(args: &Args, world: &World) -> anyhow::Result<()> {
    let input = process::read_input(event::MAX_BYTES + 1)?;
    let Some(Event { call, session_id, tool_use_id }) = event::parse(input, world)? else {
        return Ok(());
    };
    let layers = args.policy.layers_from(Reader::Cached, &call.cwd, world)?;
    let digest = layers.digest();
    let entry = Entry {
        project: &layers.root,
        session_id: session_id.as_deref(),
        tool_use_id: tool_use_id.as_deref(),
        call: Some(&call),
        policy: Some(&digest),
        ..Entry::default()
    };
    match judge(&call, &layers, world) {
        Ok(decision) => finish(Answer::of(&decision), decided(&decision, entry), world),
        Err(fault) => finish(
            Answer::fault(&fault),
            Entry { verdict: Verdict::Deny, fault: true, ..entry },
            world,
        ),
    }
}

fn decided<'a>(decision: &Decision<'a>, entry: Entry<'a>) -> Entry<'a> {
    let listed = |matches: Vec<Match<'a>>| {
        let recorded = |found: Match<'a>| record::Match {
            id: found.id(),
            verdict: found.verdict,
            class: found.class(),
            layer: found.layer.kind.as_str(),
        };
        matches.into_iter().map(recorded).collect()
    };
    Entry {
        verdict: decision.verdict(),
        rules: listed(decision.deciding()),
        trials: listed(decision.distinct(|found| found.is_trial)),
        ..entry
    }
}

/// Records and prints the answer. It leaves without freeing anything, which would only take time.
fn finish(mut answer: Answer, entry: Entry<'_>, world: &World) -> ! {
    let status = if entry.fault { BLOCK } else { 0 };
    // From here on, running out of time must not change the verdict.
    let mut words = LastWords {
        stdout: answer.to_json(),
        stderr: answer.reason().filter(|_| entry.fault).map(str::to_owned),
        status,
    };
    process::set_last_words(words.clone());
    let entry = Entry { answer: answer.kind(), reason: answer.reason(), ..entry };
    let recorded = panic::catch_unwind(AssertUnwindSafe(|| record::append(&entry, world)));
    if let Err(error) = recorded.unwrap_or_else(|_| Err(std::io::Error::other("demur panicked"))) {
        answer.notice =
            Some(redact::display(&format!("demur could not record this decision: {error}"), 600));
        words.stdout = answer.to_json();
    }
    words.say()
}
