//! Feeds the YAML tree to serde, with spans, and without stopping at an unknown key.

use std::cell::RefCell;
use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Expected, IntoDeserializer, Unexpected, Visitor};

use super::problem::{Code, Problem, Span, choose_from};
use super::yaml::{Node, Value};

/// The name by which [`super::syntax::Spanned`] asks for its span.
pub const SPANNED: &str = "$spanned";

/// Keys that change no verdict, and so may be left without a value.
const MAY_BE_EMPTY: [&str; 10] = [
    "description",
    "programs",
    "reason",
    "instead",
    "class",
    "owner",
    "examples",
    "match",
    "miss",
    "disable",
];

/// What other tools call demur's keys.
const SYNONYMS: [(&str, &str); 11] = [
    ("name", "id"),
    ("action", "verdict"),
    ("decision", "verdict"),
    ("effect", "verdict"),
    ("command", "run"),
    ("commands", "run"),
    ("edit", "write"),
    ("message", "reason"),
    ("description", "reason"),
    ("exclude", "except"),
    ("if", "when"),
];

/// Reads a mapping. A key with a wrong value is reported and left out, so that the rest is checked.
pub fn read<T: DeserializeOwned>(node: &Node, problems: &mut Vec<Problem>) -> Option<T> {
    let found = RefCell::default();
    let result = T::deserialize(At { node, problems: &found });
    let mut found: Vec<Problem> = found.into_inner();
    let value = match result {
        Ok(value) => Some(value),
        // A misspelt key is also a missing one, and one report is enough.
        Err(Error(problem)) if problem.code == Code::MissingKey && !found.is_empty() => None,
        Err(error) => {
            let (problem, mut more) = (error.at(node).0, Vec::new());
            let value = without(node, problem.span).and_then(|rest| read(&rest, &mut more));
            found.push(problem);
            found.extend(more.into_iter().filter(|problem| problem.code != Code::MissingKey));
            value
        }
    };
    problems.append(&mut found);
    value
}

/// A mapping less the entry whose value holds `span`.
fn without(node: &Node, span: Span) -> Option<Node> {
    let Value::Map(entries) = &node.value else { return None };
    let holds =
        |(_, value): &(Node, Node)| (value.span.start..value.span.end).contains(&span.start);
    let mut rest = entries.to_vec();
    rest.remove(entries.iter().position(holds)?);
    Some(Node { value: Value::Map(rest.into()), span: node.span })
}

fn unknown_key(name: &str, span: Span, fields: &[&str]) -> Problem {
    if name.starts_with(char::is_whitespace) {
        let fix = "indent with plain spaces";
        return Problem::new(Code::Syntax, span, "a non-breaking space", fix);
    }
    let synonym = SYNONYMS.iter().find(|(other, own)| *other == name && fields.contains(own));
    let choice = choose_from(synonym.map_or(name, |(_, own)| own), fields);
    let fix = format!("{choice} (If the key is from a newer demur, keep it and upgrade.)");
    Problem::new(Code::UnknownKey, span, "unknown key", fix)
}

#[derive(Debug)]
pub struct Error(Problem);

impl Error {
    fn new(code: Code, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self(Problem::new(code, Span::default(), cause, fix))
    }

    /// Places the error, unless a node further in already has.
    fn at(mut self, node: &Node) -> Self {
        if self.0.span == Span::default() {
            self.0.span = node.span;
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(fix: T) -> Self {
        Self::new(Code::BadValue, "this value has the wrong form", fix.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let (cause, hint) = match found {
            Unexpected::Unit => ("this has no value", ""),
            Unexpected::Seq => ("a list doesn't fit here", "; quote text that starts with `[`"),
            Unexpected::Map => {
                ("a mapping doesn't fit here", "; quote text that has `: ` or starts with `{`")
            }
            _ => ("this text doesn't fit here", ""),
        };
        Self::new(Code::BadValue, cause, format!("write {expected}{hint}"))
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        Self::new(Code::BadValue, "unknown value", choose_from(found, known))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(Code::MissingKey, format!("`{field}` is missing"), format!("add `{field}:`"))
    }
}

#[derive(Clone, Copy)]
struct At<'a, 'p> {
    node: &'a Node,
    problems: &'p RefCell<Vec<Problem>>,
}

impl<'a> At<'a, '_> {
    fn visit_list<V: Visitor<'a>>(self, items: &'a [Node], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(SeqDeserializer::new(items.iter().map(|node| At { node, ..self })))
    }

    fn visit_map<V: Visitor<'a>>(
        self,
        entries: impl Iterator<Item = &'a (Node, Node)>,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let at = |node| At { node, ..self };
        visitor.visit_map(MapDeserializer::new(entries.map(|(key, value)| (at(key), at(value)))))
    }

    fn placed<T>(self, result: Result<T, Error>) -> Result<T, Error> {
        result.map_err(|error| error.at(self.node))
    }
}

impl<'a> IntoDeserializer<'a, Error> for At<'a, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'a> de::Deserializer<'a> for At<'a, '_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.placed(match &self.node.value {
            Value::Empty => Err(de::Error::invalid_type(Unexpected::Unit, &visitor)),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::List(items) => self.visit_list(items, visitor),
            Value::Map(entries) => self.visit_map(entries.iter(), visitor),
        })
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.node.text().map(str::to_ascii_lowercase).as_deref() {
            Some("true" | "yes" | "on") => visitor.visit_bool(true),
            Some("false" | "no" | "off") => visitor.visit_bool(false),
            _ => self.placed(Err(de::Error::custom("write `true` or `false`"))),
        }
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.node.text().and_then(|text| text.parse().ok()) {
            Some(number) => visitor.visit_u32(number),
            None => self.placed(Err(de::Error::custom("write a whole number"))),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    /// One value stands for a list of one.
    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::List(items) => self.visit_list(items, visitor),
            _ => self.visit_list(std::slice::from_ref(self.node), visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.placed(match self.node.text() {
            Some(text) => visitor.visit_enum(text.to_lowercase().into_deserializer()),
            None => Err(de::Error::unknown_variant("", known)),
        })
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Value::Map(entries) = &self.node.value else { return self.deserialize_any(visitor) };
        let known = entries.iter().filter(|(key, value)| {
            let name = key.text().unwrap_or_default();
            if !fields.contains(&name) {
                self.problems.borrow_mut().push(unknown_key(name, key.span, fields));
            }
            fields.contains(&name)
                && !(matches!(value.value, Value::Empty) && MAY_BE_EMPTY.contains(&name))
        });
        self.placed(self.visit_map(known.collect::<Vec<_>>().into_iter(), visitor))
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if name != SPANNED {
            return visitor.visit_newtype_struct(self);
        }
        let Span { start, end, line, column } = self.node.span;
        let entry = std::iter::once((vec![start, end, line, column], self));
        self.placed(visitor.visit_map(MapDeserializer::new(entry)))
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        i8 i16 i32 i64 u8 u16 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        tuple tuple_struct map identifier
    }
}
