//! Signals keep the deadline and catch the deaths. A thread would cost a tenth of the hook's time.

use std::fs::File;
use std::io::{self, Read, Write};
use std::mem::{self, ManuallyDrop};
use std::os::fd::FromRawFd;
use std::ptr;
use std::time::Instant;

use libc::c_int;

use super::{CRASHED, DEADLINE, MARGIN, OUT_OF_TIME, die};
use crate::SLOWNESS;

/// The deadline, and what a crash or a failed allocation raises.
const CAUGHT: [c_int; 6] =
    [libc::SIGALRM, libc::SIGABRT, libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGTRAP];
const SIGNAL_STACK_BYTES: usize = 256 << 10;

static mut SIGNAL_STACK: [u8; SIGNAL_STACK_BYTES] = [0; SIGNAL_STACK_BYTES];

/// Every signal that isn't caught is blocked, which takes one system call. None can then cut the
/// answer short, and a write past `ulimit -f` or to a closed pipe is only an error.
pub fn arm() {
    // SAFETY: zeroes are valid for both structures, and the handler is safe in a signal.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_signal as extern "C" fn(c_int) as libc::sighandler_t;
        action.sa_flags = libc::SA_ONSTACK;
        libc::sigfillset(&raw mut action.sa_mask);
        let mut blocked = action.sa_mask;
        for signal in CAUGHT {
            libc::sigaction(signal, &raw const action, ptr::null_mut());
            libc::sigdelset(&raw mut blocked, signal);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &raw const blocked, ptr::null_mut());
        libc::alarm(DEADLINE.as_secs() as u32 * SLOWNESS);
    }
}

extern "C" fn on_signal(signal: c_int) {
    die(if signal == libc::SIGALRM { OUT_OF_TIME } else { CRASHED })
}

/// Gives this thread's signal handler a stack of its own.
pub fn survive_stack_overflow() {
    // SAFETY: only one thread calls this, and nothing else uses the memory.
    unsafe {
        let mut stack: libc::stack_t = mem::zeroed();
        (stack.ss_sp, stack.ss_size) = ((&raw mut SIGNAL_STACK).cast(), SIGNAL_STACK_BYTES);
        libc::sigaltstack(&raw const stack, ptr::null_mut());
    }
}

/// How far the main thread's stack may grow.
pub fn stack_size() -> usize {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: it only fills the structure.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &raw mut limit) };
    usize::try_from(limit.rlim_cur).unwrap_or(usize::MAX)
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

pub fn exit(status: u8) -> ! {
    // SAFETY: nothing is left to flush, since the streams below have no buffer.
    unsafe { libc::_exit(status.into()) }
}

pub fn stdout() -> impl Write {
    Unlocked::of(libc::STDOUT_FILENO)
}

pub fn stderr() -> impl Write {
    Unlocked::of(libc::STDERR_FILENO)
}

/// A standard stream without the lock and the buffer that a signal handler must not touch.
struct Unlocked(ManuallyDrop<File>);

impl Unlocked {
    fn of(descriptor: c_int) -> Self {
        // SAFETY: the descriptor is never closed through this value.
        Self(ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) }))
    }
}

impl Write for Unlocked {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn read_input(limit: u64) -> io::Result<Vec<u8>> {
    let mut input = Vec::with_capacity(4096);
    TimedInput(Instant::now() + DEADLINE - MARGIN).take(limit).read_to_end(&mut input)?;
    Ok(input)
}

struct TimedInput(Instant);

impl Read for TimedInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.0.saturating_duration_since(Instant::now()).as_millis() as c_int;
        let mut watched = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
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
