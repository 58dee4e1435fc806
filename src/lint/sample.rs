//! Makes up calls from a rule's patterns. They are guesses until the rule has matched them.

use regex_syntax::hir::{Class, Hir, HirKind};
use serde_json::{Map, Value};

use super::written::{SubjectKind, sets, subjects};
use crate::brace;
use crate::policy::format::problem::Span;
use crate::policy::format::syntax::{Conditions, Example, Input, Pattern, Patterns, RuleEntry};

const MAX_PATTERNS: usize = 8;
const MAX_LENGTH: usize = 400;

pub fn examples(rule: &RuleEntry) -> Vec<(Example, Span)> {
    let none = Conditions::default();
    let when = sets(&rule.when).next().map_or(&none, |set| &set.value);
    let patterns =
        subjects(rule).flat_map(|(kind, patterns)| patterns.iter().map(move |one| (kind, one)));
    // Any program at all stands for no call in particular.
    let patterns =
        patterns.filter(|(kind, one)| *kind != SubjectKind::Run || !one.text().starts_with('*'));
    let made = patterns.take(MAX_PATTERNS).map(|(kind, one)| (example(kind, one, when), one.span));
    made.collect()
}

fn example(kind: SubjectKind, pattern: &Pattern, when: &Conditions) -> Example {
    let first = |patterns: &Patterns, filler| patterns.first().map(|first| text(first, filler));
    let name = |patterns: &Option<Patterns>| first(patterns.as_ref()?, "x");
    let (object, tool) = (text(pattern, "x"), name(&when.tool));
    let content = name(&when.content).unwrap_or_else(|| "x".to_owned());
    let (tool, fields) = match kind {
        SubjectKind::Tool if object == "Bash" => (object, vec![("command", "ls".to_owned())]),
        SubjectKind::Tool => (object, vec![("file_path", "notes.txt".to_owned())]),
        SubjectKind::Run => {
            (tool.unwrap_or("Bash".to_owned()), vec![("command", command(pattern))])
        }
        SubjectKind::Read => (tool.unwrap_or("Read".to_owned()), vec![("file_path", object)]),
        SubjectKind::Write => (
            tool.unwrap_or("Write".to_owned()),
            vec![("file_path", object), ("content", content.clone()), ("new_string", content)],
        ),
        SubjectKind::Delete => ("Bash".to_owned(), vec![("command", format!("rm -r {object}"))]),
        SubjectKind::Fetch => (tool.unwrap_or("WebFetch".to_owned()), vec![("url", object)]),
    };
    let mut input: Map<_, _> =
        fields.into_iter().map(|(key, value)| (key.to_owned(), Value::from(value))).collect();
    for (key, patterns) in when.input.iter().flatten() {
        let filler = if key == "command" { " " } else { "x" };
        let value = first(patterns, filler).unwrap_or_default();
        let words: Vec<_> = value.split_whitespace().collect();
        input.insert(key.clone(), words.join(" ").into());
    }
    let variables = when.env.iter().flatten();
    Example {
        tool: Some(tool),
        input: Some(Input(input)),
        branch: name(&when.branch),
        cwd: name(&when.cwd),
        secret: when.secret,
        tracked: when.tracked,
        holds: name(&when.holds),
        target: name(&when.target),
        unsaved: when.unsaved,
        fresh: when.fresh,
        mode: name(&when.mode),
        agent: name(&when.agent),
        host: name(&when.host),
        env: variables.filter_map(|(key, any)| Some((key.clone(), first(any, "x")?))).collect(),
        ..Example::default()
    }
}

fn command(pattern: &Pattern) -> String {
    if let Pattern::Regex(_) = pattern {
        return text(pattern, " ").trim().to_owned();
    }
    let words = pattern.text().split_whitespace().filter(|word| *word != "**");
    let word = |word: &str| {
        let first = |choices| glob(str::split(choices, '|').next().unwrap_or_default(), "x");
        word.split('=').map(first).collect::<Vec<_>>().join("=")
    };
    words.map(word).collect::<Vec<_>>().join(" ")
}

/// A text that the pattern should match. `filler` stands in where anything will do.
pub fn text(pattern: &Pattern, filler: &str) -> String {
    match pattern {
        Pattern::Exact(text) => text.clone(),
        Pattern::Plain(source) | Pattern::Glob(source) => glob(source, filler),
        Pattern::Regex(source) => {
            let mut text = String::new();
            regex_syntax::parse(source).iter().for_each(|tree| spell(tree, filler, &mut text));
            text
        }
    }
}

fn glob(source: &str, filler: &str) -> String {
    let choices = brace::choices(source).unwrap_or_default();
    let first = choices.first().map_or(source, String::as_str);
    first.replace("**", "*").replace('*', filler).replace('?', "x")
}

fn spell(tree: &Hir, filler: &str, text: &mut String) {
    let takes = |tree: &Hir, wanted: char| {
        matches!(tree.kind(), HirKind::Class(Class::Unicode(class))
            if class.iter().any(|range| (range.start()..=range.end()).contains(&wanted)))
    };
    match tree.kind() {
        _ if text.len() > MAX_LENGTH => {}
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(Class::Unicode(class)) => {
            // In `(?i)git` each letter is a class, and the lower case comes later.
            let first = class.iter().next().map(|range| range.start());
            let lower = first.map(|first| first.to_ascii_lowercase());
            let mut choices = ['x', ' '].into_iter().chain(lower).chain(first);
            text.extend(choices.find(|choice| takes(tree, *choice)));
        }
        HirKind::Repetition(repeated)
            if repeated.max.is_none() && takes(&repeated.sub, 'x') && takes(&repeated.sub, ' ') =>
        {
            text.push_str(filler);
        }
        HirKind::Repetition(repeated) => {
            (0..repeated.min.min(MAX_LENGTH as u32))
                .for_each(|_| spell(&repeated.sub, filler, text));
        }
        HirKind::Capture(group) => spell(&group.sub, filler, text),
        HirKind::Concat(parts) => parts.iter().for_each(|part| spell(part, filler, text)),
        HirKind::Alternation(arms) => arms.iter().take(1).for_each(|arm| spell(arm, filler, text)),
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => {}
    }
}
