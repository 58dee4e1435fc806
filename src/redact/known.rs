//! The secret values of one call. Once the text around a value has given it away, it is hidden
//! wherever else it turns up.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeSet;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use serde_json::Value;

use super::generated::looks_generated;
use super::scan::Secrets;
use super::value::MARK;
use super::{Excerpt, Secrecy, field, program};
use crate::words::listed;
use crate::words::secrets::STOCK_PASSWORDS;

/// A shorter value would turn up by chance.
const MIN_VALUE: usize = 4;
/// A piece of this length is hidden even inside a longer word.
const PIECE: usize = 8;
/// How much of a generated value is also known piece by piece.
const MAX_PIECES: usize = 256;
/// How much of a string is searched. It is more than any record or reason shows.
const MAX_SEARCHED: usize = 64 << 10;

#[derive(Debug, Clone, Default)]
pub struct Known {
    values: BTreeSet<String>,
    finder: OnceCell<Option<AhoCorasick>>,
}

impl Known {
    /// Learns the secrets that a text gives away by itself.
    pub fn add_text(&mut self, text: &str) {
        let mut secrets = Secrets::new(text);
        while let Some(found) = secrets.next_before(MAX_SEARCHED) {
            self.add(&text[found]);
        }
    }

    /// Learns from a variable.
    pub fn add_named(&mut self, name: &str, value: &str) {
        self.add_labelled(Secrecy::of(name), value);
    }

    /// Learns a command's input, if that command takes a secret there.
    pub fn add_fed(&mut self, command: &str, input: &str) {
        if program::takes_secret(command) && Secrecy::Password.hides(input.trim()) {
            self.add(input);
        }
    }

    /// Learns from a tool's input.
    pub fn add_json(&mut self, value: &Value) {
        self.add_field(None, value);
    }

    fn add_field(&mut self, secrecy: Option<Secrecy>, value: &Value) {
        match value {
            Value::String(text) => self.add_labelled(secrecy, text),
            Value::Array(items) => items.iter().for_each(|item| self.add_field(secrecy, item)),
            Value::Object(fields) => {
                for (key, value) in fields {
                    self.add_field(field::secrecy(key, fields), value);
                }
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    fn add_labelled(&mut self, secrecy: Option<Secrecy>, value: &str) {
        if secrecy.is_some_and(|secrecy| secrecy.hides(value.trim())) {
            self.add(value);
        }
        self.add_text(value);
    }

    fn add(&mut self, value: &str) {
        let value = value[..value.floor_char_boundary(MAX_SEARCHED)].trim();
        if value.len() < MIN_VALUE || listed(STOCK_PASSWORDS, value) || MARK.contains(value) {
            return;
        }
        self.finder.take();
        self.values.insert(value.to_owned());
        self.values.insert(value.replace('\'', r"'\''"));
        self.values.insert(super::quoted(value.split_whitespace()));
        // The shell can trim and slice a value, and most of a token is still a token.
        let runs = value.split(|c: char| !c.is_ascii_alphanumeric());
        let generated = runs.filter(|run| looks_generated(run));
        let pieces =
            generated.flat_map(|run| (PIECE..=run.len()).map(|end| &run[end - PIECE..end]));
        self.values.extend(pieces.take(MAX_PIECES).map(str::to_owned));
    }

    /// `text` without the known values, in any letter case. It still has to be redacted.
    fn scrub<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.values.is_empty() {
            return text.into();
        }
        // One call has little text to search, so the automaton that is quickest to build wins.
        let build = || {
            let mut builder = AhoCorasick::builder();
            builder.kind(Some(AhoCorasickKind::NoncontiguousNFA)).dense_depth(0).prefilter(false);
            builder.ascii_case_insensitive(true).build(&self.values).ok()
        };
        let Some(finder) = self.finder.get_or_init(build) else { return MARK.into() };
        let joins = |at: usize| {
            let around = at.checked_sub(1).and_then(|before| text.as_bytes().get(before..=at));
            around.is_some_and(|pair| pair.iter().all(u8::is_ascii_alphanumeric))
        };
        // Matches come in the order of their ends, so a new one can only reach back.
        let mut hidden: Vec<std::ops::Range<usize>> = Vec::new();
        for found in finder.find_overlapping_iter(text) {
            if found.len() < PIECE && (joins(found.start()) || joins(found.end())) {
                continue;
            }
            let mut range = found.range();
            while let Some(earlier) = hidden.pop_if(|earlier| earlier.end >= range.start) {
                range.start = range.start.min(earlier.start);
            }
            hidden.push(range);
        }
        if hidden.is_empty() {
            return text.into();
        }
        let (mut shown, mut done) = (String::new(), 0);
        for range in hidden {
            shown.extend([&text[done..range.start], MARK]);
            done = range.end;
        }
        (shown + &text[done..]).into()
    }

    /// Like [`super::excerpt`], and without the known values.
    pub fn excerpt<'t>(&self, text: &'t str, limit: usize) -> Excerpt<'t> {
        let near = &text[..text.floor_char_boundary(limit.saturating_add(MAX_SEARCHED))];
        let Cow::Owned(scrubbed) = self.scrub(near) else { return super::excerpt(text, 0, limit) };
        let kept = super::excerpt(&scrubbed, 0, limit);
        Excerpt {
            is_cut: kept.is_cut || near.len() < text.len(),
            text: kept.text.into_owned().into(),
        }
    }

    /// Like [`super::display`], and without the known values.
    pub fn display(&self, text: &str, width: usize) -> String {
        super::display(&self.scrub(text), width)
    }
}
