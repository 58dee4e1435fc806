//! Third parties' tools, whose arguments can only be told by their names.

use rkyv::string::ArchivedString;
use rkyv::vec::ArchivedVec;
use serde_json::Value;

use super::analyzer::{Analyzer, Context, Origin};
use super::files::Reach;
use super::kind::Sink;
use super::limit::{Limited, WORD_WORK};
use super::program::spec::ArchivedMcpNames;
use super::shell::state::State;
use super::unknown;

/// Anything longer is text, whatever its name.
const MAX_PATH_BYTES: usize = 4096;

type List = fn(&ArchivedMcpNames) -> &ArchivedVec<ArchivedString>;

/// The lower-case words of a name such as `filePath` or `read_text_file`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars().take(200) {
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

impl<'a> Analyzer<'a> {
    fn is_listed<'w>(&self, list: List, mut words: impl Iterator<Item = &'w String>) -> bool {
        words.any(|word| {
            self.catalogs.all().any(|catalog| list(&catalog.mcp).iter().any(|known| known == word))
        })
    }

    pub(super) fn mcp(
        &mut self,
        operation: &str,
        input: &'a Value,
        origin: &Origin<'a>,
    ) -> Limited<()> {
        let mut fields = Vec::new();
        strings("", input, &mut fields);
        self.spend(fields.len() * WORD_WORK * 4)?;
        let fields: Vec<_> = fields.into_iter().map(|(name, text)| (words(name), text)).collect();
        let is = |this: &Self, list: List, name: &[String]| {
            this.is_listed(list, name.last().into_iter())
        };
        let content: Vec<_> = fields
            .iter()
            .filter(|(name, _)| is(self, |mcp| &mcp.content, name))
            .map(|(_, text)| *text)
            .collect();
        let mut origin = if content.is_empty() {
            origin.clone()
        } else {
            origin.with_content(content.join("\n;\n"))
        };
        if let Some(tool) = self.actions.list.first_mut() {
            tool.content.clone_from(&origin.content);
        }
        origin.place.is_remote = fields
            .iter()
            .any(|(name, _)| self.is_listed(|mcp| &mcp.elsewhere, [name.join("_")].iter()));

        let operation = words(operation);
        let does = |this: &Self, list: List| this.is_listed(list, operation.iter());
        if let Some(code) =
            input.get("command").and_then(Value::as_str).filter(|_| does(self, |mcp| &mcp.runs))
        {
            // It may not be shell code at all, so only what is certain counts.
            let context = Context {
                is_remote: origin.place.is_remote,
                is_scripted: true,
                ..Context::default()
            };
            self.shell(&unknown::sanitize(code), State::new(&origin.place.cwd), &context)?;
        }
        let is_destination =
            |this: &Self, name: &[String]| this.is_listed(|mcp| &mcp.destinations, name.iter());
        let has_destination = fields
            .iter()
            .any(|(name, _)| is(self, |mcp| &mcp.paths, name) && is_destination(self, name));
        for (name, text) in fields.iter().filter(|(_, text)| {
            !text.is_empty() && text.len() <= MAX_PATH_BYTES && !text.contains('\n')
        }) {
            let (is_path, is_url) =
                (is(self, |mcp| &mcp.paths, name), is(self, |mcp| &mcp.urls, name));
            let local = text.strip_prefix("file://").filter(|_| !text.contains('%'));
            if local.is_none()
                && ((is_url && text.contains(['.', ':']) && !text.starts_with(['/', '.']))
                    || (is_path && text.contains("://")))
            {
                let origin = self.toward(Sink::Screen, &origin);
                self.fetch(&unknown::sanitize(text), &origin)?;
            } else if is_path || (is_url && local.is_some()) {
                let path = self.tool_path(local.unwrap_or(text));
                let reach = if self.is_folder(&path, &origin.place) {
                    Reach::Beneath
                } else {
                    Reach::Itself
                };
                if does(self, |mcp| &mcp.deletes)
                    || (does(self, |mcp| &mcp.moves) && !is_destination(self, name))
                {
                    self.delete(&path, reach, &origin)?;
                } else if does(self, |mcp| &mcp.lists) {
                } else if is_destination(self, name)
                    || (does(self, |mcp| &mcp.writes) && !has_destination)
                {
                    self.write(&path, Reach::Itself, &origin)?;
                } else {
                    self.show(&path, reach, &origin)?;
                }
            }
        }
        Ok(())
    }
}
