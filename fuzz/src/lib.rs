//! What the fuzz targets share. Nothing here runs a command.

use std::fs;
use std::path::{Component, Path};
use std::sync::LazyLock;

use demur::{Call, Guard};

/// Judges a call by the default policy, and checks the answer's form.
pub fn judge(call: &Call) {
    static GUARD: LazyLock<Guard> =
        LazyLock::new(|| Guard::load("builtin:default", "/nonexistent/project").unwrap());
    let ruling = GUARD.judge(call);
    assert!(!ruling.reason.unwrap_or_default().contains(char::is_control));
    assert!(!ruling.answer.contains(r#""permissionDecision":"allow""#));
}

/// Judges code that an interpreter gets on its standard input.
pub fn judge_code(interpreter: &str, code: &str) {
    judge(&Call::bash(&format!("{interpreter} <<'END_OF_CODE'\n{code}\nEND_OF_CODE")));
}

/// Judges a command in a scratch project. Each of the project's files follows a line `== NAME`.
pub fn judge_in_project(text: &str) {
    let mut parts = text.split("\n== ");
    let command = parts.next().unwrap_or_default();
    let files = parts.filter_map(|file| file.split_once('\n'));
    judge_among(command, files.map(|(name, content)| (name, content.as_bytes())));
}

/// Judges a command in a scratch project that has these files.
pub fn judge_among<'a>(command: &str, files: impl IntoIterator<Item = (&'a str, &'a [u8])>) {
    let (project, mut call) = (tempfile::tempdir().unwrap(), Call::bash(command));
    call.cwd = project.path().to_str().unwrap().to_owned();
    for (name, content) in files {
        if Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            // A name that the disk refuses leaves the project without that file.
            let path = project.path().join(name);
            let _ = fs::create_dir_all(path.parent().unwrap());
            let _ = fs::write(path, content);
        }
    }
    judge(&call);
}
