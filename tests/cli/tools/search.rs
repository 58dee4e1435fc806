//! A search is stopped exactly when real ripgrep or grep would show a line of a secret file.

use demur::{Call, Guard, Verdict};
use fastrand::Rng;

use super::{fill, trials};
use crate::sandbox::{Sandbox, feed, stdout};

const POLICY: &str =
    "version: 1\nrules: [{ id: shown, verdict: deny, read: [.env, keys.json], reason: No. }]";
const SEARCHES_PER_TREE: u64 = 25;

const WORDS: &[(&str, &[&str])] = &[
    ("folder", &[".", "app", "app/config", "lib", ".hidden", "lib/deep/er"]),
    ("name", &[".env", "keys.json", "main.py", "data.json"]),
    ("list", &[".gitignore", ".gitignore", ".ignore", ".rgignore"]),
    (
        "line",
        &[".env", "*.json", "!.env", "!keys.json", "config/", "/lib", "deep", ".*", "!.hidden"],
    ),
    ("glob", &["*", "*.json", "*.py", "app/**", "!*.json", "!lib", ".e*", "**/config/*"]),
    ("pattern", &["TOKEN", "TOKEN", "token", "'^TOK.N='", "other", "TOK", "-e other -e TOKEN"]),
    ("match", &["", "", "", "-i", "-w", "-v", "-x", "-F"]),
    (
        "rg",
        &[
            "",
            "",
            "--hidden",
            "--hidden",
            "-u",
            "-uu",
            "--no-ignore-vcs",
            "--no-ignore-dot",
            "--no-ignore-parent",
            "-g '{glob}'",
            "-g '{glob}'",
            "-t json",
            "-T json",
            "-t py",
            "--max-depth 2",
            "-S",
            "-U",
        ],
    ),
    (
        "grep",
        &[
            "",
            "",
            "--include='*.json'",
            "--include='*'",
            "--exclude='.e*'",
            "--exclude='*.json'",
            "--exclude-dir=deep",
        ],
    ),
];

fn generate(rng: &mut Rng) -> Sandbox {
    let sandbox = Sandbox::clean();
    sandbox.write("policy.yaml", POLICY);
    for _ in 0..8 {
        let file = fill("project/{folder}/{name}", WORDS, rng);
        let is_secret = file.ends_with(".env") || file.ends_with("keys.json");
        sandbox.write(&file, if is_secret { "TOKEN=hidden-value\n" } else { "TOKEN\n" });
    }
    for _ in 0..3 {
        sandbox.write(
            &fill("project/{folder}/{list}", WORDS, rng),
            fill("{line}\n{line}\n", WORDS, rng),
        );
    }
    // Enough for the walk to start threads.
    if rng.u8(..12) == 0 {
        (0..2100).for_each(|n| drop(sandbox.write(&format!("project/many/{n}.txt"), "")));
    }
    sandbox
}

fn compare(template: &str) {
    let mut shown = 0;
    for seed in 0..trials(200) / SEARCHES_PER_TREE {
        let mut rng = Rng::with_seed(seed);
        let sandbox = generate(&mut rng);
        let guard =
            Guard::load(sandbox.home.join("policy.yaml").to_str().unwrap(), &sandbox.project)
                .unwrap();
        for _ in 0..SEARCHES_PER_TREE {
            let command = fill(template, WORDS, &mut rng);
            let shows = stdout(&feed(sandbox.command("sh").args(["-c", &command]), b""))
                .contains("hidden-value");
            let is_stopped = guard.judge(&Call::bash(&command)).verdict == Verdict::Deny;
            assert_eq!(is_stopped, shows, "seed {seed}: {command}");
            shown += u32::from(shows);
        }
    }
    assert!(shown > 10, "too few of the searches show a secret");
}

#[cfg(target_os = "linux")] // The judge is GNU's grep.
#[test]
fn grep_agrees() {
    compare("grep -r {grep} {grep} {match} {pattern} {folder}");
}

#[test]
fn ripgrep_agrees() {
    if which::which("rg").is_err() {
        assert!(std::env::var_os("CI").is_none(), "ripgrep is not installed");
        return println!("skipped: ripgrep is not installed");
    }
    compare("rg {rg} {rg} {match} {pattern} {folder}");
}
