//! Without signals, a thread keeps the deadline, and a crash is left to the wiring.

use std::io::{self, Read, Write};
use std::sync::mpsc;
use std::{mem, thread};

use super::{DEADLINE, MARGIN, OUT_OF_TIME, STACK, die};
use crate::SLOWNESS;

pub fn arm() {
    thread::spawn(|| {
        thread::sleep(DEADLINE * SLOWNESS);
        die(OUT_OF_TIME)
    });
}

pub fn survive_stack_overflow() {}

/// `build/link.rs` asks the linker for this much.
pub fn stack_size() -> usize {
    STACK
}

pub fn ignore_closed_pipes() {}

/// Keeps standard output for this thread, so that the other can't add a second answer.
pub fn disarm() {
    mem::forget(io::stdout().lock());
}

pub fn exit(status: u8) -> ! {
    std::process::exit(status.into())
}

pub fn stdout() -> impl Write {
    io::stdout()
}

pub fn stderr() -> impl Write {
    io::stderr()
}

/// A pipe can't be read with a time limit, so another thread waits on it.
pub fn read_input(limit: u64) -> io::Result<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut input = Vec::new();
        sender.send(io::stdin().take(limit).read_to_end(&mut input).map(|_| input))
    });
    receiver.recv_timeout(DEADLINE - MARGIN).map_err(|_| io::ErrorKind::TimedOut)?
}
