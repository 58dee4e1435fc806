//! Plays the scenes in `tests/scenes/`: calls whose right verdict depends on the machine's state.
//!
//! Each scene starts from [`Sandbox::clean`], with home at `/home/dev`. Lines are taken in order.
//! Calls only go to the hook as JSON: the one program that a line runs is git.
//!
//! ```text
//! scene TITLE             starts a scene
//! only SYSTEM             skips the rest of it elsewhere, as `%only` in cases.rs does
//! deny|ask|stop|pass CALL a case, as in cases.rs; also `fault` and `deny=ID`
//! says TEXT, hides TEXT   the last reason has TEXT; no answer or record so far has it
//! ```
//!
//! What was there before the agent's session. Each of these also ends a session:
//!
//! ```text
//! file PATH [TEXT]        PATH is from the project or from ~/, and may be quoted
//! lines PATH N            a file of N different lines
//! many PATH N [TEXT]      N files, with {} in PATH for the number
//! link PATH TARGET        a symlink
//! remove PATH             removes a file or folder
//! git ARGUMENTS, commit   runs git in the project; commits everything
//! git? ARGUMENTS          the same where git fails, as a merge with a conflict does
//! env NAME=VALUE          a variable that the hook inherits
//! start FOLDER            where the session starts
//! ```
//!
//! What happens in the session:
//!
//! ```text
//! cd FOLDER               the agent's shell moves
//! made PATH [TEXT]        the agent writes a file with the Write tool
//! output PATH [TEXT]      a program that the agent ran leaves a file
//! replaced PATH [TEXT]    the last call puts a new file in a file's place, as `sed -i` does
//! between PATH [TEXT]     the user writes a file, and then a prompt
//! ```
//!
//! `⏎` is a line break, `␍` a carriage return and `⇥` a tab. `{token}`, `{key}` and `{password}`
//! are made-up secrets. `SCENES=git cargo test --test cli scenes` plays only the files with `git` in
//! their names.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use serde_json::{Value, json};
use sha2::{Digest, Sha512};

use crate::cases;
use crate::sandbox::{Answer, DEMUR, Sandbox, feed, set_mode};

/// File times are coarser than the clock.
const CLOCK_TICK: Duration = Duration::from_millis(20);
const A_DAY: Duration = Duration::from_secs(86_400);

struct Stage {
    sandbox: Sandbox,
    start: PathBuf,
    cwd: PathBuf,
    variables: Vec<(String, String)>,
    session: Option<String>,
    answers: Vec<Answer>,
    files_put: Cell<u64>,
}

impl Stage {
    fn new() -> Self {
        let sandbox = Sandbox::clean();
        let (start, cwd) = (sandbox.project.clone(), sandbox.project.clone());
        let (variables, session, answers, files_put) = Default::default();
        Self { sandbox, start, cwd, variables, session, answers, files_put }
    }

    fn real(&self, text: &str) -> String {
        let text = text.replace('⏎', "\n").replace('␍', "\r").replace('⇥', "\t");
        self.sandbox.at_home(&text)
    }

    fn path(&self, name: &str) -> PathBuf {
        assert!(!name.starts_with('/') && !name.contains("../"), "{name}: name it from ~/");
        let path = match name.strip_prefix("~/") {
            Some(name) => self.sandbox.home.join(name),
            None => self.sandbox.project.join(name),
        };
        path.components().collect()
    }

    fn put(&self, name: &str, text: &str) {
        let path = self.sandbox.write(self.path(name).to_str().unwrap(), self.real(text));
        if text.starts_with("#!") {
            set_mode(&path, 0o755);
        }
        if self.session.is_none() {
            // Git misses a change of the same size within the same second.
            let later = Duration::from_secs(self.files_put.replace(self.files_put.get() + 1));
            let file = File::options().write(true).open(&path).unwrap();
            file.set_modified(SystemTime::now() - A_DAY + later).unwrap();
        }
    }

    fn transcript(&self) -> PathBuf {
        self.path(&format!("~/.claude/projects/project/{}.jsonl", self.session.as_ref().unwrap()))
    }

    fn add_row(&self, role: &str, content: Value) {
        let row = json!({
            "type": role, "timestamp": format!("{:.3}", jiff::Timestamp::now()),
            "sessionId": self.session, "cwd": self.cwd, "message": {"role": role, "content": content},
        });
        fs::create_dir_all(self.transcript().parent().unwrap()).unwrap();
        let file = File::options().create(true).append(true).open(self.transcript());
        writeln!(file.unwrap(), "{row}").unwrap();
    }

    /// Adds the call to the session's transcript, as the client does, and gives it to the hook.
    fn ask(&mut self, tool: &str, input: Value) -> &Answer {
        let is_first = self.session.is_none();
        if is_first {
            sleep(CLOCK_TICK);
        }
        let number = self.answers.len();
        let session = self.session.get_or_insert_with(|| format!("session-{number}")).clone();
        let mut event = self.sandbox.event(tool, input);
        event["session_id"] = json!(session);
        event["transcript_path"] = json!(self.transcript());
        event["tool_use_id"] = json!(format!("toolu_{number}"));
        event["cwd"] = json!(self.cwd);
        let call = json!({
            "type": "tool_use", "id": event["tool_use_id"], "name": tool, "input": event["tool_input"],
        });
        self.add_row("assistant", json!([call]));
        fs::create_dir_all(&self.cwd).unwrap();

        let mut hook = self.sandbox.command(DEMUR);
        hook.arg("hook").env("CLAUDE_PROJECT_DIR", &self.start).envs(self.variables.clone());
        self.answers.push(Answer::of(&feed(&mut hook, event.to_string().as_bytes())));
        if is_first {
            sleep(CLOCK_TICK);
        }
        &self.answers[number]
    }

    fn has_shown(&self, text: &str) -> bool {
        let state = walkdir::WalkDir::new(self.path("~/.local/state")).into_iter().flatten();
        let mut records = state.filter_map(|file| fs::read_to_string(file.path()).ok());
        self.answers.iter().any(|answer| answer.json.to_string().contains(text))
            || records.any(|records| records.contains(text))
    }

    fn set_up(&mut self, verb: &str, rest: &str) {
        let (name, text) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap(),
            None => first_word(rest),
        };
        let text = text.strip_prefix(' ').unwrap_or(text);
        let line = format!("{text}\n");
        if !["only", "cd", "made", "output", "replaced", "between"].contains(&verb) {
            self.session = None;
        }
        match verb {
            "file" => self.put(name, &line),
            "lines" => {
                let line = |n| format!("entry {n} of {text} in {name}\n");
                self.put(name, &(0..text.parse().unwrap()).map(line).collect::<String>());
            }
            "many" => {
                let (count, text) = first_word(text);
                for n in 0..count.parse().unwrap() {
                    self.put(&name.replace("{}", &format!("{n:02}")), &format!("{text}\n"));
                }
            }
            "link" => {
                fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
                self.sandbox.link(self.path(name).to_str().unwrap(), &self.real(text));
            }
            "remove" if self.path(name).is_dir() => fs::remove_dir_all(self.path(name)).unwrap(),
            "remove" => fs::remove_file(self.path(name)).unwrap(),
            "git" | "git?" => {
                let words = shlex::split(&self.real(rest)).unwrap();
                let output = feed(self.sandbox.git_command().args(words), b"");
                assert_eq!(output.status.success(), verb == "git", "git {rest}: {output:?}");
            }
            "commit" => self.sandbox.commit(),
            "only" => {}
            "env" => {
                let (name, value) = rest.split_once('=').unwrap();
                self.variables.push((name.to_owned(), self.real(value)));
            }
            "start" => (self.start, self.cwd) = (self.path(name), self.path(name)),
            "cd" => self.cwd = self.path(name),
            "made" => {
                self.ask(
                    "Write",
                    json!({"file_path": self.path(name), "content": self.real(&line)}),
                );
                // The client replaces the file, birth time and all.
                self.set_up("replaced", rest);
            }
            "replaced" => {
                let _ = fs::remove_file(self.path(name));
                self.put(name, &line);
            }
            "between" => {
                self.ask("Bash", json!({"command": "ls"}));
                sleep(CLOCK_TICK);
                self.put(name, &line);
                sleep(CLOCK_TICK);
                self.add_row("user", json!("Go on."));
            }
            "output" => {
                self.ask("Bash", json!({"command": "./run-tests"}));
                self.put(name, &line);
            }
            _ => panic!("unknown line: {verb} {rest}"),
        }
    }

    /// What came instead, if the line's expectation is not met.
    fn play(&mut self, line: &str) -> Option<String> {
        let (verb, rest) = first_word(line);
        match verb.split('=').next().unwrap() {
            "deny" | "ask" | "stop" | "pass" | "fault" => {
                let (tool, input) = cases::call(rest, line);
                self.ask(tool, input);
                let answer = self.answers.last().unwrap();
                let is_moot = verb != "pass" && cases::is_disturbed(answer, &self.sandbox);
                (!is_moot && !cases::is_right(verb, answer))
                    .then(|| format!("got {} {}", answer.verdict(), answer.reason()))
            }
            "says" => {
                let reason = self.answers.last().unwrap().reason();
                (!reason.contains(rest)).then(|| format!("it said {reason}"))
            }
            "hides" => self.has_shown(rest).then(|| "it was shown".to_owned()),
            _ => {
                self.set_up(verb, rest);
                None
            }
        }
    }
}

fn can_play(line: &str) -> bool {
    match first_word(line) {
        ("only", system) => cases::is_on(system),
        ("link", _) => cases::is_on("links"),
        _ => true,
    }
}

fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}

/// The secrets are computed, so that no scanner finds one in this repository.
fn with_secrets(line: &str) -> String {
    let noise = BASE64_STANDARD.encode(Sha512::digest(b"scene").repeat(6));
    let word: String = noise.chars().filter(char::is_ascii_alphanumeric).collect();
    let armour = |end| format!("-----{end} OPENSSH PRIVATE {}-----", "KEY");
    let key = [&armour("BEGIN"), &noise[100..170], &noise[170..240], &armour("END")].join("⏎");
    line.replace("{token}", &format!("ghp_{}", &word[..36]))
        .replace("{password}", &word[40..52])
        .replace("{key}", &key)
}

#[test]
fn every_scene_plays_as_written() {
    let files = cases::files("scenes", "SCENES");
    let mut scenes: Vec<Vec<(String, &str)>> = Vec::new();
    for (name, text) in &files {
        for (number, line) in (1..).zip(text.lines()) {
            if line.starts_with("scene ") {
                scenes.push(Vec::new());
            } else if !line.trim().is_empty() && !line.starts_with('#') {
                scenes.last_mut().unwrap().push((format!("{name}:{number}"), line));
            }
        }
    }
    assert!(!scenes.is_empty());
    let play = |lines: &Vec<(String, &str)>| {
        let mut stage = Stage::new();
        let report = |(place, line): &(String, &str)| {
            Some(format!("{place}: {line}\n    {}", stage.play(&with_secrets(line))?))
        };
        lines.iter().take_while(|(_, line)| can_play(line)).filter_map(report).collect::<Vec<_>>()
    };
    // Scenes mostly wait, for the clock or for git.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
    let wrong: Vec<_> = pool.install(|| scenes.par_iter().flat_map(play).collect());
    assert!(wrong.is_empty(), "{} lines are wrong:\n{}", wrong.len(), wrong.join("\n"));
}
