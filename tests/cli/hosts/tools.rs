//! What each host's own tools are taken to do.

use serde_json::{Value, json};

use super::dialect::Dialect::{self, *};
use super::dialect::{DIALECTS, Heard};
use crate::sandbox::{Sandbox, stdout};

fn with_rules(rules: &str) -> Sandbox {
    Sandbox::with_policy(&format!("version: 1\nrules: [{rules}]"))
}

fn real_events(sandbox: &Sandbox) -> Vec<(Dialect, Value)> {
    let files = [
        (Codex, include_str!("../../data/hosts/codex-events.jsonl")),
        (Gemini, include_str!("../../data/hosts/gemini-events.jsonl")),
        (Copilot, include_str!("../../data/hosts/copilot-events.jsonl")),
        (OpenCode, include_str!("../../data/hosts/opencode-events.jsonl")),
    ];
    let event = |line: &str| serde_json::from_str(&sandbox.at_home(line)).unwrap();
    files
        .iter()
        .flat_map(|(dialect, text)| text.lines().map(|line| (*dialect, event(line))))
        .collect()
}

#[test]
fn the_real_clients_events_are_harmless_and_answer_to_claude_codes_names() {
    let usual = "Bash, PowerShell, Read, Write, Edit, Grep, Glob, WebFetch, WebSearch, Agent, \
                 ReadMcpResourceTool, mcp__my-srv__touch";
    let allowlist = format!("{{ id: only, verdict: deny, tool: '*', except: [{usual}] }}");
    let sandbox = with_rules(&format!("{allowlist}, include: builtin:default"));
    let _ = std::fs::remove_file(sandbox.project.join("settings.txt"));
    for (dialect, event) in real_events(&sandbox) {
        let heard = dialect.hook(&sandbox, &event);
        let is_invalid = event["output"]["args"]["path"] == 5;
        assert_eq!(heard != Heard::Silence, is_invalid, "{event}: {heard:?}");
    }
    let sandbox = with_rules(&format!("{{ id: none, verdict: deny, tool: [{usual}] }}"));
    for (dialect, event) in real_events(&sandbox) {
        assert_eq!(dialect.hook(&sandbox, &event).verdict(), "deny", "{event}");
    }
}

#[test]
fn a_tool_keeps_its_own_name_too() {
    let sandbox = with_rules(
        "{ id: own, verdict: deny, tool: run_shell_command }, \
         { id: when, verdict: deny, write: a, when: { tool: write_file } }",
    );
    assert_eq!(Gemini.shell(&sandbox, "ls").verdict(), "deny");
    assert_eq!(Codex.shell(&sandbox, "ls").verdict(), "pass");
    let write = Gemini.call(&sandbox, "write_file", json!({ "file_path": "a", "content": "" }));
    assert!(write.text().contains("[when]"));
}

#[test]
fn the_host_condition_tells_hosts_apart() {
    let sandbox = with_rules(
        "{ id: r, verdict: deny, run: x, when: { host: [gemini, copilot, claude] }, \
         examples: { match: [x, { command: x, host: gemini }], miss: [{ command: x, host: codex }] } }",
    );
    for dialect in DIALECTS {
        let is_named = ["gemini", "copilot"].contains(&dialect.host());
        assert_eq!(dialect.shell(&sandbox, "x").verdict() == "deny", is_named);
    }
    assert_eq!(sandbox.bash("x").verdict(), "deny");
    assert!(sandbox.demur(&["check"]).status.success());
    let misspelt = with_rules("{ id: r, verdict: deny, run: x, when: { host: codx } }");
    assert!(stdout(&misspelt.demur(&["check"])).contains("codex"));
}

#[test]
fn the_strict_policy_sees_a_patch_empty_a_file() {
    let sandbox = with_rules("{ include: 'builtin:strict' }");
    sandbox.write("project/src/kept.rs", "fn main() {}\n");
    let patch = "*** Begin Patch\n*** Add File: a.md\n+x\n*** Add File: src/kept.rs\n*** End Patch";
    let heard = Codex.call(&sandbox, "apply_patch", json!({ "command": patch }));
    assert!(heard.text().contains("strict/mass-delete"), "{heard:?}");
}

#[test]
fn every_file_of_a_patch_is_judged() {
    let sandbox = with_rules(
        "{ id: gone, verdict: deny, delete: kept }, { id: locked, verdict: deny, write: ./locked }, \
         { id: skip, verdict: deny, write: '*.ts', when: { content: 'it.skip(' } }",
    );
    let patches = [
        ("*** Add File: a\n+x\n*** Add File: locked\n+x", "[locked]"),
        ("*** Update File: src/../locked\n@@\n-a\n+b", "[locked]"),
        ("*** Update File: a\n*** Move to: locked\n@@\n-a\n+b", "[locked]"),
        ("*** Update File: kept\n*** Move to: a\n@@\n-a\n+b", "[gone]"),
        ("*** Delete File: a\r\n  *** Delete File:kept  \r", "[gone]"),
        ("*** Update File: a.ts\n@@\n+it.skip('a')", "[skip]"),
        ("*** Update File: a.ts\n@@\n *** Add File: a.md\n+it.skip('a')", "[skip]"),
        ("*** Update File: a.ts\n@@\n-it.skip('a')\n+it('a')", ""),
        ("*** Add File: a.ts\n+x\n*** Add File: a.md\n+it.skip('a')\n+*** Add File: locked", ""),
        ("--- a/locked\n+++ b/locked", "names no file"),
    ];
    for (body, expected) in patches {
        let patch = format!("*** Begin Patch\n{body}\n*** End Patch\n");
        for (dialect, tool, input) in [
            (Codex, "apply_patch", json!({ "command": patch })),
            (Copilot, "apply_patch", json!(patch)),
            (Borrowed, "Edit", json!(patch)),
            (OpenCode, "apply_patch", json!({ "patchText": patch })),
        ] {
            let heard = dialect.call(&sandbox, tool, input);
            let is_right =
                heard.text().contains(expected) && heard.text().is_empty() == expected.is_empty();
            assert!(is_right, "{dialect:?} {body}: {heard:?}");
        }
    }
    let records = stdout(&sandbox.demur(&["log", "--format", "json"]));
    assert!(records.contains("a.ts") && !records.contains("it.skip"), "{records}");
}

#[test]
fn a_command_starts_in_the_folder_that_its_arguments_name() {
    let sandbox = with_rules("{ id: r, verdict: deny, write: ./src/a }");
    for (dialect, tool, field) in [
        (Gemini, "run_shell_command", "dir_path"),
        (OpenCode, "bash", "workdir"),
        (Cursor, "Shell", "working_directory"),
    ] {
        let verdict = |folder, command| {
            dialect.call(&sandbox, tool, json!({ "command": command, field: folder })).verdict()
        };
        assert_eq!([verdict("src", "touch a"), verdict("build", "touch a")], ["deny", "pass"]);
        assert_eq!(verdict("/home/dev/Documents", "touch ../project/src/a"), "deny");
    }
    let input = json!({ "command": "touch ../project/src/a" });
    let outside = Codex.event(&json!(sandbox.home.join("Documents")), "Bash", input);
    assert_eq!(Codex.hook(&sandbox, &outside).verdict(), "deny");
}

#[test]
fn a_path_is_judged_as_the_host_may_take_it() {
    let sandbox = with_rules("{ id: r, verdict: deny, read: ./src/main.rs, write: ./src/main.rs }");
    let spellings =
        ["@src/main.rs", "@/src/main.rs", "src/%6dain.rs", "src%2F%256dain.rs", "src/ma\0in.rs"];
    for path in
        spellings.into_iter().chain(["file:///home/dev/project/src/main.rs", "~/../src/main.rs"])
    {
        for tool in ["read_file", "write_file"] {
            let heard = Gemini.call(&sandbox, tool, json!({ "file_path": path }));
            assert_eq!(heard.verdict(), "deny", "{path}");
        }
    }
    let replace = |path| {
        let input = json!({ "file_path": path, "old_string": "a", "new_string": "b" });
        Gemini.call(&sandbox, "replace", input).verdict()
    };
    assert_eq!(
        [replace("main.rs"), replace("rc/main.rs"), replace("lib.rs")],
        ["deny", "deny", "pass"]
    );
    sandbox.write("project/main.rs", "");
    assert_eq!(replace("main.rs"), "pass");
}

#[test]
fn a_search_that_would_show_a_secret_is_denied() {
    let sandbox = Sandbox::new();
    sandbox.write("project/config/.env.production", "API_KEY=Zq8vLw3xKp7nRt2b\n");
    for (dialect, tool, input, verdict) in [
        (Gemini, "grep_search", json!({ "pattern": "api_key", "dir_path": "config" }), "deny"),
        (Gemini, "grep_search", json!({ "pattern": "api_key", "case_sensitive": true }), "pass"),
        (Gemini, "read_many_files", json!({ "include": ["README.md", ".env"] }), "deny"),
        (Gemini, "read_many_files", json!({ "include": ["src/*.rs"] }), "pass"),
        (OpenCode, "grep", json!({ "pattern": "API", "glob": "*.ts", "type": "ts" }), "deny"),
        (OpenCode, "grep", json!({ "pattern": "API", "include": "*.ts" }), "pass"),
        (
            Copilot,
            "rg",
            json!({ "pattern": "API", "paths": ["src", ".env"], "output_mode": "content" }),
            "deny",
        ),
    ] {
        assert_eq!(dialect.call(&sandbox, tool, input.clone()).verdict(), verdict, "{input}");
    }
}

#[test]
fn geminis_search_can_reach_what_git_ignores() {
    let sandbox = Sandbox::clean();
    sandbox.write("project/.gitignore", ".env\nconfig/\n");
    sandbox.write("project/config/credentials.json", r#"{"api_key": "Zq8vLw3xKp7nRt2b"}"#);
    for no_ignore in [false, true] {
        let input = json!({ "pattern": "Zq8v", "no_ignore": no_ignore });
        assert_eq!(Gemini.call(&sandbox, "grep_search", input).verdict() != "pass", no_ignore);
    }
}

#[test]
fn a_patch_that_renames_unsaved_work_loses_nothing() {
    let sandbox = Sandbox::clean();
    sandbox.write("project/src/draft.rs", "fn draft() {}\n");
    let patch =
        |body: &str| Codex.call(&sandbox, "apply_patch", json!({ "command": body })).verdict();
    assert_eq!(
        patch("*** Update File: src/draft.rs\n*** Move to: src/final.rs\n@@\n+// done"),
        "pass"
    );
    assert_eq!(patch("*** Delete File: src/draft.rs"), "ask");
    assert_eq!(patch("*** Add File: src/new.rs\n+// new\n*** Delete File: src/draft.rs"), "ask");
}

#[test]
fn every_url_in_geminis_prompt_is_fetched() {
    let sandbox = with_rules("{ id: r, verdict: deny, fetch: example.org }");
    for (prompt, verdict) in [
        ("Compare https://example.com/a with https://example.org/b", "deny"),
        ("Read [this](https://example.org).", "deny"),
        ("Is example.org mentioned at https://example.com?", "pass"),
    ] {
        assert_eq!(
            Gemini.call(&sandbox, "web_fetch", json!({ "prompt": prompt })).verdict(),
            verdict
        );
    }
}

#[test]
fn cursors_narrower_events_are_read() {
    let sandbox =
        with_rules("{ id: r, verdict: deny, run: x, read: a, delete: a, tool: mcp__db__drop }");
    let events = [
        json!({ "hook_event_name": "beforeShellExecution", "command": "cat a", "cwd": "" }),
        json!({ "hook_event_name": "beforeReadFile", "file_path": "a" }),
        json!({ "hook_event_name": "preToolUse", "tool_name": "Delete", "tool_input": { "path": "a" } }),
        json!({ "hook_event_name": "beforeMCPExecution", "mcp_server_name": "db", "tool_name": "drop", "tool_input": "{}" }),
    ];
    for mut event in events {
        event["workspace_roots"] = json!([sandbox.project]);
        assert!(Cursor.hook(&sandbox, &event).text().contains("[r]"), "{event}");
    }
}
