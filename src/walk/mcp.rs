//! Third parties' tools, whose arguments can only be told by their names.

use rkyv::string::ArchivedString;
use rkyv::vec::ArchivedVec;
use serde_json::Value;

use super::interpreter::Walkers;
use crate::catalog::Catalogs;
use crate::catalog::kind::Sink;
use crate::catalog::spec::{ArchivedMcpNames, Language};
use crate::program::{Interpreter, Process};
use crate::trace::{Certainty, Change, Content, Limited, Origin, Reach, Trace, WORD_WORK};
use crate::value::{Text, TextBuf};

/// Anything longer is text, whatever its name.
const MAX_PATH_BYTES: usize = 4096;

type List = fn(&ArchivedMcpNames) -> &ArchivedVec<ArchivedString>;

/// The lower-case words of a name such as `filePath` or `read_text_file`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Each string in the input, with the name of the nearest field around it.
fn strings<'v>(name: &'v str, value: &'v Value, found: &mut Vec<(&'v str, &'v str)>) {
    match value {
        Value::String(text) => found.push((name, text)),
        Value::Array(items) => items.iter().for_each(|item| strings(name, item, found)),
        Value::Object(fields) => {
            fields.iter().for_each(|(name, value)| strings(name, value, found))
        }
        _ => {}
    }
}

/// One string in a tool's input.
struct Field<'v> {
    name: Vec<String>,
    text: &'v str,
}

/// What a tool does to a path.
enum Use {
    Read,
    Write,
    Delete,
    List,
}

/// A call, as the lists of words in force describe it.
struct Reading<'a> {
    catalogs: Catalogs<'a>,
    operation: Vec<String>,
    fields: Vec<Field<'a>>,
}

impl Reading<'_> {
    fn has(&self, list: List, words: &[String]) -> bool {
        let mut known = self.catalogs.all().flat_map(|catalog| list(&catalog.mcp).iter());
        known.any(|known| words.iter().any(|word| known == word))
    }

    fn does(&self, list: List) -> bool {
        self.has(list, &self.operation)
    }

    /// The last word of a name says what its field holds.
    fn holds(&self, list: List, field: &Field<'_>) -> bool {
        self.has(list, &field.name[field.name.len().saturating_sub(1)..])
    }

    fn is_destination(&self, field: &Field<'_>) -> bool {
        self.has(|mcp| &mcp.destinations, &field.name)
    }

    fn is_remote(&self) -> bool {
        self.fields.iter().any(|field| self.has(|mcp| &mcp.elsewhere, &[field.name.join("_")]))
    }

    fn content(&self) -> Option<String> {
        let fields = self.fields.iter().filter(|field| self.holds(|mcp| &mcp.content, field));
        let texts: Vec<_> = fields.map(|field| field.text).collect();
        // A semicolon keeps apart statements that are given separately.
        (!texts.is_empty()).then(|| texts.join("\n;\n"))
    }

    fn has_destination(&self) -> bool {
        let mut paths = self.fields.iter().filter(|field| self.holds(|mcp| &mcp.paths, field));
        paths.any(|field| self.is_destination(field))
    }

    fn change<'a>(&self, used: &Use, trace: &Trace<'a>, origin: &Origin<'a>) -> Change<'a> {
        let paths = self.fields.iter().filter(|field| self.holds(|mcp| &mcp.paths, field));
        let real = |is_destination| {
            let field = paths.clone().find(|field| self.is_destination(field) == is_destination)?;
            Some(
                trace.files().real_path(&trace.files().tool_path(field.text), &origin.place).into(),
            )
        };
        let appends = || self.fields.iter().any(|field| field.text == "append");
        match used {
            Use::Delete if self.does(|mcp| &mcp.moves) => {
                real(true).map_or(Change::Unspecified, Change::MoveTo)
            }
            Use::Write if let (Some(_), Some(from)) = (real(true), real(false)) => {
                Change::CopyOf(from)
            }
            Use::Write if self.does(|mcp| &mcp.overwrites) && !appends() => Change::Replace,
            _ => Change::Unspecified,
        }
    }

    fn use_of(&self, field: &Field<'_>, has_destination: bool) -> Use {
        let is_destination = self.is_destination(field);
        if self.does(|mcp| &mcp.deletes) || (self.does(|mcp| &mcp.moves) && !is_destination) {
            Use::Delete
        } else if self.does(|mcp| &mcp.lists) {
            Use::List
        } else if is_destination || (self.does(|mcp| &mcp.writes) && !has_destination) {
            Use::Write
        } else {
            Use::Read
        }
    }
}

/// Adds the call's actions, and gives the text that it would add or feed to something.
pub fn run<'a>(
    trace: &mut Trace<'a>,
    operation: &str,
    input: &'a Value,
    mut process: Process<'a>,
) -> Limited<Option<Content<'a>>> {
    let mut found = Vec::new();
    strings("", input, &mut found);
    trace.spend(found.iter().map(|(name, _)| (name.len() * 8 + WORD_WORK) * 4).sum())?;
    let call = Reading {
        catalogs: trace.catalogs().clone(),
        operation: words(operation),
        fields: found.iter().map(|(name, text)| Field { name: words(name), text }).collect(),
    };
    process.context.is_remote = call.is_remote();
    let mut origin = trace.origin(&process.environment, &process.context);
    if let Some(content) = call.content() {
        origin = origin.with_content(TextBuf::from(content));
    }
    if let Some((code, language)) = code_in(input).filter(|_| call.does(|mcp| &mcp.runs)) {
        process.context.certainty = Certainty::Guessed;
        Walkers::default().interpret(trace, &Text::new(code), language, process)?;
    }
    let has_destination = call.has_destination();
    let [written, deleted] =
        [Use::Write, Use::Delete].map(|used| call.change(&used, trace, &origin));
    for field @ Field { text, .. } in &call.fields {
        let is_path = call.holds(|mcp| &mcp.paths, field) && text.len() <= MAX_PATH_BYTES;
        let is_url = call.holds(|mcp| &mcp.urls, field);
        if text.is_empty() || text.contains('\n') {
            continue;
        }
        let local = text.strip_prefix("file://").filter(|_| !text.contains('%'));
        let names_host = (is_path && text.contains("://"))
            || (is_url && text.contains(['.', ':']) && !text.starts_with(['/', '.']));
        if names_host && local.is_none() {
            let origin = trace.toward(Sink::Screen, &origin);
            trace.fetch(&Text::new(text), &origin)?;
        } else if is_path || (is_url && local.is_some()) {
            let used = call.use_of(field, has_destination);
            let origin = match used {
                Use::Write => origin.with_change(written.clone()),
                Use::Delete => origin.with_change(deleted.clone()),
                Use::Read | Use::List => origin.clone(),
            };
            use_path(trace, local.unwrap_or(text), used, &origin)?;
        }
    }
    Ok(origin.content)
}

/// A shell command, or a notebook's cell.
fn code_in(input: &Value) -> Option<(&str, Language)> {
    if let Some(command) = input["command"].as_str() {
        return Some((command, Language::Shell));
    }
    let language = match input["language"].as_str().map(str::to_ascii_lowercase).as_deref() {
        None | Some("python") => Language::Python,
        Some("javascript" | "typescript" | "node") => Language::Javascript,
        Some("shell" | "bash" | "sh") => Language::Shell,
        Some(_) => return None,
    };
    Some((input["code"].as_str()?, language))
}

fn use_path<'a>(trace: &mut Trace<'a>, path: &str, used: Use, origin: &Origin<'a>) -> Limited<()> {
    let path = trace.files().tool_path(path);
    let reach =
        if trace.files().is_folder(&path, &origin.place) { Reach::Beneath } else { Reach::Itself };
    match used {
        Use::Read => {
            let origin = trace.toward(Sink::Screen, origin);
            trace.read(&path, reach, &origin)
        }
        Use::Write => trace.write(&path, Reach::Itself, origin),
        Use::Delete => trace.delete(&path, reach, origin),
        Use::List => Ok(()),
    }
}
