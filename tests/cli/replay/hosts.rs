//! The other hosts' transcripts, as the real clients left them.

use serde_json::json;

use super::{counts, report};
use crate::sandbox::Sandbox;

const POLICY: &str = "version: 1
rules:
  - { id: command, verdict: deny, write: ./m_denied }
  - { id: read, verdict: ask, read: ./a.txt }
  - { id: write, verdict: deny, write: ./w.txt, when: { content: hello } }
  - { id: folder, verdict: deny, write: ./sub/m_ok }
";
const CODEX: &str = include_str!("../../data/hosts/codex-rollout.jsonl");
const GEMINI: &str = include_str!("../../data/hosts/gemini-chat.jsonl");
const COPILOT: &str = include_str!("../../data/hosts/copilot-log.jsonl");

fn save(sandbox: &Sandbox, name: &str, text: &str, folder: &str) -> String {
    let text = sandbox.at_home(&text.replace("/home/dev/project", &format!("/home/dev/{folder}")));
    sandbox.write(name, text).to_str().unwrap().to_owned()
}

#[test]
fn each_call_is_counted_once_and_judged_as_the_hook_would() {
    let sandbox = Sandbox::with_policy(POLICY);
    let usual = json!({ "command": 1, "read": 1, "write": 1 });
    // Padding makes several batches, between which the reader must remember what it has read.
    let padded = |text: &str| text.replace('\n', &format!("{}\n", " ".repeat(100_000)));
    for (text, calls, rules) in [
        (CODEX, 5, usual.clone()),
        (GEMINI, 4, usual.clone()),
        (COPILOT, 4, usual.clone()),
        (include_str!("../../data/hosts/opencode-export.json"), 4, usual),
        (
            include_str!("../../data/hosts/codex-script.jsonl"),
            3,
            json!({ "folder": 1, "write": 1 }),
        ),
    ] {
        let variants = [Some(text.to_owned()), (!text.starts_with("{\n")).then(|| padded(text))];
        for text in variants.into_iter().flatten() {
            let report = report(&sandbox, &[&save(&sandbox, "transcript", &text, "project")]);
            assert_eq!(
                (&report["calls"], counts(&report["rules"])),
                (&json!(calls), rules.clone())
            );
            assert_eq!((&report["broken_lines"], &report["prompts"]), (&json!(0), &json!(0)));
        }
    }
}

#[test]
fn this_projects_sessions_are_found_in_every_host() {
    let sandbox = Sandbox::with_policy(POLICY);
    for folder in ["project", "project-next-door"] {
        save(&sandbox, &format!(".codex/sessions/2027/01/02/{folder}.jsonl"), CODEX, folder);
        save(&sandbox, &format!(".copilot/session-state/{folder}/events.jsonl"), COPILOT, folder);
        save(&sandbox, &format!(".gemini/tmp/{folder}/chats/session.jsonl"), GEMINI, folder);
    }
    let registry = r#"{"projects": {"/home/dev/project": "project", "/home/dev/project-next-door": "project-next-door"}}"#;
    save(&sandbox, ".gemini/projects.json", registry, "project");
    assert_eq!(
        counts(&report(&sandbox, &[])["rules"]),
        json!({ "command": 3, "read": 3, "write": 3 })
    );
}

#[test]
fn the_gate_fails_when_a_host_is_no_longer_guarded() {
    let changes = [
        ("claude", ".claude/settings.json", "{}"),
        ("claude", ".claude/settings.local.json", r#"{"disableAllHooks": true}"#),
        ("codex", ".codex/config.toml", "features.hooks = false"),
        ("opencode", ".opencode/plugins/demur.js", ""),
    ];
    for (host, file, text) in changes {
        let sandbox = Sandbox::clean();
        sandbox.write("project/.demur.yaml", POLICY);
        sandbox.demur(&["init", "--host", host]);
        sandbox.commit();
        let gate = || sandbox.demur(&["replay", "--against", "HEAD", "--fail-on", "loosened"]);
        assert_eq!(gate().status.code(), Some(0));
        sandbox.write(&format!("project/{file}"), text);
        assert_eq!(gate().status.code(), Some(1), "{file}");
    }
}
