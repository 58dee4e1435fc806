//! The patch format that Codex brought in, and that Copilot and OpenCode offer to the same models.

use serde_json::{Value, json};

use super::event::Unreadable;
use super::tools::CHANGES;
use super::translate::rename;
use crate::call::Call;
use crate::path;

#[derive(Clone, Copy, PartialEq)]
enum ChangeKind {
    Add,
    Update,
    Delete,
}

const HEADERS: [(&str, ChangeKind); 3] = [
    ("*** Add File:", ChangeKind::Add),
    ("*** Update File:", ChangeKind::Update),
    ("*** Delete File:", ChangeKind::Delete),
];
const MOVE: &str = "*** Move to:";

/// What a patch does to one file.
#[derive(Clone)]
struct Change<'a> {
    kind: ChangeKind,
    path: &'a str,
    move_to: Option<&'a str>,
    old: String,
    new: String,
}

/// Turns a call whose input is `patch` into an `Edit` of each file. If it adds one, it also answers
/// to `Write`.
pub fn translate(call: &mut Call, patch: &Value) -> Result<(), Unreadable> {
    let changes = parse(patch.as_str().ok_or(Unreadable::Missing("patch"))?);
    if changes.is_empty() {
        return Err(Unreadable::EmptyPatch);
    }
    rename(call, "Edit");
    if changes.iter().any(|change| change.kind == ChangeKind::Add) {
        call.aliases.push("Write".to_owned());
    }
    let changes: Vec<_> = changes.into_iter().map(|change| change.into_json(&call.cwd)).collect();
    call.input = json!({ "file_path": changes[0]["file_path"] });
    call.input[CHANGES] = changes.into();
    Ok(())
}

/// The hosts' parsers differ in what they forgive, so this one refuses nothing.
fn parse(patch: &str) -> Vec<Change<'_>> {
    let mut changes: Vec<Change<'_>> = Vec::new();
    // An indented header may be a line of context, and then the file before it goes on.
    let mut surely_open = 0;
    for line in patch.lines() {
        let header =
            |(start, kind): (&str, ChangeKind)| Some((line.trim().strip_prefix(start)?, kind));
        if let Some((path, kind)) = HEADERS.into_iter().find_map(header) {
            if !line.starts_with(char::is_whitespace) {
                surely_open = changes.len();
            }
            let (old, new) = Default::default();
            changes.push(Change { kind, path: path.trim(), move_to: None, old, new });
        } else if let Some(last) = changes.len().checked_sub(1) {
            match line.trim().strip_prefix(MOVE) {
                Some(to) if changes[last].move_to.is_none() => {
                    changes[last].move_to = Some(to.trim());
                }
                Some(to) => {
                    let (old, new) = Default::default();
                    changes.push(Change { move_to: Some(to.trim()), old, new, ..changes[last] });
                }
                None if surely_open == last => changes[last].add(line),
                None => [surely_open, last].into_iter().for_each(|at| changes[at].add(line)),
            }
        }
    }
    changes
}

impl Change<'_> {
    fn add(&mut self, line: &str) {
        let Some((mark @ ("+" | "-" | " "), text)) = line.split_at_checked(1) else { return };
        if mark != "+" {
            self.old.extend([text, "\n"]);
        }
        if mark != "-" {
            self.new.extend([text, "\n"]);
        }
    }

    fn into_json(self, cwd: &str) -> Value {
        let located = |path| Value::from(path::absolute(cwd, &path::portable(path)));
        let mut change = json!({ "file_path": located(self.path) });
        match self.kind {
            ChangeKind::Add => change["content"] = self.new.into(),
            ChangeKind::Delete => change["delete"] = true.into(),
            ChangeKind::Update => {
                change["old_string"] = self.old.into();
                change["new_string"] = self.new.into();
                if let Some(to) = self.move_to {
                    change["move_to"] = located(to);
                }
            }
        }
        change
    }
}
