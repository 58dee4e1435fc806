//! `demur hook`: an event on standard input, an answer on standard output.

use std::fmt::Display;
use std::hash::BuildHasher;
use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use foldhash::fast::FixedState;

use super::options::{HostArg, PolicyArg};
use super::process::{self, BLOCK, LastWords};
use crate::engine::{self, Match};
use crate::host::answer::Answer;
use crate::host::event::{self, Event, Fields};
use crate::host::judge::CallFault;
use crate::host::tools;
use crate::host::wiring::IF_MISSING;
use crate::policy::load::Reader;
use crate::policy::{Layers, Search};
use crate::record::{self, Entry};
use crate::verdict::Verdict;
use crate::waiver::{self, Waived};
use crate::world::World;
use crate::{host, redact};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    host: HostArg,
    #[command(flatten)]
    policy: PolicyArg,
    /// Advice for someone who lacks demur. Claude Code shows it when it can't start the hook
    #[arg(long, value_name = "TEXT")]
    if_missing: Option<String>,
    /// Whether demur was started with no arguments, as by a host that drops a handler's `args`.
    #[arg(skip)]
    is_bare: bool,
}

impl Args {
    /// The process's arguments, if they are one of the usual ways to start the hook.
    pub fn quickly() -> Option<Self> {
        let words = std::env::args_os().skip(1).take(8).map(|word| word.into_string().ok());
        let words: Vec<_> = words.collect::<Option<_>>()?;
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let (host, rest) = match &words[..] {
            [] if !io::stdin().is_terminal() => (host::DEFAULT, &[][..]),
            ["hook", "--host", name, rest @ ..] => (host::named(name)?, rest),
            ["hook", rest @ ..] => (host::DEFAULT, rest),
            _ => return None,
        };
        let (rest, if_missing) = match rest {
            [rest @ .., IF_MISSING, advice] => (rest, Some((*advice).to_owned())),
            _ => (rest, None),
        };
        let policy = match rest {
            [] => None,
            ["--policy", file] if !file.starts_with('-') => Some((*file).to_owned()),
            _ => return None,
        };
        let host = HostArg { host: host.name().to_owned() };
        Some(Self { host, policy: PolicyArg { policy }, if_missing, is_bare: words.is_empty() })
    }
}

/// `show_help` is for someone who types the command with nothing to judge.
pub fn run(args: &Args, show_help: fn() -> !) -> ExitCode {
    process::guarded(args.host.get(), || {
        let world = World::new();
        panic::set_hook(Box::new(|_| {}));
        match panic::catch_unwind(AssertUnwindSafe(|| serve(args, show_help, &world))) {
            Ok(Ok(())) => ExitCode::SUCCESS,
            Ok(Err(error)) => refuse(&error, &world),
            Err(_) => refuse(
                &"demur has a bug, and panicked. Please report it with the call that caused it",
                &world,
            ),
        }
    })
}

/// Denies a call because the hook's command line can't be parsed.
pub fn refuse_arguments(mistake: &(dyn Display + Sync)) {
    let mut words = std::env::args_os().filter_map(|word| word.into_string().ok());
    let named = words.find_map(|word| host::named(word.trim_start_matches("--host=")));
    process::guarded(named.unwrap_or(host::DEFAULT), || {
        refuse(&format!("its command line is wrong ({mistake})"), &World::new())
    })
}

/// Denies a call of which nothing is known.
fn refuse(cause: &dyn Display, world: &World) -> ! {
    let project =
        world.project_root(&event::project_dir(&world.current_dir().unwrap_or_default(), world));
    finish(
        Answer::fault(cause),
        Entry { project: &project, verdict: Verdict::Deny, fault: true, ..Entry::default() },
        world,
    )
}

fn serve(args: &Args, show_help: fn() -> !, world: &World) -> anyhow::Result<()> {
    let input = process::read_input(event::MAX_BYTES + 1)?;
    if args.is_bare && input.is_empty() {
        show_help()
    }
    let fields = match Fields::parse(&input) {
        Err(_) if event::is_about_past_call(&input) => return Ok(()),
        parsed => parsed?,
    };
    drop(input);
    let host = fields.sender(args.host.get(), world);
    process::set_sender(host);
    match fields.read(host, world)? {
        Some(event) if !event.has_run => return answer(args, &event, world),
        Some(event) => note_outcome(&event, world),
        None => {}
    }
    Ok(())
}

/// The call has run, so trouble with its record is only worth a word.
fn note_outcome(event: &Event, world: &World) {
    let Some(id) = &event.tool_use_id else { return };
    if let Err(error) = record::ran(event.session_id.as_deref(), id, world) {
        eprintln!(
            "demur could not record that this call ran: {}",
            redact::display(&error.to_string(), 600)
        );
    }
}

fn answer(args: &Args, event: &Event, world: &World) -> anyhow::Result<()> {
    let Event { call, project_dir, .. } = event;
    let policy = args.policy.name(world)?;
    let search = Search { project_dir, policy: policy.as_deref(), reader: Reader::Cached };
    let layers = Layers::discover(search, world);
    let digest = layers.digest();
    // Claude Code runs both of two handlers that differ in their advice.
    let advised = args
        .if_missing
        .as_ref()
        .map(|it| format!("{:x}", FixedState::default().hash_one(it) as u16));
    let entry = Entry {
        project: &layers.root,
        session_id: event.session_id.as_deref(),
        tool_use_id: event.tool_use_id.as_deref(),
        wiring: event.wiring.as_deref().or(advised.as_deref()),
        call: Some(call),
        policy: Some(&digest),
        ..Entry::default()
    };
    let judged = || -> Result<_, CallFault> {
        let requests = tools::requests(call)?;
        let decision = engine::judge(call, &requests, &layers, world)?;
        Ok(waiver::apply(decision, &requests, entry.tool_use_id)?)
    };
    match judged() {
        Ok(waived) => {
            let answer = Answer::waivable(&waived.decision, waived.code());
            if waived.decision.verdict() != Verdict::Deny {
                crate::facts::note_writes(call, &waived.decision.readings[0], world);
            }
            finish(answer, decided(&waived, entry), world)
        }
        Err(fault) => finish(
            Answer::fault(&fault),
            Entry { verdict: Verdict::Deny, fault: true, ..entry },
            world,
        ),
    }
}

fn decided<'a>(waived: &'a Waived<'a>, entry: Entry<'a>) -> Entry<'a> {
    let decision = &waived.decision;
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
        secrets: decision.expanded_secrets(),
        fingerprint: waived.fingerprint,
        waived: &waived.used,
        ..entry
    }
}

/// Records and prints the answer. It leaves without freeing anything, which would only take time.
fn finish(mut answer: Answer, entry: Entry<'_>, world: &World) -> ! {
    let host = process::host();
    let mut words = LastWords { stdout: host.render(&answer), ..LastWords::default() };
    if entry.fault {
        words.stderr = format!("{}\n", answer.reason().unwrap_or_default());
        words.status = BLOCK;
    }
    // From here on, running out of time must not change the verdict.
    process::set_last_words(words.clone());
    let entry = Entry { answer: answer.kind(), reason: answer.reason(), ..entry };
    let recorded = panic::catch_unwind(AssertUnwindSafe(|| record::append(&entry, world)));
    if let Err(error) = recorded.unwrap_or_else(|_| Err(io::Error::other("demur panicked"))) {
        answer.notice =
            Some(redact::display(&format!("demur could not record this decision: {error}"), 600));
        words.stdout = host.render(&answer);
    }
    words.say()
}
