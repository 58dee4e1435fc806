//! A scratch home with a git project in it. Calls only ever go to demur as JSON.

use std::fs;
use std::io::Write;
#[cfg(unix)]
use std::os::unix::fs::symlink;
use std::path::{MAIN_SEPARATOR, MAIN_SEPARATOR_STR, Path, PathBuf};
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

const WINDOWS_FOLDERS: [(&str, &str); 4] = [
    ("USERPROFILE", ""),
    ("APPDATA", "AppData/Roaming"),
    ("LOCALAPPDATA", "AppData/Local"),
    ("TEMP", "AppData/Local/Temp"),
];
const WINDOWS_VARIABLES: [&str; 5] =
    ["COMPUTERNAME", "PATHEXT", "ProgramFiles", "SystemDrive", "SystemRoot"];

/// Its paths have `/` between their components on every system, as in demur's own output.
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
        let cache = std::env::home_dir().unwrap().join(".cache");
        fs::create_dir_all(&cache).unwrap();
        let folder = tempfile::Builder::new().prefix("demur-test-").tempdir_in(cache).unwrap();
        let home = portable(&folder.path().canonicalize().unwrap());
        let project = PathBuf::from(format!("{home}/project"));
        fs::create_dir(&project).unwrap();
        if cfg!(windows) {
            fs::create_dir_all(format!("{home}/AppData/Local/Temp")).unwrap();
        }
        Self { home: home.into(), project, _folder: folder }
    }

    /// A text with the scratch home in place of `/home/dev`. On Windows, `/c/home/dev` gives it as
    /// Git Bash spells it, and `\home\dev` with backslashes.
    pub fn at_home(&self, text: &str) -> String {
        let home = self.home.to_str().unwrap();
        let Some((drive, rest)) = home.split_once(':') else {
            return text.replace("/home/dev", home);
        };
        text.replace("file:///home/dev", "file:////home/dev")
            .replace("/c/home/dev", &format!("/{}{rest}", drive.to_lowercase()))
            .replace(r"\home\dev", &native(&self.home))
            .replace("/home/dev", home)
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

    /// Makes a symlink, if the system [`has_links`].
    pub fn link(&self, name: &str, target: &str) {
        if has_links() {
            symlink(Path::new(target), self.home.join(name).as_path()).unwrap();
        }
    }

    /// A program that starts in the project and sees only the scratch home.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.project)
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", native(&self.home)).env("CLAUDE_PROJECT_DIR", native(&self.project));
        if cfg!(windows) {
            let own = WINDOWS_FOLDERS.map(|(name, folder)| (name, native(&self.home.join(folder))));
            let inherited = |name| Some((name, std::env::var_os(name)?));
            command.envs(own).envs(WINDOWS_VARIABLES.into_iter().filter_map(inherited));
        }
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
        let mut event = json!({
            "session_id": "session-1",
            "cwd": "/home/dev/project",
            "permission_mode": "default",
            "hook_event_name": "PreToolUse",
            "tool_name": tool,
            "tool_input": input,
            "tool_use_id": "toolu_0001",
        });
        self.bring_home(&mut event);
        for field in ["/cwd", "/tool_input/file_path"].into_iter().filter(|_| cfg!(windows)) {
            if let Some(Value::String(path)) = event.pointer_mut(field)
                && Path::new(path).is_absolute()
            {
                *path = path.replace('/', "\\");
            }
        }
        event
    }

    fn bring_home(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.at_home(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.bring_home(item)),
            Value::Object(fields) => fields.values_mut().for_each(|item| self.bring_home(item)),
            _ => {}
        }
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
    #[cfg(unix)]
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
                Item::Link(target) => symlink(target, &path).unwrap(),
            }
        }
    }
}

/// A path as demur prints it.
pub fn portable(path: &Path) -> String {
    path.to_str().unwrap().trim_start_matches(r"\\?\").replace(MAIN_SEPARATOR, "/")
}

/// A path as the system's own programs give it.
pub fn native(path: &Path) -> String {
    portable(path).trim_end_matches('/').replace('/', MAIN_SEPARATOR_STR)
}

/// Whether a call names one of the links of [`Sandbox::new`], where there are none.
pub fn lacks_link_in(call: &str) -> bool {
    !has_links() && ["settings.txt", "docs-link"].iter().any(|name| call.contains(name))
}

/// Windows makes symlinks only for an administrator or in developer mode, and Wine only pretends to.
pub fn has_links() -> bool {
    static HAS_LINKS: LazyLock<bool> = LazyLock::new(|| {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        symlink(Path::new("target"), &link).is_ok() && link.is_symlink()
    });
    *HAS_LINKS
}

#[cfg(windows)]
fn symlink(target: &Path, link: &Path) -> std::io::Result<()> {
    match link.parent().unwrap().join(target).is_dir() {
        true => std::os::windows::fs::symlink_dir(native(target), link),
        false => std::os::windows::fs::symlink_file(native(target), link),
    }
}

/// On Windows, a mode says only whether a file is read-only.
pub fn set_mode(path: &Path, mode: u32) {
    let mut permissions = path.metadata().unwrap().permissions();
    #[cfg(unix)]
    std::os::unix::fs::PermissionsExt::set_mode(&mut permissions, mode);
    #[cfg(windows)]
    permissions.set_readonly(mode & 0o200 == 0);
    fs::set_permissions(path, permissions).unwrap();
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
