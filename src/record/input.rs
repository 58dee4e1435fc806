//! What is kept of a tool's input: no secrets, no file contents, and a bounded amount.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::{Map, Number, Value};

use super::heredoc;
use crate::redact::{self, Known, MARK, Secrecy};
use crate::words::contents::{CONTENT, CONTENT_OF_FILES};
use crate::words::listed;

const MAX_STRING: usize = 16 << 10;
/// Once this much text is kept, each further string gets only `MIN_STRING` bytes.
const MAX_TEXT: usize = 32 << 10;
const MIN_STRING: usize = 256;
/// How much of a command is worth redacting, given that redaction shortens it.
const MAX_COMMAND: usize = 4 * MAX_STRING;
const MAX_VALUES: usize = 500;
const MAX_DEPTH: usize = 16;
/// RFC 8785 reads numbers as doubles, which hold every integer up to this.
const MAX_EXACT: u64 = (1 << 53) - 1;

/// JSON whose compact form is canonical.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Stored<'a> {
    Null,
    Bool(bool),
    Integer(i64),
    Text(Cow<'a, str>),
    List(Vec<Stored<'a>>),
    #[serde(serialize_with = "as_object")]
    Object(Vec<(Cow<'a, str>, Stored<'a>)>),
}

fn as_object<S: Serializer>(
    fields: &[(Cow<'_, str>, Stored<'_>)],
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_map(fields.iter().map(|(key, value)| (key, value)))
}

/// The input as it is stored, and whether some of it had to be cut.
pub fn stored<'a>(tool: &str, input: &'a Value, known: &Known) -> (Stored<'a>, bool) {
    let operation = tool.strip_prefix("mcp__").and_then(|name| name.rsplit("__").next());
    let is_about_file = operation.is_some_and(|name| names_file(name) || name.contains("write"));
    let place =
        Place { depth: 0, is_foreign: operation.is_some(), is_about_file, holds: Holds::Text };
    let mut keeper = Keeper::new(known);
    let kept = keeper.value(input, place);
    if !keeper.has_hidden {
        return (kept, keeper.is_cut);
    }
    // A secret that was found in one place may also be in another, where nothing gives it away.
    let mut known = known.clone();
    known.add_json(input);
    let mut keeper = Keeper::new(&known);
    (keeper.value(input, place), keeper.is_cut)
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Text,
    Command,
    Content,
    Secret(Secrecy),
}

/// What the fields around a value say about it.
#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    is_foreign: bool,
    is_about_file: bool,
    holds: Holds,
}

impl Place {
    fn inner(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    fn of_field(self, key: &str, object: &Map<String, Value>) -> Self {
        let holds = match (self.holds, key) {
            (Holds::Content, _)
            | (Holds::Secret(Secrecy::Likely | Secrecy::Token | Secrecy::Password), _) => {
                self.holds
            }
            (_, "command" | "cmd" | "script") => Holds::Command,
            (_, "file_path" | "description") => Holds::Text,
            _ if self.is_content(key) => Holds::Content,
            _ => redact::field::secrecy(key, object).map_or(Holds::Text, Holds::Secret),
        };
        Self { holds, ..self }
    }

    fn is_content(self, key: &str) -> bool {
        let letters = key.bytes().take(MIN_STRING).filter(u8::is_ascii_alphanumeric);
        let key: String = letters.map(|letter| char::from(letter.to_ascii_lowercase())).collect();
        key.trim_end_matches("base64").trim_end_matches('s').ends_with("content")
            || listed(CONTENT, &key)
            || (self.is_about_file && listed(CONTENT_OF_FILES, &key))
    }
}

fn names_file(name: &str) -> bool {
    let mut windows = name.as_bytes().windows(4).take(MIN_STRING);
    windows.any(|part| part.eq_ignore_ascii_case(b"file") || part.eq_ignore_ascii_case(b"path"))
}

struct Keeper<'k> {
    known: &'k Known,
    text_left: usize,
    values_left: usize,
    is_cut: bool,
    has_hidden: bool,
}

impl<'k> Keeper<'k> {
    fn new(known: &'k Known) -> Self {
        Self {
            known,
            text_left: MAX_TEXT,
            values_left: MAX_VALUES,
            is_cut: false,
            has_hidden: false,
        }
    }

    fn value<'a>(&mut self, value: &'a Value, place: Place) -> Stored<'a> {
        match value {
            Value::Null => Stored::Null,
            Value::Bool(flag) => Stored::Bool(*flag),
            Value::Number(number) => self::number(number, place.holds),
            Value::String(text) => Stored::Text(self.string(text, place)),
            Value::Array(items) => Stored::List(self.list("", items, place.inner())),
            Value::Object(fields) => Stored::Object(self.object(fields, place.inner())),
        }
    }

    fn has_room(&mut self, place: Place) -> bool {
        let has_room = self.values_left > 0 && place.depth <= MAX_DEPTH;
        self.values_left -= usize::from(has_room);
        self.is_cut |= !has_room;
        has_room
    }

    fn string<'a>(&mut self, text: &'a str, place: Place) -> Cow<'a, str> {
        let omitted = || format!("[{} bytes omitted]", text.len()).into();
        match place.holds {
            _ if text.is_empty() => text.into(),
            Holds::Content => omitted(),
            Holds::Secret(secrecy) if secrecy.hides(text) => {
                self.has_hidden = true;
                MARK.into()
            }
            Holds::Command => match heredoc::without_file_contents(text, MAX_COMMAND) {
                Cow::Borrowed(command) => self.redacted(command),
                Cow::Owned(command) => {
                    self.is_cut |= command.len() >= MAX_COMMAND;
                    self.redacted(&command).into_owned().into()
                }
            },
            _ if place.is_about_file && text.contains('\n') => omitted(),
            _ => self.redacted(text),
        }
    }

    fn redacted<'a>(&mut self, text: &'a str) -> Cow<'a, str> {
        let kept = self.known.excerpt(text, self.text_left.clamp(MIN_STRING, MAX_STRING));
        self.has_hidden |= matches!(kept.text, Cow::Owned(_));
        self.text_left = self.text_left.saturating_sub(kept.text.len());
        self.is_cut |= kept.is_cut;
        kept.text
    }

    /// A list may be a command's arguments, so each is redacted as if it followed the others.
    fn list<'a>(&mut self, program: &str, items: &'a [Value], place: Place) -> Vec<Stored<'a>> {
        let (mut kept, mut line) = (Vec::new(), [program, " "].concat());
        for item in items {
            if !self.has_room(place) {
                break;
            }
            let mut stored = self.value(item, place);
            if let Stored::Text(text) = &mut stored
                && line.len() + text.len() < 4 * MIN_STRING
            {
                let (from, has_spaces) = (line.len(), text.contains(' '));
                line.push_str(text);
                let in_context = redact::excerpt(&line, from, usize::MAX).text;
                if in_context != *text {
                    *text = if has_spaces { MARK.into() } else { in_context.into_owned().into() };
                }
                line.push(' ');
            }
            kept.push(stored);
        }
        kept
    }

    fn field<'a>(
        &mut self,
        key: &str,
        value: &'a Value,
        object: &Map<String, Value>,
        place: Place,
    ) -> Stored<'a> {
        let place = place.of_field(key, object);
        let program =
            || ["command", "cmd", "program"].iter().find_map(|it| object.get(*it)?.as_str());
        match value
            .as_array()
            .filter(|_| key.starts_with("arg"))
            .and_then(|args| Some((program()?, args)))
        {
            Some((program, args)) => Stored::List(self.list(program, args, place.inner())),
            None => self.value(value, place),
        }
    }

    fn object<'a>(
        &mut self,
        fields: &'a Map<String, Value>,
        mut place: Place,
    ) -> Vec<(Cow<'a, str>, Stored<'a>)> {
        place.is_about_file |= place.is_foreign && fields.keys().any(|key| names_file(key));
        let mut kept: Vec<(Cow<'a, str>, Stored<'a>)> = Vec::new();
        for (key, value) in fields {
            if !self.has_room(place) {
                break;
            }
            let name = self.redacted(key);
            match kept.binary_search_by(|(other, _)| other.encode_utf16().cmp(name.encode_utf16()))
            {
                Ok(_) => self.is_cut = true, // Two keys that differed only in their secrets.
                Err(at) => kept.insert(at, (name, self.field(key, value, fields, place))),
            }
        }
        kept
    }
}

/// Other numbers become strings, because JSON libraries disagree on how to read and print them.
fn number(number: &Number, holds: Holds) -> Stored<'static> {
    match (number.as_i64(), holds) {
        (_, Holds::Content) => Stored::Null,
        (_, Holds::Secret(secrecy)) if secrecy.hides(&number.to_string()) => {
            Stored::Text(MARK.into())
        }
        (Some(integer), _) if integer.unsigned_abs() <= MAX_EXACT => Stored::Integer(integer),
        _ => Stored::Text(number.to_string().into()),
    }
}
