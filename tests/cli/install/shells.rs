//! The commands that `init` writes, in the shells that the hosts give them to.

use super::doctor::script;
use super::hosts::FILES;
use super::*;
use crate::hosts::dialect::Dialect::{self, *};
use crate::sandbox::feed;

/// Runs the command that `init` wrote, as the host's shell would.
fn wired_command(sandbox: &Sandbox, file: &str, pointer: &str, event: &Value) -> Output {
    let settings = read_json(sandbox, &format!("project/{file}"));
    let line = settings.pointer(pointer).unwrap().as_str().unwrap();
    let mut shell = sandbox.command("/bin/sh");
    shell.args(["-c", line]).env("PATH", format!("{}/bin:/usr/bin:/bin", sandbox.home.display()));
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
    for (dialect, file, pointer) in wirings {
        let sandbox = machine();
        run(&sandbox, &["init", "--host", dialect.host(), "--install-hint", hint], 0);
        run(&sandbox, &["init", "--host", dialect.host()], 0);
        let call = |command| {
            let event = dialect.express(&sandbox.event("Bash", json!({ "command": command })));
            wired_command(&sandbox, file, pointer, &event.unwrap())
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
            assert!(told.contains(hint), "{dialect:?}: {told}");
        }
    }
}
