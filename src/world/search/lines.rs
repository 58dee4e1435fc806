//! Whether a search's patterns would show a line of a text.

use std::cell::OnceCell;

use regex_lite::{Regex, RegexBuilder};

use crate::words;

const MAX_REGEX_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Syntax {
    Literal,
    /// POSIX's basic form, where `\|` and `\(` are the operators.
    Basic,
    #[default]
    Extended,
}

#[derive(Debug, Default)]
pub struct Lines {
    pub patterns: Vec<String>,
    pub syntax: Syntax,
    pub ignores_case: bool,
    /// It ignores case unless the pattern has a capital.
    pub is_smart_case: bool,
    pub whole_words: bool,
    pub whole_lines: bool,
    pub inverts: bool,
    /// It shows only what matched, which counts if that reaches past a setting's name.
    pub only_matches: bool,
    /// It shows the lines around a match too.
    pub has_context: bool,
    /// It shows the lines that don't match too.
    pub shows_all: bool,
    /// A match may span lines.
    pub is_multiline: bool,
    regex: OnceCell<Option<Regex>>,
}

impl Lines {
    pub(super) fn shows_any(&self, text: &str) -> bool {
        if self.shows_all {
            return true;
        }
        let source = self.source();
        if !self.inverts && !words::may_hold_any(text, &starts(&source)) {
            return false;
        }
        let Some(regex) = self.regex.get_or_init(|| self.build(&source)) else {
            // Look-around and back-references may match anything. No grep takes a lone parenthesis.
            return source.matches('(').count() == source.matches(')').count()
                || source.contains(['\\', '[']);
        };
        if self.is_multiline && !self.inverts {
            return regex.is_match(text);
        }
        let counts = |line: &&str| self.has_context || !line.trim_end().is_empty();
        text.split_terminator('\n').filter(counts).any(|line| self.shows(regex, line))
    }

    /// The patterns as one regex.
    fn source(&self) -> String {
        let separate = |pattern| str::split(pattern, |c| c == '\n' && !self.is_multiline);
        let each = self.patterns.iter().map(String::as_str).flat_map(separate).map(|pattern| {
            match self.syntax {
                Syntax::Literal => regex_lite::escape(pattern),
                Syntax::Basic => extended(pattern),
                Syntax::Extended => pattern.to_owned(),
            }
        });
        each.collect::<Vec<_>>().join("|")
    }

    fn build(&self, source: &str) -> Option<Regex> {
        let is_capital = |pair: &[u8]| pair[0] != b'\\' && pair[1].is_ascii_uppercase();
        let has_capital = || format!(" {source}").as_bytes().windows(2).any(is_capital);
        let ignores_case = if self.is_smart_case { !has_capital() } else { self.ignores_case };
        let source = match (self.whole_lines, self.whole_words) {
            (true, _) => &format!("^(?:{source})$"),
            (_, true) => &format!(r"\b{{start-half}}(?:{source})\b{{end-half}}"),
            _ => source,
        };
        let mut builder = RegexBuilder::new(source);
        builder.multi_line(true).dot_matches_new_line(self.is_multiline);
        builder.case_insensitive(ignores_case).size_limit(MAX_REGEX_BYTES).build().ok()
    }

    fn shows(&self, regex: &Regex, line: &str) -> bool {
        if self.only_matches && !self.inverts {
            let value = line.find(['=', ':']).map_or(0, |separator| separator + 1);
            return regex.find_iter(line).any(|found| found.end() > value && !found.is_empty());
        }
        regex.is_match(line) != self.inverts
    }
}

/// Lower-case strings of which every match holds one: how each alternative starts. There are none
/// if one starts with no plain letters. A `|` in a group only adds a string to spare.
fn starts(source: &str) -> Vec<String> {
    let start = |alternative: &str| {
        let text = alternative.trim_start_matches('^').trim_start_matches(r"\b");
        let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len());
        let sure = end.saturating_sub(usize::from(text[end..].starts_with(['*', '?', '{'])));
        (sure > 0).then(|| text[..sure].to_ascii_lowercase())
    };
    source.split('|').map(start).collect::<Option<_>>().unwrap_or_default()
}

/// A basic regular expression in the extended form.
fn extended(basic: &str) -> String {
    let (mut source, mut chars) = (String::new(), basic.chars());
    let is_swapped = |c: char| "|(){}+?".contains(c);
    while let Some(c) = chars.next() {
        match (c, (c == '\\').then(|| chars.next()).flatten()) {
            (_, Some(escaped)) if is_swapped(escaped) => source.push(escaped),
            (_, None) if is_swapped(c) => source.extend(['\\', c]),
            (_, escaped) => source.extend([c].into_iter().chain(escaped)),
        }
    }
    source
}
