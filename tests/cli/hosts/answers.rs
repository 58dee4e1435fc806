//! What each host is told, and which events get an answer.

use serde_json::{Value, json};

use super::dialect::Dialect::*;
use super::dialect::{DIALECTS, Heard};
use crate::sandbox::{Answer, DEMUR, Sandbox, feed, stdout};

const POLICY: &str = "version: 1
rules:
  - { id: no, verdict: deny, run: deny-me, reason: 'Never \"this\".' }
  - { id: maybe, verdict: ask, run: ask-me, reason: Sure? }
  - { id: twin, verdict: ask, delete: twin, reason: Gone for good. }
  - { id: other-twin, verdict: ask, run: rm twin, reason: Gone for good. }
  - { id: careful, verdict: warn, run: warn-me, reason: Careful. }
";

#[test]
fn an_ask_is_a_denial_and_a_warning_is_a_note() {
    let sandbox = Sandbox::with_policy(POLICY);
    for dialect in DIALECTS {
        assert_eq!(dialect.shell(&sandbox, "ls"), Heard::Silence);
        assert!(dialect.shell(&sandbox, "deny-me").text().contains("[no]: Never \"this\"."));
        let asked = dialect.shell(&sandbox, "warn-me; ask-me");
        assert!(asked.verdict() == "ask" && asked.text().contains("ask the user"), "{asked:?}");
        let note = Heard::Note("demur warns about \"warn-me\" [careful]: Careful.".to_owned());
        assert_eq!(
            dialect.shell(&sandbox, "warn-me"),
            if dialect == Cursor { Heard::Silence } else { note }
        );
    }
}

#[test]
fn a_fault_blocks_in_the_hosts_own_words() {
    let sandbox = Sandbox::with_policy("version: 1\nrules: [");
    for dialect in DIALECTS {
        assert!(dialect.shell(&sandbox, "ls").text().contains("the policy is broken"));
    }
    for dialect in DIALECTS.into_iter().filter(|dialect| *dialect != Borrowed) {
        for (extra, input) in [(None, "{"), (None, "{}"), (Some("--polciy"), "")] {
            let mut command = sandbox.command(DEMUR);
            let output = feed(command.args(dialect.arguments()).args(extra), input.as_bytes());
            assert_eq!(dialect.hear(&output).verdict(), "deny");
        }
    }
}

#[test]
fn claude_codes_wiring_knows_every_hosts_event() {
    let sandbox = Sandbox::with_policy(POLICY);
    for dialect in DIALECTS {
        for (command, verdict) in [("ls", "pass"), ("ask-me", "ask"), ("deny-me", "deny")] {
            let event = dialect.express(&sandbox.event("Bash", json!({ "command": command })));
            let event = event.unwrap().to_string();
            for arguments in [&["hook"][..], &[]] {
                let output = feed(sandbox.command(DEMUR).args(arguments), event.as_bytes());
                assert_eq!(dialect.hear(&output).verdict(), verdict, "{dialect:?}");
            }
        }
    }
    let bare = sandbox.demur(&[]);
    assert_eq!((bare.status.code(), bare.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8_lossy(&bare.stderr).contains("Usage"));
}

#[test]
fn an_unknown_event_before_a_call_is_denied_and_any_other_is_not() {
    let sandbox = Sandbox::clean();
    let verdict = |event: Value| sandbox.hook(&event).verdict().to_owned();
    let with_tool =
        |name| json!({ "hook_event_name": name, "tool_name": "Bash", "tool_input": {} });
    for name in ["pre_tool_call", "BeforeToolUse", "tool.execute.before", "ToolCall"] {
        assert_eq!(verdict(with_tool(name)), "deny", "{name}");
    }
    assert_eq!(verdict(json!({ "hook_event_name": "pre_run_command", "line": "ls" })), "deny");
    assert_eq!(verdict(json!({ "agent_action_name": "pre_run_command", "tool_info": {} })), "deny");
    for name in ["PostToolUse", "PostToolUseFailure", "AfterTool", "PermissionRequest"] {
        assert_eq!(verdict(with_tool(name)), "pass", "{name}");
    }
    for name in ["Stop", "PreCompact", "BeforeModel", "BeforeToolSelection", "beforeSubmitPrompt"] {
        assert_eq!(verdict(json!({ "hook_event_name": name })), "pass", "{name}");
    }
    let claudes = sandbox.event("Bash", json!({ "command": "ls" }));
    for dialect in [Gemini, OpenCode] {
        assert!(dialect.hook(&sandbox, &claudes).text().contains("--host"));
    }
}

#[test]
fn with_nobody_there_the_agent_learns_that_the_call_did_not_run() {
    let sandbox = Sandbox::with_policy(POLICY);
    for (attended, is_told) in [("0", true), ("1", false)] {
        for command in ["ask-me", "warn-me"] {
            let event = sandbox.event("Bash", json!({ "command": command })).to_string();
            let mut hook = sandbox.command(DEMUR);
            hook.arg("hook").env("CLAUDE_CODE_SESSION_ATTENDED", attended);
            let answer = Answer::of(&feed(&mut hook, event.as_bytes()));
            assert_eq!(
                (answer.verdict(), answer.reason().contains("did not run")),
                ("ask", is_told)
            );
        }
    }
}

#[test]
fn a_prompt_says_nothing_twice() {
    let answer = Sandbox::with_policy(POLICY).bash("rm twin");
    assert_eq!(answer.reason().matches("Gone for good.").count(), 1, "{answer:?}");
}

#[test]
fn a_call_that_two_wirings_see_is_recorded_once() {
    let sandbox = Sandbox::with_policy(POLICY);
    let records = || stdout(&sandbox.demur(&["log", "--format", "json"])).lines().count();
    for dialect in [Copilot, Borrowed] {
        dialect.shell(&sandbox, "ls");
    }
    assert_eq!(records(), 1);
    Borrowed.shell(&sandbox, "pwd");
    assert_eq!(records(), 2);

    let event = sandbox.event("Bash", json!({ "command": "deny-me" }));
    assert_eq!(sandbox.hook(&event).verdict(), "deny");
    let mut mended = sandbox.command(DEMUR);
    mended.arg("hook").env("DEMUR_WIRING", "shell");
    assert_eq!(Answer::of(&feed(&mut mended, event.to_string().as_bytes())).verdict(), "deny");
    assert_eq!(records(), 3);

    let mut event = event;
    event["tool_use_id"] = json!("toolu_0002");
    for advice in ["Use brew.", "Use pipx."] {
        let mut hook = sandbox.command(DEMUR);
        feed(hook.args(["hook", "--if-missing", advice]), event.to_string().as_bytes());
    }
    assert_eq!(records(), 4);
    assert!(sandbox.demur(&["log", "verify"]).status.success());
}

#[test]
fn a_result_that_cannot_be_parsed_is_no_denial() {
    let sandbox = Sandbox::clean();
    let deep = "[".repeat(200) + &"]".repeat(200);
    let verdict = |event: String| {
        Answer::of(&feed(sandbox.command(DEMUR).arg("hook"), event.as_bytes())).verdict().to_owned()
    };
    let after = r#""hook_event_name":"PostToolUse""#;
    assert_eq!(verdict(format!(r#"{{{after},"tool_name":"T","tool_response":{deep}}}"#)), "pass");
    assert_eq!(
        verdict(format!(r#"{{"tool_name":"T","tool_input":{{{after},"a":{deep}}}}}"#)),
        "deny"
    );
}

/// Any rule can end up in a prompt, by doubt or by an include's `ask`.
#[test]
fn no_built_in_reason_speaks_of_the_user_who_may_be_reading_it() {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/policies"));
    let files = files.into_iter().flatten().filter(|file| file.file_type().is_file());
    let texts: String = files.map(|file| std::fs::read_to_string(file.path()).unwrap()).collect();
    let said = texts.lines().filter(|line| line.contains("reason:") || line.contains("instead:"));
    let wrong: Vec<_> = said.filter(|line| line.to_lowercase().contains("the user")).collect();
    assert_eq!(wrong, [""; 0]);
}
