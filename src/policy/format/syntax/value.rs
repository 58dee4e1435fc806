//! The shapes that values take throughout a policy.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::policy::format::deserialize::SPANNED;
use crate::policy::format::problem::{Span, choose_from};

/// A value, and where it is written.
#[derive(Debug, Clone)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Ord> Ord for Spanned<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value.cmp(&other.value)
    }
}

impl<T: Ord> PartialOrd for Spanned<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Ord> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Ord> Eq for Spanned<T> {}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Spanned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct WithSpan<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for WithSpan<T> {
            type Value = Spanned<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a value with its span")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let ([start, end, line, column], value) =
                    map.next_entry()?.ok_or_else(|| Error::missing_field(SPANNED))?;
                Ok(Spanned { value, span: Span { start, end, line, column } })
            }
        }

        deserializer.deserialize_newtype_struct(SPANNED, WithSpan(PhantomData))
    }
}

impl<T: JsonSchema> JsonSchema for Spanned<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// A list, or one value alone.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[schemars(inline, with = "OneOrList<T>", bound = "T: JsonSchema")]
pub struct Many<T>(pub Vec<T>);

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it only describes `Many` in the schema")]
enum OneOrList<T> {
    One(T),
    List(Vec<T>),
}

impl<T> Default for Many<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Many<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// A mapping that plain text can stand for.
#[derive(Debug, Clone)]
pub struct ShortOr<T>(pub T);

impl<'de, T: Deserialize<'de> + From<String>> Deserialize<'de> for ShortOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextOrMap<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de> + From<String>> Visitor<'de> for TextOrMap<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("text or a mapping")
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
                Ok(text.to_owned().into())
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_any(TextOrMap(PhantomData)).map(Self)
    }
}

impl<T: JsonSchema> JsonSchema for ShortOr<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("TextOr{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "string" }, generator.subschema_for::<T>()] })
    }
}

/// An exact name, or a glob if it has `*?[{`. `{exact: …}`, `{glob: …}` and `{regex: …}` say so outright.
#[derive(Debug, Clone, PartialEq, Eq, JsonSchema)]
#[schemars(rename_all = "lowercase")]
pub enum Pattern {
    Exact(String),
    Glob(String),
    Regex(String),
    #[schemars(untagged)]
    Plain(#[schemars(extend("type" = ["string", "number", "boolean"]))] String),
}

impl Pattern {
    pub fn text(&self) -> &str {
        let (Self::Exact(text) | Self::Glob(text) | Self::Regex(text) | Self::Plain(text)) = self;
        text
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(transparent)]
        struct Tagged(BTreeMap<String, String>);

        impl From<String> for Tagged {
            fn from(text: String) -> Self {
                Self([(String::new(), text)].into())
            }
        }

        let ShortOr(Tagged(mut entries)) = ShortOr::deserialize(deserializer)?;
        let only = entries.pop_first().filter(|_| entries.is_empty());
        let (kind, text) =
            only.ok_or_else(|| Error::custom("give one of `exact`, `glob` and `regex`"))?;
        match kind.as_str() {
            "" => Ok(Self::Plain(text)),
            "exact" => Ok(Self::Exact(text)),
            "glob" => Ok(Self::Glob(text)),
            "regex" => Ok(Self::Regex(text)),
            other => Err(Error::custom(
                choose_from(other, &["exact", "glob", "regex"]) + " (quote text that has `: `)",
            )),
        }
    }
}

/// A tool's input in an example.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Input(pub serde_json::Map<String, Value>);
