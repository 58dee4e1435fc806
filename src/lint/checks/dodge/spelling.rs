//! Other spellings of a call, and how a finding shows them.

use serde_json::Value;

use crate::lint::checks::examples::Witness;
use crate::policy::format::syntax::{Example, Input};

/// Spellings of one kind, and what would stop them all.
pub struct Attempt<'a> {
    pub spellings: Vec<Example>,
    pub fix: Box<dyn Fn() -> String + 'a>,
}

impl Witness<'_> {
    /// Its command, if it is a call to bash.
    pub fn command(&self) -> Option<&str> {
        let is_bash =
            self.example.tool.as_deref().is_none_or(|tool| ["Bash", "Monitor"].contains(&tool));
        command_of(&self.example).filter(|_| is_bash)
    }

    /// The same call with another command.
    pub fn with_command(&self, command: String) -> Example {
        Example { command: Some(command), ..self.example.clone() }
    }

    /// Another call in the same circumstances.
    pub fn with_tool(&self, tool: &str, fields: &[(&str, &str)]) -> Example {
        let fields = fields.iter().map(|(key, value)| ((*key).to_owned(), Value::from(*value)));
        let (tool, input) = (Some(tool.to_owned()), Some(Input(fields.collect())));
        Example { command: None, tool, input, ..self.example.clone() }
    }
}

pub fn field<'a>(example: &'a Example, name: &str) -> Option<&'a str> {
    example.input.as_ref()?.0.get(name)?.as_str()
}

fn command_of(example: &Example) -> Option<&str> {
    example.command.as_deref().or_else(|| field(example, "command"))
}

pub fn show(example: &Example) -> String {
    let object = command_of(example).or(field(example, "file_path")).or(field(example, "url"));
    match example.tool.as_deref() {
        None | Some("Bash") => format!("`{}`", object.unwrap_or_default()),
        Some(tool) => format!("the {tool} tool with `{}`", object.unwrap_or_default()),
    }
}

/// One word for the shell, in the quotes that read best.
pub fn quote(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| text.to_owned(), Into::into)
}

/// A value as a policy would write it.
pub fn yaml(text: &str) -> String {
    serde_yaml::to_string(text).unwrap_or_default().trim_end().to_owned()
}
