//! Makes sure that the hook answers in time, however it fails.
//!
//! Most hosts let a call through when its hook hangs or dies, so the deadline and the fatal
//! signals all end in [`LastWords`]: a denial until there is a real answer.

#[cfg_attr(unix, path = "process/unix.rs")]
#[cfg_attr(windows, path = "process/windows.rs")]
mod platform;

use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::Duration;

pub use self::platform::ignore_closed_pipes;
use crate::host::answer::{FAULT, REASON};
use crate::host::{self, Host};

/// The status with which every host blocks a call, given a reason on standard error.
pub const BLOCK: u8 = 2;

const DEADLINE: Duration = Duration::from_secs(5);
/// Reading gives up a little early, which leaves time to record the fault.
const MARGIN: Duration = Duration::from_millis(100);
/// Enough for the deepest call within the limits. Linux gives this much, and macOS nearly.
const STACK: usize = 8 << 20;

const OUT_OF_TIME: &str = "the 5 s deadline passed. Split the call into simpler ones";
const CRASHED: &str = "demur ran out of memory or crashed. Split the call into smaller ones";

#[derive(Clone, Default)]
pub struct LastWords {
    pub stdout: String,
    pub stderr: String,
    pub status: u8,
}

static WIRED_HOST: OnceLock<&dyn Host> = OnceLock::new();
static SENDER: OnceLock<&dyn Host> = OnceLock::new();
static ANSWER: OnceLock<LastWords> = OnceLock::new();

/// Runs `work` under the deadline, with enough stack, so that a death leaves last words for `host`.
pub fn guarded<T: Send>(host: &'static dyn Host, work: impl Fn() -> T + Sync) -> T {
    WIRED_HOST.get_or_init(|| host);
    platform::arm();
    let work = || {
        platform::survive_stack_overflow();
        work()
    };
    if platform::stack_size() >= STACK - STACK / 8 { work() } else { on_new_stack(&work) }
}

#[cold]
fn on_new_stack<T: Send>(work: &(dyn Fn() -> T + Sync)) -> T {
    std::thread::scope(|scope| {
        match std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work) {
            Ok(thread) => thread.join().unwrap_or_else(|_| die(CRASHED)),
            Err(_) => work(),
        }
    })
}

/// Names the host that sent the event, which need not be the one that was wired.
pub fn set_sender(host: &'static dyn Host) {
    SENDER.get_or_init(|| host);
}

/// The host that the answer is for, as far as that is known yet.
pub fn host() -> &'static dyn Host {
    SENDER.get().or(WIRED_HOST.get()).copied().unwrap_or(host::DEFAULT)
}

pub fn set_last_words(words: LastWords) {
    ANSWER.get_or_init(|| words);
}

impl LastWords {
    pub fn say(&self) -> ! {
        if !self.stdout.is_empty() {
            platform::disarm();
        }
        let _ = platform::stderr().write_all(self.stderr.as_bytes());
        if platform::stdout().write_all(self.stdout.as_bytes()).is_err() {
            // An objection that can't be printed must still block.
            let _ =
                writeln!(platform::stderr(), "demur could not print its objection to this call");
            platform::exit(BLOCK)
        }
        platform::exit(self.status)
    }
}

/// Ends the process from any state: it takes no lock and allocates nothing.
fn die(cause: &str) -> ! {
    if let Some(words) = ANSWER.get() {
        words.say()
    }
    platform::disarm();
    let _ = writeln!(platform::stderr(), "{FAULT}{cause}");
    let mut out = platform::stdout();
    for (index, piece) in host().denial().split(REASON).enumerate() {
        let _ =
            if index == 0 { write!(out, "{piece}") } else { write!(out, "{FAULT}{cause}{piece}") };
    }
    let _ = writeln!(out);
    platform::exit(BLOCK)
}

/// All of standard input, or its first `limit` bytes.
pub fn read_input(limit: usize) -> anyhow::Result<Vec<u8>> {
    match platform::read_input(limit as u64) {
        Ok(input) => Ok(input),
        Err(error) if error.kind() == io::ErrorKind::TimedOut => anyhow::bail!(
            "standard input was still open at the 5 s deadline. Close it after the event"
        ),
        Err(error) => anyhow::bail!("standard input can't be read ({error})"),
    }
}
