//! What an expression may be worth, as far as paths, commands and URLs go.

use std::cell::Cell;
use std::rc::Rc;

use super::token::Tokens;
use crate::action::unknown::{self, Hole};

/// Beyond this many, the other values that something may have are unknown.
const MAX_CHOICES: usize = 64;
/// A larger list or computed text is unknown, so that no use of a value takes long.
pub const MAX_SIZE: usize = 64 << 10;
const MAX_NESTING: usize = 8;
const ITEM_SIZE: usize = 32;

#[derive(Debug, Clone)]
pub enum Value {
    /// It may have holes.
    Text(Rc<str>),
    /// Something of a class in the library, with its path or other text.
    Object(&'static str, Rc<str>),
    /// A dotted name that the code hasn't bound: a module, or something in one.
    Name(Rc<str>),
    List(Rc<[Value]>),
    Map(Rc<[(Rc<str>, Value)]>),
    /// Any one of these, none of which is itself an `Either`.
    Either(Rc<[Value]>),
    Function(Rc<Function>),
}

#[derive(Debug)]
pub struct Function {
    pub parameters: Tokens,
    pub body: Tokens,
    pub was_called: Cell<bool>,
}

impl<T: Into<Rc<str>>> From<T> for Value {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

impl Value {
    pub fn unknown() -> Self {
        unknown::blend([]).into()
    }

    /// What a statement, or a function with no result, gives.
    pub fn nothing() -> Self {
        Self::Name("".into())
    }

    pub fn made_from<'v>(values: impl IntoIterator<Item = &'v Self>) -> Self {
        let mut texts = Vec::new();
        values.into_iter().for_each(|value| value.collect_texts(&mut texts));
        unknown::blend(texts).into()
    }

    pub fn list(items: Vec<Self>) -> Self {
        Self::List(items.into()).bounded()
    }

    pub fn either(values: impl IntoIterator<Item = Self>) -> Self {
        let mut all: Vec<_> =
            values.into_iter().flat_map(|value| value.options().to_vec()).collect();
        if all.len() > MAX_CHOICES {
            let rest = Self::made_from(&all.split_off(MAX_CHOICES - 1));
            all.push(rest);
        }
        all.dedup_by(|one, other| matches!((one, other), (Self::Text(a), Self::Text(b)) if a == b));
        match &all[..] {
            [] => Self::unknown(),
            [only] => only.clone(),
            _ => Self::Either(all.into()).bounded(),
        }
    }

    pub fn bounded(self) -> Self {
        let is_small = self.size() <= MAX_SIZE && self.nesting() <= MAX_NESTING;
        if is_small { self } else { Self::made_from([&self]) }
    }

    fn children(&self) -> impl Iterator<Item = &Self> {
        let (items, fields) = match self {
            Self::List(items) | Self::Either(items) => (&items[..], &[][..]),
            Self::Map(fields) => (&[][..], &fields[..]),
            _ => Default::default(),
        };
        items.iter().chain(fields.iter().map(|(_, value)| value))
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Text(text) | Self::Object(_, text) | Self::Name(text) => text.len() + ITEM_SIZE,
            _ => self.children().map(Self::size).sum::<usize>() + ITEM_SIZE,
        }
    }

    fn nesting(&self) -> usize {
        self.children().map(|child| child.nesting() + 1).max().unwrap_or(0)
    }

    fn collect_texts<'v>(&'v self, texts: &mut Vec<&'v str>) {
        match self {
            Self::Text(text) | Self::Object(_, text) => texts.push(text),
            _ => self.children().for_each(|child| child.collect_texts(texts)),
        }
    }

    /// Whether it could hold any data at all.
    pub fn is_wild(&self) -> bool {
        match self {
            Self::Text(text) | Self::Object(_, text) => unknown::is_wild(text),
            Self::Name(name) => self.flag().is_none() && !name.is_empty(),
            _ => self.children().any(Self::is_wild),
        }
    }

    pub fn flag(&self) -> Option<bool> {
        match self {
            Self::Name(name) if ["True", "true"].contains(&&**name) => Some(true),
            Self::Name(name) if ["False", "false", "None", "null"].contains(&&**name) => {
                Some(false)
            }
            _ => None,
        }
    }

    pub fn text(&self) -> Rc<str> {
        match self {
            Self::Text(text) | Self::Object(_, text) => text.clone(),
            Self::Name(name) => Hole::Any.labelled(&format!("<{name}>")).into(),
            _ => Self::made_from([self]).text(),
        }
    }

    pub fn class(&self) -> &str {
        match self {
            Self::Text(_) => "String",
            Self::Object(class, _) => class,
            Self::Name(name) => name,
            Self::List(_) => "List",
            Self::Map(_) => "Map",
            Self::Either(_) | Self::Function(_) => "Closure",
        }
    }

    pub fn options(&self) -> &[Self] {
        if let Self::Either(options) = self { options } else { std::slice::from_ref(self) }
    }

    /// A list's items, or else the value alone.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        let Self::Map(fields) = self else { return None };
        fields.iter().rev().find(|(key, _)| **key == *name).map(|(_, value)| value)
    }

    /// What a loop over it gets.
    pub fn element(&self) -> Self {
        Self::either(self.options().iter().flat_map(|option| match option {
            Self::List(items) => items.to_vec(),
            Self::Map(fields) => fields.iter().map(|(key, _)| key.clone().into()).collect(),
            // A list of plain names is known only by one of them.
            Self::Text(text) if Hole::Name.is_in(text) && !option.is_wild() => vec![option.clone()],
            other => vec![Self::made_from([other])],
        }))
    }

    /// Each way to settle the choices in `values` and in their lists. Past the limit, every option
    /// still comes up once, though not with every other.
    pub fn combinations(values: &[Self]) -> Vec<Vec<Self>> {
        let choices: Vec<_> = values.iter().map(Self::choices).collect();
        let product = choices.iter().fold(1, |all: usize, one| all.saturating_mul(one.len()));
        let longest = choices.iter().map(Vec::len).max().unwrap_or(1);
        let is_whole = product <= MAX_CHOICES;
        let combination = |mut number: usize| {
            let pick = |choice: &Vec<Self>| {
                let picked = choice[number % choice.len()].clone();
                number /= if is_whole { choice.len() } else { 1 };
                picked
            };
            choices.iter().map(pick).collect()
        };
        (0..if is_whole { product } else { longest }).map(combination).collect()
    }

    fn choices(&self) -> Vec<Self> {
        let settled = |option: &Self| match option {
            Self::List(items) if items.iter().any(|item| matches!(item, Self::Either(_))) => {
                Self::combinations(items)
                    .into_iter()
                    .map(|items| Self::List(items.into()))
                    .collect()
            }
            other => vec![other.clone()],
        };
        self.options().iter().flat_map(settled).take(MAX_CHOICES).collect()
    }
}
