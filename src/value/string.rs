//! Text that may have unknown parts, borrowed and owned.

use std::borrow::{Borrow, Cow};
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;
use std::str::FromStr;

use ref_cast::{RefCastCustom, ref_cast_custom};

use super::encoding::{self, Piece, Unknown};

/// To [`TextBuf`] as `str` is to `String`. It has no `Display`: the call's table shows it.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash, RefCastCustom)]
#[repr(transparent)]
pub struct Text(str);

/// The ways in and out.
impl Text {
    pub const EMPTY: &Self = Self::from_marked("");

    /// The one door for text from outside.
    pub fn new(outside: &str) -> Cow<'_, Self> {
        match encoding::escape(outside) {
            Cow::Borrowed(plain) => Cow::Borrowed(Self::from_marked(plain)),
            Cow::Owned(escaped) => Cow::Owned(TextBuf::from_marked(escaped)),
        }
    }

    /// The text itself, if all of it is known.
    pub fn known(&self) -> Option<Cow<'_, str>> {
        if encoding::is_plain(&self.0) {
            return Some(Cow::Borrowed(&self.0));
        }
        self.is_known().then(|| encoding::unescape(&self.0))
    }

    /// For parsers and matchers, to which an unknown part is then an odd letter that equals no other.
    pub const fn marked(&self) -> &str {
        &self.0
    }

    /// The way back from [`Self::marked`], and for constants. Never for text from outside.
    #[ref_cast_custom]
    pub const fn from_marked(marked: &str) -> &Self;

    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        encoding::pieces(&self.0)
    }

    pub fn parse<T: FromStr>(&self) -> Option<T> {
        self.0.parse().ok()
    }
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextBuf(String);

impl TextBuf {
    pub const fn new() -> Self {
        Self(String::new())
    }

    /// See [`Text::from_marked`].
    pub fn from_marked(marked: String) -> Self {
        Self(marked)
    }

    pub fn push(&mut self, more: &(impl Append + ?Sized)) {
        more.append_to(self);
    }

    pub fn with_capacity(bytes: usize) -> Self {
        Self(String::with_capacity(bytes))
    }

    pub fn join<T: Append>(texts: impl IntoIterator<Item = T>, separator: &str) -> Self {
        let mut joined = Self::new();
        for (at, text) in texts.into_iter().enumerate() {
            if at > 0 {
                joined.push(separator);
            }
            joined.push(&text);
        }
        joined
    }

    pub fn concat<T: Append>(texts: impl IntoIterator<Item = T>) -> Self {
        Self::join(texts, "")
    }
}

/// What can be added to a text. A string is taken to come from outside.
pub trait Append {
    fn append_to(&self, text: &mut TextBuf);
}

impl Append for Text {
    fn append_to(&self, text: &mut TextBuf) {
        text.0.push_str(self.marked());
    }
}

impl Append for TextBuf {
    fn append_to(&self, text: &mut TextBuf) {
        text.0.push_str(&self.0);
    }
}

impl Append for str {
    fn append_to(&self, text: &mut TextBuf) {
        text.0.push_str(&encoding::escape(self));
    }
}

impl Append for String {
    fn append_to(&self, text: &mut TextBuf) {
        text.push(self.as_str());
    }
}

impl Append for Unknown {
    fn append_to(&self, text: &mut TextBuf) {
        text.0.extend(self.mark());
    }
}

impl<T: Append + ?Sized> Append for &T {
    fn append_to(&self, text: &mut TextBuf) {
        text.push(*self);
    }
}

impl<T: Append + ?Sized> Append for Rc<T> {
    fn append_to(&self, text: &mut TextBuf) {
        text.push(&**self);
    }
}

impl<T: Append + ToOwned + ?Sized> Append for Cow<'_, T> {
    fn append_to(&self, text: &mut TextBuf) {
        text.push(&**self);
    }
}

impl From<&str> for TextBuf {
    fn from(outside: &str) -> Self {
        Text::new(outside).into_owned()
    }
}

impl From<String> for TextBuf {
    fn from(outside: String) -> Self {
        if encoding::is_plain(&outside) { Self(outside) } else { outside.as_str().into() }
    }
}

impl From<&Text> for TextBuf {
    fn from(text: &Text) -> Self {
        text.to_owned()
    }
}

impl From<Unknown> for TextBuf {
    fn from(unknown: Unknown) -> Self {
        let mut marked = String::with_capacity(2 * char::MAX.len_utf8());
        marked.extend(unknown.mark());
        Self(marked)
    }
}

impl From<TextBuf> for Cow<'_, Text> {
    fn from(text: TextBuf) -> Self {
        Cow::Owned(text)
    }
}

impl Deref for TextBuf {
    type Target = Text;

    fn deref(&self) -> &Text {
        Text::from_marked(&self.0)
    }
}

impl Borrow<Text> for TextBuf {
    fn borrow(&self) -> &Text {
        self
    }
}

impl ToOwned for Text {
    type Owned = TextBuf;

    fn to_owned(&self) -> TextBuf {
        TextBuf(self.marked().to_owned())
    }
}

impl PartialEq<str> for TextBuf {
    fn eq(&self, other: &str) -> bool {
        self.0 == other
    }
}

impl PartialEq<&str> for TextBuf {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl fmt::Debug for TextBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
