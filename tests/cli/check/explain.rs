//! `demur explain`.

use std::process::Stdio;

use super::json;
use crate::sandbox::{DEMUR, Sandbox, feed, stdout};

const POLICY: &str = "version: 1
programs:
  shipit: { does: [{ write: all }] }
rules:
  - { id: force, verdict: deny, run: git push --force }
  - { id: on-main, verdict: ask, run: git push, when: { branch: main }, class: C3 }
  - { id: watch, verdict: warn, run: sudo, trial: true }
  - { id: notes, verdict: warn, write: ./notes, except: '*.md', reason: '{path} is shared.' }
";

#[cfg(unix)] // It shows a symlink.
#[test]
fn it_shows_the_tree_and_the_rules() {
    let command = "sudo git push -u; shipit notes/a.txt > notes/b.md; cat settings.txt | $PAGER";
    insta::assert_snapshot!(stdout(&Sandbox::with_policy(POLICY).demur(&["explain", command])));
}

#[test]
fn it_says_what_would_be_lost_shown_or_reached() {
    let sandbox = Sandbox::clean();
    sandbox.write("project/notes.md", "Mine.\n");
    sandbox.write("project/.env", "API_KEY=made-up-value\n");
    let command = "rm notes.md; cat .env; kubectl --context staging get pods";
    let tree = stdout(&sandbox.demur(&["explain", command]));
    let lines: Vec<_> = tree.lines().map(|line| line.trim_start_matches([' ', '│'])).collect();
    for fact in [
        "unsaved: 1 file that git has no copy of: notes.md",
        "secret: in its text",
        "target: staging",
    ] {
        assert!(lines.contains(&fact), "{tree}");
    }
}

#[test]
fn a_near_miss_is_shown_on_what_only_the_policys_own_programs_do() {
    let sandbox = Sandbox::with_policy(POLICY);
    sandbox.write(".config/demur/policy.yaml", "version: 1\nrules: [{ include: builtin:git }]");
    let tree = stdout(&sandbox.demur(&["explain", "shipit notes/b.md"]));
    assert!(tree.contains("not [notes]"), "{tree}");
}

#[test]
fn a_rule_about_another_subcommand_is_no_near_miss() {
    let tree = stdout(&Sandbox::new().demur(&["explain", "-v", "git commit -m fix"]));
    assert!(tree.contains("not [git/no-verify]") && !tree.contains("force-push"), "{tree}");
}

#[test]
fn an_everyday_command_is_shown_with_no_rules() {
    let tree = stdout(&Sandbox::new().demur(&["explain", "cd src && git status && git push"]));
    assert!(!tree.contains('['), "{tree}");
}

#[test]
fn the_raw_answer_and_far_misses_are_shown_on_request() {
    let sandbox = Sandbox::new();
    let brief = stdout(&sandbox.demur(&["explain", "git commit -m fix; git push -f"]));
    let full = stdout(&sandbox.demur(&["explain", "--verbose", "git commit -m fix; git push -f"]));
    for part in ["not [git/no-verify]", "permissionDecision"] {
        assert!(!brief.contains(part) && full.contains(part), "{brief}{full}");
    }
}

#[test]
fn it_says_what_it_did_not_read_or_follow() {
    let sandbox = Sandbox::new();
    sandbox.write("project/tool.rb", "puts 1\n");
    let tree = stdout(&sandbox.demur(&["explain", "ruby tool.rb"]));
    assert!(tree.contains("not read: tool.rb ("), "{tree}");
    let tree = stdout(&sandbox.demur(&["explain", "f() { echo $1; f x$1; }; f a"]));
    assert!(tree.contains("not followed exactly: more than"), "{tree}");
}

#[test]
fn it_takes_a_calls_circumstances() {
    let sandbox = Sandbox::with_policy(POLICY);
    let answer = |args: &[&str]| {
        json(&sandbox.demur(&[&["explain", "--format", "json"], args].concat()))["answer"].clone()
    };
    assert_eq!(answer(&["git push"]), "none");
    assert_eq!(answer(&["git push", "--branch", "main"]), "ask");
    assert_eq!(answer(&["git push", "--branch", "main", "--mode", "dontAsk"]), "deny");
    assert_eq!(answer(&["--", "git", "push", "-f"]), "deny");
    assert_eq!(answer(&["touch ../notes/a", "--cwd", "src"]), "ask");
    assert_eq!(answer(&["--tool", "Write", "--input", r#"{"file_path": "notes/a"}"#]), "ask");
    assert_eq!(answer(&["--tool", "Write", "notes/a"]), "ask");
    assert_eq!(answer(&["--tool", "bash", "git push -f"]), "deny");
    assert_eq!(answer(&["rm -rf ~", "--policy", "builtin:files"]), "deny");
}

#[test]
fn bad_input_names_its_cause() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        (&["explain"][..], "no call to explain"),
        (&["explain", "--tool", "Read", "--input", "[1]"], "JSON object"),
        (&["explain", "--tool", "Read"], "Read needs a `file_path`"),
    ] {
        let output = sandbox.demur(args);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn colour_follows_the_terminal_and_a_closed_pipe_is_no_crash() {
    let sandbox = Sandbox::with_policy(POLICY);
    for args in [&["explain", "git push -f"][..], &["check"], &["rules"]] {
        let is_coloured = |variables: &[&str]| {
            let variables = variables.iter().map(|name| (name, "1"));
            feed(sandbox.command(DEMUR).envs(variables).args(args), b"").stdout.contains(&0x1b)
        };
        assert!(is_coloured(&["CLICOLOR_FORCE"]));
        assert!(!is_coloured(&[]) && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
    }
    for args in
        [&["explain", "ls"][..], &["check"], &["rules"], &["schema"], &["completions", "zsh"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox
            .command(DEMUR)
            .args(args)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
