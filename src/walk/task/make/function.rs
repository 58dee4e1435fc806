//! Make's functions on text and on file names.

use std::collections::BTreeSet;

use super::{Make, stem};
use crate::walk::task::blank;
use crate::walk::task::planner::Planned;

/// Commas after that many arguments are plain text.
pub fn most_arguments(function: &str) -> usize {
    match function {
        "call" | "or" | "and" => usize::MAX,
        "subst" | "patsubst" | "wordlist" | "if" | "foreach" => 3,
        "findstring" | "filter" | "filter-out" | "word" | "addprefix" | "addsuffix" => 2,
        _ => 1,
    }
}

impl Make<'_, '_> {
    pub(super) fn on_text(&mut self, name: &str, arguments: &[String]) -> Planned<String> {
        let reveal = |text: &String| self.planner.blanks.reveal(text);
        let usable: Option<Vec<_>> = match name {
            // These leave a blank as it is.
            "strip" | "addprefix" | "addsuffix" => Some(arguments.to_vec()),
            // These are mostly tests, whose result is not shown.
            "findstring" | "filter" | "filter-out" | "wildcard" => {
                arguments.iter().map(reveal).collect()
            }
            _ => arguments.iter().all(|text| blank::is_known(text)).then(|| arguments.to_vec()),
        };
        let Some(arguments) = usable else { return Ok(blank::unknown()) };
        let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
        // A result may hold the first arguments once for each word of the last.
        if let [others @ .., last] = &arguments[..] {
            let count = if name == "subst" { last.len() } else { last.split_whitespace().count() };
            self.planner.spend(count.saturating_mul(others.concat().len() + 16) / 4)?;
        }
        let words = match (name, &arguments[..]) {
            ("subst", [from, to, text]) if !from.is_empty() => return Ok(text.replace(from, to)),
            ("findstring", [part, text]) => text.matches(part).take(1).map(str::to_owned).collect(),
            ("wildcard", [patterns]) => self.wildcard(patterns)?,
            ("abspath", [names]) => names.split_whitespace().map(|name| self.path(name)).collect(),
            ("realpath", [names]) => {
                let paths = names.split_whitespace().map(|name| self.path(name));
                let found = paths.filter(|path| self.planner.exists(path));
                found.map(|path| self.planner.request.world.resolve(&path)).collect()
            }
            (_, [others @ .., text]) => {
                on_words(name, others, text).unwrap_or_else(|| vec![blank::unknown()])
            }
            (_, []) => Vec::new(),
        };
        Ok(words.join(" "))
    }

    fn wildcard(&mut self, patterns: &str) -> Planned<Vec<String>> {
        let (request, mut found) = (self.planner.request, Vec::new());
        for pattern in patterns.split_whitespace() {
            let pattern = crate::path::expand_home(pattern, request.world.home());
            found.extend(self.planner.matching(request.folder, &pattern)?);
        }
        Ok(found)
    }
}

fn on_words(name: &str, others: &[&str], text: &str) -> Option<Vec<String>> {
    let words = text.split_whitespace();
    let each = |change: &dyn Fn(&str) -> String| words.clone().map(change).collect();
    let number = |text: &str| text.trim().parse::<usize>().ok();
    let name_start = |word: &str| word.rfind('/').map_or(0, |slash| slash + 1);
    let suffix_start = |word: &str| word.rfind('.').filter(|dot| *dot >= name_start(word));
    let kept: Vec<&str> = match (name, others) {
        ("patsubst", [from, to]) => {
            return Some(each(&|word| match stem(from.trim(), word) {
                Some(stem) => to.replacen('%', stem, 1),
                None => word.to_owned(),
            }));
        }
        ("addprefix", [prefix]) => return Some(each(&|word| format!("{prefix}{word}"))),
        ("addsuffix", [suffix]) => return Some(each(&|word| format!("{word}{suffix}"))),
        ("words", []) => return Some(vec![words.count().to_string()]),
        ("filter" | "filter-out", [patterns]) => {
            let fits =
                |word| patterns.split_whitespace().any(|pattern| stem(pattern, word).is_some());
            words.filter(|word| fits(word) == (name == "filter")).collect()
        }
        ("strip", []) => words.collect(),
        ("sort", []) => BTreeSet::from_iter(words).into_iter().collect(),
        ("firstword", []) => words.take(1).collect(),
        ("lastword", []) => words.rev().take(1).collect(),
        ("word", [at]) => words.skip(number(at)?.checked_sub(1)?).take(1).collect(),
        ("wordlist", [first, last]) => {
            words.take(number(last)?).skip(number(first)?.checked_sub(1)?).collect()
        }
        ("dir", []) => words
            .map(|word| if word.contains('/') { &word[..name_start(word)] } else { "./" })
            .collect(),
        ("notdir", []) => words.map(|word| &word[name_start(word)..]).collect(),
        ("suffix", []) => words.filter_map(|word| Some(&word[suffix_start(word)?..])).collect(),
        ("basename", []) => {
            words.map(|word| &word[..suffix_start(word).unwrap_or(word.len())]).collect()
        }
        _ => return None,
    };
    Some(kept.into_iter().map(str::to_owned).collect())
}
