//! `init`, `doctor` and `uninstall` for the other hosts.

use super::doctor::failures_of;
use super::*;
use crate::sandbox::native;

/// Each host's file in the project and in home.
pub const FILES: [(&str, &str, &str); 5] = [
    ("codex", ".codex/hooks.json", ".codex/hooks.json"),
    ("gemini", ".gemini/settings.json", ".gemini/settings.json"),
    ("copilot", ".github/hooks/demur.json", ".copilot/hooks/demur.json"),
    ("opencode", ".opencode/plugins/demur.js", ".config/opencode/plugins/demur.js"),
    ("cursor", ".cursor/hooks.json", ".cursor/hooks.json"),
];

fn failures(sandbox: &Sandbox, host: &str) -> String {
    failures_of(&mut command(sandbox, &["doctor", "--host", host])).join(" ")
}

/// Does what the user would do in each client.
fn trust(sandbox: &Sandbox) {
    let project = &native(&sandbox.project);
    let approval = |folder: &std::path::Path| {
        let file = native(&folder.join(".codex/hooks.json"));
        format!("[hooks.state.'{file}:pre_tool_use:0:0']\ntrusted_hash = 'x'\n")
    };
    let approvals = approval(&sandbox.project) + &approval(&sandbox.home);
    sandbox.write(
        ".codex/config.toml",
        format!("[projects.'{project}']\ntrust_level = 'trusted'\n{approvals}"),
    );
    sandbox.write(".gemini/trustedFolders.json", json!({ project: "TRUST_FOLDER" }).to_string());
    sandbox.write(
        ".copilot/config.json",
        format!("// managed\n{}", json!({ "trustedFolders": [project] })),
    );
}

#[test]
fn each_host_is_wired_checked_and_unwired() {
    for (host, in_project, in_home) in FILES {
        for (scope, file) in
            [(None, format!("project/{in_project}")), (Some("--user"), in_home.into())]
        {
            let sandbox = machine();
            trust(&sandbox);
            let demur =
                |name| run(&sandbox, &[&[name, "--host", host], scope.as_slice()].concat(), 0);
            assert_eq!(failures(&sandbox, host), "not-wired");
            demur("init");
            let wired = read(&sandbox, &file);
            assert!(demur("init").contains("already") && read(&sandbox, &file) == wired, "{host}");
            assert_eq!(failures(&sandbox, host), "", "{host}");
            assert!(!exists(&sandbox, SETTINGS) && !exists(&sandbox, ".local"));
            fs::remove_file(sandbox.home.join(INSTALLED)).unwrap();
            assert_eq!(failures(&sandbox, host), "binary-missing");
            demur("uninstall");
            assert!(!exists(&sandbox, &file) || read_json(&sandbox, &file) == json!({}), "{host}");
        }
    }
}

#[test]
fn doctor_knows_how_each_host_skips_hooks() {
    let skips = [
        ("codex", "project/.codex/config.toml", "[features]\nhooks = false", "hooks-disabled"),
        ("codex", ".codex/config.toml", "", "untrusted"),
        (
            "gemini",
            ".gemini/settings.json",
            r#"{"hooksConfig": {"enabled": false}}"#,
            "hooks-disabled",
        ),
        (
            "gemini",
            ".gemini/settings.json",
            r#"{"hooksConfig": {"disabled": ["demur"]}}"#,
            "hooks-disabled",
        ),
        ("gemini", ".gemini/trustedFolders.json", r#"{"/": "DO_NOT_TRUST"}"#, "untrusted"),
        ("copilot", SETTINGS, r#"{"disableAllHooks": true}"#, "hooks-disabled"),
        ("copilot", ".copilot/config.json", "{}", "untrusted"),
        ("opencode", "project/.opencode/plugins/demur.js", "// Written by `demur init`\n(", "gap"),
    ];
    for (host, file, text, expected) in skips {
        let sandbox = machine();
        trust(&sandbox);
        run(&sandbox, &["init", "--host", host], 0);
        sandbox.write(file, text);
        assert_eq!(failures(&sandbox, host), expected, "{host}: {text}");
    }
    let sandbox = machine();
    trust(&sandbox);
    for (host, expected) in [("gemini", "subfolder"), ("codex", ""), ("copilot", "")] {
        run(&sandbox, &["init", "--host", host], 0);
        let mut doctor = command(&sandbox, &["doctor", "--host", host]);
        assert_eq!(
            failures_of(doctor.current_dir(sandbox.project.join("src"))).join(" "),
            expected
        );
    }
}

#[test]
fn a_hook_that_was_wired_by_hand_is_mended() {
    let sandbox = machine();
    trust(&sandbox);
    let hooks = r#"[{"hooks": [{"type": "command", "command": "demur hook --policy builtin:git", "timeout": 10}]}]"#;
    let file = "project/.gemini/settings.json";
    sandbox.write(file, format!("{{\n  // ours\n  \"hooks\": {{\"BeforeTool\": {hooks}}}\n}}"));
    assert!(failures(&sandbox, "gemini").contains("gap"));
    run(&sandbox, &["init", "--host", "gemini"], 0);
    fs::remove_file(sandbox.home.join(POLICY)).unwrap();
    assert_eq!(failures(&sandbox, "gemini"), "");
    let text = String::from_utf8(read(&sandbox, file)).unwrap();
    assert!(
        text.contains("// ours") && text.matches("--policy builtin:git").count() == 1,
        "{text}"
    );
}

/// What `init` writes for Gemini CLI on Windows.
pub const PORTABLE: &str = "demur hook --host gemini; exit $((2*!!($true-$?)))";

#[test]
fn a_file_that_a_team_shares_ends_up_working_on_every_system() {
    let sandbox = machine();
    trust(&sandbox);
    let posix = "command -v timeout >/dev/null && set -- timeout -s KILL 8; \"$@\" \
        demur hook --host gemini || { [ $? = 2 ] || printf %s '{}'; exit 2; }";
    let file = "project/.gemini/settings.json";
    for (line, works_here) in [(posix, cfg!(unix)), (PORTABLE, true)] {
        let handler = json!({ "type": "command", "command": line, "timeout": 10_000 });
        sandbox.write(
            file,
            json!({ "hooks": { "BeforeTool": [{ "hooks": [handler] }] } }).to_string(),
        );
        assert_eq!(failures(&sandbox, "gemini"), if works_here { "" } else { "gap" });
        run(&sandbox, &["init", "--host", "gemini"], 0);
        let written = &read_json(&sandbox, file)["hooks"]["BeforeTool"][0]["hooks"][0]["command"];
        assert_eq!(written, if works_here { line } else { PORTABLE });
    }
}

#[test]
fn init_and_doctor_mention_the_other_hosts_in_use() {
    let sandbox = machine();
    sandbox.write("project/GEMINI.md", "");
    let said = run(&sandbox, &["init"], 0);
    assert!(said.contains("demur init --host gemini") && !said.contains("codex"), "{said}");
    assert!(run(&sandbox, &["doctor"], 0).contains("demur init --host gemini"));
    assert!(run(&sandbox, &["init", "--host", "gemini"], 0).contains("trust"));
    assert!(!run(&sandbox, &["init"], 0).contains("gemini"));
}

#[test]
fn a_byte_order_mark_is_named_where_it_voids_the_file() {
    for (host, file, status) in [("codex", FILES[0].1, 1), ("gemini", FILES[1].1, 0)] {
        let sandbox = machine();
        sandbox.write(&format!("project/{file}"), "\u{feff}{}");
        let said = run(&sandbox, &["init", "--host", host], status);
        assert_eq!(said.contains("byte-order mark"), status == 1, "{said}");
    }
}

#[test]
fn someone_elses_plugin_is_left_alone() {
    let sandbox = machine();
    sandbox.write("project/.opencode/plugins/demur.js", "export {}");
    assert!(run(&sandbox, &["init", "--host", "opencode"], 2).contains("didn't write it"));
    run(&sandbox, &["uninstall", "--host", "opencode"], 0);
    assert_eq!(read(&sandbox, "project/.opencode/plugins/demur.js"), b"export {}");
}
