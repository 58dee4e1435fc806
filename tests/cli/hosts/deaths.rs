//! However the hook is squeezed or signalled, a harmful call doesn't get through.

use std::io::Write;
use std::process::{Output, Stdio};

use serde_json::json;

use super::dialect::Dialect::Gemini;
use crate::sandbox::{Answer, DEMUR, Sandbox, feed};

fn limited(sandbox: &Sandbox, limit: &str, command: &str) -> Answer {
    let event = sandbox.event("Bash", json!({ "command": command })).to_string();
    let script = format!("ulimit {limit}; exec \"$0\" hook");
    Answer::of(&feed(sandbox.command("sh").args(["-c", &script, DEMUR]), event.as_bytes()))
}

#[test]
fn a_small_stack_changes_no_verdict() {
    let sandbox = Sandbox::new();
    let nested = |inner: &str| format!("{}{inner}{}", "echo $(".repeat(30), ")".repeat(30));
    for limit in ["-s 128", "-s 1024", "-s 4096"] {
        for (inner, verdict) in [("ls", "pass"), ("rm -rf ~", "deny")] {
            let answer = limited(&sandbox, limit, &nested(inner));
            assert_eq!((answer.verdict(), answer.code), (verdict, Some(0)), "{limit}: {answer:?}");
        }
    }
}

#[test]
fn a_limit_on_file_size_changes_no_verdict() {
    let sandbox = Sandbox::with_policy("version: 1\nrules: [include: builtin:default]");
    for (command, verdict) in [("ls", "pass"), ("rm -rf ~", "deny")] {
        let answer = limited(&sandbox, "-f 0", command);
        assert_eq!((answer.verdict(), answer.code), (verdict, Some(0)), "{answer:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_allocation_is_a_denial() {
    let answer = limited(&Sandbox::new(), "-d 16384", &"ls; ".repeat(200_000));
    assert!(answer.reason().contains("ran out of memory"), "{answer:?}");
}

/// Signals the hook while it reads an event that is too long for the pipe, and so has started.
fn signalled(sandbox: &Sandbox, signal: &str) -> Output {
    let mut command = sandbox.command(DEMUR);
    command.args(Gemini.arguments()).stdin(Stdio::piped());
    let mut hook = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = hook.stdin.take().unwrap();
    input.write_all(&[b' '; 256 << 10]).unwrap();
    let kill = format!("kill -s {signal} {}", hook.id());
    assert!(sandbox.command("sh").args(["-c", &kill]).status().unwrap().success());
    let event = Gemini.express(&sandbox.event("Bash", json!({ "command": "rm -rf ~" })));
    let _ = input.write_all(event.unwrap().to_string().as_bytes());
    drop(input);
    hook.wait_with_output().unwrap()
}

#[test]
fn no_signal_that_can_be_caught_ends_it_without_a_denial() {
    let sandbox = Sandbox::new();
    let signals =
        "HUP INT QUIT ILL TRAP ABRT BUS FPE USR1 SEGV USR2 PIPE ALRM TERM TSTP XCPU XFSZ SYS";
    for signal in signals.split(' ') {
        assert_eq!(Gemini.hear(&signalled(&sandbox, signal)).verdict(), "deny", "{signal}");
    }
}
