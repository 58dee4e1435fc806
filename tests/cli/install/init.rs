//! `init` and `uninstall` change what is ours and nothing else.

use super::*;
use crate::sandbox::{Answer, feed};

const BUSY: &str = r#"{
    "z": 1.50, "big": 12345678901234567890123, "huge": 1e999,
    "text": "caf\u00e9 \/ é",
    "hooks": {
        "PreToolUse": [
            { "matcher": "Bash", "hooks": [{ "type": "command", "command": "lint" }] }
        ],
        "Stop": []
    },
    "a": []
}"#;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_fresh_project_gets_a_policy_and_the_plugins_handler() {
    let sandbox = machine();
    let output = command(&sandbox, &["init"]).current_dir(sandbox.project.join("src")).output();
    assert!(!printed(&output.unwrap(), 0).contains("Warning"));
    assert_eq!(read_json(&sandbox, SETTINGS), wiring());
    assert!(exists(&sandbox, POLICY));
    run(&sandbox, &["check", "--strict"], 0);
    assert_eq!(sandbox.bash("rm -rf ~").verdict(), "deny");
    assert_eq!(sandbox.bash("npm test").verdict(), "pass");
}

/// The arguments of the handler that judges calls, which must need no shell.
fn hook_args(sandbox: &Sandbox) -> Vec<String> {
    let handler = read_json(sandbox, SETTINGS)["hooks"]["PreToolUse"][0]["hooks"][0].take();
    assert_eq!((&handler["command"], &handler["onFailure"]), (&json!("demur"), &json!("block")));
    serde_json::from_value(handler["args"].clone()).unwrap()
}

#[test]
fn the_teams_install_hint_is_an_argument_that_changes_no_verdict() {
    let sandbox = machine();
    let hint = "run `brew install acme's/demur` --policy $(id)";
    run(&sandbox, &["init", "--install-hint", hint], 0);
    assert!(run(&sandbox, &["init"], 0).contains("already"));
    let args = hook_args(&sandbox);
    assert!(args.last().unwrap().contains(hint), "{args:?}");
    assert!(!run(&sandbox, &["doctor"], 0).contains("brew"));
    for (line, verdict) in [("ls", "pass"), ("rm -rf ~", "deny")] {
        let event = sandbox.event("Bash", json!({ "command": line })).to_string();
        let output = feed(sandbox.command(DEMUR).args(&args), event.as_bytes());
        assert_eq!(Answer::of(&output).verdict(), verdict);
    }
}

#[test]
fn the_earlier_shell_command_is_replaced_and_its_hint_kept() {
    let sandbox = machine();
    let mut earlier = guard();
    let handler = earlier["hooks"][0].as_object_mut().unwrap();
    handler.remove("args");
    handler["command"] = r#"command -v demur >/dev/null && DEMUR_WIRING=shell exec demur hook; printf %s '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"This call is blocked because its guard, demur, is not installed. To install demur on PATH: see the wiki."}}'; exit 2"#.into();
    sandbox.write(SETTINGS, settings_with(&[earlier]).to_string());
    assert!(run(&sandbox, &["doctor"], 0).contains("starts a shell"));
    run(&sandbox, &["init"], 0);
    let expected = ["hook", "--if-missing", "To install demur on PATH: see the wiki."];
    assert_eq!(hook_args(&sandbox), expected);
}

#[test]
fn the_plugin_has_the_crates_version() {
    let manifest = include_str!("../../../.claude-plugin/plugin.json");
    assert_eq!(
        serde_json::from_str::<Value>(manifest).unwrap()["version"],
        env!("CARGO_PKG_VERSION")
    );
}

#[test]
fn the_new_entry_is_laid_out_like_its_neighbours() {
    let sandbox = machine();
    sandbox.write(SETTINGS, "{\r\n\t\"model\": \"opus\"\r\n}");
    run(&sandbox, &["init"], 0);
    let mut expected = json!({ "model": "opus" });
    expected["hooks"] = wiring()["hooks"].take();
    let pretty = include_str!("../../../hooks/hooks.json").trim_end();
    let pretty = pretty.replacen('{', "{\n  \"model\": \"opus\",", 1);
    let tabbed = pretty.replace("  ", "\t").replace('\n', "\r\n");
    assert_eq!(String::from_utf8(read(&sandbox, SETTINGS)).unwrap(), tabbed);

    sandbox.write(SETTINGS, r#"{"model":"opus"}"#);
    run(&sandbox, &["init"], 0);
    assert_eq!(read_json(&sandbox, SETTINGS), expected);
}

#[test]
fn init_is_safe_to_repeat_and_uninstall_restores_every_byte() {
    let originals = [
        BUSY.into(),
        format!("\u{feff}{}\r\n", BUSY.replace('\n', "\r\n")).into_bytes(),
        utf16(BUSY, u16::to_le_bytes),
        b"{}\n".to_vec(),
    ];
    let sandbox = machine();
    for original in &originals {
        sandbox.write(SETTINGS, original);
        run(&sandbox, &["init"], 0);
        let wired = read(&sandbox, SETTINGS);
        assert!(run(&sandbox, &["init"], 0).contains("already"));
        assert_eq!(read(&sandbox, SETTINGS), wired);
        run(&sandbox, &["uninstall"], 0);
        assert_eq!(&read(&sandbox, SETTINGS), original);
    }
    assert!(exists(&sandbox, POLICY));
}

#[test]
fn any_layout_survives_init_and_uninstall() {
    let sandbox = machine();
    let mut random = fastrand::Rng::with_seed(7);
    let hooks = [
        "",
        r#""hooks"~:~{~"Stop"~:~[~]~}~,~"#,
        r#""hooks"~:~{~"PreToolUse"~:~[~{~"hooks"~:~[~]~}~]~,~"Stop"~:~[~]~}~,~"#,
    ];
    for _ in 0..40 {
        let hooks = hooks[random.usize(..hooks.len())];
        let template = format!(r#"~{{~"a\"}}"~:~[~1.0~,~"],"~]~,~{hooks}"b"~:~{{~}}~}}~"#);
        let spaces = ["", " ", "\n", "\r\n", "\n\t", "\n    ", " \n\n "];
        let original: String = template
            .split('~')
            .flat_map(|part| [part, spaces[random.usize(..spaces.len())]])
            .collect();
        sandbox.write(SETTINGS, &original);
        run(&sandbox, &["init"], 0);
        let wired = read_json(&sandbox, SETTINGS);
        assert_eq!(
            wired["hooks"]["PreToolUse"].as_array().unwrap().last(),
            Some(&wiring()["hooks"]["PreToolUse"][0])
        );
        run(&sandbox, &["uninstall"], 0);
        let dense = |text: &str| text.split_whitespace().collect::<String>();
        assert_eq!(dense(&String::from_utf8(read(&sandbox, SETTINGS)).unwrap()), dense(&original));
    }
}

#[test]
fn uninstall_brings_no_repeated_key_to_life() {
    let sandbox = machine();
    sandbox.write(SETTINGS, r#"{"hooks": {"Stop": []}, "hooks": {"PreToolUse": []}}"#);
    run(&sandbox, &["init"], 0);
    run(&sandbox, &["uninstall"], 0);
    assert_eq!(read_json(&sandbox, SETTINGS), json!({ "hooks": {} }));
}

#[cfg(unix)]
#[test]
fn a_symlink_and_a_mode_are_kept() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = machine();
    sandbox.write("dotfiles/claude.json", "");
    set_mode(&sandbox, "dotfiles/claude.json", 0o640);
    fs::create_dir(sandbox.home.join(".claude")).unwrap();
    sandbox.link(USER_SETTINGS, "../dotfiles/claude.json");
    run(&sandbox, &["init", "--user"], 0);
    assert!(sandbox.home.join(USER_SETTINGS).is_symlink());
    assert_eq!(read_json(&sandbox, "dotfiles/claude.json"), wiring());
    let mode = sandbox.home.join(USER_SETTINGS).metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o640);
    assert_eq!(fs::read_dir(sandbox.home.join("dotfiles")).unwrap().count(), 1);
    assert!(
        !exists(&sandbox, POLICY) && !exists(&sandbox, SETTINGS) && !exists(&sandbox, ".config")
    );
}

#[test]
fn user_settings_follow_claude_config_dir() {
    let sandbox = machine();
    let mut init = command(&sandbox, &["init", "--user"]);
    printed(&init.env("CLAUDE_CONFIG_DIR", sandbox.home.join("work")).output().unwrap(), 0);
    assert_eq!(read_json(&sandbox, "work/settings.json"), wiring());
}

#[test]
fn a_file_that_cannot_be_read_is_left_alone() {
    let cases: [(&[u8], &str); 7] = [
        (b"{\n\"a\": 1,\n}", "line 2"),
        (b"// note\n{}", "comments"),
        (b"[]", "must be an object"),
        (b"{\"hooks\": []}", "\"hooks\" must be an object"),
        (b"{\"hooks\": {\"PreToolUse\": {}}}", "must be an array"),
        (b"{\"a\": \"caf\xe9\"}", "UTF-8"),
        (&utf16("{}", u16::to_be_bytes), "big-endian"),
    ];
    let sandbox = machine();
    for (original, cause) in cases {
        sandbox.write(SETTINGS, original);
        let error = run(&sandbox, &["init"], 2);
        assert!(error.contains(cause) && error.contains("settings.json"), "{error}");
        assert_eq!(read(&sandbox, SETTINGS), original);
        assert!(!exists(&sandbox, POLICY));
    }
}

#[test]
fn an_existing_policy_is_kept_under_either_name() {
    for name in [POLICY, "project/.demur.yml"] {
        let sandbox = machine();
        sandbox.write(name, "not even a policy");
        sandbox.write(SETTINGS, r#"{"permissions": {"deny": ["Bash(make *)"]}}"#);
        assert!(run(&sandbox, &["init", "--from-settings"], 0).contains("run: make"));
        assert_eq!(read(&sandbox, name), b"not even a policy");
        assert_eq!(exists(&sandbox, POLICY), name == POLICY);
    }
}

#[test]
fn a_dry_run_writes_nothing_and_shows_no_secret() {
    let sandbox = machine();
    let original = "{\n  \"env\": {\"API_TOKEN\": \"hunter2-hunter2\"}\n}\n";
    sandbox.write(SETTINGS, original);
    let shown = run(&sandbox, &["init", "--dry-run"], 0);
    assert!(shown.contains("+version: 1") && shown.contains("\"onFailure\": \"block\""), "{shown}");
    assert!(shown.contains("API_TOKEN") && !shown.contains("hunter2"), "{shown}");
    assert_eq!(read(&sandbox, SETTINGS), original.as_bytes());
    assert!(!exists(&sandbox, POLICY));

    run(&sandbox, &["init"], 0);
    let wired = read(&sandbox, SETTINGS);
    assert!(run(&sandbox, &["uninstall", "--dry-run"], 0).contains("-  \"hooks\""));
    assert_eq!(read(&sandbox, SETTINGS), wired);
}

#[test]
fn a_handler_with_gaps_is_mended_and_keeps_its_command() {
    let sandbox = machine();
    let lint = json!({ "type": "command", "command": "lint" });
    let old = json!({ "type": "command", "command": "/opt/demur hook --policy p", "async": true });
    let group = |matcher, hooks| json!({ "matcher": matcher, "hooks": hooks });
    sandbox.write(SETTINGS, settings_with(&[group("Bash", json!([old, lint]))]).to_string());
    run(&sandbox, &["init"], 0);
    let new = json!({ "type": "command", "command": old["command"], "timeout": 10, "onFailure": "block" });
    let mended = settings_with(&[group("Bash", json!([lint])), group("*", json!([new]))]);
    let hooks = &read_json(&sandbox, SETTINGS)["hooks"];
    assert_eq!(hooks["PreToolUse"], mended["hooks"]["PreToolUse"]);
    assert_eq!(hooks["PostToolUse"][0]["hooks"][0]["command"], old["command"]);
}

#[test]
fn the_first_releases_wiring_works_and_is_mended() {
    let sandbox = machine();
    sandbox.write(SETTINGS, settings_with(&[guard()]).to_string());
    assert!(run(&sandbox, &["doctor"], 0).contains("run `demur init`"));
    run(&sandbox, &["init"], 0);
    assert_eq!(read_json(&sandbox, SETTINGS), wiring());
}

#[test]
fn a_read_only_file_is_left_alone_and_a_hard_link_stays_one() {
    let sandbox = machine();
    let settings = sandbox.write(SETTINGS, "{}");
    set_mode(&sandbox, SETTINGS, 0o444);
    assert!(run(&sandbox, &["init"], 2).contains("read-only"));
    assert!(read(&sandbox, SETTINGS) == b"{}" && !exists(&sandbox, POLICY));

    set_mode(&sandbox, SETTINGS, 0o644);
    fs::hard_link(&settings, sandbox.home.join("shared.json")).unwrap();
    run(&sandbox, &["init"], 0);
    assert_eq!(read_json(&sandbox, "shared.json"), wiring());
    assert_eq!(fs::read_dir(settings.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_printed_rule_is_the_one_that_would_be_written() {
    let sandbox = machine();
    sandbox.write(SETTINGS, r#"{"permissions": {"deny": ["Bash(npm run token:rotate *)"]}}"#);
    let rule = "run: npm run token:rotate\n";
    assert!(run(&sandbox, &["init", "--from-settings", "--dry-run"], 0).contains(rule));
    sandbox.write(POLICY, "version: 1");
    assert!(run(&sandbox, &["init", "--from-settings"], 0).contains(rule));
}

#[test]
fn uninstall_takes_only_what_is_ours() {
    let group = |commands: &[&str]| {
        let handler = |command| json!({ "type": "command", "command": command });
        settings_with(&[json!({ "hooks": commands.iter().map(handler).collect::<Vec<_>>() })])
    };
    let ours =
        ["demur hook", "'/my tools/demur' hook || exit 2", "uv run demur hook", "A=1 demur hook"];
    let theirs =
        ["demurrage hook", "echo demur hook", "demur hook && lint", "demur hook;lint", "demur log"];
    let sandbox = machine();
    let local = "project/.claude/settings.local.json";
    sandbox.write(local, group(&[&ours[..2], &theirs, &ours[2..]].concat()).to_string());
    run(&sandbox, &["init", "--user"], 0);
    assert!(run(&sandbox, &["uninstall"], 0).contains("demur uninstall --user"));
    assert_eq!(read_json(&sandbox, local), group(&theirs));
    assert!(!exists(&sandbox, SETTINGS));
    run(&sandbox, &["uninstall", "--user"], 0);
    assert_eq!(read_json(&sandbox, USER_SETTINGS), json!({}));
}

#[test]
fn init_says_what_keeps_the_hook_from_working() {
    let sandbox = machine();
    fs::remove_file(sandbox.home.join(INSTALLED)).unwrap();
    assert!(run(&sandbox, &["init"], 0).contains("not on PATH"));
    sandbox.write(SETTINGS, "{\n\"model\": 5}");
    assert!(run(&sandbox, &["init"], 1).contains("line 2: \"model\" must be a string"));
}

#[test]
fn the_home_folder_is_not_a_project_even_in_git() {
    let sandbox = machine();
    sandbox.write(".git/HEAD", "ref: refs/heads/main\n");
    let init_in =
        |folder| command(&sandbox, &["init"]).current_dir(sandbox.home.join(folder)).output();
    assert!(printed(&init_in(".").unwrap(), 2).contains("--user"));
    printed(&init_in("Documents").unwrap(), 0);
    assert!(exists(&sandbox, "Documents/.demur.yaml") && !exists(&sandbox, USER_SETTINGS));
}

#[cfg(unix)]
#[test]
fn a_missing_home_or_current_folder_is_named() {
    let sandbox = machine();
    let homeless = command(&sandbox, &["init", "--user"]).env_remove("HOME").output().unwrap();
    assert!(printed(&homeless, 2).contains("HOME is not set"));
    let script = r#"mkdir gone && cd gone && rmdir ../gone && exec "$0" init"#;
    let lost = sandbox.command("sh").args(["-c", script, DEMUR]).output().unwrap();
    assert!(printed(&lost, 2).contains("the current folder is gone"));
}
