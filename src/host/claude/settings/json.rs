//! JSON that is read and edited in place, so that every byte outside an edit stays as it was.

use std::fmt;
use std::ops::Range;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::ser::PrettyFormatter;
use serde_json::value::RawValue;

const DEFAULT_INDENT: &str = "  ";

/// One value in a valid document.
#[derive(Debug, Clone, Copy)]
pub struct Node<'a> {
    document: &'a str,
    text: &'a str,
}

/// An object's member or an array's item.
struct Child<'a> {
    key: Option<Node<'a>>,
    value: Node<'a>,
}

impl<'a> Node<'a> {
    pub fn parse(document: &'a str) -> serde_json::Result<Self> {
        let root: &RawValue = serde_json::from_str(document)?;
        Ok(Self { document, text: root.get() })
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    /// The value as a `T`, if it is one.
    pub fn to<T: DeserializeOwned>(self) -> Option<T> {
        serde_json::from_str(self.text).ok()
    }

    /// The line that the value starts on, counted from 1.
    pub fn line(self) -> usize {
        self.document[..self.span().start].matches('\n').count() + 1
    }

    /// An object's member. Of a repeated key, Claude Code takes the last.
    pub fn get(self, key: &str) -> Option<Self> {
        self.all(key).last()
    }

    /// Every member of an object that has this key.
    pub fn all(self, key: &str) -> impl Iterator<Item = Self> {
        self.members().filter(move |(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn members(self) -> impl Iterator<Item = (String, Self)> {
        self.children().into_iter().filter_map(|child| Some((child.key?.to()?, child.value)))
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        self.children().into_iter().filter(|child| child.key.is_none()).map(|child| child.value)
    }

    pub fn child_count(self) -> usize {
        self.children().len()
    }

    /// The document with `value` at the end of this array, or under `key` at the end of this
    /// object, laid out like its neighbours.
    pub fn with_appended(self, key: Option<&str>, value: &Value) -> serde_json::Result<String> {
        let newline = if self.document.contains("\r\n") { "\r\n" } else { "\n" };
        let step = Self::parse(self.document)?.indent_step();
        let (replaced, before, after) = match (self.children().last(), step) {
            (Some(last), _) => {
                let end = last.span().end;
                (end..end, format!(",{}", last.leading_space()), String::new())
            }
            (None, Some(step)) => {
                let margin = format!("{newline}{}", self.margin());
                (self.inside(), format!("{margin}{step}"), margin)
            }
            (None, None) => (self.inside(), String::new(), String::new()),
        };
        let (colon, value) = match before.rsplit_once('\n') {
            Some((_, margin)) => {
                let lines = pretty(value, step.unwrap_or(DEFAULT_INDENT))?;
                (": ", lines.replace('\n', &format!("{newline}{margin}")))
            }
            None => (":", value.to_string()),
        };
        let key = key.map(|key| format!("{}{colon}", Value::from(key))).unwrap_or_default();
        Ok(self.splice(replaced, &[before, key, value, after].concat()))
    }

    /// The document without `child`, which is one of this container's values.
    pub fn without(self, child: Self) -> String {
        let children = self.children();
        let span = |index: usize| children[index].span();
        let removed = match children.iter().position(|each| each.value.span() == child.span()) {
            None => 0..0,
            Some(0) if children.len() == 1 => self.inside(),
            Some(0) => span(0).start..span(1).start,
            Some(index) => span(index - 1).end..span(index).end,
        };
        self.splice(removed, "")
    }

    fn children(self) -> Vec<Child<'a>> {
        let node = |raw: &'a RawValue| Self { text: raw.get(), ..self };
        let child = |key: Option<_>, value| Child { key: key.map(node), value: node(value) };
        if let Ok(Members(members)) = serde_json::from_str(self.text) {
            return members.into_iter().map(|(key, value)| child(Some(key), value)).collect();
        }
        let items: Vec<&RawValue> = serde_json::from_str(self.text).unwrap_or_default();
        items.into_iter().map(|item| child(None, item)).collect()
    }

    fn span(self) -> Range<usize> {
        let start = self.text.as_ptr().addr() - self.document.as_ptr().addr();
        start..start + self.text.len()
    }

    /// What lies between a container's brackets.
    fn inside(self) -> Range<usize> {
        self.span().start + 1..self.span().end - 1
    }

    /// The indentation of the line that the value starts on.
    fn margin(self) -> &'a str {
        let line = self.document[..self.span().start].rsplit('\n').next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }

    /// One level of this root's indentation, or `None` if it is written on one line.
    fn indent_step(self) -> Option<&'a str> {
        match self.children().first() {
            Some(first) => first.leading_space().rsplit_once('\n').map(|(_, step)| step),
            None => Some(DEFAULT_INDENT),
        }
    }

    fn splice(self, replaced: Range<usize>, text: &str) -> String {
        [&self.document[..replaced.start], text, &self.document[replaced.end..]].concat()
    }
}

impl<'a> Child<'a> {
    fn span(&self) -> Range<usize> {
        self.key.unwrap_or(self.value).span().start..self.value.span().end
    }

    fn leading_space(&self) -> &'a str {
        let before = &self.value.document[..self.span().start];
        &before[before.trim_end().len()..]
    }
}

fn pretty(value: &Value, step: &str) -> serde_json::Result<String> {
    let mut text = Vec::new();
    let formatter = PrettyFormatter::with_indent(step.as_bytes());
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut text, formatter))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// An object's keys and values as written. A map would lose the keys' places and repeats.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> de::Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
