//! The commands that `init` writes, in the shells that the hosts give them to.

use std::path::{Path, PathBuf};

use super::doctor::script;
use super::hosts::{FILES, PORTABLE};
use super::*;
use crate::hosts::dialect::Dialect::{self, *};
use crate::sandbox::feed;

fn installed(shells: &[&'static str]) -> impl Iterator<Item = PathBuf> {
    shells.iter().filter_map(|name| {
        which::which(name).inspect_err(|_| println!("skipped: {name} is not installed")).ok()
    })
}

/// Runs a handler's command as a host would, where `path` is searched after demur's folder.
fn run_in(shell: &Path, path: &str, line: &str, sandbox: &Sandbox, event: &Value) -> Output {
    let mut shell = sandbox.command(shell.to_str().unwrap());
    shell.args(["-c", line]).env("PATH", format!("{}/bin{path}", sandbox.home.display()));
    shell.env("POWERSHELL_TELEMETRY_OPTOUT", "1").env("POWERSHELL_UPDATECHECK", "Off");
    feed(&mut shell, event.to_string().as_bytes())
}

#[test]
fn the_wiring_blocks_when_demur_is_missing_or_dies_and_says_what_to_install() {
    let wirings: [(Dialect, _, _); 4] = [
        (Codex, FILES[0].1, "/hooks/PreToolUse/0/hooks/0/command"),
        (Gemini, FILES[1].1, "/hooks/BeforeTool/0/hooks/0/command"),
        (Copilot, FILES[2].1, "/hooks/preToolUse/0/bash"),
        (Cursor, FILES[4].1, "/hooks/preToolUse/0/command"),
    ];
    let hint = r#"run `brew install acme's/"demur"` $(id) 100%s \n"#;
    // Only the first has `timeout`, which macOS lacks.
    let shells = installed(&["sh", "bash", "zsh"]).zip([":/usr/bin:/bin", "", ""]);
    for ((shell, path), (dialect, file, pointer)) in
        shells.flat_map(|shell| wirings.map(|wiring| (shell.clone(), wiring)))
    {
        let sandbox = machine();
        run(&sandbox, &["init", "--host", dialect.host(), "--install-hint", hint], 0);
        run(&sandbox, &["init", "--host", dialect.host()], 0);
        let settings = read_json(&sandbox, &format!("project/{file}"));
        let line = settings.pointer(pointer).unwrap().as_str().unwrap();
        let call = |command| {
            let event = dialect.express(&sandbox.event("Bash", json!({ "command": command })));
            run_in(&shell, path, line, &sandbox, &event.unwrap())
        };
        assert_eq!(dialect.hear(&call("ls")).verdict(), "pass");
        assert_eq!(dialect.hear(&call("rm -rf ~")).verdict(), "deny");
        sandbox.write(POLICY, "rules: [");
        assert!(dialect.hear(&call("ls")).text().contains("the policy is broken"));
        for body in [Some("exit 1"), Some("kill -s KILL $$"), None] {
            match body {
                Some(body) => script(&sandbox, "bin/demur", body),
                None => fs::remove_file(sandbox.home.join(INSTALLED)).unwrap(),
            }
            let output = call("ls");
            let told = match dialect {
                Codex => printed(&output, 2),
                _ => dialect.hear(&output).text().to_owned(),
            };
            assert!(told.contains(hint), "{dialect:?} in {shell:?}: {told}");
        }
    }
}

#[test]
fn the_wiring_from_windows_blocks_in_powershell_and_in_posix_shells() {
    for shell in installed(&["pwsh", "sh", "bash", "zsh"]) {
        let sandbox = machine();
        let call = |command| {
            let event = Gemini.express(&sandbox.event("Bash", json!({ "command": command })));
            run_in(&shell, ":/usr/bin:/bin", PORTABLE, &sandbox, &event.unwrap())
        };
        assert_eq!(printed(&call("ls"), 0), "", "{shell:?}");
        assert_eq!(Gemini.hear(&call("rm -rf ~")).verdict(), "deny", "{shell:?}");
        script(&sandbox, INSTALLED, "echo crashed >&2; exit 1");
        assert!(printed(&call("ls"), 2).contains("crashed"), "{shell:?}");
        fs::remove_file(sandbox.home.join(INSTALLED)).unwrap();
        assert!(printed(&call("ls"), 2).contains("demur"), "{shell:?}");
    }
}
