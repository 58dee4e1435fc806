//! Runs another program to its end, within a time limit.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use wait_timeout::ChildExt;

const MAX_OUTPUT: u64 = 1 << 20;

pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

/// The streams are files and not pipes, which a stuck child or its children could hold open.
pub fn run(command: &mut Command, input: &str, limit: Duration) -> io::Result<Finished> {
    let [mut stdin, stdout, stderr] =
        [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let mut child =
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?;
    let Some(status) = child.wait_timeout(limit)? else {
        child.kill()?;
        child.wait()?;
        return Err(io::Error::new(io::ErrorKind::TimedOut, format!("no answer in {limit:?}")));
    };
    Ok(Finished { status, stdout: text(stdout)?, stderr: text(stderr)? })
}

fn text(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
