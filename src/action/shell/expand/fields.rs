//! Collects expanded text into fields, splitting it as `IFS` says.

use std::ops::Range;

use crate::action::unknown::{self, Hole};
use crate::glob;

#[derive(Debug, Default)]
pub struct Field {
    pub text: String,
    /// The stretches of `text` that have unquoted wildcards.
    wild: Vec<Range<usize>>,
    /// Quotes make a field even when it is empty.
    is_started: bool,
}

impl Field {
    pub fn is_glob(&self) -> bool {
        self.wild.iter().any(|range| glob::has_wildcard(&self.text[range.clone()]))
    }

    pub fn pattern(&self) -> String {
        let (mut pattern, mut done) = (String::new(), 0);
        for range in &self.wild {
            pattern += &glob::escape(&self.text[done..range.start]);
            pattern += &self.text[range.clone()];
            done = range.end;
        }
        pattern + &glob::escape(&self.text[done..])
    }
}

pub struct Fields {
    done: Vec<Field>,
    current: Field,
    /// `None` where nothing is split.
    separators: Option<String>,
    /// A blank has just ended a field, so a separator such as `:` doesn't make an empty one.
    follows_blank: bool,
}

impl Fields {
    pub fn split_on(separators: String) -> Self {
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

    pub fn push(&mut self, text: &str, is_quoted: bool) {
        let field = &mut self.current;
        if !is_quoted && glob::has_wildcard(text) {
            field.wild.push(field.text.len()..field.text.len() + text.len());
        }
        field.text.push_str(text);
        field.is_started |= is_quoted || !text.is_empty();
        self.follows_blank &= !field.is_started;
    }

    pub fn push_split(&mut self, mut text: &str) {
        let separators = self.separators.clone().unwrap_or_default();
        if !unknown::is_known(&separators) && !text.is_empty() {
            return self.push(&unknown::derived(text), true);
        }
        let may_break = self.splits() && unknown::is_wild(text) && !Hole::Break.is_in(text);
        while let Some((at, separator)) = text.char_indices().find(|(_, c)| separators.contains(*c))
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
        if may_break && unknown::is_wild(text) {
            self.push(&Hole::Break.labelled(""), false);
        }
    }

    /// Ends a field, as between the elements of `"$@"`.
    pub fn next(&mut self) {
        if !self.splits() {
            self.current.text.push(' ');
        } else if self.current.is_started {
            self.done.push(std::mem::take(&mut self.current));
        }
    }

    pub fn finish(mut self) -> Vec<Field> {
        self.done.extend(Some(self.current).filter(|field| field.is_started));
        self.done
    }
}
