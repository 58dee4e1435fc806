//! Looks for the mistakes that people make in YAML, since the parser names only their effects.

use super::events::Error;
use crate::policy::format::problem::{Code, Problem, Span};

pub const CURLY_QUOTES: [char; 5] = ['“', '”', '‘', '’', '„'];

pub fn explain(error: &Error, text: &str) -> Problem {
    let character = |at: usize| {
        let start = text.floor_char_boundary(at);
        Span::within(text, start..text.ceil_char_boundary(start + 1))
    };
    let span = character(error.at);
    let (before, after) = text.split_at(span.start as usize);
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    let (context, opening) = match &error.context {
        Some((context, at)) => (context.as_str(), character(*at)),
        None => ("", span),
    };
    let syntax = |span, cause: &str, fix: &str| Problem::new(Code::Syntax, span, cause, fix);
    if after.starts_with('\t') || indent.contains('\t') {
        syntax(span, "a tab where YAML needs spaces", "indent with spaces")
    } else if indent.contains(|c| c != ' ') {
        syntax(span, "a non-breaking space in the indentation", "indent with plain spaces")
    } else if line.starts_with("```") {
        syntax(span, "a Markdown code fence", "remove the lines of backquotes")
    } else if let Some(at) = text[..line_start + line.len()].find(":\u{a0}") {
        syntax(character(at + 1), "a non-breaking space after a key", "type a plain space")
    } else if context.ends_with("alias") {
        unquoted('*', opening)
    } else if context.ends_with("anchor") {
        unquoted('&', opening)
    } else if context.ends_with("tag") || error.problem.contains("tag") {
        unquoted('!', opening)
    } else if line.contains(CURLY_QUOTES) {
        curly_quotes(span)
    } else if error.problem.contains("escape") {
        let cause = "in double quotes a backslash starts an escape, and this is none";
        syntax(span, cause, "put the text in single quotes")
    } else if context.ends_with("quoted scalar") {
        syntax(opening, "this quote is never closed", "close it")
    } else if context.contains("flow") && opening.line < span.line {
        let fix = "close it, and put commas between its items";
        syntax(opening, "this bracket is still open where the next key starts", fix)
    } else if error.problem.contains("control") {
        syntax(span, "a control character", "remove it")
    } else {
        let fix =
            "check the indentation, and quote text that has `: ` or starts with a sign such as `{`";
        let span = if context.ends_with("simple key") { opening } else { span };
        syntax(span, &format!("not valid YAML: {}", error.problem), fix)
    }
}

pub fn unquoted(sign: char, span: Span) -> Problem {
    let (meaning, more) = match sign {
        '!' => ("a tag", "; to leave something out, use `except`"),
        '&' => ("an anchor", ""),
        _ => ("an alias", ""),
    };
    let cause = format!("YAML takes an unquoted `{sign}` for {meaning}");
    Problem::new(Code::Unquoted, span, cause, format!("put the value in double quotes{more}"))
}

pub fn curly_quotes(span: Span) -> Problem {
    Problem::new(
        Code::Syntax,
        span,
        "curly quotes are not quotes in YAML",
        "type straight quotes (\")",
    )
}
