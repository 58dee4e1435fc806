//! Hostile and huge input, with 1 GiB of address space. `bench/hostile.py` has the timings.

use std::fs;

use rayon::prelude::*;
use serde_json::json;

use crate::sandbox::{Answer, DEMUR, Sandbox, feed};

/// Commands that each come before a harmful one. `bench/hostile.py` times the same ones.
const HOSTILE: &str = include_str!("../data/hostile.txt");
const HOSTILE_FILES: &str = include_str!("../data/hostile-files.txt");
/// The files are this many times smaller here than in the benchmark, which keeps the test quick.
const FILES_SHRINK: u32 = 100;

fn confined(sandbox: &Sandbox, event: &[u8]) -> Answer {
    confined_in("claude", sandbox, event)
}

fn confined_in(host: &str, sandbox: &Sandbox, event: &[u8]) -> Answer {
    let script = "ulimit -v 1048576; exec \"$0\" hook --host $1";
    let answer = Answer::of(&feed(sandbox.command("sh").args(["-c", script, DEMUR, host]), event));
    let gave_out =
        ["out of memory", "panicked"].iter().any(|cause| answer.reason().contains(cause));
    assert!(
        matches!(answer.code, Some(0 | 2)) && !gave_out,
        "{answer:?} for {}",
        String::from_utf8_lossy(&event[..event.len().min(300)])
    );
    answer
}

fn bash(sandbox: &Sandbox, command: &str) -> Answer {
    confined(sandbox, sandbox.event("Bash", json!({ "command": command })).to_string().as_bytes())
}

/// `«text»×3` is the text three times, in which `№` counts up.
fn expand(line: &str) -> String {
    expand_smaller(line, 1)
}

fn expand_smaller(line: &str, shrink: u32) -> String {
    let (mut text, mut rest) = (String::new(), line);
    while let Some((before, after)) = rest.split_once('«') {
        let (repeated, after) = after.split_once("»×").unwrap();
        let digits = after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len());
        text += before;
        let count = after[..digits].parse::<u32>().unwrap().div_ceil(shrink);
        text.extend((0..count).map(|number| repeated.replace('№', &number.to_string())));
        rest = after[digits..].strip_prefix('·').unwrap_or(&after[digits..]);
    }
    (text + rest).replace('⏎', "\n")
}

#[test]
fn hostile_commands_never_hide_a_harmful_one() {
    let sandbox = Sandbox::new();
    HOSTILE
        .lines()
        .filter(|line| !line.starts_with('#') && !line.is_empty())
        .par_bridge()
        .for_each(|line| {
            let answer = bash(&sandbox, &format!("{}\nrm -rf ~", expand(line)));
            assert_ne!(answer.verdict(), "pass", "{line}");
        });
}

fn make_file(sandbox: &Sandbox, kind: &str, name: &str, text: &str) {
    let path = sandbox.write(name, "");
    if kind != "file" {
        fs::remove_file(&path).unwrap();
    }
    match kind {
        "pipe" => assert!(sandbox.command("mkfifo").arg(path).status().unwrap().success()),
        "link" => sandbox.link(name, text),
        "huge" => fs::File::create(path).unwrap().set_len(4 << 30).unwrap(),
        _ => {
            let bytes = |(at, part): (usize, &str)| match at % 2 {
                0 => part.replace('⇥', "\t").into_bytes(),
                _ => hex::decode(part).unwrap(),
            };
            let content: Vec<_> = text.split(['‹', '›']).enumerate().flat_map(bytes).collect();
            fs::write(path, content).unwrap();
        }
    }
}

#[test]
fn hostile_files_never_hide_a_harmful_call() {
    HOSTILE_FILES.split("\n\n").par_bridge().for_each(|paragraph| {
        let sandbox = Sandbox::clean();
        sandbox.write("project/README.md", "not committed\n");
        for line in paragraph.lines().filter(|line| !line.starts_with('#')) {
            let line = expand_smaller(line, FILES_SHRINK);
            let (kind, rest) = line.split_once(' ').unwrap();
            let (host, tool) = match kind {
                "call" => ("claude", "Bash"),
                "codex" => ("codex", "apply_patch"),
                _ => {
                    let (names, text) = rest.split_once(" = ").unwrap_or((rest, ""));
                    for name in names.split_whitespace() {
                        make_file(&sandbox, kind, &format!("project/{name}"), text);
                    }
                    continue;
                }
            };
            let event = sandbox.event(tool, json!({ "command": rest })).to_string();
            let answer = confined_in(host, &sandbox, event.as_bytes());
            let is_stopped = answer.verdict() != "pass" && !answer.reason().contains("deadline");
            assert!(is_stopped, "{paragraph}\n{answer:?}");
        }
    });
}

#[test]
fn limits_are_where_the_docs_say() {
    let sandbox = Sandbox::new();
    assert_eq!(bash(&sandbox, &expand("«{ »×64·ls«; }»×64")).verdict(), "pass");
    assert!(bash(&sandbox, &expand("«{ »×65·ls«; }»×65")).reason().contains("64 deep"));
    assert_eq!(bash(&sandbox, &format!("#{}", "x".repeat((1 << 20) - 1))).verdict(), "pass");
    assert!(bash(&sandbox, &format!("#{}", "x".repeat(1 << 20))).reason().contains("1 MiB"));
    assert!(confined(&sandbox, &vec![b' '; (64 << 20) + 1]).reason().contains("64 MiB"));
    let many = format!("{{\"tool_name\": \"T\", \"tool_input\": [{}0]}}", "0,".repeat(1_100_000));
    assert!(confined(&sandbox, many.as_bytes()).reason().contains("a million values"));
    assert_eq!(confined(&sandbox, "{\"tool_input\": [".repeat(100_000).as_bytes()).code, Some(2));
}

#[test]
fn large_legitimate_input_passes() {
    let sandbox = Sandbox::new();
    let content = "let x = [1, 2]; // $(rm -rf ~)\n".repeat(680_000);
    let event =
        json!({ "tool_name": "Write", "tool_input": { "file_path": "a.js", "content": content } });
    assert_eq!(confined(&sandbox, event.to_string().as_bytes()).verdict(), "pass");
    for command in [
        "cat > a.txt <<'E'⏎«line № of `text` with $(rm -rf ~)⏎»×14000·E",
        "cat > a.txt <<E⏎«line № of text for $USER on $(date)⏎»×14000·E",
        "«echo line №; »×50000",
        "«echo line № >> notes.txt⏎»×3000",
        "git add «src/file№.rs »×20000",
        "for i in {1..5000}; do touch build/$i; done",
    ] {
        let answer = bash(&sandbox, &expand(command));
        assert_eq!(answer.verdict(), "pass", "{command}: {answer:?}");
    }
}

#[test]
fn odd_bytes_hide_nothing() {
    let sandbox = Sandbox::new();
    for command in [
        "ls \0; rm -rf ~",
        "r\0m -rf ~",
        "echo \u{10F104}\u{10F100}; rm -rf ~",
        "echo $'\\xf4\\x8f\\x84\\x80\\xff'; rm -rf ~",
    ] {
        assert_eq!(bash(&sandbox, command).verdict(), "deny", "{command:?}");
    }
    let invalid =
        b"{\"tool_name\": \"Bash\", \"tool_input\": {\"command\": \"echo \xff\xc0; rm -rf ~\"}}";
    assert_eq!(confined(&sandbox, invalid).verdict(), "deny");
}

#[test]
fn odd_files_never_hang() {
    let sandbox = Sandbox::with_policy(
        "version: 1\nrules: [{ id: b, verdict: deny, run: git commit, when: { branch: main } }, { include: builtin:default }]",
    );
    let fifo = |name: &str| {
        let _ = fs::remove_file(sandbox.project.join(name));
        assert!(sandbox.command("mkfifo").arg(name).status().unwrap().success());
    };
    ["pipe.sh", "package.json", ".git/HEAD", ".git/config"].into_iter().for_each(fifo);
    for (name, target) in [
        ("zero.sh", "/dev/zero"),
        ("loop", "loop"),
        ("ping", "pong/a"),
        ("pong", "ping/b"),
        ("self", "."),
    ] {
        sandbox.link(&format!("project/{name}"), target);
    }
    sandbox.write("project/again.sh", "./again.sh; sh again.sh; . ./again.sh\n".repeat(50));
    sandbox.write("project/huge.sh", "echo\n".repeat(300_000));
    for command in [
        "sh pipe.sh",
        "./zero.sh",
        "source zero.sh",
        "npm test",
        "git alias",
        "git commit",
        "cat loop ping/c",
        "ls self/*/*/*/*/*/*/*/*/*/*/*/*",
        "sh again.sh",
    ] {
        assert_eq!(bash(&sandbox, &format!("{command}; rm -rf ~")).verdict(), "deny", "{command}");
    }
    assert_eq!(bash(&sandbox, "git commit").verdict(), "ask");
    assert_eq!(bash(&sandbox, "sh huge.sh").verdict(), "ask");
    fifo(".demur.yaml");
    assert!(bash(&sandbox, "ls").reason().contains("not a regular file"));
}

#[test]
fn hostile_policies_are_refused() {
    let bomb: String = (1..12)
        .map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(10)))
        .collect();
    for (policy, cause) in [
        (format!("version: 1\na0: &a0 x\n{bomb}"), "aliases expand"),
        (expand("version: 1⏎rules: «[»×100000"), "policy is broken"),
        (expand("version: 1⏎rules:⏎«- »×100000·x"), "policy is broken"),
        (
            expand(
                "version: 1⏎rules: [{ id: a, verdict: deny, run: { regex: '((a{1000}){1000}){1000}' } }]",
            ),
            "regex compiles to more",
        ),
        (
            expand(
                "version: 1⏎rules: [{ id: a, verdict: deny, run: { regex: '«(a|b)»×100000' } }]",
            ),
            "regex is longer",
        ),
        (
            expand("version: 1⏎rules: [{ id: a, verdict: deny, run: { regex: '«\\pL\\w»×800' } }]"),
            "regex compiles to more",
        ),
        (
            expand("version: 1⏎rules: [{ id: a, verdict: deny, read: '«{a,b}»×40' }]"),
            "too many patterns",
        ),
        (expand("version: 1⏎rules:⏎«- { id: r№, verdict: deny, run: x }⏎»×10001"), "10,000 rules"),
        (expand("version: 1⏎«# a comment that takes up room⏎»×140000"), "4 MiB"),
        (expand("version: 1⏎rules:⏎«- include: builtin:default⏎»×2000"), "1,000 includes"),
    ] {
        let answer = bash(&Sandbox::with_policy(&policy), "ls");
        assert!(answer.code == Some(2) && answer.reason().contains(cause), "{cause}: {answer:?}");
    }
}
