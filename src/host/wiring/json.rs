//! JSON that is read and edited in place, so that what lies outside an edit stays as it was.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstRootNode};
use jsonc_parser::errors::ParseError;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// One value in a document.
#[derive(Debug, Clone)]
pub struct Node(CstNode);

impl Node {
    /// `None` if the document holds no value.
    pub fn parse(document: &str, allow_comments: bool) -> Result<Option<Self>, ParseError> {
        let options = ParseOptions {
            allow_comments,
            allow_loose_object_property_names: false,
            allow_trailing_commas: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        Ok(CstRootNode::parse(document, &options)?.value().map(Self))
    }

    /// The whole document, with the edits so far.
    pub fn document(&self) -> String {
        self.0.root_node().map(|root| root.to_string()).unwrap_or_default()
    }

    pub fn is_object(&self) -> bool {
        self.0.as_object().is_some()
    }

    pub fn is_array(&self) -> bool {
        self.0.as_array().is_some()
    }

    /// The value as a `T`, if it is one.
    pub fn to<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_value(self.0.to_serde_value()?).ok()
    }

    /// An object's member as a `T`.
    pub fn value<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.get(key)?.to()
    }

    /// The line that the value starts on, counted from 1.
    pub fn line(&self) -> usize {
        let outward = [self.0.clone()].into_iter().chain(self.0.ancestors().map(CstNode::from));
        let before = outward.flat_map(|node| node.previous_siblings().collect::<Vec<_>>());
        before.map(|node| node.to_string().matches('\n').count()).sum::<usize>() + 1
    }

    /// An object's member. Of a repeated key, the hosts take the last.
    pub fn get(&self, key: &str) -> Option<Self> {
        self.all(key).pop()
    }

    /// Every member of an object that has this key.
    pub fn all(&self, key: &str) -> Vec<Self> {
        self.members().into_iter().filter(|(name, _)| name == key).map(|(_, value)| value).collect()
    }

    pub fn members(&self) -> Vec<(String, Self)> {
        let properties = self.0.as_object().into_iter().flat_map(|object| object.properties());
        properties.filter_map(|it| Some((it.decoded_name()?, Self(it.value()?)))).collect()
    }

    pub fn items(&self) -> Vec<Self> {
        self.0.as_array().into_iter().flat_map(|array| array.elements()).map(Self).collect()
    }

    pub fn child_count(&self) -> usize {
        self.members().len() + self.items().len()
    }

    /// Adds an item to an array.
    pub fn push(&self, value: &Value) {
        self.0.as_array().inspect(|array| drop(array.append(input(value))));
    }

    /// Adds a member to an object.
    pub fn insert(&self, key: &str, value: &Value) {
        self.0.as_object().inspect(|object| drop(object.append(key, input(value))));
    }

    /// Takes an item out of its array, or a member out of its object.
    pub fn remove(self) {
        match self.0.parent().and_then(|parent| parent.as_object_prop()) {
            Some(member) => member.remove(),
            None => self.0.remove(),
        }
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => text.into(),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(members) => CstInputValue::Object(
            members.iter().map(|(key, it)| (key.clone(), input(it))).collect(),
        ),
    }
}
