//! Collects expanded text into fields, splitting it as `IFS` says.

use std::ops::Range;

use crate::glob;
use crate::syntax::shell::ast::Qualifiers;
use crate::value::{Kind, Text, TextBuf, Unknown};

#[derive(Debug, Default)]
pub struct Field {
    pub text: TextBuf,
    pub qualifiers: Qualifiers,
    /// The stretches of `text` that have unquoted wildcards.
    wild: Vec<Range<usize>>,
    /// Quotes make a field even when it is empty.
    is_started: bool,
}

impl Field {
    pub fn is_glob(&self) -> bool {
        self.wild.iter().any(|range| glob::has_wildcard(self.text[range.clone()].marked()))
    }

    pub fn pattern(&self) -> TextBuf {
        let (mut pattern, mut done) = (TextBuf::new(), 0);
        for range in &self.wild {
            pattern.push(&self.text[done..range.start].map_known(glob::escape));
            pattern.push(&self.text[range.clone()]);
            done = range.end;
        }
        pattern.push(&self.text[done..].map_known(glob::escape));
        pattern
    }
}

pub struct Fields {
    done: Vec<Field>,
    current: Field,
    /// `None` where nothing is split.
    separators: Option<TextBuf>,
    /// A blank has just ended a field, so a separator such as `:` doesn't make an empty one.
    follows_blank: bool,
}

impl Fields {
    pub fn split_on(separators: TextBuf) -> Self {
        Self { separators: Some(separators), ..Self::joined() }
    }

    pub fn joined() -> Self {
        Self { done: Vec::new(), current: Field::default(), separators: None, follows_blank: false }
    }

    pub fn splits(&self) -> bool {
        self.separators.is_some()
    }

    pub fn count(&self) -> usize {
        self.done.len()
    }

    pub fn push(&mut self, text: &Text, is_quoted: bool) {
        let field = &mut self.current;
        if !is_quoted && glob::has_wildcard(text.marked()) {
            field.wild.push(field.text.len()..field.text.len() + text.len());
        }
        field.text.push(text);
        field.is_started |= is_quoted || !text.is_empty();
        self.follows_blank &= !field.is_started;
    }

    pub fn push_split(&mut self, mut text: &Text) {
        let separators = self.separators.clone().unwrap_or_default();
        if !separators.is_known() && !text.is_empty() {
            return self.push(&text.derived(), true);
        }
        let may_break = self.splits() && text.is_wild() && !text.has(Kind::Break);
        while let Some((at, separator)) =
            text.marked().char_indices().find(|(_, c)| separators.contains(*c))
        {
            self.push(&text[..at], false);
            if matches!(separator, ' ' | '\t' | '\n') {
                let ends_field = self.current.is_started;
                self.next();
                self.follows_blank |= ends_field;
            } else {
                self.current.is_started |= !std::mem::take(&mut self.follows_blank);
                self.next();
            }
            text = &text[at + separator.len_utf8()..];
        }
        self.push(text, false);
        if may_break && text.is_wild() {
            self.push(&TextBuf::from(Unknown::BREAK), false);
        }
    }

    pub fn qualify(&mut self, qualifiers: &Qualifiers) {
        self.current.qualifiers = qualifiers.clone();
    }

    /// Ends a field, as between the elements of `"$@"`.
    pub fn next(&mut self) {
        if !self.splits() {
            self.current.text.push(" ");
        } else if self.current.is_started {
            self.done.push(std::mem::take(&mut self.current));
        }
    }

    pub fn finish(mut self) -> Vec<Field> {
        self.done.extend(Some(self.current).filter(|field| field.is_started));
        self.done
    }
}
