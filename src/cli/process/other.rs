//! Without signals, a thread keeps the deadline, and a crash is left to the wiring.

use std::io::{self, Read, Write};

use super::{DEADLINE, OUT_OF_TIME, die};

pub fn arm() {
    std::thread::spawn(|| {
        std::thread::sleep(DEADLINE);
        die(OUT_OF_TIME)
    });
}

pub fn survive_stack_overflow() {}

/// What Windows gives the main thread.
pub fn stack_size() -> usize {
    1 << 20
}

pub fn ignore_closed_pipes() {}

pub fn disarm() {}

pub fn exit(status: u8) -> ! {
    std::process::exit(status.into())
}

pub fn stdout() -> impl Write {
    io::stdout()
}

pub fn stderr() -> impl Write {
    io::stderr()
}

pub fn input() -> impl Read {
    io::stdin()
}
