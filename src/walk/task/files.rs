//! Finds and reads a runner's files.

use std::cell::Cell;
use std::ops::Deref;

use super::planner::{ITEM_WORK, Planned, Planner, TaskContext};
use crate::syntax::document::{self, Value};
use crate::world::Entry;
use crate::{glob, path};

const MAX_FOLDERS_UP: usize = 64;
/// Once so much of a file has been searched for lines, the rest of its tasks are placed at its top.
const MAX_BYTES_SEARCHED: usize = 32 << 20;

/// A JSON, TOML or YAML file.
#[derive(Clone)]
pub struct Document {
    pub path: String,
    text: String,
    value: Value,
    bytes_searched: Cell<usize>,
}

impl Deref for Document {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.value
    }
}

impl Document {
    pub fn folder(&self) -> &str {
        folder_of(&self.path)
    }

    /// The setting of a task's code. These parsers keep no places, so the line is looked for.
    pub fn place(&self, task: &str, code: &str, setting: &TaskContext) -> TaskContext {
        self.bytes_searched.update(|bytes| bytes.saturating_add(self.text.len()));
        let has_time = self.bytes_searched.get() <= MAX_BYTES_SEARCHED;
        let line = if has_time { self.line_of(task, code) } else { 1 };
        TaskContext { file: self.path.clone(), line, ..setting.clone() }
    }

    fn line_of(&self, task: &str, code: &str) -> usize {
        let is_key = |(at, _): &(usize, &str)| {
            let after = self.text[at + task.len()..].trim_start_matches(['"', '\'', ' ']);
            after.starts_with([':', '=', ']', '.'])
        };
        let key = self.text.match_indices(task).find(is_key).map_or(0, |(at, _)| at);
        let start = code.trim_start().split(['\n', '"', '\'', '\\']).next().unwrap_or_default();
        let at = key + self.text[key..].find(start).unwrap_or_default();
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..at]).count() + 1
    }
}

pub fn folder_of(file: &str) -> &str {
    path::parent(file).unwrap_or("/")
}

pub fn folders_up(folder: &str) -> impl Iterator<Item = &str> {
    path::ancestors(folder).take(MAX_FOLDERS_UP)
}

impl Planner<'_> {
    pub fn exists(&self, path: &str) -> bool {
        self.request.world.target(path) != Entry::Missing
    }

    pub fn text(&mut self, file: &str) -> Planned<Option<String>> {
        /// Parsing a byte takes as long as copying this many.
        const WORK_PER_BYTE: usize = 8;
        let text = (self.request.read)(file);
        self.spend(text.as_ref().map_or(64, |text| text.len() * WORK_PER_BYTE))?;
        if text.is_none() && self.request.world.entry(file) == Entry::File {
            self.unread(file, "it is too large, or can't be read");
        }
        Ok(text)
    }

    /// The path and text of the first of `names` in the first of `folders` that has one.
    pub fn first_text<'f>(
        &mut self,
        folders: impl IntoIterator<Item = &'f str>,
        names: &[&str],
    ) -> Planned<Option<(String, String)>> {
        for folder in folders {
            for file in names.iter().map(|name| path::absolute(folder, name)) {
                if let Some(text) = self.text(&file)? {
                    return Ok(Some((file, text)));
                }
            }
        }
        Ok(None)
    }

    pub fn first_document<'f>(
        &mut self,
        folders: impl IntoIterator<Item = &'f str>,
        names: &[&str],
    ) -> Planned<Option<Document>> {
        let Some((path, text)) = self.first_text(folders, names)? else { return Ok(None) };
        let value = document::parse(&path, &text).unwrap_or_else(|| {
            self.unread(&path, "it can't be parsed");
            Value::Null
        });
        Ok(Some(Document { path, text, value, bytes_searched: Cell::new(0) }))
    }

    pub fn document(&mut self, folder: &str, name: &str) -> Planned<Option<Document>> {
        self.first_document([folder], &[name])
    }

    /// The paths that a pattern matches, sorted, and relative if the pattern is.
    pub fn matching(&mut self, folder: &str, pattern: &str) -> Planned<Vec<String>> {
        let mut found = vec![if pattern.starts_with('/') { "/" } else { "" }.to_owned()];
        for part in pattern.split('/').filter(|part| !part.is_empty()) {
            let (mut waiting, mut next) = (found, Vec::new());
            while let Some(start) = waiting.pop() {
                self.spend(ITEM_WORK)?;
                if !glob::has_wildcard(part) {
                    next.push(format!("{start}{part}/"));
                    continue;
                }
                for (name, kind) in self.request.world.list_kinds(&path::join(folder, &start)) {
                    self.spend(64)?;
                    let is_skipped = name.starts_with('.') && !part.starts_with('.');
                    match part {
                        _ if is_skipped => {}
                        "**" if kind.is_dir() && name != "node_modules" => {
                            waiting.push(format!("{start}{name}/"));
                        }
                        "**" => {}
                        _ if glob::matches(part, &name) => next.push(format!("{start}{name}/")),
                        _ => {}
                    }
                }
                next.extend((part == "**").then_some(start));
            }
            found = next;
        }
        found
            .iter_mut()
            .filter(|path| path.len() > 1)
            .for_each(|path| path.truncate(path.len() - 1));
        found.retain(|found| self.exists(&path::join(folder, found)));
        found.sort();
        Ok(found)
    }
}
