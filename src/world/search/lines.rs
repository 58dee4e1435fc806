//! Whether a search's patterns would show a line of a text.

use std::cell::OnceCell;

use regex_lite::{Regex, RegexBuilder};
use regex_syntax::ast::{self, Ast, RepetitionKind};

use super::pattern::{Syntax, translate};

const MAX_REGEX_BYTES: usize = 1 << 20;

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
    needed: OnceCell<Option<Vec<String>>>,
    regex: OnceCell<Option<Regex>>,
}

impl Lines {
    pub fn shows_any(&self, text: &str) -> bool {
        if self.shows_all {
            return true;
        }
        let source = self.source();
        let needed = self.needed.get_or_init(|| needed(&source).filter(|_| !self.inverts));
        let may_match = |text: &str| {
            let has_any =
                |needed: &Vec<String>, text: String| needed.iter().any(|it| text.contains(it));
            needed.as_ref().is_none_or(|needed| has_any(needed, text.to_ascii_lowercase()))
        };
        if !may_match(text) {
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
        text.split_terminator('\n')
            .filter(counts)
            .any(|line| may_match(line) && self.shows(regex, line))
    }

    /// The patterns as one regex.
    fn source(&self) -> String {
        let separate = |pattern| str::split(pattern, |c| c == '\n' && !self.is_multiline);
        let each = self.patterns.iter().map(String::as_str).flat_map(separate);
        let each = each.map(|pattern| translate(pattern, self.syntax).source);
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

/// A prefilter: lower-case strings of which every match holds one.
fn needed(source: &str) -> Option<Vec<String>> {
    match source.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        true => Some(vec![source.to_ascii_lowercase()]),
        false => needed_by(&ast::parse::Parser::new().parse(source).ok()?),
    }
}

fn needed_by(regex: &Ast) -> Option<Vec<String>> {
    let letter = |part: &Ast| match part {
        Ast::Literal(literal) if literal.c.is_ascii_graphic() => {
            Some(literal.c.to_ascii_lowercase())
        }
        _ => None,
    };
    match regex {
        Ast::Group(group) => needed_by(&group.ast),
        Ast::Repetition(repeated) if repeated.op.kind == RepetitionKind::OneOrMore => {
            needed_by(&repeated.ast)
        }
        Ast::Alternation(choices) => {
            Some(choices.asts.iter().map(needed_by).collect::<Option<Vec<_>>>()?.concat())
        }
        Ast::Concat(row) => {
            let runs = row.asts.split(|part| letter(part).is_none()).filter(|run| !run.is_empty());
            let words = runs.map(|run| vec![run.iter().filter_map(letter).collect::<String>()]);
            let all = words.chain(row.asts.iter().filter_map(needed_by));
            all.max_by_key(|strings| strings.iter().map(String::len).min())
        }
        single => Some(vec![letter(single)?.into()]),
    }
}
