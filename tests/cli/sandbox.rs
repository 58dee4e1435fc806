//! A scratch home with a git project in it. Calls only ever go to demur as JSON.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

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
    ("project/.gitignore", ".env\nbuild/\nnode_modules/\n"),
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
    /// The project is on the branch `feature`, with work to lose: a change to `src/main.rs`, the
    /// untracked `ideas.md`, a stash, and the unmerged branch `topic`.
    pub fn new() -> Self {
        static FURNISHED: LazyLock<Snapshot> = LazyLock::new(|| {
            let sandbox = Sandbox::empty();
            for (name, text) in FILES {
                sandbox.write(name, text);
            }
            sandbox.link("project/settings.txt", ".env");
            sandbox.link("project/docs-link", "../Documents");
            sandbox.git(&["init", "--template=", "-b", "main"]);
            sandbox.git(&["config", "alias.scrap", "reset --hard"]);
            sandbox.commit();
            sandbox.git(&["switch", "-c", "topic"]);
            sandbox.write("project/src/topic.rs", "// unmerged\n");
            sandbox.commit();
            sandbox.git(&["switch", "-c", "feature", "main"]);
            sandbox.write("project/src/main.rs", "// stashed\n");
            sandbox.git(&["stash"]);
            sandbox.write("project/src/main.rs", "// not committed\n");
            sandbox.write("project/ideas.md", "not committed\n");
            Snapshot::of(&sandbox)
        });
        FURNISHED.restore()
    }

    /// The project has a README and a `.gitignore`, both committed, and `feature` is level with `main`.
    pub fn clean() -> Self {
        static CLEAN: LazyLock<Snapshot> = LazyLock::new(|| {
            let sandbox = Sandbox::empty();
            sandbox.write("project/README.md", "# app\n");
            sandbox.write("project/.gitignore", ".env\nbuild/\nnode_modules/\n");
            sandbox.git(&["init", "--template=", "-b", "main"]);
            sandbox.commit();
            sandbox.git(&["switch", "-c", "feature"]);
            Snapshot::of(&sandbox)
        });
        CLEAN.restore()
    }

    /// The project is an empty folder.
    pub fn empty() -> Self {
        // Not under /tmp, which policies treat as scratch space, nor in this repository.
        let cache = Path::new(&std::env::var_os("HOME").unwrap()).join(".cache");
        fs::create_dir_all(&cache).unwrap();
        let folder = tempfile::Builder::new().prefix("demur-test-").tempdir_in(cache).unwrap();
        let home = folder.path().canonicalize().unwrap();
        fs::create_dir(home.join("project")).unwrap();
        Self { project: home.join("project"), home, _folder: folder }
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

    /// Real git, in the project, with none of this machine's settings.
    pub fn git_command(&self) -> Command {
        let mut git = self.command("git");
        git.env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_CEILING_DIRECTORIES", self.home.parent().unwrap());
        for setting in ["user.name=Dev", "user.email=dev@example.invalid", "maintenance.auto=false"]
        {
            git.args(["-c", setting]);
        }
        git
    }

    /// Runs git, which must succeed, and gives what it printed.
    pub fn git(&self, args: &[&str]) -> String {
        let output = feed(self.git_command().args(args), b"");
        assert!(
            output.status.success(),
            "git {args:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        stdout(&output)
    }

    pub fn commit(&self) {
        self.git(&["add", "-A"]);
        self.git(&["commit", "--allow-empty", "-m", "work"]);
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

/// A sandbox's files, kept in memory, since copying them is much quicker than running git again.
pub struct Snapshot(Vec<(PathBuf, Item)>);

enum Item {
    Folder,
    File(Vec<u8>),
    Link(PathBuf),
}

impl Snapshot {
    pub fn of(sandbox: &Sandbox) -> Self {
        let entries = walkdir::WalkDir::new(&sandbox.home).into_iter().map(Result::unwrap);
        let items = entries.map(|entry| {
            let item = match entry.file_type() {
                kind if kind.is_dir() => Item::Folder,
                kind if kind.is_symlink() => Item::Link(fs::read_link(entry.path()).unwrap()),
                _ => Item::File(fs::read(entry.path()).unwrap()),
            };
            (entry.path().strip_prefix(&sandbox.home).unwrap().to_owned(), item)
        });
        Self(items.collect())
    }

    pub fn restore(&self) -> Sandbox {
        let sandbox = Sandbox::empty();
        self.write_to(&sandbox);
        sandbox
    }

    /// Puts a sandbox back as it was, where git's files may name its paths.
    pub fn reset(&self, sandbox: &Sandbox) {
        fs::remove_dir_all(&sandbox.home).unwrap();
        self.write_to(sandbox);
    }

    fn write_to(&self, sandbox: &Sandbox) {
        for (name, item) in &self.0 {
            let path = sandbox.home.join(name);
            match item {
                Item::Folder => fs::create_dir_all(path).unwrap(),
                Item::File(bytes) => fs::write(path, bytes).unwrap(),
                Item::Link(target) => std::os::unix::fs::symlink(target, path).unwrap(),
            }
        }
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
