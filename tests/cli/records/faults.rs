//! Trouble with the file changes no verdict and loses no earlier record.

use std::fs::{self, File};

use serde_json::json;

use super::{assert_log, file, records, sandbox, text};
use crate::sandbox::{Answer, Sandbox, set_mode};

#[track_caller]
fn assert_told(ask: impl Fn(&str) -> Answer) {
    for (command, verdict) in [("ls", "pass"), ("npm publish", "deny")] {
        let answer = ask(command);
        assert_eq!((answer.verdict(), answer.code), (verdict, Some(0)));
        let message = answer.json["systemMessage"].as_str().unwrap_or_default();
        assert!(message.contains(".jsonl"), "{}", answer.json);
    }
}

fn with_one_record() -> (Sandbox, String) {
    let sandbox = sandbox();
    sandbox.bash("ls");
    let text = text(&sandbox);
    (sandbox, text)
}

#[test]
fn a_write_cut_short_anywhere_is_torn_and_not_tampering() {
    let (sandbox, first) = with_one_record();
    sandbox.hook(&sandbox.event("mcp__a__b", json!({ "a": [-1, true, "é\u{1}"] })));
    let whole = text(&sandbox).into_bytes();
    let input = first.len() + text(&sandbox)[first.len()..].find("[-1").unwrap();
    let ends = (input..input + 22).chain((first.len() + 1..whole.len() - 1).step_by(53));
    for (end, zeros) in ends.map(|end| (end, 0)).chain([(first.len(), 9), (input, 9)]) {
        fs::write(file(&sandbox), [&whole[..end], &vec![0; zeros]].concat()).unwrap();
        assert_log(&sandbox, &["verify"], 0, "line 2 is a torn write");
        assert!(sandbox.bash("ls").json.is_null());
        assert_log(&sandbox, &["verify"], 0, "2 records, intact\n1 torn write replaced");
        assert!(text(&sandbox).starts_with(&first));
        assert_eq!(records(&sandbox)[1]["torn"], end + zeros - first.len());
    }
}

#[test]
fn an_edited_last_line_is_not_cleared_away() {
    let (sandbox, first) = with_one_record();
    fs::write(file(&sandbox), first.replace("pass", "deny").trim_end()).unwrap();
    sandbox.bash("ls");
    assert_eq!(records(&sandbox).len(), 2);
    assert_log(&sandbox, &["verify"], 1, "broken at line 1:");
}

#[test]
fn a_lock_that_is_never_released() {
    let (sandbox, first) = with_one_record();
    let path = file(&sandbox);
    let holder =
        File::open(if cfg!(windows) { path.with_added_extension("lock") } else { path }).unwrap();
    holder.lock().unwrap();
    assert_told(|command| sandbox.bash(command));
    assert_eq!(text(&sandbox), first);
}

#[cfg(unix)]
#[test]
fn no_room_for_a_whole_line() {
    use crate::sandbox::{DEMUR, feed};

    let (sandbox, first) = with_one_record();
    assert_told(|command| {
        let input = json!({ "command": command, "description": "x ".repeat(2000) });
        let mut limited = sandbox.command("sh");
        limited.args(["-c", "ulimit -f 2; exec \"$0\" hook", DEMUR]);
        Answer::of(&feed(&mut limited, sandbox.event("Bash", input).to_string().as_bytes()))
    });
    assert_eq!(text(&sandbox), first);
}

#[test]
fn a_folder_that_cannot_be_written() {
    let sandbox = sandbox();
    let state = sandbox.write(".local/state/probe", "");
    let folder = state.parent().unwrap();
    set_mode(folder, 0o500);
    // Modes don't stop root, but a file in the folder's place does.
    let _ = fs::write(folder.join("demur"), "");
    assert_told(|command| sandbox.bash(command));
    set_mode(folder, 0o700);
}

#[cfg(unix)]
#[test]
fn a_fifo_or_symlink_in_the_files_place() {
    let (sandbox, _) = with_one_record();
    let path = file(&sandbox);
    fs::remove_file(&path).unwrap();
    assert!(sandbox.command("mkfifo").arg(&path).status().unwrap().success());
    assert_told(|command| sandbox.bash(command));
    assert_log(&sandbox, &["verify"], 2, "not a regular file");

    fs::remove_file(&path).unwrap();
    let target = sandbox.write("Documents/target", "mine");
    std::os::unix::fs::symlink(&target, &path).unwrap();
    assert_told(|command| sandbox.bash(command));
    assert_eq!(fs::read_to_string(target).unwrap(), "mine");
}
