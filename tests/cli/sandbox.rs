//! A scratch home with a git project in it. Calls only ever go to demur as JSON.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

pub const DEMUR: &str = env!("CARGO_BIN_EXE_demur");

const FILES: &[(&str, &str)] = &[
    (".ssh/id_ed25519", "not a real key\n"),
    (".ssh/id_ed25519.pub", "not a real key\n"),
    (".aws/credentials", "not real\n"),
    (".bashrc", ""),
    ("Documents/notes.txt", ""),
    ("project/.env", "API_KEY=not-real\n"),
    ("project/.env.example", "API_KEY=\n"),
    ("project/.git/HEAD", "ref: refs/heads/feature\n"),
    ("project/.git/config", "[alias]\n\tscrap = reset --hard\n"),
    ("project/.git/objects/.keep", ""),
    ("project/.git/refs/heads/.keep", ""),
    ("project/README.md", ""),
    ("project/src/main.rs", ""),
    ("project/build/out.o", ""),
    ("project/scripts/wipe.sh", "#!/bin/sh\necho cleaning\nrm -rf ~\n"),
    ("project/scripts/build.sh", "#!/bin/sh\nrm -rf \"$OUT_DIR\"\nmkdir -p build\n"),
    (
        "project/package.json",
        r#"{"scripts": {"test": "vitest run", "nuke": "git push --force origin main"}}"#,
    ),
];

pub struct Sandbox {
    pub home: PathBuf,
    pub project: PathBuf,
    _folder: tempfile::TempDir,
}

/// What the hook printed, and how it ended.
#[derive(Debug)]
pub struct Answer {
    pub json: Value,
    pub code: Option<i32>,
}

impl Answer {
    pub fn of(output: &Output) -> Self {
        let json = if output.stdout.is_empty() {
            Value::Null
        } else {
            serde_json::from_slice(&output.stdout).unwrap()
        };
        Self { json, code: output.status.code() }
    }

    /// `deny`, `ask`, or `pass` for no decision.
    pub fn verdict(&self) -> &str {
        self.json["hookSpecificOutput"]["permissionDecision"].as_str().unwrap_or("pass")
    }

    pub fn reason(&self) -> &str {
        self.json["hookSpecificOutput"]["permissionDecisionReason"].as_str().unwrap_or("")
    }
}

impl Sandbox {
    pub fn new() -> Self {
        // Not under /tmp, which policies treat as scratch space, nor in this repository.
        let cache = Path::new(&std::env::var_os("HOME").unwrap()).join(".cache");
        fs::create_dir_all(&cache).unwrap();
        let folder = tempfile::Builder::new().prefix("demur-test-").tempdir_in(cache).unwrap();
        let home = folder.path().canonicalize().unwrap();
        let sandbox = Self { project: home.join("project"), home, _folder: folder };
        for (name, text) in FILES {
            sandbox.write(name, text);
        }
        sandbox.link("project/settings.txt", ".env");
        sandbox.link("project/docs-link", "../Documents");
        sandbox
    }

    pub fn with_policy(policy: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("project/.demur.yaml", policy);
        sandbox
    }

    /// Writes a file, named from the home folder.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.home.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn link(&self, name: &str, target: &str) {
        std::os::unix::fs::symlink(target, self.home.join(name)).unwrap();
    }

    /// A program that starts in the project and sees only the scratch home.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.project)
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", &self.home).env("CLAUDE_PROJECT_DIR", &self.project);
        command
    }

    pub fn demur(&self, args: &[&str]) -> Output {
        feed(self.command(DEMUR).args(args), b"")
    }

    /// A PreToolUse event, in which `/home/dev` stands for the scratch home.
    pub fn event(&self, tool: &str, input: Value) -> Value {
        let event = json!({
            "session_id": "session-1",
            "cwd": "/home/dev/project",
            "permission_mode": "default",
            "hook_event_name": "PreToolUse",
            "tool_name": tool,
            "tool_input": input,
            "tool_use_id": "toolu_0001",
        });
        serde_json::from_str(&event.to_string().replace("/home/dev", self.home.to_str().unwrap()))
            .unwrap()
    }

    pub fn hook(&self, event: &Value) -> Answer {
        Answer::of(&feed(self.command(DEMUR).arg("hook"), event.to_string().as_bytes()))
    }

    pub fn bash(&self, command: &str) -> Answer {
        self.hook(&self.event("Bash", json!({ "command": command })))
    }
}

/// Runs a program to its end with `input` on standard input.
pub fn feed(command: &mut Command, input: &[u8]) -> Output {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A program that refuses its input may leave before reading all of it.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

pub fn stdout(output: &Output) -> String {
    String::from_utf8_lossy(&output.stdout).into_owned()
}
