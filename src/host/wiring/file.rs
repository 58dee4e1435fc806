//! One settings file, read the way the hosts read it.

use std::io;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use jsonc_parser::errors::ParseError;

use super::json::Node;
use crate::world::World;

const MAX_SIZE: usize = 16 << 20;
const EMPTY: &str = "{}\n";

/// Why a settings file is of no use to its host, or can't be changed safely.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("it can't be read: {0}")]
    Unreadable(io::Error),
    #[error("it is saved as big-endian UTF-16, which no host can read; save it as UTF-8")]
    BigEndian,
    #[error("some of its bytes are not valid {0}, and an edit would lose them; save it as UTF-8")]
    Lossy(&'static str),
    #[error("it is not valid JSON: {0} (comments, trailing commas and curly quotes are not JSON)")]
    Syntax(ParseError),
    #[error("it is not valid TOML: {0}")]
    Toml(String),
    #[error("demur didn't write it; give it another name")]
    Foreign,
    #[error("only Claude Code's permission rules can be converted")]
    NoRules,
    #[error("line {line}: {what} must be {expected}")]
    Shape { line: usize, what: &'static str, expected: &'static str },
}

#[derive(Debug)]
pub struct SettingsFile {
    pub path: String,
    /// `None` when there is no such file yet.
    pub text: Option<String>,
    /// The encoding that a byte-order mark announces.
    marked: Option<&'static Encoding>,
    lossy: bool,
}

impl SettingsFile {
    pub fn read(world: &World, path: &str) -> Result<Self, Unusable> {
        match world.read(path, MAX_SIZE) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Ok(Self { path: path.to_owned(), text: None, marked: None, lossy: false })
            }
            read => Self::of(path, &read.map_err(Unusable::Unreadable)?),
        }
    }

    pub(super) fn of(path: &str, bytes: &[u8]) -> Result<Self, Unusable> {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        if marked == Some(UTF_16BE) {
            return Err(Unusable::BigEndian);
        }
        let (text, _, lossy) = UTF_8.decode(bytes);
        Ok(Self { path: path.to_owned(), text: Some(text.into_owned()), marked, lossy })
    }

    /// The file's JSON. A missing or blank file is an empty object.
    pub fn document(&self) -> &str {
        self.text.as_deref().filter(|text| !text.trim().is_empty()).unwrap_or(EMPTY)
    }

    /// A TOML file is given as the same data in JSON, to be read only.
    pub fn root(&self, allow_comments: bool) -> Result<Node, Unusable> {
        let root = if self.path.ends_with(".toml") {
            let data =
                toml::from_str::<serde_json::Value>(self.text.as_deref().unwrap_or_default());
            let data = data.map_err(|error| Unusable::Toml(error.message().to_owned()))?;
            Node::parse(&data.to_string(), false)
        } else {
            Node::parse(self.document(), allow_comments)
        };
        let root = root.map_err(Unusable::Syntax)?;
        let (what, expected) = ("the whole file", "an object");
        object(root.ok_or(Unusable::Shape { line: 1, what, expected })?, what)
    }

    /// The encoding that its byte-order mark announces.
    pub fn mark(&self) -> Option<&'static str> {
        self.marked.map(Encoding::name)
    }

    /// `text` in the encoding that the file has now.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, Unusable> {
        let marked = format!("\u{feff}{text}");
        match self.marked {
            _ if self.lossy => Err(Unusable::Lossy(self.marked.unwrap_or(UTF_8).name())),
            Some(encoding) if encoding == UTF_16LE => {
                Ok(marked.encode_utf16().flat_map(u16::to_le_bytes).collect())
            }
            Some(_) => Ok(marked.into_bytes()),
            None => Ok(text.into()),
        }
    }
}

pub fn object(node: Node, what: &'static str) -> Result<Node, Unusable> {
    if node.is_object() {
        Ok(node)
    } else {
        Err(Unusable::Shape { line: node.line(), what, expected: "an object" })
    }
}

pub fn array(node: Node, what: &'static str) -> Result<Node, Unusable> {
    if node.is_array() {
        Ok(node)
    } else {
        Err(Unusable::Shape { line: node.line(), what, expected: "an array" })
    }
}
