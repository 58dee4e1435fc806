//! Makes sure that the hook answers in time, however it fails.
//!
//! Claude Code lets a call through when its hook hangs or dies, so the deadline and the fatal
//! signals all end in [`LastWords`]: a denial until there is a real answer.

use std::io::{self, Read, Write};
use std::sync::OnceLock;
use std::time::Duration;

const DEADLINE: Duration = Duration::from_secs(5);

macro_rules! denial {
    ($cause:literal) => {
        concat!(
            r#"{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":""#,
            "demur denied this call because it could not judge it: ", $cause,
            r#""},"decision":"block","reason":"demur denied this call because it could not judge it: "#, $cause, "\"}\n"
        )
    };
}

const OUT_OF_TIME: &str = denial!("the 5 s deadline passed. Split the call into simpler ones");
const CRASHED: &str =
    denial!("demur ran out of memory or crashed. Split the call into smaller ones");

#[derive(Clone)]
pub struct LastWords {
    pub stdout: String,
    pub stderr: Option<String>,
    pub status: u8,
}

static ANSWER: OnceLock<LastWords> = OnceLock::new();

pub fn set_last_words(words: LastWords) {
    ANSWER.get_or_init(|| words);
}

impl LastWords {
    pub fn say(&self) -> ! {
        if !self.stdout.is_empty() {
            platform::disarm();
        }
        if let Some(reason) = &self.stderr {
            let _ = writeln!(io::stderr(), "{reason}");
        }
        // An objection that can't be printed must still block.
        let printed =
            self.stdout.is_empty() || io::stdout().write_all(self.stdout.as_bytes()).is_ok();
        platform::exit(if printed { self.status } else { 2 })
    }
}

fn last_words(otherwise: &'static str) -> (&'static str, u8) {
    ANSWER.get().map_or((otherwise, 2), |words| (&words.stdout, words.status))
}

pub use self::platform::{arm_deadline, ignore_closed_pipes};

/// All of standard input, or its first `limit` bytes.
pub fn read_input(limit: usize) -> anyhow::Result<&'static [u8]> {
    read_all(&mut platform::input(), limit).map_err(|error| match error.kind() {
        io::ErrorKind::TimedOut => {
            anyhow::anyhow!(
                "standard input was still open at the 5 s deadline. Close it after the event"
            )
        }
        _ => anyhow::anyhow!("standard input can't be read ({error})"),
    })
}

/// The memory is never freed, since the process ends with its answer.
fn read_all(input: &mut impl Read, limit: usize) -> io::Result<&'static [u8]> {
    const USUAL_BYTES: usize = 128 << 10;
    let mut start = Vec::with_capacity(4096);
    if input.take(USUAL_BYTES as u64).read_to_end(&mut start)? < USUAL_BYTES {
        return Ok(start.leak());
    }
    super::heap::use_huge_pages();
    let mut whole = Vec::with_capacity(2 * USUAL_BYTES);
    start.as_slice().chain(input).take(limit as u64).read_to_end(&mut whole)?;
    whole.shrink_to_fit();
    Ok(whole.leak())
}

#[cfg(unix)]
mod platform {
    use std::io::{self, Read};
    use std::time::{Duration, Instant};

    use super::{CRASHED, DEADLINE, OUT_OF_TIME, last_words};

    /// Reading gives up a little early, which leaves time to record the fault.
    const MARGIN: Duration = Duration::from_millis(100);

    /// A signal and not a thread, which would cost a tenth of the hook's time to start.
    pub fn arm_deadline() {
        // SAFETY: the handler calls only `write` and `_exit`, and reads a finished `OnceLock`.
        unsafe {
            for signal in [libc::SIGALRM, libc::SIGABRT, libc::SIGBUS] {
                libc::signal(signal, on_signal as extern "C" fn(libc::c_int) as libc::sighandler_t);
            }
            libc::alarm(DEADLINE.as_secs() as u32);
        }
    }

    /// Makes a write to a closed pipe an error and not a death, as Rust's own start-up would.
    pub fn ignore_closed_pipes() {
        // SAFETY: it installs no handler.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    }

    pub fn disarm() {
        // SAFETY: it only cancels the timer.
        unsafe { libc::alarm(0) };
    }

    extern "C" fn on_signal(signal: libc::c_int) {
        let (text, status) =
            last_words(if signal == libc::SIGALRM { OUT_OF_TIME } else { CRASHED });
        // SAFETY: the pointer and length are a live string's.
        unsafe { libc::write(libc::STDOUT_FILENO, text.as_ptr().cast(), text.len()) };
        exit(status)
    }

    pub fn exit(status: u8) -> ! {
        // SAFETY: nothing is left to flush, since each answer ends its line.
        unsafe { libc::_exit(status.into()) }
    }

    pub fn input() -> impl Read {
        TimedInput(Instant::now() + DEADLINE - MARGIN)
    }

    struct TimedInput(Instant);

    impl Read for TimedInput {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let left = self.0.saturating_duration_since(Instant::now()).as_millis() as libc::c_int;
            let mut watched =
                libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
            // SAFETY: both calls get live buffers with their true lengths.
            let count = unsafe {
                if left == 0 || libc::poll(&raw mut watched, 1, left) == 0 {
                    return Err(io::ErrorKind::TimedOut.into());
                }
                libc::read(libc::STDIN_FILENO, buffer.as_mut_ptr().cast(), buffer.len())
            };
            usize::try_from(count).map_err(|_| io::Error::last_os_error())
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use std::io::{self, Read, Write};

    use super::{DEADLINE, OUT_OF_TIME, last_words};

    pub fn arm_deadline() {
        std::thread::spawn(|| {
            std::thread::sleep(DEADLINE);
            let (text, status) = last_words(OUT_OF_TIME);
            let _ = io::stdout().write_all(text.as_bytes());
            exit(status)
        });
    }

    pub fn ignore_closed_pipes() {}

    pub fn disarm() {}

    pub fn exit(status: u8) -> ! {
        std::process::exit(status.into())
    }

    pub fn input() -> impl Read {
        io::stdin()
    }
}
