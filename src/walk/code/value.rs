//! What an expression may be worth, as far as paths, commands and URLs go.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use indexmap::IndexSet;
use smallvec::SmallVec;

use super::source::Code;
use crate::syntax::code::tree::{Function, Name};
use crate::value::{Text, TextBuf, Unknown};

/// Up to so many options, comparing them is faster than hashing them.
const FEW: usize = 8;

/// A few values, which mostly need no allocation.
pub type Values = SmallVec<[Value; 4]>;

/// A list, a map, an object, a class, a module or a scope, which the heap holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RecordId(pub usize);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Value {
    /// No value: a variable that isn't set, or an item that wasn't added.
    Absent,
    Nothing,
    Boolean(bool),
    Number(i64),
    /// A wholly unknown text stands for a value of any type.
    Text(Rc<TextBuf>),
    /// Something of a class in the library, with its path or other text.
    Object(&'static str, Rc<TextBuf>),
    /// A dotted name that the code hasn't bound: a library's module, or something in one.
    Name(Name),
    Record(RecordId),
    Function(Rc<Closure>),
    /// Any one of these, none of which is itself an `Either`.
    Either(Rc<[Value]>),
}

#[derive(Debug, Clone)]
pub struct Closure {
    pub function: Rc<Function>,
    pub code: Rc<Code>,
    pub scope: RecordId,
    /// The class in whose body it stands.
    pub class: Option<RecordId>,
    pub receiver: Option<RecordId>,
}

impl Closure {
    fn identity(&self) -> (*const Function, RecordId, Option<RecordId>) {
        (Rc::as_ptr(&self.function), self.scope, self.receiver)
    }

    pub fn bound_to(&self, receiver: RecordId) -> Value {
        Value::Function(Self { receiver: Some(receiver), ..self.clone() }.into())
    }
}

impl PartialEq for Closure {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Closure {}

impl Hash for Closure {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl From<TextBuf> for Value {
    fn from(text: TextBuf) -> Self {
        Self::Text(text.into())
    }
}

impl From<&Text> for Value {
    fn from(text: &Text) -> Self {
        text.to_owned().into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        TextBuf::from(text).into()
    }
}

impl From<Option<bool>> for Value {
    fn from(truth: Option<bool>) -> Self {
        truth.map_or_else(Self::plain, Self::Boolean)
    }
}

impl Value {
    /// Anything at all.
    pub fn unknown() -> Self {
        TextBuf::from(Unknown::ANY).into()
    }

    /// Some number, truth or harmless name.
    pub fn plain() -> Self {
        TextBuf::from(Unknown::NAME).into()
    }

    /// The join of some values.
    pub fn either(values: impl IntoIterator<Item = Self>) -> Self {
        let mut values = values.into_iter().peekable();
        let Some(first) = values.next() else { return Self::Absent };
        while values.next_if_eq(&first).is_some() {}
        if values.peek().is_none() {
            return first;
        }
        let mut few: SmallVec<[_; FEW]> = first.options().iter().cloned().collect();
        while let Some(value) = values.next_if(|value| few.len() + value.options().len() <= FEW) {
            for option in value.options() {
                few.extend((!few.contains(option)).then(|| option.clone()));
            }
        }
        if values.peek().is_none() {
            let has_grown = few.len() > first.options().len();
            return if has_grown { Self::Either(few.drain(..).collect()) } else { first };
        }
        let mut options: IndexSet<_, foldhash::fast::RandomState> = few.into_iter().collect();
        values.for_each(|value| options.extend(value.options().iter().cloned()));
        Self::Either(options.into_iter().collect())
    }

    pub fn or(self, other: Self) -> Self {
        Self::either([self, other])
    }

    pub fn options(&self) -> &[Self] {
        if let Self::Either(options) = self { options } else { std::slice::from_ref(self) }
    }

    /// Whether it already has every option of `other`.
    pub fn covers(&self, other: &Self) -> bool {
        match other.options() {
            few if few.len() <= FEW => few.iter().all(|option| self.options().contains(option)),
            _ => self.clone().or(other.clone()).options().len() == self.options().len(),
        }
    }

    pub fn may_be_absent(&self) -> bool {
        self.options().iter().any(|option| matches!(option, Self::Absent))
    }

    /// What it is when it is there.
    pub fn present(&self) -> Option<Self> {
        if !self.may_be_absent() {
            return Some(self.clone());
        }
        match self.options() {
            [_] => None,
            [Self::Absent, only] | [only, Self::Absent] => Some(only.clone()),
            many => {
                let present = many.iter().filter(|option| !matches!(option, Self::Absent));
                Some(Self::Either(present.cloned().collect()))
            }
        }
    }

    pub fn or_unknown(&self) -> Self {
        self.present().unwrap_or_else(Self::unknown)
    }

    pub fn as_text(&self) -> Option<&Text> {
        if let Self::Text(text) | Self::Object(_, text) = self { Some(text) } else { None }
    }

    pub fn known_text(&self) -> Option<&Text> {
        if let Self::Text(text) = self { text.is_known().then_some(text) } else { None }
    }

    /// Whether it is a number or a name, which can show nothing and do no harm.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Text(text) => text.is_wholly_unknown() && !text.is_wild(),
            _ => matches!(self, Self::Number(_)),
        }
    }

    /// How a condition takes it, if that is certain.
    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::Absent | Self::Nothing => Some(false),
            Self::Boolean(truth) => Some(*truth),
            Self::Number(number) => Some(*number != 0),
            Self::Text(text) if text.is_wholly_unknown() => None,
            Self::Text(text) => Some(!text.is_empty()),
            Self::Function(_) => Some(true),
            Self::Either(options) => {
                let first = options.first()?.truth();
                first.filter(|_| options.iter().all(|option| option.truth() == first))
            }
            Self::Object(..) | Self::Name(_) | Self::Record(_) => None,
        }
    }

    /// What a copy or a comparison costs.
    pub fn weight(&self) -> usize {
        let weight = |option: &Self| option.as_text().map_or(0, |text| text.len() / 8) + 16;
        self.options().iter().map(weight).sum()
    }
}

/// The item at a place in a sequence. Past an item that may be absent, it may be any later one.
pub fn nth<'v>(items: impl IntoIterator<Item = &'v Value>, at: usize) -> Value {
    let (mut certain, mut is_exact, mut found) = (0, true, Vec::new());
    for item in items.into_iter().filter(|item| **item != Value::Absent) {
        is_exact &= !item.may_be_absent();
        if !is_exact || certain == at {
            found.extend(item.present());
        }
        certain += usize::from(!item.may_be_absent());
        if certain > at {
            return Value::either(found);
        }
    }
    Value::either(found.into_iter().chain([Value::Absent]))
}
